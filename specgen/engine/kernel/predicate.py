"""What a kernel predicate consists of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from specgen.engine.kernel.context import Context
from specgen.engine.kernel.literals import as_relation
from specgen.spec.english.phrases import describe_expression


@dataclass(frozen=True)
class Predicate:
    name: str
    function: Callable[..., Any]
    """Takes the context and then the inputs. The checker and a run both call it."""
    english: str | Callable[..., str]
    """Reads a call back: a format string of its inputs, or a function of their terms."""
    tables: int = 1
    """How many of its first inputs are tables."""
    terms: int = 0
    """How many other inputs follow them."""
    outputs: int = 1

    @property
    def inputs(self) -> int:
        return self.tables + self.terms

    def apply(self, context: Context, inputs: Sequence[Any]) -> list[Any]:
        relations = [as_relation(context, table) for table in inputs[: self.tables]]
        return [self.function(context, *relations, *inputs[self.tables :])][: self.outputs]

    def in_english(self, *inputs: Any) -> str:
        if isinstance(self.english, str):
            return self.english.format(*map(describe_expression, inputs))
        return self.english(*inputs)
