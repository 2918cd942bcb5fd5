"""Running a guard's plan. It is one run, so all of its tables share its lookups."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol

from specgen.diagnostics import PlanError
from specgen.engine.caller import Caller
from specgen.engine.client import Engine
from specgen.engine.outcome import NO_SCOPE, Outcome
from specgen.norms.guards.arguments import Arguments
from specgen.norms.guards.verdict import UsedFact
from specgen.norms.guards.vocabulary import OpenGuard
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import CONS, Compound, Term, Var, call, map_leaves, write

UNTRUSTED = ("known_fact", "known_facts", "search_docs")
"""What is remembered, and the words of documents, are not facts that a guard may rest on."""


class Runner(Protocol):
    """The part of a `Bench` that guards need."""

    engine: Engine

    def run_unguarded(
        self, spec: Spec, plan: Plan, caller: Caller, most_rows: int | None = None
    ) -> Outcome: ...


def look_up_facts(
    runner: Runner,
    spec: Spec,
    opened: OpenGuard,
    arguments: Mapping[str, Any],
    scope: str | None,
    now: datetime,
) -> list[UsedFact]:
    """Every fact of the guard's tables, with None where one has no value. Raises PlanError."""
    tables = opened.guard.definition.facts
    if not tables:
        return []
    goals = given_goals(runner, opened, Arguments(opened.guard.parameters, arguments), scope, now)
    fetched = [Var(f"Fetched__{number}") for number in range(len(tables))]
    for (table, names), rows in zip(tables.items(), fetched, strict=True):
        chosen = Var(f"Chosen__{table}")
        goals += [call("project", Var(table), names, chosen)]
        goals += [call("=", chosen, call(CONS, Var("_"), rows))]
    goals.append(call("=", ANSWER, [["rows"], *([rows] for rows in fetched)]))
    outcome = runner.run_unguarded(spec, Plan(goals), Caller(scope=scope), len(tables))
    if outcome.diagnostics:
        first = outcome.diagnostics[0]
        raise PlanError(first.code, first.message, hint=first.hint)
    if outcome.waits_for:
        raise PlanError("not-ready", f"It needs {outcome.waits_for[0]}, which is not ready.")
    if not outcome.result or outcome.result.columns != ["rows"]:
        raise PlanError("no-facts", "The guard's plan should have exactly one solution.")
    found = zip(tables.items(), outcome.result.rows, strict=True)
    return [
        fact
        for (table, names), (rows,) in found
        for fact in _facts(table, names, opened.entity_columns.get(table, ""), rows)
    ]


def given_goals(
    runner: Runner, opened: OpenGuard, arguments: Arguments, scope: str | None, now: datetime
) -> list[Term]:
    """The guard's plan, with the call's own values in place of the goals that ask for them."""
    text = opened.guard.definition.plan
    plan = runner.engine.read_plan(text) if text.strip() else Plan()
    if untrusted := sorted((plan.functors | plan.atoms) & set(UNTRUSTED)):
        raise PlanError("bad-guard", f"A guard cannot take facts from {untrusted[0]}.")
    values: dict[Term, Term] = {}
    goals: list[Term] = []
    for goal in plan:
        match goal:
            case Compound("argument", (name, variable)):
                goal = _given(values, variable, arguments.value(name))
            case Compound("argument_rows", (name, table)):
                goal = call("project", arguments.rows(name), [], table)
            case Compound("arguments", (table,)):
                goal = call("project", arguments.row(), [], table)
            case Compound("now", (variable,)):
                goal = _given(values, variable, now.isoformat(sep=" "))
            case Compound("caller", (variable,)):
                if scope is None:
                    message = "It depends on who is asking, and no scope was given."
                    raise PlanError(NO_SCOPE, message, hint="Pass --scope.")
                goal = _given(values, variable, scope)
        goals.append(goal)
    return list(map_leaves(goals, lambda x: values.get(x, x) if isinstance(x, Var) else x))


def _given(values: dict[Term, Term], variable: Term, value: Term) -> Term:
    """Record a variable's value. A goal takes its place, so that the others keep their numbers."""
    if not isinstance(variable, Var) or variable in values or variable.name == "_":
        raise PlanError("bad-guard", f"{write(variable)} should be a new variable.")
    values[variable] = value
    return call("=", Var("_"), [])


def _facts(
    table: str, names: Sequence[str], entity_column: str, rows: Sequence[Sequence[Any]]
) -> Iterator[UsedFact]:
    records = [dict(zip(names, row, strict=True)) for row in rows]
    by_entity: dict[Any, dict[str, Any]] = {}
    for record in records:
        if any(isinstance(cell, list) for cell in record.values()):
            raise PlanError("type", f"{table} holds a list, which cannot be a fact.")
        entity = record.get(entity_column)
        if entity_column and entity is None:
            raise PlanError("no-facts", f"A row of {table} has no {entity_column}.")
        if by_entity.setdefault(entity, record) != record:
            subject = f" for {entity_column} {entity}" if entity_column else ""
            raise PlanError("no-facts", f"{table} has rows that disagree{subject}.")
    for entity, record in by_entity.items():
        for name, value in record.items():
            yield UsedFact(name=name, about=entity, value=value, origin="data")
