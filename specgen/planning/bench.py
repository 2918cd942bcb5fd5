"""Where planners try their guesses, and the one test that every guess must pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from specgen.data.catalog import Catalog
from specgen.data.values import ValueIndex
from specgen.engine.client import Engine
from specgen.engine.outcome import Outcome
from specgen.spec.answers import matches
from specgen.spec.folder import Folder
from specgen.spec.names import digest
from specgen.spec.types import Component, Controller, Planner, Spec


@dataclass(frozen=True)
class Planned:
    """A planner's word on one question: an outcome that passed, or else why there is none."""

    planner: Planner
    outcome: Outcome | None = None
    components: list[Component] = field(default_factory=list)
    """What the plan needs beyond the spec."""
    gaps: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    """The rival meanings, where the person must choose."""
    explanation: str = ""


class Bench:
    def __init__(self, folder: Folder, catalog: Catalog, library: Callable[[Spec], str]) -> None:
        self.engine = Engine(folder, catalog)
        self.values = ValueIndex(catalog.database)
        self._library = library
        self._loaded: list[Component] | None = None

    def run(self, spec: Spec, plan: str | Sequence[str], most_rows: int | None = None) -> Outcome:
        self._load(spec)
        return self.engine.run(plan, most_rows)

    def defined(self, spec: Spec, controller: Controller) -> Controller:
        """A controller, tidied and checked against its own interface. Raises PlanError."""
        if controller.is_skeleton:
            return controller
        tidied = self.engine.tidy(controller)
        self._load(spec.with_components(tidied))
        return self.engine.check_definition(controller.name)

    def close(self) -> None:
        self.engine.close()
        self.values.close()

    def _load(self, spec: Spec) -> None:
        if spec.components != self._loaded:
            self._loaded = None
            self.engine.load(self._library(spec), spec.components)
            self._loaded = spec.components


def objection(spec: Spec, question: str, answer: Any, outcome: Outcome) -> str:
    """Why a plan will not do, or nothing. It must check, run, and equal any known answer."""
    if outcome.diagnostics:
        return " ".join(map(str, outcome.diagnostics))
    if rejection := spec.rejection(digest(question, outcome.goals)):
        return f"A reviewer rejected this plan: {rejection.reason}"
    return mismatch(answer, outcome)


def mismatch(answer: Any, outcome: Outcome) -> str:
    result = outcome.result
    if answer is None or result is None:
        return ""
    if result.row_count == len(result.rows) and matches(answer, result.rows):
        return ""
    return f"The plan gives {_brief(result.rows)}, and the known answer is {_brief(answer)}."


def _brief(value: Any) -> str:
    text = str(value)
    return text if len(text) <= 200 else f"{text[:197]}..."
