"""A query as a plan: its rows, and then the steps that list, measure or rank them."""

from dataclasses import replace

from specgen.planning.builtin.semantics.query import (
    Attribute,
    Measure,
    Query,
    Test,
    Unreadable,
)
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.builtin.write.expressions import (
    aggregate,
    combined,
    comparison,
    expression,
    measure_name,
    named,
)
from specgen.planning.builtin.write.goals import Goals, Rows
from specgen.planning.builtin.write.join_elimination import without_needless_joins
from specgen.planning.builtin.write.join_tree import JoinTree, Node, conditions_on, whole
from specgen.planning.builtin.write.row_selector import RowSelector
from specgen.planning.builtin.write.views import view_of
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import Term, call, map_leaves
from specgen.text.names import unused

_PART_NAMES = {"date": "day", "day_name": "weekday"}


class PlanWriter:
    def __init__(self, query: Query, schema: Schema, goals: Goals | None = None) -> None:
        query = without_needless_joins(query, schema)
        self._query, self._schema = query, schema
        self.goals = goals or Goals(schema)
        self._root = JoinTree(query, schema).root
        self._selector = RowSelector(schema, self.goals, self._among)

    def plan(self) -> Plan:
        rows = self._result()
        if self._query.divisor:
            rows = self._divided(rows, self._query.divisor)
        if self._query.then == "exists":
            rows = self.goals.step("exists", rows, "Found")
        view = view_of(self._query, rows, self._schema)
        has_view = any(component.name == view.name for component in self._schema.components)
        goals = [*self.goals.written, *[view] * has_view]
        return Plan(map_leaves(goals, lambda leaf: ANSWER if leaf == rows.variable else leaf))

    def _result(self) -> Rows:
        is_shared = any(measure.is_shared for measure in self._query.measures)
        rows = self._selector.rows_of(self._root, once_each=is_shared)
        return self._summarized(rows) if self._query.measures else self._listed(rows)

    def _inner(self, query: Query) -> "tuple[PlanWriter, Rows]":
        """Another query's result. Its goals go into this plan."""
        inner = PlanWriter(query, self._schema, self.goals)
        self.goals.joins += 1
        return inner, inner._result()

    def _divided(self, rows: Rows, divisor: Query) -> Rows:
        query = self._query
        inner, other = self._inner(divisor)
        groups = [rows.names[attribute] for attribute in query.shown]
        keys = [
            named(new, other.names[a]) for new, a in zip(groups, inner._query.shown, strict=True)
        ]
        above, below = rows.names[query.measures[0]], other.names[inner._query.measures[0]]
        if above == below or any(not isinstance(key, str) for key in keys):
            other = self.goals.step(
                "project", other, "Whole", [*keys, named(f"all_{below}", below)]
            )
            below = f"all_{below}"
        both = self.goals.step("join", rows, "Both", other.variable, groups)
        ratio, name = call("/", above, below), "ratio"
        if query.is_percentage:
            ratio, name = call("*", ratio, 100), "percentage"
        names = rows.names | {query.measures[0]: name}
        return replace(
            self.goals.step("project", both, name, [*groups, named(name, ratio)]), names=names
        )

    def _among(self, rows: Rows, test: Test) -> Rows:
        """The rows that an inner query names."""
        inner, found = self._inner(test.value)
        first, *others = inner._query.shown
        is_keyed = inner._query.measures or test.attribute != first
        pairs = [(test.attribute, first), *((a, a) for a in others if not is_keyed)]
        keys = [named(rows.names[outer], found.names[column]) for outer, column in pairs]
        kind = "anti_join" if test.negated else "semi_join"
        return self.goals.step(kind, rows, "Matching", found.variable, keys)

    def _outputs(self, rows: Rows) -> tuple[list[Term], dict[Attribute | Measure, str]]:
        names: dict[Attribute | Measure, str] = {}
        for attribute in self._query.shown:
            part = _PART_NAMES.get(attribute.part, attribute.part.removesuffix("_start"))
            name = (
                unused(part, rows.names.values())
                if part
                else rows.names.get(attribute, attribute.name)
            )
            names[attribute] = unused(name, names.values())
        return [named(names[a], expression(rows.names, a)) for a in self._query.shown], names

    def _listed(self, rows: Rows) -> Rows:
        query = self._query
        if query.then != "distinct":
            rows = self._ordered(rows)
        if query.shown and set(query.shown) != set(rows.names):
            columns, names = self._outputs(rows)
            rows = replace(self.goals.step("project", rows, "Listed", columns), names=names)
        return (
            self._ordered(self.goals.step("distinct", rows, "Different"))
            if query.then == "distinct"
            else rows
        )

    def _summarized(self, rows: Rows) -> Rows:
        query = self._query
        groups, names = self._outputs(rows)
        if any(measure.is_controller for measure in query.measures):
            if len(query.measures) > 1:
                raise Unreadable("A glossary measure is computed on its own.")
            measure = query.measures[0]
            if derived := [group for group in groups if not isinstance(group, str)]:
                rows = self.goals.step("derive", rows, "Dated", derived)
            rows = self.goals.step(measure.function, rows, "Summary", list(names.values()))
            if measure.figure:
                rows = self.goals.step("project", rows, "Figure", [*names.values(), measure.figure])
            first = self._schema.controllers[measure.function].output.columns[0]
            names[measure] = measure.figure or first.name
        else:
            for measure in query.measures:
                names[measure] = unused(measure_name(measure), names.values())
            aggregates = [named(names[m], aggregate(rows.names, m)) for m in query.measures]
            rows = self.goals.step("summarize", rows, "Summary", groups, aggregates)
        rows = replace(rows, names=names)
        if query.every:
            rows = self._with_empty_groups(rows)
        if query.every_period:
            rows = self._with_empty_periods(rows)
        if query.having:
            tests = [comparison(names[m], operator, value) for m, operator, value in query.having]
            rows = self.goals.step("filter", rows, "Kept", combined("and", tests))
        if query.then == "count":
            return self.goals.step("count", rows, "Counted")
        if query.then:
            inner = names[query.measures[0]]
            return self.goals.step(
                "summarize",
                rows,
                "Overall",
                [],
                [named(f"{query.then}_{inner}", call(query.then, inner))],
            )
        return self._ordered(rows)

    def _with_empty_groups(self, rows: Rows) -> Rows:
        query = self._query
        node = next((node for node in self._root.below() if node.table == query.every), None)
        if node is None:
            raise Unreadable(f"It does not group by the rows of {query.every}.")
        everyone = self._selector.rows_of(node)
        if not all(attribute in everyone.names for attribute in query.shown):
            raise Unreadable(f"It groups by more than the rows of {query.every}.")
        columns = [named(rows.names[a], everyone.names[a]) for a in query.shown]
        keys = [rows.names[attribute] for attribute in query.shown]
        return self._padded(self.goals.step("project", everyone, "Everyone", columns), rows, keys)

    def _with_empty_periods(self, rows: Rows) -> Rows:
        """Every period from the table's first date to its last, within those that are asked."""
        (period,) = self._query.shown
        date = whole(period)
        table = Rows(self.goals.table(date.table), {date: "day"})
        days = self.goals.step("calendar", table, "Days", date.name, "day")
        dated = conditions_on(date, self._query.conditions)
        if any(test.operator == "latest" for condition in dated for test in condition.tests):
            days, dated = self._selector.at_latest(days, Node("days", conditions=dated))
        days = self._selector.filtered(days, dated, "days")
        name = rows.names[period]
        days = self.goals.step(
            "project", days, "Dated", [named(name, expression(days.names, period))]
        )
        return self._padded(self.goals.step("distinct", days, "Periods"), rows, [name])

    def _padded(self, everyone: Rows, rows: Rows, keys: list[str]) -> Rows:
        query = self._query
        padded = self.goals.step("left_join", everyone, "Padded", rows.variable, keys)
        zeros = [
            call("=", rows.names[m], call("coalesce", rows.names[m], 0)) for m in query.measures
        ]
        return replace(self.goals.step("derive", padded, "Counts", zeros), names=rows.names)

    def _ordered(self, rows: Rows) -> Rows:
        query = self._query
        if not query.order:
            return rows
        key, direction = query.order
        term = (
            rows.names[key]
            if key in rows.names or isinstance(key, Measure)
            else expression(rows.names, key)
        )
        keys = [call(direction, term)]
        if query.top is None:
            return self.goals.step("order", rows, "Sorted", keys)
        if any(attribute not in rows.names for attribute in query.per):
            raise Unreadable("It ranks rows within a part of a date.")
        per = [[rows.names[attribute] for attribute in query.per]] if query.per else []
        return self.goals.step("top", rows, "Top", query.top, keys, *per)
