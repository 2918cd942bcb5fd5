"""Where planners try their guesses, and the one test that every guess must pass."""

import re
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from specgen.data.catalog import Catalog
from specgen.diagnostics import Diagnostic, Note
from specgen.engine.caller import Caller, Fact
from specgen.engine.outcome import NO_SCOPE, Outcome
from specgen.planning.masking import Mask
from specgen.project.folder import Folder
from specgen.providers.worker import open_engine
from specgen.spec.answers import as_rows, matches
from specgen.spec.components import Component, Controller
from specgen.spec.plan import Plan
from specgen.spec.questions import Planner
from specgen.spec.spec import Spec
from specgen.spec.terms import Var, call, write
from specgen.text.english import counted
from specgen.text.names import digest

if TYPE_CHECKING:
    from specgen.data.value_index import Value, ValueIndex

_facts: ContextVar[Sequence[Fact]] = ContextVar("facts", default=())
_is_for_a_model = ContextVar("is_for_a_model", default=False)
# Any other error of a run may quote a cell, and a hostile plan could make it do so.
_QUOTES_NO_DATA = (
    "row-limit",
    "memory-limit",
    "many-tables",
    "unbound",
    NO_SCOPE,
    "two-sources",
    "source-changed",
    "not-in-source",
)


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
    choices: dict[str, Outcome] = field(default_factory=dict)
    """What each of those readings comes to, where it has been run."""
    failure: Outcome | None = None
    """A sound plan that a team's tool stopped. It is a gap to a build, and an error to a user."""


class Bench:
    def __init__(self, folder: Folder, catalog: Catalog, library: Callable[[Spec], str]) -> None:
        self.engine = open_engine(folder, catalog)
        self._catalog, self.settings = catalog, folder.settings
        self._scope = folder.scope
        self._library = library
        self._loaded: object = None
        self._turn = threading.Lock()

    def run(
        self, spec: Spec, plan: Plan | str | Sequence[str], most_rows: int | None = None
    ) -> Outcome:
        with self._turn:
            self._load(spec)
            outcome = self.engine.run(
                plan, Caller(scope=self._scope, facts=_facts.get()), most_rows
            )
        if self.settings.privacy.hide_values and outcome.is_checked:
            self._guard_hidden_values(spec, outcome)
        outcome.is_scoped = any(m.scope and m.name in outcome.uses for m in spec.models)
        outcome.is_private |= outcome.is_scoped
        outcome.names_scoped_value = any(
            model.table == table and c.name == name and text not in c.values
            for model in spec.models
            if model.scope
            for table, name, text in outcome.compared
            for c in model.columns
        )
        for formula in (f for f in outcome.formulas if not _is_reviewed(f, spec)):
            finding = Note.of(
                "unreviewed-formula", "No one has reviewed the formula {formula}.", formula=formula
            )
            if self.settings.allow_unreviewed_formulas:
                outcome.findings.append(finding)
            else:
                refusal = Diagnostic(finding.code, str(finding), hint="Use a controller for it.")
                return Outcome(plan=outcome.plan, diagnostics=[refusal])
        return outcome

    @cached_property
    def values(self) -> "ValueIndex":
        from specgen.data.value_index import (
            ValueIndex,  # running a plan needs no DuckDB in this process
        )

        return ValueIndex(self._catalog, self.settings.privacy.hide_values, self._scope)

    def mask(self) -> Mask:
        names = (n for m in self._catalog.models for n in (m.table, *(c.name for c in m.columns)))
        return Mask(self.values if self.settings.privacy.hide_values else None, " ".join(names))

    def look_up(self, spec: Spec, phrases: Collection[str]) -> tuple[list["Value"], list[str]]:
        """The remote tables' values that the phrases spell, and why any table was not searched."""
        from specgen.data.value_index import Value

        found, failures = [], []
        for model in (model for model in spec.models if model.is_remote):
            if names := [column.name for column in model.columns if column.type == "text"]:
                with self._turn:
                    self._load(spec)
                    outcome = self.engine.run(
                        _search_plan(model.table, names, phrases), Caller(scope=self._scope)
                    )
                for row in outcome.result.rows if outcome.result else []:
                    found += [
                        Value(model.table, n, v) for n, v in zip(names, row, strict=True) if v
                    ]
                if outcome.is_faulty:
                    why = outcome.diagnostics[0].code
                    failures.append(f"Only a sample of {model.table} was searched ({why}).")
        self.values.learn(found)
        return found, failures

    def lacks(self, spec: Spec, value: "Value") -> bool:
        """Whether its column is one of the data's, and no row there has it."""
        if value.table in self._catalog.remote and not self.values.holds(value):
            found, failures = self.look_up(spec, [value.text])
            return not failures and value not in found
        columns = (m.column(value.column) for m in self._catalog.models if m.table == value.table)
        return any(c and c.type == "text" for c in columns) and not self.values.holds(value)

    def defined(self, spec: Spec, controller: Controller) -> Controller:
        """A controller, tidied and checked against its own interface. Raises PlanError."""
        if not controller.clause:
            return controller
        tidied = self.engine.tidy(controller)
        self._load(spec.with_components(tidied))
        return self.engine.check_definition(controller.name)

    def close(self) -> None:
        self.engine.close()
        if "values" in vars(self):
            self.values.close()

    def _guard_hidden_values(self, spec: Spec, outcome: Outcome) -> None:
        """Diagnostics and results can end up in the spec, or in a review that is kept."""
        outcome.diagnostics = [
            replace(d, message=self.mask().hide(d.message), hint=self.mask().hide(d.hint))
            for d in outcome.diagnostics
        ]
        tables = {model.table for model in spec.models if model.name in outcome.uses}
        places = (name.partition(".") for name in self.settings.privacy.hide_values)
        hidden = [column for table, _, column in places if table in tables]
        if hidden and (result := outcome.result):
            clauses = [c.clause for c in spec.controllers if c.name in outcome.uses]
            said = " ".join([*outcome.plan.lines, *clauses, *result.columns])
            # Plain Prolog takes cells by position, and leaves a result with no types.
            outcome.is_private = "any" in result.types or any(name in said for name in hidden)

    def _load(self, spec: Spec) -> None:
        if (wanted := (spec.components, spec.facts, spec.domains)) != self._loaded:
            self._loaded = None
            self.engine.load(self._library(spec), spec.components)
            self._loaded = wanted


