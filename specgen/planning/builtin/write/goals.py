"""The goals of a plan that is being written, each with a new variable for its result."""

from dataclasses import dataclass, replace

from specgen.planning.builtin.semantics.query import (
    Attribute,
    Measure,
)
from specgen.planning.builtin.semantics.schema import Schema
from specgen.spec.terms import Term, Var, call
from specgen.text.names import camel_case, unused


@dataclass(frozen=True)
class Rows:
    variable: Var
    names: dict[Attribute | Measure, str]
    """What each attribute is called in these rows."""


class Goals:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._variables = ["Answer"]
        self.written: list[Term] = []
        self.joins = 0

    def table(self, table: str) -> Var:
        variable = self._variable(table)
        self.written.append(call(self._schema.models[table].name, variable))
        return variable

    def step(self, predicate: str, rows: Rows, result: str, *arguments: Term) -> Rows:
        variable = self._variable(result)
        self.written.append(call(predicate, rows.variable, *arguments, variable))
        return replace(rows, variable=variable)

    def _variable(self, words: str) -> Var:
        self._variables.append(unused(camel_case(words), self._variables, ""))
        return Var(self._variables[-1])
