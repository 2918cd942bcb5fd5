"""What a plan's result is about: which rows, under which conditions, and what was computed.

A plan is followed goal by goal. Where a goal is not understood, its result has no subject, so a
sentence says less and never leaves a condition out in silence.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from specgen.spec.components import Controller, Model
from specgen.spec.english.measures import Measure, controller_measure, measure_of
from specgen.spec.english.phrases import describe_arguments, describe_filter, describe_value
from specgen.spec.english.validity import valid_when
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, conjuncts, map_leaves
from specgen.spec.value_types import DATED
from specgen.text.english import singular
from specgen.text.names import spoken


@dataclass(frozen=True)
class Ranking:
    count: int
    column: str
    is_descending: bool
    is_by_date: bool = False

    @property
    def superlative(self) -> str:
        ends = ("earliest", "latest") if self.is_by_date else ("lowest", "highest")
        return ends[self.is_descending]


@dataclass(frozen=True)
class Subject:
    table: str
    """What its rows are, or were before they were summarized."""
    conditions: tuple[str, ...] = ()
    """Each follows the noun, as "where city is Lima" does."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    """The computed columns."""
    groups: tuple[str, ...] | None = None
    """None until the rows are summarized."""
    ranking: Ranking | None = None
    is_yes_or_no: bool = False
    joined: tuple[str, ...] = ()
    """The other tables whose columns it has."""
    model: Model | None = field(default=None, compare=False)

    @property
    def noun(self) -> str:
        return spoken(self.table)

    @property
    def qualification(self) -> str:
        """Its conditions, with a space in front."""
        joined = [
            condition.removeprefix("where ") if earlier.startswith("where ") else condition
            for earlier, condition in zip(("", *self.conditions), self.conditions, strict=False)
        ]
        return f" {' and '.join(joined)}" if joined else ""

    def but(self, **changes: Any) -> "Subject":
        return replace(self, **changes)

    def where(self, *conditions: str) -> "Subject":
        return self.but(conditions=tuple(dict.fromkeys([*self.conditions, *conditions])))


def subject_of(plan: Plan, spec: Spec, read: Callable[[str], list[Term]]) -> Subject | None:
    """`read` gives the terms of a controller's clause."""
    follower = _Follower(spec, read)
    for goal in plan:
        follower.follow(goal)
    subject = follower.subjects.get(ANSWER)
    return subject and _with_groups_named(subject, spec)


def _with_groups_named(subject: Subject, spec: Spec) -> Subject:
    """A group for each `name` of the shops is a group for each shop."""
    models = [m for m in spec.models if m.table in (subject.table, *subject.joined)]
    measures = dict(subject.measures)
    for group in (g for g in subject.groups or () if g in ("name", "title", "id")):
        if len(owners := [model.table for model in models if model.column(group)]) == 1:
            measures[group] = Measure(singular(spoken(owners[0])), "label")
    return subject.but(measures=measures)


