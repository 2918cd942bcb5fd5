"""Checking a plan before it runs: names, arities, modes, column types and grain.

The checker walks the plan as Prolog would, and calls the kernel with no data behind it. What only
a run can know, such as a fetched value, is carried along as UNKNOWN.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from specgen.diagnostics import Diagnostic, PlanError, suggest
from specgen.engine.context import Context
from specgen.engine.interfaces import (
    conformed,
    example_argument,
    require_columns,
    result_columns,
    with_lineage,
)
from specgen.engine.kernel import KERNEL, Operation
from specgen.engine.library import Library, as_goal
from specgen.engine.relation import UNKNOWN, Relation, Unknown, shown
from specgen.spec.terms import CONS, Compound, Term, Var, map_leaves, variables, walk
from specgen.spec.types import Column, Component, Controller, Model

ANSWER = Var("Answer")
Bindings = dict[Var, Any]


@dataclass
class _NoData(Context):
    """Stands in for the data, and records the components that a plan reaches."""

    used: dict[str, None] = field(default_factory=dict, init=False)

    def scan(self, model: Model) -> Relation:
        self.used[model.name] = None
        return super().scan(model)

    def call_tool(self, tool: Model | Controller, arguments: Sequence[Any]) -> Any:
        self.used[tool.name] = None
        if tool.output.type != "table" or (tool.output.extends and arguments[0] is UNKNOWN):
            return UNKNOWN
        return with_lineage(self.store(tool.name, result_columns(tool, arguments), []), arguments)

    def store(
        self, name: str, columns: Sequence[Column], rows: Sequence[Sequence[Any]]
    ) -> Relation:
        # Only the rows can say what is unique, so the run judges the grain of these.
        return Relation.of_table(name, name, [column.but(unique=True) for column in columns])

    def values(self, table: Relation) -> Any:
        return UNKNOWN

    def count_missing(self, table: Relation, column_name: str) -> None:
        return

    def show(self, chart: str, table: Relation, columns: list[str]) -> None:
        return


class Checker:
    """Checks one plan or one definition. The results are left in its attributes."""

    def __init__(self, library: Library, today: date) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.uses_by_goal: list[list[str]] = []
        self.sorts_header = False
        self._library = library
        self._context = _NoData(library.components, today)
        self._calling: list[str] = []
        self._mentions: Counter[Var] = Counter()

    def check_plan(self, goals: Sequence[Term]) -> None:
        bindings: Bindings = {}
        self._mentions = _mentions([*goals, ANSWER])
        for number, goal in enumerate(goals, 1):
            self._check_step(goal, bindings, f"goal {number}")
        if ANSWER not in bindings:
            hint = "Name the result Answer."
            self.diagnostics.append(
                Diagnostic("no-answer", "the plan never binds Answer.", hint=hint)
            )

    def check_definition(self, controller: Controller) -> list[Column]:
        """Check a clause on the least that its interface promises, and type its output."""
        result, bindings = Var("Result"), dict[Var, Any]()
        inputs = [Var(f"In{index}") for index in range(len(controller.inputs))]
        bindings |= zip(inputs, map(example_argument, controller.inputs), strict=True)
        self._check_step(Compound(controller.name, (*inputs, result)), bindings, "")
        table, promised = bindings[result], controller.output.columns
        if not isinstance(table, Relation):
            return promised
        types = {field.name: field.type for field in table.fields if field.type != "any"}
        typed = [column.but(type=types.get(column.name, column.type)) for column in promised]
        try:
            require_columns(table, typed, "its interface promises")
        except PlanError as error:
            self.diagnostics.append(error.diagnostic.at(f"in {controller.name}"))
        return typed

    def _check_step(self, goal: Term, bindings: Bindings, where: str) -> None:
        self._context.used = {}
        try:
            self._check(goal, bindings)
        except PlanError as error:
            self.diagnostics.append(error.diagnostic.at(where))
            _bind_unknown(goal, bindings)
        self.uses_by_goal.append(list(self._context.used))

    def _check(self, term: Term, bindings: Bindings) -> None:
        goal = as_goal(term)
        if goal is None:
            raise PlanError("not-a-goal", f"{shown(term)} is not a goal.")
        indicator = goal.name, len(goal.args)
        if indicator in KERNEL:
            self._check_kernel(KERNEL[indicator], goal, bindings)
        elif indicator in self._library.clauses:
            self._check_component(self._library.components[goal.name], goal, bindings)
        elif indicator in self._library.built_ins:
            self._check_built_in(goal, bindings)
        else:
            raise self._unknown(goal)

    def _check_kernel(self, operation: Operation, goal: Compound, bindings: Bindings) -> None:
        inputs = _inputs(goal, goal.args[: operation.inputs], bindings)
        try:
            results = operation.apply(self._context, inputs)
        except PlanError:
            if not any(isinstance(part, Unknown) for part in walk(inputs)):
                raise
            results = [UNKNOWN] * operation.outputs
        for pattern, result in zip(goal.args[operation.inputs :], results, strict=True):
            _bind_output(pattern, result, bindings)

    def _check_component(self, component: Component, goal: Compound, bindings: Bindings) -> None:
        count = len(component.inputs)
        inputs = conformed(self._context, component, _inputs(goal, goal.args[:count], bindings))
        results = []
        if component.name not in self._calling:
            outer_mentions = self._mentions
            self._calling.append(component.name)
            try:
                for clause in self._library.clauses[goal.name, len(goal.args)]:
                    self._mentions = _mentions([clause.head, clause.body])
                    local: Bindings = {}
                    for pattern, value in zip(clause.head.args, inputs, strict=False):
                        _bind(pattern, value, local)
                    self._check(clause.body, local)
                    results += _inputs(clause.head, clause.head.args[count:], local)
            except PlanError as error:
                raise PlanError.of(error.diagnostic.at(f"in {component.name}")) from None
            finally:
                self._calling.pop()
                self._mentions = outer_mentions
        self._context.used[component.name] = None
        for pattern in goal.args[count:]:
            _bind_output(pattern, results[0] if len(results) == 1 else UNKNOWN, bindings)

    def _check_built_in(self, goal: Compound, bindings: Bindings) -> None:
        match goal:
            case Compound("," | "->" | "once", parts):
                for part in parts:
                    self._check(part, bindings)
            case Compound(";", parts):
                branches = [dict(bindings) for _ in parts]
                for part, branch in zip(parts, branches, strict=True):
                    self._check(part, branch)
                _bind_unknown([variable for branch in branches for variable in branch], bindings)
            case Compound("\\+" | "not", (inner,)):
                self._require_domain(inner, bindings)
                self._check(inner, dict(bindings))
            case Compound("=", (left, right)):
                for pattern, value in ((left, right), (right, left)):
                    if all(variable in bindings for variable in variables(value)):
                        _bind(pattern, _inputs(goal, [value], bindings)[0], bindings)
                _bind_unknown(goal, bindings)
            case _:
                self._check_by_modes(goal, bindings)

    def _check_by_modes(self, goal: Compound, bindings: Bindings) -> None:
        modes = self._library.built_ins[goal.name, len(goal.args)]
        inner = dict(bindings)
        for mode, argument in zip(modes, goal.args, strict=True):
            if mode in ("in", "list"):
                (value,) = _inputs(goal, [argument], bindings)
                self.sorts_header |= mode == "list" and isinstance(value, Relation)
            elif mode in ("goal", "quantified"):
                while isinstance(argument, Compound) and argument.name == "^":
                    argument = argument.args[-1]
                self._check(argument, inner)
            elif mode == "closure":
                self._check_closure(argument)
        if "goal" in modes:
            _bind_unknown(
                [a for m, a in zip(modes, goal.args, strict=True) if m == "any"][1:], bindings
            )
        else:
            _bind_unknown(goal, bindings)

    def _check_closure(self, term: Term) -> None:
        """Its arguments come at run time, where the sandbox checks the whole goal again."""
        closure = as_goal(term)
        if closure and closure.name not in self._predicates():
            raise self._unknown(closure)
        if closure and closure.name in self._library.components:
            self._context.used[closure.name] = None

    def _require_domain(self, negated: Term, bindings: Bindings) -> None:
        inside = _mentions(negated)
        for variable, count in inside.items():
            if variable not in bindings and self._mentions[variable] > count:
                raise PlanError(
                    "unsafe-negation",
                    f"{variable.name} has no value yet in \\+ {shown(negated)}.",
                    hint="A negation binds nothing: take the variable from its domain first.",
                )

    def _predicates(self) -> dict[str, list[int]]:
        arities: dict[str, list[int]] = {}
        for name, arity in (*self._library.clauses, *KERNEL, *self._library.built_ins):
            arities.setdefault(name, []).append(arity)
        return arities

    def _unknown(self, goal: Compound) -> PlanError:
        known = self._predicates()
        if goal.name in known:
            counts = " or ".join(map(str, sorted(known[goal.name])))
            return PlanError(
                "arity", f"{goal.name} takes {counts} arguments, not {len(goal.args)}."
            )
        message = f"{shown(goal.name)}/{len(goal.args)} is not a predicate that a plan may call."
        return PlanError("unknown-predicate", message, hint=suggest(goal.name, known))


def _mentions(term: Term) -> Counter[Var]:
    return Counter(part for part in walk(term) if isinstance(part, Var) and part.name != "_")


def _inputs(goal: Compound, terms: Sequence[Term], bindings: Bindings) -> list[Any]:
    for variable in variables(list(terms)):
        if variable not in bindings:
            message = f"{variable.name} has no value yet where {goal.name} needs one."
            raise PlanError("unbound", message, hint="An earlier goal must bind it.")
    values = map_leaves(list(terms), lambda leaf: bindings[leaf] if isinstance(leaf, Var) else leaf)
    # `[Header|Rows]` put together again from parts that only a run knows.
    return [UNKNOWN if isinstance(v, Compound) and v.name == CONS else v for v in values]


def _bind(pattern: Term, value: Any, bindings: Bindings) -> None:
    if isinstance(pattern, Var) and pattern.name != "_":
        bindings.setdefault(pattern, value)
    _bind_unknown(pattern, bindings)


def _bind_output(pattern: Term, value: Any, bindings: Bindings) -> None:
    if isinstance(pattern, Var) and isinstance(bindings.get(pattern), Relation):
        hint = "A Prolog variable is bound once: give the result a new name."
        raise PlanError("rebound", f"{pattern.name} already holds a table.", hint=hint)
    _bind(pattern, value, bindings)


def _bind_unknown(term: Term, bindings: Bindings) -> None:
    for variable in _mentions(term):
        bindings.setdefault(variable, UNKNOWN)