def _search_plan(table: str, columns: Sequence[str], phrases: Collection[str]) -> str:
    """One pass over a table, which gives each matching value once."""
    wanted: list[Any] = sorted({phrase.lower() for phrase in phrases})
    tests: dict[str, Any] = {
        n: ["in", call("lower", call("col", n)), Var("Wanted")] for n in columns
    }
    cells: Any = [call("=", n, call("if", test, call("col", n), None)) for n, test in tests.items()]
    search = call("query_data", table, ["or", *tests.values()], cells, Var("Found"))
    return f"Wanted = {write(wanted)}, {write(search)}, distinct(Found, Answer)."


def _is_reviewed(formula: str, spec: Spec) -> bool:
    """Whether it stands, whole, in a plan that a person approved."""
    whole = re.compile(rf"(?:[(\[=,]|\bis) ?{re.escape(formula)}(?:[)\],]|$)")
    reviewed = (
        q for q in spec.questions if q.approval and not q.approval.automatic and q.is_approved
    )
    return any(whole.search(goal) for question in reviewed for goal in question.plan)


@contextmanager
def knowing(facts: Sequence[Fact]) -> Iterator[None]:
    token = _facts.set(facts)
    try:
        yield
    finally:
        _facts.reset(token)


@contextmanager
def telling_a_model() -> Iterator[None]:
    """Have each `objection` inside this worded for a model, with nothing of any row."""
    token = _is_for_a_model.set(True)
    try:
        yield
    finally:
        _is_for_a_model.reset(token)


def objection(spec: Spec, question: str, answer: Any, outcome: Outcome) -> str:
    """Why a plan will not do, or nothing. It must check, run, and equal any known answer."""
    if outcome.is_faulty:
        is_discreet = outcome.is_checked and (outcome.is_scoped or _is_for_a_model.get())
        return " ".join(map(without_data if is_discreet else str, outcome.diagnostics))
    if rejection := spec.rejection(digest(question, outcome.plan.lines)):
        return f"A reviewer rejected this plan: {rejection.reason}"
    return mismatch(answer, outcome)


def tool_failure(planner: Planner, outcome: Outcome, problem: str) -> Planned | None:
    """No other plan should stand in for one whose tool is broken."""
    has_failed = any(diagnostic.code == "tool-failed" for diagnostic in outcome.diagnostics)
    return Planned(planner, gaps=[problem], failure=outcome) if has_failed else None


def mismatch(answer: Any, outcome: Outcome) -> str:
    result = outcome.result
    if answer is None or result is None:
        return ""
    if result.row_count == len(result.rows) and matches(answer, result.rows):
        return ""
    if outcome.is_private or _is_for_a_model.get():
        shapes = _shape(result.rows), _shape(as_rows(answer))
        return "The result ({}) is not the known answer ({}).".format(*shapes)
    return f"The plan gives {_brief(result.rows)}, and the known answer is {_brief(answer)}."


def without_data(diagnostic: Diagnostic) -> str:
    if diagnostic.code in _QUOTES_NO_DATA:
        return str(diagnostic)
    return (
        f"The plan passed the checker, and its run stopped with the error `{diagnostic.code}`."
        " The details are withheld, since they may quote the data."
    )


def _shape(rows: Sequence[Sequence[Any]]) -> str:
    return (
        f"{counted(len(rows), 'row')} of {counted(len(rows[0]), 'column')}" if rows else "no rows"
    )


def _brief(value: Any) -> str:
    text = str(value)
    return text if len(text) <= 200 else f"{text[:197]}..."