class _Follower:
    def __init__(self, spec: Spec, read: Callable[[str], list[Term]]) -> None:
        self.subjects: dict[Var, Subject] = {}
        self._values: dict[Var, str] = {}
        self._spec, self._read = spec, read

    def follow(self, goal: Term) -> None:
        match goal:
            case Compound("=", (Var() as name, Var() as other)) if other in self.subjects:
                self.subjects[name] = self.subjects[other]
            case Compound("scalar" | "column", (Var() as table, str(column), Var() as value)):
                if of := self.subjects.get(table):
                    what = of.measures[column].words if column in of.measures else spoken(column)
                    self._values[value] = f"the {what} of the {_whole(of)}"
            case Compound(name, (*inputs, Var() as result)) if result not in self.subjects:
                if subject := self._result(name, map_leaves(inputs, self._known)):
                    self.subjects[result] = subject

    def _known(self, leaf: Any) -> Any:
        if not isinstance(leaf, Var):
            return leaf
        return self.subjects.get(leaf) or Var(self._values.get(leaf, "a computed value"))

    def _result(self, name: str, inputs: list[Any]) -> Subject | None:
        component = self._spec.component(name)
        if isinstance(component, Model):
            return Subject(component.table, model=component)
        if isinstance(component, Controller):
            return self._of_controller(component, inputs)
        match name, *inputs:
            case "query_data", str(table), condition, list(columns):
                model = next((m for m in self._spec.models if m.table == table), None)
                return _with_columns(_filtered(Subject(table, model=model), condition), columns)
            case "join" | "left_join", Subject() as left, Subject() as right, _:
                return self._joined(left, right)
            case "semi_join" | "anti_join", Subject() as left, Subject() as right, _:
                if name == "semi_join" and self._refers(left, right) and right.conditions:
                    return left.where(*_as_owned(_ranked_as_condition(right)))
                return left.where(f"with {'some' if name == 'semi_join' else 'no'} {_whole(right)}")
            case _, Subject() as rows, *terms:
                return _of_one_table(name, rows, terms)
        return None

    def _joined(self, left: Subject, right: Subject) -> Subject:
        """The result has the rows of the side that refers to the other, or of a summary."""
        is_finer = self._refers(right, left) and not self._refers(left, right)
        if left.groups is None and (is_finer or right.groups is not None):
            left, right = right, left
        conditions = right.conditions if right.table == left.table else _as_owned(right)
        return left.where(*conditions).but(
            measures={**right.measures, **left.measures},
            ranking=left.ranking or right.ranking,
            joined=(*left.joined, right.table, *right.joined),
        )

    def _refers(self, rows: Subject, other: Subject) -> bool:
        joins = (join for m in self._spec.models if m.table == rows.table for join in m.all_joins)
        return any(join.table == other.table for join in joins)

    def _of_controller(self, controller: Controller, inputs: list[Any]) -> Subject | None:
        name, output = spoken(controller.name), controller.output
        if controller.operation:
            given = describe_arguments(inputs[0]).strip() if inputs else ""
            return Subject("results", (f'of "{name}" {given}'.strip(),))
        if controller.fragment:
            return self._inside(controller, inputs)
        if not inputs or not isinstance(rows := inputs[0], Subject):
            return None
        groups = []
        for parameter, given in zip(controller.inputs[1:], inputs[1:], strict=False):
            if parameter.type == "columns" and isinstance(given, list):
                groups += given
            elif isinstance(given, Subject):
                is_other = not set(given.conditions) <= set(rows.conditions)
                rows = rows.where(*[f"given the {_whole(given)}"] * is_other)
            else:
                rows = rows.where(f"with {spoken(parameter.name)} {describe_value(given)}")
        if output.extends and not output.columns:
            return rows.where(f'that count as "{name}"')
        clauses = self._read(controller.clause) if controller.clause else []
        measures = {c.name: controller_measure(controller, c.name, clauses) for c in output.columns}
        if output.extends:
            return rows.but(measures={**rows.measures, **measures})
        grouped = _grouped(rows, groups)
        return grouped.but(measures={**grouped.measures, **measures})

    def _inside(self, controller: Controller, inputs: list[Any]) -> Subject | None:
        """Minimizing named these goals, so the name would tell an asker less than they do."""
        match self._read(controller.clause):
            case [Compound(":-", (Compound(_, (*head, Var() as result)), body))]:
                given = dict(zip(head, inputs, strict=True))
                inner = _Follower(self._spec, self._read)
                for goal in conjuncts(body):
                    inner.follow(
                        map_leaves(goal, lambda t: given.get(t, t) if isinstance(t, Var) else t)
                    )
                return inner.subjects.get(result)
        return None


