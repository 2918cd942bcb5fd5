"""Checking a plan before it runs: names, arities, modes, column types and grain.

The checker walks the plan as Prolog would, and calls the kernel with no data behind it. What only
a run can know, such as a fetched value, is carried along as UNKNOWN.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from specgen.diagnostics import Diagnostic, PlanError, suggest
from specgen.engine.checker.adding import require_addable
from specgen.engine.checker.bindings import (
    Bindings,
    bind,
    bind_output,
    bind_unknown,
    has_header,
    input_values,
    mentions,
)
from specgen.engine.checker.no_data import NoData
from specgen.engine.kernel.interfaces import conformed, example_argument, require_columns
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.predicates import KERNEL
from specgen.engine.kernel.proposals import NOT_PROPOSED
from specgen.engine.kernel.relation import UNKNOWN, Relation, Unknown, shown
from specgen.engine.library import ASSERTS, Clause, Library, as_goal
from specgen.engine.provider import Providers
from specgen.spec.columns import Column
from specgen.spec.components import Component, Controller
from specgen.spec.plan import ANSWER
from specgen.spec.terms import Compound, Term, Var, variables, walk

_WHATEVER_THE_VALUES = ("has-effect", "bad-argument", "bad-ownership")
"""The codes of the errors that no value of a run could put right."""


class Checker:
    """Checks one plan or one definition. The results are left in its attributes."""

    def __init__(self, library: Library, providers: Providers, today: date) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.uses_by_goal: list[list[str]] = []
        self.header_as_row = ""
        """The built-in, if any, that is given a table's header as though it were a row."""
        self._library = library
        self._context = NoData(library.components, today, providers)
        self.compared = self._context.compared
        self._calling: list[tuple[str, int]] = []
        self._checked_rules: set[tuple[str | int, ...]] = set()
        self._mentions: Counter[Var] = Counter()

    def check_plan(self, goals: Sequence[Term]) -> None:
        bindings: Bindings = {}
        self._mentions = mentions([*goals, ANSWER])
        for number, goal in enumerate(goals, 1):
            self._check_step(goal, bindings, f"goal {number}")
        if ANSWER not in bindings:
            hint = "Name the result Answer."
            self.diagnostics.append(
                Diagnostic("no-answer", "the plan never binds Answer.", hint=hint)
            )

    def check_definition(self, controller: Controller) -> list[Column]:
        """Check a clause against its declared inputs alone, and infer its output's types."""
        result, bindings = Var("Result"), dict[Var, Any]()
        inputs = [Var(f"In{index}") for index in range(len(controller.inputs))]
        bindings |= zip(inputs, map(example_argument, controller.inputs), strict=True)
        self._check_step(Compound(controller.name, (*inputs, result)), bindings, "")
        table, promised = bindings[result], controller.output.columns
        if not isinstance(table, Relation):
            return promised
        # A number input is unknown here, so arithmetic with it can wrongly appear to be integer.
        numbers = {column.name for column in promised if column.type == "number"}
        is_open = any(parameter.type == "number" for parameter in controller.inputs)
        types = {
            field.name: field.type
            for field in table.fields
            if field.type != "any"
            and not (is_open and field.type == "integer" and field.name in numbers)
        }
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
            bind_unknown(goal, bindings)
        self.uses_by_goal.append(list(self._context.used))

    def _check(self, term: Term, bindings: Bindings) -> None:
        goal = as_goal(term)
        if goal is None:
            raise PlanError("not-a-goal", f"{shown(term)} is not a goal.")
        indicator = goal.name, len(goal.args)
        if indicator in KERNEL:
            self._check_kernel(KERNEL[indicator], goal, bindings)
        elif indicator in self._library.clauses:
            if component := self._library.component(indicator):
                self._check_component(component, goal, bindings)
            else:
                self._check_rule(goal, bindings)
        elif indicator in self._library.built_ins:
            self._check_built_in(goal, bindings)
        else:
            raise self._unknown(goal)

    def _check_kernel(self, predicate: Predicate, goal: Compound, bindings: Bindings) -> None:
        inputs = input_values(goal, goal.args[: predicate.inputs], bindings)
        try:
            results = predicate.apply(self._context, inputs)
        except PlanError as error:
            is_certain = error.diagnostic.code in _WHATEVER_THE_VALUES
            if is_certain or not any(isinstance(part, Unknown) for part in walk(inputs)):
                raise
            results = [UNKNOWN] * predicate.outputs
        for pattern, result in zip(goal.args[predicate.inputs :], results, strict=True):
            bind_output(pattern, result, bindings)

    def _check_component(self, component: Component, goal: Compound, bindings: Bindings) -> None:
        count = len(component.inputs)
        inputs = conformed(
            self._context, component, input_values(goal, goal.args[:count], bindings)
        )
        results = [
            result
            for clause, local in self._entered(goal, dict(enumerate(inputs)))
            for result in input_values(clause.head, clause.head.args[count:], local)
        ]
        # It comes last, after the reads that its ownership needs, since those feed it.
        self._context.used.pop(component.name, None)
        self._context.used[component.name] = None
        for pattern in goal.args[count:]:
            if component.is_action and isinstance(pattern, Var) and self._mentions[pattern] < 2:
                message = f"the proposal of {component.name} is left out of Answer."
                hint = "For several steps, write Answer = [First, Second]."
                raise PlanError(NOT_PROPOSED, message, hint=hint)
            bind_output(pattern, results[0] if len(results) == 1 else UNKNOWN, bindings)

    def _check_rule(self, goal: Compound, bindings: Bindings) -> None:
        """Whether a rule's negations are safe depends on which of its arguments are given."""
        given = [n for n, a in enumerate(goal.args) if all(v in bindings for v in variables(a))]
        if (goal.name, len(goal.args), *given) not in self._checked_rules:
            self._checked_rules.add((goal.name, len(goal.args), *given))
            self._entered(goal, dict.fromkeys(given, UNKNOWN))
        bind_unknown(goal, bindings)

    def _entered(self, goal: Compound, given: dict[int, Any]) -> list[tuple[Clause, Bindings]]:
        """Check a predicate's clauses with these arguments. A recursive call is not followed."""
        if (goal.name, len(goal.args)) in self._calling:
            return []
        outer_mentions, entered = self._mentions, []
        self._calling.append((goal.name, len(goal.args)))
        try:
            for clause in self._library.clauses[goal.name, len(goal.args)]:
                local: Bindings = {}
                for place, value in given.items():
                    bind(clause.head.args[place], value, local)
                if clause.body is not True:
                    self._mentions = mentions([clause.head, clause.body])
                    self._check(clause.body, local)
                entered.append((clause, local))
        except PlanError as error:
            raise PlanError.of(error.diagnostic.at(f"in {goal.name}")) from None
        finally:
            self._calling.pop()
            self._mentions = outer_mentions
        return entered

    def _check_built_in(self, goal: Compound, bindings: Bindings) -> None:
        match goal:
            case Compound("," | "->" | "once", parts):
                for part in parts:
                    self._check(part, bindings)
            case Compound(";", parts):
                branches = [dict(bindings) for _ in parts]
                for part, branch in zip(parts, branches, strict=True):
                    self._check(part, branch)
                bind_unknown([variable for branch in branches for variable in branch], bindings)
            case Compound("\\+" | "not", (inner,)):
                self._require_domain(inner, bindings)
                self._check(inner, dict(bindings))
            case Compound("=", (left, right)):
                for pattern, value in ((left, right), (right, left)):
                    if all(variable in bindings for variable in variables(value)):
                        bind(pattern, input_values(goal, [value], bindings)[0], bindings)
                bind_unknown(goal, bindings)
            case Compound("table_fact" | "domain_value", (tables, *_)):
                for table in input_values(
                    goal, tables if isinstance(tables, list) else [tables], bindings
                ):
                    self._context.scan(self._context.model(table))
                bind_unknown(goal, bindings)
            case Compound(name) if name in ASSERTS:
                pass
            case _:
                self._check_by_modes(goal, bindings)

    def _check_by_modes(self, goal: Compound, bindings: Bindings) -> None:
        modes = self._library.built_ins[goal.name, len(goal.args)]
        require_addable(goal, bindings)
        inner = dict(bindings)
        for mode, argument in zip(modes, goal.args, strict=True):
            if mode == "in":
                input_values(goal, [*mentions(argument)], bindings)
            elif mode == "list" and has_header(argument, bindings):
                self.header_as_row = goal.name
            elif mode in ("goal", "quantified"):
                while isinstance(argument, Compound) and argument.name == "^":
                    argument = argument.args[-1]
                self._check(argument, inner)
            elif mode == "closure":
                self._check_closure(argument)
        if "goal" in modes:
            bind_unknown(
                [a for m, a in zip(modes, goal.args, strict=True) if m == "any"][1:], bindings
            )
        else:
            bind_unknown(goal, bindings)

    def _check_closure(self, term: Term) -> None:
        """Its arguments come at run time, where the sandbox checks the whole goal again."""
        closure = as_goal(term)
        if closure and closure.name not in self._predicates():
            raise self._unknown(closure)
        if closure and closure.name in self._library.components:
            self._context.used[closure.name] = None
        elif closure:
            # The tables that a rule reads decide whether the result is private.
            for name, arity in (i for i in self._library.clauses if i[0] == closure.name):
                self._check_rule(Compound(name, (0,) * arity), {})

    def _require_domain(self, negated: Term, bindings: Bindings) -> None:
        inside = mentions(negated)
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
