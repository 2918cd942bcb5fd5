"""From a question's phrases to its readings. Whatever is unclear is refused, or read both ways."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from specgen.planning.builtin.meanings import Attribute, Item, Measure, Query, Unreadable
from specgen.planning.builtin.measuring import measured
from specgen.planning.builtin.phrases import is_additive
from specgen.planning.builtin.schema import Schema

_NOUNS = ("table", "attribute", "labels")
_PARTS = (
    *_NOUNS,
    *("ask", "link", "and", "distinct", "direction", "condition", "without"),
    *("measure", "nested", "having", "extreme", "limit", "key", "sorting", "group"),
)


class Leftover(Unreadable):
    def __init__(self, item: Item) -> None:
        super().__init__()
        self.item = item


@dataclass(frozen=True)
class Sentence:
    items: Sequence[Item]
    schema: Schema
    is_yes_or_no: bool = False

    def readings(self) -> list[Query]:
        self._require_structure()
        if self.is_yes_or_no:
            return [self._existence()]
        ranking = self._at_most_one("extreme") or self._keyed_ranking()
        if ranking and (self._head or ranking.measure or self._ranked_noun(ranking)):
            queries = self._ranked(ranking)
        elif ranking or self._all("measure", "nested", "having"):
            queries = self._measured(ranking)
        else:
            queries = self._listed()
        return [self._sorted(query) for query in queries]

    def _all(self, *tags: str) -> list[Item]:
        return [item for item in self.items if item.tag in tags]

    def _at_most_one(self, tag: str) -> Item | None:
        found = self._all(tag)
        if len(found) > 1:
            raise Leftover(found[1])
        return found[0] if found else None

    def _forbid(self, *tags: str) -> None:
        for item in self._all(*tags):
            raise Leftover(item)

    def _require_structure(self) -> None:
        for item in self.items:
            if item.tag not in _PARTS:
                raise Leftover(item)
        tables = [item for item in self._all("table", "without") if item.form != "verb"]
        for index, item in enumerate(tables):
            # The same table twice means two roles for it, as in `parts that go with parts`.
            if item.table in [other.table for other in tables[:index]]:
                raise Leftover(item)
        conditions = self._all("condition")
        if len(conditions) > 1 and any(item.form == "or" for item in conditions):
            raise Unreadable("It is not clear which conditions the `or` joins.")
        if len(self._all("ask")) > 1 and any(
            i.tag not in ("ask", "link")
            for i in self.items[: self.items.index(self._all("ask")[-1])]
            if i.tag in (*_NOUNS, "measure")
        ):
            raise Unreadable("This reads as two questions.")

    @cached_property
    def _asked(self) -> list[Item]:
        """The nouns to be shown: the one that opens the question, and those joined to it by `and`."""
        asked: list[Item] = []
        previous, has_opened = None, False
        for item in (
            i for i in self.items if i.tag not in ("condition", "limit", "distinct", "group")
        ):
            if item.tag in _NOUNS and item.form != "verb":
                is_joined = has_opened and previous and previous.tag == "and"
                is_scope = (
                    previous
                    and previous.tag == "link"
                    and previous.value != "is"
                    and item.tag == "table"
                )
                if (not has_opened and not is_scope) or is_joined:
                    asked.append(item)
                    has_opened = True
                elif item.tag != "table":
                    raise Leftover(item)
            elif item.tag == "attribute":
                raise Leftover(item)
            elif item.tag in ("measure", "nested") or (
                item.tag == "extreme" and item.form != "verb"
            ):
                has_opened = True
            previous = item
        return asked

    @property
    def _head(self) -> Item | None:
        return self._asked[0] if self._asked else None

    def _columns(self, nouns: Sequence[Item]) -> tuple[Attribute, ...]:
        columns: list[Attribute] = []
        for noun in nouns:
            if noun.attribute:
                columns.append(noun.attribute)
            elif noun.tag == "labels":
                columns += noun.value
            elif identity := self.schema.identity(noun.table):
                columns += identity
            elif noun.tag == "table" and not self._all("measure", "having"):
                columns += self.schema.of(noun.table)
            else:
                raise Unreadable(f"No column tells the rows of {noun.table} apart.")
        return tuple(dict.fromkeys(columns))

    def _query(self, subject: str, **parts: object) -> Query:
        related = [item.table for item in self._all("table")]
        query = Query(
            subject,
            conditions=tuple(item.value for item in self._all("condition")),
            related=tuple(dict.fromkeys(related)),
            unrelated=tuple(item.table for item in self._all("without")),
        )
        return query.but(**parts)

    def _existence(self) -> Query:
        self._forbid(*(set(_PARTS) - {"table", "link", "condition", "and"}))
        conditions = [item.value for item in self._all("condition")]
        if not conditions or any(test.negated for c in conditions for test in c.tests):
            raise Unreadable("A yes-or-no question needs a plain condition.")
        tables = [item.table for item in self._all("table")]
        return self._query((tables or [conditions[0].table])[0], then="exists")

    def _listed(self) -> Iterator[Query]:
        self._forbid("limit", "key")
        groups = self._all("group")
        if not self._head:
            raise Unreadable("It does not say what to list, count or measure.")
        shown = self._columns([*groups, *self._asked])
        head = self._head.attribute
        if head and is_additive(head) and len(self._asked) == 1 and self._head.form != "plural":
            # `revenue in March` is a total. `the amount of order 7` is one value, and so is its total.
            total = Measure(head.table, "sum", head)
            yield from self._grouped_by(groups, [total])
            if head.table not in [item.table for item in self._all("table")] or groups:
                return
        subject = self._finest([*self._tables_of(self._asked), *self._tables_of(groups)])
        if (
            head
            and groups
            and not any(i.table == subject or self._identifies(i, subject) for i in groups)
        ):
            if self.schema.measurable(head):
                raise Unreadable(f"Say whether the total or the average of {head.name} is wanted.")
        if not head:
            self._require_row_values(subject)
            compared = [
                t.attribute
                for i in self._all("condition")
                for t in i.value.tests
                if t.operator != "="
            ]
            extra = [a for a in compared if a.table == subject and not a.part][:1]
            is_whole = (
                len(self._asked) == 1
                and not self.schema.labels(subject)
                and not compared
                and not self._all("condition", "without")
            )
            shown = (
                tuple(self.schema.of(subject))
                if is_whole
                else tuple(dict.fromkeys([*shown, *extra]))
            )
        elif (
            all(map(self.schema.measurable, shown))
            and not self._all("distinct")
            and not self._is_pinned(subject)
        ):
            names = [a for a in self.schema.identity(subject) if a.type == "text"]
            yield self._query(subject, shown=(*names, *shown))
            return
        has_key = any(a.table == subject and self.schema.is_unique(a) for a in shown)
        yield self._query(
            subject, shown=shown, then="" if has_key or self._is_pinned(subject) else "distinct"
        )

    def _identifies(self, noun: Item, table: str) -> bool:
        return bool(
            noun.attribute
            and noun.attribute.table == table
            and self.schema.is_unique(noun.attribute)
        )

    def _is_pinned(self, table: str) -> bool:
        tests = [test for item in self._all("condition") for test in item.value.tests]
        return any(
            t.operator == "="
            and not t.negated
            and t.attribute.table == table
            and self.schema.is_unique(t.attribute)
            for t in tests
        )

    def _require_row_values(self, subject: str) -> None:
        """In `customers with an amount over 50`, it may be one order's amount or their sum."""
        for test in (test for item in self._all("condition") for test in item.value.tests):
            if is_additive(test.attribute) and not self.schema.reaches(
                subject, test.attribute.table
            ):
                if test.attribute.table not in [item.table for item in self._all("table")]:
                    raise Unreadable(
                        f"Say `total {test.attribute.name}`, or name the rows that have it."
                    )

    def _tables_of(self, nouns: Sequence[Item]) -> list[str]:
        return [noun.attribute.table if noun.attribute else noun.table for noun in nouns]

    def _finest(self, tables: Sequence[str]) -> str:
        for table in tables:
            if all(self.schema.reaches(table, other) for other in tables):
                return table
        raise Unreadable(f"No one row holds the columns of {' and '.join(dict.fromkeys(tables))}.")

    def _keyed_ranking(self) -> Item | None:
        """`top 5 ... by price`"""
        limit, key = self._at_most_one("limit"), self._at_most_one("key")
        if limit and not (key and limit.form):
            raise Unreadable("Say what to rank by, as in `top 5 ... by ...`.")
        return key.but(tag="extreme", value=limit.form, form="") if limit and key else None

    def _ranked_noun(self, ranking: Item) -> Item | None:
        """`the cheapest car` ranks the noun after it; `the car with the lowest price` the one before."""
        nouns = [n for n in self._all("table") if n.form != "verb"] or self._asked
        before = [noun for noun in (*self._asked[:1], *nouns) if noun.start < ranking.start]
        after = [noun for noun in nouns if noun.start > ranking.start]
        if (
            ranking.form == "verb"
            and after
            and self.items[self.items.index(after[0]) - 1] == ranking
        ):
            return after[0]
        tables = [noun for noun in before if noun.tag == "table"]
        # In `the customer in the north region with the most orders`, the first noun is ranked.
        return (
            tables[0]
            if tables and (self._head in tables or len(tables) == 1)
            else self._head
            if before and not tables
            else None
        )

    def _ranked(self, ranking: Item) -> Iterator[Query]:
        self._forbid("nested", "having", "sorting", *(["key"] if self._all("extreme") else []))
        limit, groups = self._at_most_one("limit"), self._all("group")
        if (
            limit
            and any(
                i.tag == "link" and i.value != "is" for i in self.items[: self.items.index(limit)]
            )
            and not any(n.start < limit.start for n in self._asked)
        ):
            raise Unreadable("A question about a ranking's rows needs a model.")
        noun = self._ranked_noun(ranking)
        asked = self._asked or ([noun] if noun else groups)
        if not asked or (self._asked and not noun):
            raise Unreadable("It does not say what to rank.")
        per = self._columns(groups) if asked is not groups else ()
        rank = {"top": limit.value if limit else 1, "per": per}
        attribute, tables = ranking.attribute, self._tables_of([noun] if noun else asked)
        others = [item.measure for item in self._all("measure") if item.measure != ranking.measure]
        if others or not all(self.schema.reaches(tables[0], t) for t in self._tables_of(asked)):
            raise Unreadable("A question about a ranking's rows needs a model.")
        if (
            len(
                middle := [
                    n for n in self._all("table") if n.form != "verb" and n.start < ranking.start
                ]
            )
            > 1
        ):
            raise Leftover(middle[1])
        shown = self._columns(asked)
        is_row = noun and (
            noun.tag == "table"
            or self._identifies(noun, tables[0])
            or ranking.form == "verb"
            or noun.attribute in self.schema.labels(tables[0])
        )
        if (
            attribute
            and (is_row or attribute.is_dated)
            and self.schema.reaches(tables[0], attribute.table)
        ):
            wants_figure = not any(map(self.schema.measurable, shown))
            shown = tuple(dict.fromkeys([*per, *shown, *([attribute] if wants_figure else [])]))
            yield self._query(tables[0], shown=shown, order=(attribute, ranking.value), **rank)
            return
        entity = self._columns([noun]) if noun else ()
        for measure in (
            [ranking.measure] if ranking.measure else _ways_to_measure(attribute, ranking.value)
        ):
            base = self._query(
                measure.table,
                shown=tuple(dict.fromkeys([*per, *entity, *shown])),
                measures=(measure,),
                order=(measure, ranking.value),
                **rank,
            )
            yield from measured(base, self.items, self.schema, noun.table if noun else "")

    def _measured(self, extreme: Item | None) -> Iterator[Query]:
        self._forbid("limit")
        measures = [item.measure for item in self._all("measure", "nested") if item.measure]
        if extreme and extreme.attribute:
            function = "max" if extreme.value == "desc" else "min"
            measures.append(Measure(extreme.attribute.table, function, extreme.attribute))
        havings, nested = self._all("having"), self._at_most_one("nested")
        groups = [*self._asked, *(item.but(tag="group") for item in self._all("group", "key"))]
        if any(group.measure for group in groups):
            raise Unreadable("Say how many rows to rank, as in `top 5 ... by ...`.")
        if (
            self._asked
            and not havings
            and not any(i.tag == "and" and i.start >= self._asked[0].end for i in self.items)
            and not any(i.tag == "and" for i in self.items)
        ):
            raise Leftover(self._asked[0])
        then = nested.value if nested else ""
        if havings and not groups:
            # `how many customers have more than 5 orders` counts the groups.
            if len(measures) != 1 or measures[0].function not in ("count", "count_distinct"):
                raise Leftover(havings[0])
            counted = measures.pop()
            groups, then = (
                [Item("group", 0, 0, table=counted.table, attribute=counted.attribute)],
                "count",
            )
        if nested and (len(measures) > 1 or len(groups) != 1 or havings):
            raise Leftover(nested)
        measures += [item.measure for item in havings if item.measure]
        having = tuple((item.measure, *item.value) for item in havings)
        yield from self._grouped_by(groups, list(dict.fromkeys(measures)), having=having, then=then)
        first = measures[0]
        if (
            first.function == "avg"
            and first.attribute
            and is_additive(first.attribute)
            and len(groups) == len(measures) == 1
            and not havings
        ):
            # `average amount per day` may be the average of each day's total.
            group = groups[0]
            is_unit = not group.attribute or group.attribute.part or group.attribute.is_dated
            if is_unit and group.table != first.table and group.value == "per":
                yield from self._grouped_by(
                    groups, [Measure(first.table, "sum", first.attribute)], then="avg"
                )

    def _grouped_by(
        self, groups: Sequence[Item], measures: Sequence[Measure], **parts: object
    ) -> Iterator[Query]:
        subject = measures[0].table
        if any(measure.table != subject for measure in measures):
            raise Unreadable("Its measures are over different tables.")
        # `average price per car`, of cars, is the average over them.
        kept = [
            g
            for g in groups
            if not (
                g.table == subject
                and not g.attribute
                and g.value == "per"
                and measures[0].function == "avg"
            )
        ]
        query = self._query(subject, shown=self._columns(kept), measures=tuple(measures), **parts)
        entity = kept[0].table if len(kept) == 1 and not kept[0].attribute else ""
        yield from measured(query, self.items, self.schema, entity)

    def _sorted(self, query: Query) -> Query:
        sorting, direction = self._at_most_one("sorting"), self._at_most_one("direction")
        if not sorting and not direction:
            return query
        if query.order:
            if direction and direction.value != query.order[1]:
                raise Leftover(direction)
            return query
        key = (
            (sorting.attribute or sorting.measure)
            if sorting
            else (*query.measures, *query.shown, None)[0]
        )
        key = next((m for m in query.measures if key in (m, m.attribute)), key)
        is_summary = query.measures or query.then
        if key is None or (
            (is_summary or isinstance(key, Measure)) and key not in (*query.shown, *query.measures)
        ):
            raise Unreadable("It sorts by something that it does not show.")
        return query.but(order=(key, direction.value if direction else "asc"))


def _ways_to_measure(attribute: Attribute | None, direction: str) -> list[Measure]:
    """`the region with the highest amount` adds up. With `price`, nothing says how."""
    assert attribute is not None
    extreme = "max" if direction == "desc" else "min"
    functions = (
        [extreme]
        if attribute.is_dated
        else ["sum"]
        if is_additive(attribute)
        else [extreme, "avg", "sum"]
    )
    return [Measure(attribute.table, function, attribute) for function in functions]