def _of_one_table(name: str, rows: Subject, terms: Sequence[Any]) -> Subject | None:
    match name, *terms:
        case "filter", condition:
            return _filtered(rows, condition)
        case "project" | "derive", list(columns):
            return _with_columns(rows, columns)
        case ("count",):
            return _of_one_table("summarize", rows, [[], [Compound("=", ("count", "count"))]])
        case "summarize", list(groups), list(aggregates):
            # An earlier ranking or grouping is now part of what was summarized.
            per = [spoken(group) for group in rows.groups or () if group not in groups]
            grouped = _grouped(_ranked_as_condition(rows), groups)
            computed = {
                column: measure_of(column, term, rows.measures, rows.noun, per)
                for column, term in _definitions(aggregates)
            }
            return grouped.but(measures={**grouped.measures, **computed})
        case "top", int(count), [key, *_]:
            is_descending = isinstance(key, Compound) and key.name == "desc"
            has_direction = isinstance(key, Compound) and key.name in ("asc", "desc")
            column = key.args[0] if has_direction else key
            if not isinstance(column, str):
                return None
            stored = rows.model and rows.model.column(column)
            ranking = Ranking(count, column, is_descending, bool(stored and stored.type in DATED))
            return _ranked_as_condition(rows).but(ranking=ranking)
        case "limit", int(count):
            return rows.where(f"(the first {count:,} only)")
        case "latest", *until:
            by = f" by {describe_value(until[0])}" if until else ""
            return rows.where(f"in the latest snapshot{by}")
        case "valid_on", day:
            return rows.where(f"valid on {describe_value(day)}")
        case "valid_during", *period:
            return rows.where(f"valid during {' to '.join(map(describe_value, period))}")
        case ("exists",):
            return rows.but(is_yes_or_no=True)
        case ("distinct",):
            return rows if rows.groups is not None else rows.where("(without repeats)")
        case "order" | "call_for_each", _:
            return rows
    return None


def _as_owned(rows: Subject) -> Iterator[str]:
    """A table's conditions, as they are said of the rows that refer to it."""
    owner = singular(rows.noun)
    for condition in rows.conditions:
        lead, _, rest = condition.partition(" ")
        if lead == "whose":
            yield condition
        elif lead == "where" and not rest.startswith(("the ", "(", "it ")) and " or " not in rest:
            whose = "whose" if rest.startswith(f"{owner} name ") else f"whose {owner}'s"
            yield f"{whose} {rest}"
        else:
            yield f"whose {owner} is among the {rows.noun} {condition}"


def _filtered(rows: Subject, condition: Any) -> Subject:
    if condition == []:
        return rows
    match condition:
        case ["and", *parts] if all(isinstance(part, list) for part in parts):
            validity = rows.model and rows.model.validity
            parts, when = valid_when(parts, validity) if validity else (parts, [])
            return rows.where(*(f"where {describe_filter(p, nested=True)}" for p in parts), *when)
    return rows.where(f"where {describe_filter(condition, nested=bool(rows.conditions))}")


def _with_columns(rows: Subject, columns: Sequence[Any]) -> Subject:
    measures = dict(rows.measures)
    for name, term in _definitions(columns):
        measures[name] = measure_of(name, term, measures, rows.noun)
        if isinstance(term, str) and name.endswith(f"_{term}"):
            # `home_port_name = port_name` says which port.
            measures[name] = replace(measures[name], words=spoken(name))
    return rows.but(measures=measures)


def _grouped(rows: Subject, groups: Sequence[Any]) -> Subject:
    computed = _with_columns(rows, groups).measures
    names = [g for g in groups if isinstance(g, str)] + [name for name, _ in _definitions(groups)]
    return rows.but(groups=tuple(names), measures={n: computed[n] for n in names if n in computed})


def _definitions(items: Sequence[Any]) -> list[tuple[str, Any]]:
    pairs = (item.args for item in items if isinstance(item, Compound) and item.name == "=")
    return [(pair[0], pair[-1]) for pair in pairs if isinstance(pair[0], str)]


def _ranked_as_condition(rows: Subject) -> Subject:
    if (ranking := rows.ranking) is None:
        return rows
    count = f"{ranking.count:,} " * (ranking.count != 1)
    end = f"{count}{ranking.superlative} {spoken(ranking.column)}"
    return rows.where(f"with the {end}").but(ranking=None)


def _whole(rows: Subject) -> str:
    return f"{rows.noun}{_ranked_as_condition(rows).qualification}"
