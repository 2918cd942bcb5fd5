"""A query as a plan. Conditions go to their own tables, and only needed columns are joined."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from specgen.planning.builtin.semantics.query import (
    Attribute,
    Condition,
    Measure,
    Query,
    Test,
    Unreadable,
)
from specgen.planning.builtin.semantics.schema import Hop, Schema
from specgen.planning.builtin.write.expressions import (
    aggregate,
    combined,
    comparison,
    expression,
    filter_of,
    measure_name,
    named,
)
from specgen.planning.builtin.write.join_elimination import without_needless_joins
from specgen.planning.builtin.write.join_tree import JoinTree, Node, controllers_of, whole
from specgen.spec.terms import Term, Var, call, map_leaves
from specgen.text.english import singular
from specgen.text.names import camel_case, unused

_PART_NAMES = {"date": "day", "day_name": "weekday"}


@dataclass(frozen=True)
class _Rows:
    variable: Var
    names: dict[Attribute | Measure, str]
    """What each attribute is called in these rows."""


class PlanWriter:
    def __init__(self, query: Query, schema: Schema) -> None:
        query = without_needless_joins(query, schema)
        self._query, self._schema = query, schema
        self._goals: list[Term] = []
        self._variables = ["Answer"]
        self._root = JoinTree(query, schema).root
        self.joins = 0

    def goals(self) -> list[Term]:
        rows = self._result()
        if self._query.divisor:
            rows = self._divided(rows, self._query.divisor)
        if self._query.then == "exists":
            rows = self._step("exists", rows, "Found")
        answer = Var("Answer")
        self._goals.append(self._view(rows))
        goals = [
            map_leaves(g, lambda leaf: answer if leaf == rows.variable else leaf)
            for g in self._goals
        ]
        return goals if self._schema_has(goals[-1].name) else goals[:-1]

    def _result(self) -> _Rows:
        rows = self._rows_of(self._root)
        return self._summarized(rows) if self._query.measures else self._listed(rows)

    def _inner(self, query: Query) -> "tuple[PlanWriter, _Rows]":
        """Another query's result. Its goals go into this plan."""
        inner = PlanWriter(query, self._schema)
        inner._goals, inner._variables = self._goals, self._variables
        found = inner._result()
        self.joins += 1 + inner.joins
        return inner, found

    def _divided(self, rows: _Rows, divisor: Query) -> _Rows:
        query = self._query
        inner, other = self._inner(divisor)
        groups = [rows.names[attribute] for attribute in query.shown]
        keys = [
            named(new, other.names[a]) for new, a in zip(groups, inner._query.shown, strict=True)
        ]
        above, below = rows.names[query.measures[0]], other.names[inner._query.measures[0]]
        if above == below or any(not isinstance(key, str) for key in keys):
            other = self._step("project", other, "Whole", [*keys, named(f"all_{below}", below)])
            below = f"all_{below}"
        both = self._step("join", rows, "Both", other.variable, groups)
        ratio, name = call("/", above, below), "ratio"
        if query.is_percentage:
            ratio, name = call("*", ratio, 100), "percentage"
        names = rows.names | {query.measures[0]: name}
        return replace(
            self._step("project", both, name, [*groups, named(name, ratio)]), names=names
        )

    def _among(self, rows: _Rows, test: Test) -> _Rows:
        """The rows that an inner query names."""
        inner, found = self._inner(test.value)
        first, *others = inner._query.shown
        is_keyed = inner._query.measures or test.attribute != first
        pairs = [(test.attribute, first), *((a, a) for a in others if not is_keyed)]
        keys = [named(rows.names[outer], found.names[column]) for outer, column in pairs]
        kind = "anti_join" if test.negated else "semi_join"
        return self._step(kind, rows, "Matching", found.variable, keys)

    def _schema_has(self, name: str) -> bool:
        return any(component.name == name for component in self._schema.components)

    def _rows_of(self, node: Node) -> _Rows:
        names: dict[Attribute | Measure, str] = {a: a.name for a in self._schema.of(node.table)}
        rows = _Rows(self._model(node.table), names)
        if node is self._root and any(measure.is_shared for measure in self._query.measures):
            rows = self._step("distinct", rows, "Pairs")
        rows, conditions = self._at_latest(rows, node)
        tested = [test.attribute for condition in conditions for test in condition.tests]
        for attribute in dict.fromkeys(a for a in (*tested, *node.gives) if a.lookup):
            rows = self._looked_up(rows, attribute) if attribute.table == node.table else rows
        stored = [c for c in conditions if c.table == node.table]
        stored = [c for c in stored if not (controllers_of(c) or _divides(c))]
        rows = self._filtered(rows, [c for c in stored if c.is_plain], node.table)
        for condition in (c for c in stored if not c.is_plain):
            rows = self._among(rows, condition.tests[0])
        for child in node.children.values():
            rows = self._joined(rows, child)
        controllers = [a.controller for a in reversed(node.gives) if a.controller]
        controllers += [name for c in node.conditions for name in controllers_of(c)]
        for name in dict.fromkeys(controllers):
            others = [self._model(p.table) for p in self._schema.controllers[name].inputs[1:]]
            added = {a: a.name for a in self._schema.attributes if a.controller == name}
            rows = self._step(name, rows, f"with {name}" if added else name, *others)
            rows = replace(rows, names=rows.names | added)
        return self._filtered(
            rows, [c for c in conditions if c.tests and c not in stored], node.table
        )

    def _at_latest(self, rows: _Rows, node: Node) -> tuple[_Rows, list[Condition]]:
        """A snapshot's date is chosen before any other condition. Returns those that are left."""
        latest = [t for c in node.conditions for t in c.tests if t.operator == "latest"]
        if not latest:
            return rows, node.conditions
        date, parts = latest[0].attribute, latest[0].value
        dated = [c for c in node.conditions if {whole(t.attribute) for t in c.tests} == {date}]
        rows = self._filtered(rows, [c for c in dated if c.is_plain], node.table)
        periods = [unused(part.part, rows.names.values()) for part in parts]
        if parts:
            derived = [
                named(n, expression(rows.names, p)) for n, p in zip(periods, parts, strict=True)
            ]
            rows = self._step("derive", rows, "Dated", derived)
        keys = [call("desc", rows.names[date])]
        rows = self._step("top", rows, "Latest", 1, keys, *[periods] * bool(parts))
        return rows, [condition for condition in node.conditions if condition not in dated]

    def _looked_up(self, rows: _Rows, attribute: Attribute) -> _Rows:
        """Add the label of the row that a column refers to."""
        reference, label = attribute.lookup
        key = self._schema.referent(reference)
        assert key is not None
        name = unused(attribute.name, rows.names.values())
        columns = [named(reference.name, key.name), named(name, label.name)]
        labels = self._step("project", _Rows(self._model(label.table), {}), f"{name}s", columns)
        joined = self._step("left_join", rows, "Named", labels.variable, [reference.name])
        return replace(joined, names=rows.names | {attribute: name})

    def _joined(self, rows: _Rows, child: Node) -> _Rows:
        below, hop = child.below(), child.hop
        given = list(dict.fromkeys(a for node in below for a in node.gives))
        restricts = any(node.conditions or node.is_required or node.is_negated for node in below)
        if hop is None or not (given or restricts):
            return rows
        self.joins += 1
        other = self._rows_of(child)
        key: Term = (
            hop.column
            if hop.column == hop.target_column
            else call("=", hop.column, hop.target_column)
        )
        if child.is_negated and given:
            raise Unreadable(f"It shows rows of {child.table} that it also rules out.")
        if child.is_negated or not (given and hop.to_one):
            kind = "anti_join" if child.is_negated else "semi_join"
            return self._step(kind, rows, "Matching", other.variable, [key])
        taken = set(rows.names.values())
        if (set(other.names.values()) - {key}) & taken:
            key, other = self._renamed(other, given, hop, taken)
        kind = "left_join" if hop.optional and hop.forward and not restricts else "join"
        return replace(
            self._step(kind, rows, "Joined", other.variable, [key]), names=other.names | rows.names
        )

    def _renamed(
        self, rows: _Rows, given: list[Attribute], hop: Hop, taken: set[str]
    ) -> tuple[Term, _Rows]:
        """Keep only the key and the needed columns, under names that the other side lacks."""
        key = self._schema.attribute(hop.target, hop.target_column)
        assert key is not None
        names: dict[Attribute | Measure, str] = {key: hop.column}
        for attribute in (a for a in given if a != key and a in rows.names):
            name = rows.names[attribute]
            prefixed = f"{singular(attribute.table)}_{name}" if name in taken else name
            names[attribute] = unused(prefixed, {*taken, *names.values()})
        columns = [named(new, rows.names[attribute]) for attribute, new in names.items()]
        return hop.column, replace(
            self._step("project", rows, f"{hop.target} columns", columns), names=names
        )

    def _filtered(self, rows: _Rows, conditions: Sequence[Condition], table: str) -> _Rows:
        if not conditions:
            return rows
        for average in (
            t.value for c in conditions for t in c.tests if isinstance(t.value, Measure)
        ):
            name = unused(measure_name(average), rows.names.values())
            overall = named(name, call("over", aggregate(rows.names, average), []))
            rows = self._step("derive", rows, "Compared", [overall])
            rows = replace(rows, names=rows.names | {average: name})
        return self._step("filter", rows, f"chosen {table}", filter_of(rows.names, conditions))

    def _outputs(self, rows: _Rows) -> tuple[list[Term], dict[Attribute | Measure, str]]:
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

    def _listed(self, rows: _Rows) -> _Rows:
        query = self._query
        if query.then != "distinct":
            rows = self._ordered(rows)
        if query.shown and set(query.shown) != set(rows.names):
            columns, names = self._outputs(rows)
            rows = replace(self._step("project", rows, "Listed", columns), names=names)
        return (
            self._ordered(self._step("distinct", rows, "Different"))
            if query.then == "distinct"
            else rows
        )

    def _summarized(self, rows: _Rows) -> _Rows:
        query = self._query
        groups, names = self._outputs(rows)
        if any(measure.is_controller for measure in query.measures):
            if len(query.measures) > 1:
                raise Unreadable("A glossary measure is computed on its own.")
            measure = query.measures[0]
            if derived := [group for group in groups if not isinstance(group, str)]:
                rows = self._step("derive", rows, "Dated", derived)
            rows = self._step(measure.function, rows, "Summary", list(names.values()))
            names[measure] = self._schema.controllers[measure.function].output.columns[0].name
        else:
            for measure in query.measures:
                names[measure] = unused(measure_name(measure), names.values())
            aggregates = [named(names[m], aggregate(rows.names, m)) for m in query.measures]
            rows = self._step("summarize", rows, "Summary", groups, aggregates)
        rows = replace(rows, names=names)
        if query.every:
            rows = self._with_empty_groups(rows)
        if query.every_period:
            rows = self._with_empty_periods(rows)
        if query.having:
            tests = [comparison(names[m], operator, value) for m, operator, value in query.having]
            rows = self._step("filter", rows, "Kept", combined("and", tests))
        if query.then == "count":
            return self._step("count", rows, "Counted")
        if query.then:
            inner = names[query.measures[0]]
            return self._step(
                "summarize",
                rows,
                "Overall",
                [],
                [named(f"{query.then}_{inner}", call(query.then, inner))],
            )
        return self._ordered(rows)

    def _with_empty_groups(self, rows: _Rows) -> _Rows:
        query = self._query
        node = next((node for node in self._root.below() if node.table == query.every), None)
        if node is None:
            raise Unreadable(f"It does not group by the rows of {query.every}.")
        everyone = self._rows_of(node)
        if not all(attribute in everyone.names for attribute in query.shown):
            raise Unreadable(f"It groups by more than the rows of {query.every}.")
        columns = [named(rows.names[a], everyone.names[a]) for a in query.shown]
        keys = [rows.names[attribute] for attribute in query.shown]
        return self._padded(self._step("project", everyone, "Everyone", columns), rows, keys)

    def _with_empty_periods(self, rows: _Rows) -> _Rows:
        """Every period from the table's first date to its last, within those that are asked."""
        (period,) = self._query.shown
        date = whole(period)
        table = _Rows(self._model(date.table), {date: "day"})
        days = self._step("calendar", table, "Days", date.name, "day")
        dated = [
            c for c in self._query.conditions if {whole(t.attribute) for t in c.tests} == {date}
        ]
        days = self._filtered(days, dated, "days")
        name = rows.names[period]
        periods = self._step(
            "summarize",
            days,
            "Periods",
            [named(name, expression(days.names, period))],
            [named("days", "count")],
        )
        return self._padded(periods, rows, [name])

    def _padded(self, everyone: _Rows, rows: _Rows, keys: list[str]) -> _Rows:
        query = self._query
        padded = self._step("left_join", everyone, "Padded", rows.variable, keys)
        zeros = [
            call("=", rows.names[m], call("coalesce", rows.names[m], 0)) for m in query.measures
        ]
        return replace(self._step("derive", padded, "Counts", zeros), names=rows.names)

    def _ordered(self, rows: _Rows) -> _Rows:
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
            return self._step("order", rows, "Sorted", keys)
        if any(attribute not in rows.names for attribute in query.per):
            raise Unreadable("It ranks rows within a part of a date.")
        per = [[rows.names[attribute] for attribute in query.per]] if query.per else []
        return self._step("top", rows, "Top", query.top, keys, *per)

    def _view(self, rows: _Rows) -> Term:
        query = self._query
        is_series = len(query.measures) == 1 and not query.then and query.top != 1
        if query.then not in ("", "distinct") or (len(query.measures) == 1 and not query.shown):
            return call("display_value", rows.variable)
        if not is_series or len(query.shown) > 2 or query.per:
            return call("display_table", rows.variable)
        first, value = query.shown[0], rows.names[query.measures[0]]
        columns = [rows.names[attribute] for attribute in query.shown]
        if len(columns) == 2:
            is_one_thing = set(query.shown) == set(self._schema.identity(first.table))
            return (
                call("display_table", rows.variable)
                if is_one_thing
                else call("display_grouped_bar", rows.variable, *columns, value)
            )
        over_time = (first.is_dated or first.part not in ("", "day_name")) and not query.order
        return call("display_line" if over_time else "display_bar", rows.variable, *columns, value)

    def _model(self, table: str) -> Var:
        variable = self._variable(table)
        self._goals.append(call(self._schema.models[table].name, variable))
        return variable

    def _step(self, predicate: str, rows: _Rows, result: str, *arguments: Term) -> _Rows:
        variable = self._variable(result)
        self._goals.append(call(predicate, rows.variable, *arguments, variable))
        return replace(rows, variable=variable)

    def _variable(self, words: str) -> Var:
        self._variables.append(unused(camel_case(words), self._variables, ""))
        return Var(self._variables[-1])


def _divides(condition: Condition) -> bool:
    return any(test.attribute.quotient for test in condition.tests)
