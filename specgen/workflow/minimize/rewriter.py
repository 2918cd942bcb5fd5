"""Rewriting plans safely: each is run before and after, and must give the same result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from specgen.diagnostics import PlanError
from specgen.engine.outcome import Outcome, Rows
from specgen.planning.bench import Bench
from specgen.planning.judging import mismatch
from specgen.spec.components import Component, Controller
from specgen.spec.plan import Plan
from specgen.spec.questions import Drafted, Question
from specgen.spec.reports.cost import size
from specgen.spec.spec import Spec
from specgen.spec.terms import (
    Compound,
    Term,
    call,
    conjuncts,
    walk,
    write,
    write_clause,
)
from specgen.workflow.minimize.goals import Clause, rebuilt, substituted
from specgen.workflow.question_status import with_outcome

_DIGITS = 10
"""A sum's last digits depend on the order in which the database adds."""


class Rewriter:
    def __init__(self, bench: Bench, released: Spec) -> None:
        """`released` is what an earlier build's final review approved."""
        self.bench, self.released = bench, released
        self._pinned = {
            item.content_hash
            for items in (released.components, released.questions)
            for item in items
            if item.is_approved
        }

    def is_pinned(self, component: Component) -> bool:
        return bool(component.declared) or self.is_released(component)

    def is_released(self, item: Component | Question) -> bool:
        return item.content_hash in self._pinned

    def open_questions(self, questions: Iterable[Question]) -> list[Question]:
        """The questions whose plans may be rewritten, sorted so that seed order has no effect."""
        found = (
            question
            for question in questions
            if question.status != "gap" and question.planner != "reviewer"
            if not self.is_released(question)
        )
        return sorted(found, key=lambda question: question.text)

    def terms(self, text: str) -> list[Term]:
        return self.bench.engine.read(text)

    def goals(self, question: Question) -> list[Term]:
        return list(self.bench.engine.read_plan(question.plan)) if question.plan else []

    def clause(self, controller: Controller) -> Clause | None:
        """None for a skeleton, and for a controller with several clauses."""
        match self.terms(controller.clause) if controller.clause else []:
            case [Compound(":-", (Compound(_, (*inputs, output)), body))]:
                return Clause(tuple(inputs), output, conjuncts(body))
        return None

    def defined(self, spec: Spec, controller: Controller, clause: Clause) -> Controller | None:
        """The controller with this clause, if that checks."""
        text = write_clause(call(controller.name, *clause.inputs, clause.output), clause.body)
        with suppress(PlanError):
            return self.bench.defined(spec, controller.with_clause(text))
        return None

    def replanned(
        self,
        before: Spec,
        after: Spec,
        plans: Mapping[str, Sequence[Term]],
        may_differ: bool = False,
    ) -> tuple[Spec, list[str]]:
        """Return `after` with the new plans whose results are unchanged, and the others' ids."""
        questions = [question for question in before.questions if question.id in plans]
        # Each library is loaded once, and so all the old plans go first.
        expected = [visible_result(self.bench.run(before, question.plan)) for question in questions]
        kept, failed = [], []
        for question, result in zip(questions, expected, strict=True):
            outcome = self.bench.run(after, Plan(plans[question.id]).lines)
            is_as_good = question.is_mismatched or not mismatch(question.answer, outcome)
            if outcome.is_faulty or not (
                is_as_good if may_differ else result == visible_result(outcome)
            ):
                failed.append(question.id)
                continue
            drafted = question.drafted or Drafted(
                hash=question.content_hash, size=size(question.plan), uses=question.uses
            )
            kept.append(with_outcome(question, outcome).but(drafted=drafted))
        return after.with_questions(*kept), failed

    def redirected(
        self,
        spec: Spec,
        old: Component,
        new: Component,
        arguments: Clause | None = None,
        columns: Mapping[str, str] | None = None,
        may_differ: bool = False,
    ) -> Spec | None:
        """With `new` called in place of `old`, which is gone. None if that changes any result.

        `arguments` has the old inputs, and as its body the new ones in their terms. `columns` gives
        the new names of the result's columns.
        """

        def change(goal: Compound) -> Term:
            if goal.name != old.name or len(goal.args) != len(old.inputs) + bool(old.output):
                return goal
            if arguments is None:
                return Compound(new.name, goal.args)
            given = dict(zip(arguments.inputs, goal.args, strict=False))
            return call(new.name, *substituted(arguments.body, given), goal.args[-1])

        columns = columns or {}
        replaces = sorted({*new.replaces, old.name, *old.replaces} - {new.name})
        after = spec.without_components(old.name).with_components(new.but(replaces=replaces))
        callers = [c for c in after.controllers if old.name in c.uses]
        if any(map(self.is_pinned, callers)) or self.is_called_by_rules(old):
            return None
        for caller in callers:
            text = self._text(caller, change, columns)
            after = after.with_components(_renamed(caller, columns).with_clause(text))
        try:
            for name in [caller.name for caller in callers]:
                edited = after.component(name)
                assert isinstance(edited, Controller)
                after = after.with_components(self.bench.defined(after, edited))
        except PlanError:
            return None
        users = [question for question in spec.users(old.name) if question.status != "gap"]
        plans = {q.id: substituted(rebuilt(self.goals(q), change), columns) for q in users}
        after, failed = self.replanned(spec, after, plans, may_differ)
        return None if failed else after

    def renamed(self, spec: Spec, old: Controller, name: str) -> Spec | None:
        """With a controller under another name, and everything that calls it changed to suit."""
        text = self._text(old, lambda t: Compound(name, t.args) if t.name == old.name else t, {})
        try:
            new = old.with_clause(text) if old.clause else old
            new = self.bench.defined(spec, new.but(name=name))
        except PlanError:
            return None
        # A skeleton's code, if the team has written it, still has the old name.
        after = self.redirected(spec, old, new, may_differ=old.is_skeleton)
        return after and after.with_components(new)

    def _text(
        self, controller: Controller, change: Callable[[Compound], Term], atoms: Mapping[str, str]
    ) -> str:
        clauses = self.terms(controller.clause) if controller.clause else []
        return "".join(f"{write(substituted(rebuilt(c, change), atoms), 1200)}.\n" for c in clauses)

    def is_called_by_rules(self, component: Component) -> bool:
        """The team's rules/*.pl are never rewritten."""
        rules = [self.terms(text) for text in self.bench.engine.rules.values()]
        return any(isinstance(t, Compound) and t.name == component.name for t in walk(rules))


def _renamed(controller: Controller, names: Mapping[str, str]) -> Controller:
    columns = [c.but(name=names.get(c.name, c.name)) for c in controller.output.columns]
    return controller.but(output=controller.output.but(columns=columns))


def visible_result(outcome: Outcome) -> object:
    """All that a person would see of a plan's result, but for its columns' names."""
    charts = [(chart, _cells(rows)) for chart, rows in outcome.charts]
    return outcome.result and _cells(outcome.result), charts


def _cells(table: Rows) -> object:
    rows = [[f"{c:.{_DIGITS}g}" if isinstance(c, float) else c for c in row] for row in table.rows]
    return sorted(map(str, rows)), table.row_count
