"""Replace controllers that differ only in a grouping or a value by one with a parameter."""

import re
from collections import defaultdict
from dataclasses import dataclass

from specgen.spec.columns import Parameter
from specgen.spec.components import Controller
from specgen.spec.spec import Spec
from specgen.spec.terms import Term, Var, variables, walk, write
from specgen.text.names import camel_case, spoken, unused
from specgen.workflow.minimize.goals import (
    Clause,
    apart,
    comparable,
    made_columns,
    numbered,
    substituted,
)
from specgen.workflow.minimize.holes import Hole, with_holes
from specgen.workflow.minimize.merge import seniority
from specgen.workflow.minimize.naming import common_name, free
from specgen.workflow.minimize.rewriter import Rewriter


@dataclass(frozen=True)
class _Member:
    """A controller as a shape, and what it has in each of that shape's places."""

    controller: Controller
    clause: Clause
    body: list[Term]
    places: list[Hole]
    """Its own inputs are places too, whose value is their variable."""
    columns: list[str]

    def is_open_at(self, index: int) -> bool:
        return isinstance(self.places[index].value, Var)


def lift(spec: Spec, rewriter: Rewriter) -> Spec:
    families = defaultdict(list)
    for controller in sorted(spec.controllers, key=lambda c: seniority(c, rewriter)):
        if found := _member(spec, controller, rewriter):
            families[found[0]].append(found[1])
    for members in (family for family in families.values() if len(family) > 1):
        # A lift rewrites callers, so what was read of the other families may be out of date.
        if lifted := _lifted(spec, members, rewriter):
            return lift(lifted, rewriter)
    return spec


def _member(spec: Spec, controller: Controller, rewriter: Rewriter) -> tuple[str, _Member] | None:
    clause = rewriter.clause(controller)
    if not clause or not all(isinstance(a, Var) for a in (*clause.inputs, clause.output)):
        return None
    components = {component.name: component for component in spec.components}
    body, holes = with_holes(clause.body, spec.users(controller.name), components)
    by_variable = {hole.variable: hole for hole in holes}
    for variable, parameter in zip(variables([*clause.inputs]), controller.inputs, strict=False):
        by_variable[variable] = Hole(variable, variable, parameter)
    columns = made_columns(body)
    shape = comparable(substituted(body, {name: f"#{n}" for n, name in enumerate(columns)}))
    places = [by_variable[variable] for variable in variables(shape) if variable in by_variable]
    key = numbered([shape, [place.variable for place in places], clause.output])
    return key, _Member(controller, clause, body, places, columns)


def _lifted(spec: Spec, members: list[_Member], rewriter: Rewriter) -> Spec | None:
    special = [member for member in members if not rewriter.is_pinned(member.controller)]
    for general in members:
        for member in (m for m in special if m is not general and _covers(general, m)):
            if merged := _redirected(spec, member, general, rewriter):
                return merged
    for index, first in enumerate(special):
        for second in special[index + 1 :]:
            if made := _generalized(spec, first, second, rewriter):
                return made
    return None


def _covers(general: _Member, member: _Member) -> bool:
    return all(
        general.is_open_at(index) or write(ours.value) == write(theirs.value)
        for index, (ours, theirs) in enumerate(zip(general.places, member.places, strict=True))
    )


def _redirected(spec: Spec, member: _Member, general: _Member, rewriter: Rewriter) -> Spec | None:
    values = {
        a.value: b.value
        for a, b in zip(general.places, member.places, strict=True)
        if isinstance(a.value, Var)
    }
    arguments = [values.get(v) if isinstance(v, Var) else None for v in general.clause.inputs]
    return rewriter.redirected(
        spec,
        member.controller,
        general.controller,
        Clause(member.clause.inputs, None, arguments),
        dict(zip(member.columns, general.columns, strict=True)),
    )


def _generalized(spec: Spec, first: _Member, second: _Member, rewriter: Rewriter) -> Spec | None:
    """With one new controller in place of both."""
    widened = _widened(spec, first, second, rewriter)
    if widened is None:
        return None
    after, general = widened
    found = _member(after, general, rewriter)
    if not found or len(found[1].places) != len(second.places):
        return None
    merged = _redirected(after, second, found[1], rewriter)
    made = merged and merged.component(general.name)
    if not merged or not isinstance(made, Controller):
        return None
    shared = common_name(first.controller.name, second.controller.name)
    name = shared or next(iter(found[1].columns), first.controller.name)
    return rewriter.renamed(merged, made, free(name, merged, rewriter))


def _widened(
    spec: Spec, first: _Member, second: _Member, rewriter: Rewriter
) -> tuple[Spec, Controller] | None:
    """Give `first` a parameter wherever it has a constant and `second` has something else."""
    opened = [
        ours
        for ours, theirs in zip(first.places, second.places, strict=True)
        if not isinstance(ours.value, Var) and write(ours.value) != write(theirs.value)
    ]
    if not opened:
        return None
    old, clause, added = first.controller, first.clause, list[Parameter]()
    for hole in opened:
        taken = [parameter.name for parameter in (*old.inputs, old.output, *added)]
        added.append(hole.parameter.but(name=unused(hole.parameter.name, taken)))
    wanted = [Var(camel_case(parameter.name)) for parameter in added]
    fresh = list(apart(wanted, [*clause.body, *clause.inputs]).values())
    body = substituted(first.body, {h.variable: v for h, v in zip(opened, fresh, strict=True)})
    names = {a: common_name(a, b) or a for a, b in zip(first.columns, second.columns, strict=True)}
    groups = [g for h in opened if h.parameter.type.startswith("column") for g in walk(h.value)]
    inputs = [_without(groups, _for_both(p, second.controller), {}) for p in old.inputs]
    general = old.but(
        name=free(f"{old.name}_lifted", spec, rewriter),
        definition=_general_definition(old.definition, opened, added),
        inputs=[*inputs, *added],
        output=_without(groups, old.output, names),
        words=[word for word in old.words if word in second.controller.words],
        approval=None,
    )
    body = substituted(substituted(body, {h.variable: h.value for h in first.places}), names)
    defined = rewriter.defined(spec, general, Clause((*clause.inputs, *fresh), clause.output, body))
    arguments = Clause(clause.inputs, None, [*clause.inputs, *(hole.value for hole in opened)])
    after = defined and rewriter.redirected(spec, old, defined, arguments, names)
    made = after and after.component(general.name)
    return (after, made) if after and isinstance(made, Controller) else None


def _for_both(parameter: Parameter, other: Controller) -> Parameter:
    """An input that now takes the rows of two tables is meant for neither."""
    if not parameter.table or parameter.table in (p.table for p in other.inputs):
        return parameter
    return parameter.but(table="", description="")


def _without(groups: list[Term], table: Parameter, names: dict[str, str]) -> Parameter:
    """A table need no longer have the column that it was grouped by."""
    kept = (column for column in table.columns if column.name not in groups)
    return table.but(
        columns=[column.but(name=names.get(column.name, column.name)) for column in kept]
    )


def _general_definition(definition: str, holes: list[Hole], parameters: list[Parameter]) -> str:
    for hole, parameter in zip(holes, parameters, strict=True):
        is_grouping = parameter.type in ("column", "columns")
        general = "group" if is_grouping else f"the given {spoken(parameter.name)}"
        for value in (str(part) for part in walk(hole.value) if not isinstance(part, list)):
            mention = rf"\b(?:{re.escape(value)}|{re.escape(spoken(value))})\b"
            definition = re.sub(mention, general, definition, flags=re.IGNORECASE)
    return definition
