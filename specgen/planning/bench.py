"""Where planners try their guesses, and the one test that every guess must pass."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from specgen.data.catalog import Catalog
from specgen.diagnostics import Diagnostic
from specgen.engine.client import Engine
from specgen.engine.outcome import Outcome
from specgen.spec.answers import matches
from specgen.spec.folder import Folder
from specgen.spec.names import digest
from specgen.spec.types import Component, Controller, Planner, Spec

if TYPE_CHECKING:
    from specgen.data.values import ValueIndex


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
        self._catalog, self._settings = catalog, folder.settings
        self._library = library
        self._loaded: object = None

    def run(self, spec: Spec, plan: str | Sequence[str], most_rows: int | None = None) -> Outcome:
        self._load(spec)
        outcome = self.engine.run(plan, most_rows)
        for formula in (f for f in outcome.formulas if not _is_reviewed(f, spec)):
            finding = f"No one has reviewed the formula {formula}."
            if self._settings.allow_unreviewed_formulas:
                outcome.findings.append(finding)
            else:
                refusal = Diagnostic("unreviewed-formula", finding, hint="Use a controller for it.")
                return Outcome(goals=outcome.goals, diagnostics=[refusal])
        return outcome

    @cached_property
    def values(self) -> "ValueIndex":
        from specgen.data.values import ValueIndex  # running a plan needs no DuckDB in this process

        return ValueIndex(self._catalog.database, self._settings.privacy.hide_values)

    def defined(self, spec: Spec, controller: Controller) -> Controller:
        """A controller, tidied and checked against its own interface. Raises PlanError."""
        if controller.is_skeleton:
            return controller
        tidied = self.engine.tidy(controller)
        self._load(spec.with_components(tidied))
        return self.engine.check_definition(controller.name)

    def close(self) -> None:
        self.engine.close()
        if "values" in vars(self):
            self.values.close()

    def _load(self, spec: Spec) -> None:
        if (wanted := (spec.components, spec.facts, spec.domains)) != self._loaded:
            self._loaded = None
            self.engine.load(self._library(spec), spec.components)
            self._loaded = wanted


def _is_reviewed(formula: str, spec: Spec) -> bool:
    """Whether it stands, whole, in a plan that a person approved."""
    whole = re.compile(rf"(?:[(\[=,]|\bis) ?{re.escape(formula)}(?:[)\],]|$)")
    reviewed = (
        q for q in spec.questions if q.approval and not q.approval.automatic and q.is_approved
    )
    return any(whole.search(goal) for question in reviewed for goal in question.plan)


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
