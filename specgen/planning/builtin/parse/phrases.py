"""The grammar: rules that group linked words into measures, rankings and groupings."""

from collections.abc import Sequence

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.aggregates import AGGREGATE_RULES, WORDING_RULES
from specgen.planning.builtin.parse.comparisons import NUMBER_RULES, comparison, unnamed_figure
from specgen.planning.builtin.parse.conditions import VALUE_RULES, flag
from specgen.planning.builtin.parse.periods import PERIOD_RULES
from specgen.planning.builtin.parse.ratios import of_columns, of_rows
from specgen.planning.builtin.parse.rewriting import Match, Rewrite, rewrite
from specgen.planning.builtin.semantics.amounts import amount_of, unit_of
from specgen.planning.builtin.semantics.dates import snapshot_date
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Measure, Unreadable
from specgen.planning.builtin.semantics.schema import Schema


def phrases_of(path: Sequence[Item], schema: Schema) -> list[list[Item]]:
    """The phrases of each way in which a path can be grouped."""
    return rewrite([item for item in path if item.tag not in ("silent", "all")], _RULES, schema)


def _qualified(match: Match) -> list[Item] | None:
    """In `customer name`, the table only says whose name."""
    table, noun = match.items[0], match.items[-1]
    owner = noun.owner
    if table.form or noun.form == "verb" or match.links() - {"of"}:
        return None
    if noun.tag == "table":
        return [noun] if not match.links() and match.schema.path(owner, table.table) else None
    if match.get("link"):
        return [noun, match.one("link"), table]
    own = noun.attribute and match.schema.attribute(table.table, noun.attribute.name)
    if own and owner != table.table and not match.schema.referent(own):
        return match.becomes("contradiction")  # the table has its own column of that name
    return [noun] if match.schema.reaches(table.table, owner) else None


def _hoisted(match: Match) -> list[Item] | None:
    """`3 cheapest red lamps`: conditions move after their noun, which then meets its operator."""
    if match.items[-1].tag == "table" and match.items[-1].form == "verb":
        return None
    return [*(i for i in match.items if i.tag != "condition"), *match.all("condition")]


def _category_as_noun(match: Match) -> list[Item] | None:
    """In `which lamp is the cheapest`, a value stands for the rows that have it."""
    item, schema = match.all("condition")[-1], match.schema
    table, tests = item.value.table, item.value.tests
    is_category = tests and all(
        test.operator in ("=", "in")
        and not test.negated
        and test.attribute.type == "text"
        and not (test.attribute.part or test.attribute.lookup or schema.referent(test.attribute))
        and test.attribute not in schema.identity(table)
        for test in tests
    )
    is_named = any(other.table == table for other in match.sentence)
    if not is_category or is_named or "of" in match.links():
        return None
    return [Item("table", match.items[0].start, item.end, "category", table), *match.items]


def _count(match: Match) -> list[Item] | None:
    distinct = bool(match.get("distinct"))
    if table := match.get("table"):
        measure = Measure(table.table, "count", distinct=distinct)
        return match.becomes("measure", measure=measure) if table.form != "verb" else None
    attribute = match.attribute()
    if (attribute.is_tally or match.one("attribute").value == "tally") and not distinct:
        return match.becomes("measure", measure=Measure(attribute.table, "sum", attribute))
    if (attribute.is_measurable or match.one("attribute").value == "event") and not distinct:
        return None
    return match.becomes("measure", measure=Measure(attribute.table, "count_distinct", attribute))


def _count_of_value(match: Match) -> list[Item] | None:
    """`how many refunds`, where refund is a value or a segment: the rows that have it."""
    condition = match.one("condition")
    is_category = all(
        t.operator in ("=", "in") and t.attribute.type != "integer" for t in condition.value.tests
    )
    if not is_category or any(t.attribute.is_dated for t in condition.value.tests):
        return None
    return [*match.becomes("measure", measure=Measure(condition.value.table, "count")), condition]


def _of_measure(match: Match) -> list[Item] | None:
    """`average number of visits` is a measure of a measure. `total revenue` may be one measure."""
    function, measure = match.one("aggregate").value, match.one("measure")
    if function == "sum":
        return [measure] if measure.measure and not measure.measure.is_controller else None
    tally = measure.measure.attribute if measure.measure else None
    is_grouped = any(item.tag in ("each", "by", "group") for item in match.sentence)
    if tally and measure.measure and measure.measure.function == "sum" and not is_grouped:
        return match.becomes("measure", measure=Measure(tally.table, function, tally))
    return match.becomes("nested", value=function, measure=measure.measure)


def _having(match: Match) -> list[Item] | None:
    if any(item.attribute for item in match.all("compare")):
        return None
    named = match.get("measure")
    measure = named.measure if named else Measure(match.one("table").table, "count")
    found = comparison(match, unit_of(measure.attribute)) if measure else None
    unit = match.all("number")[-1].form
    return match.becomes("having", measure=measure, value=found, form=unit) if found else None


def _extreme(match: Match) -> list[Item] | None:
    operator = match.one("superlative", "most", "top")
    if measure := match.get("measure"):
        return match.becomes("extreme", value=operator.value, measure=measure.measure)
    noun = match.one("attribute", "table")
    attribute = noun.attribute
    if attribute and (attribute.is_measurable or attribute.is_dated) and not match.get("distinct"):
        # `the highest wind` is not about `lowest_wind`.
        own = ENGLISH.meaning("superlative", attribute.plain.split("_")[0])
        if noun.cost > 0 and own not in ("", operator.value):
            return None
        if operator.tag == "top" and noun.form != "verb":
            return None
        form = "verb" if noun.word else noun.form  # it may well be an adjective
        if operator.tag == "most" and attribute.is_tally and form != "verb":
            form = "total"
        return match.becomes("extreme", value=operator.value, attribute=attribute, form=form)
    if operator.tag != "most" or noun.form == "verb":
        return None
    if noun.table and noun.form != "plural" and snapshot_date(noun.table, match.schema):
        # `the most stock` is about its balance, and not about how often that was recorded.
        if not (amount := amount_of(noun.table, match.schema)):
            return None
        return match.becomes("extreme", value=operator.value, attribute=amount, form="total")
    counted = _count(match)
    return (
        match.becomes("extreme", value=operator.value, measure=counted[0].measure)
        if counted
        else None
    )


def _restated(match: Match) -> list[Item] | None:
    """`latest order date` and `cheapest price` name the column that the adjective implies."""
    extreme = match.one("extreme")
    return [extreme.but(form="")] if extreme.attribute == match.attribute() else None


def _most_common(match: Match) -> list[Item] | None:
    common, noun = match.one("common"), match.one("attribute", "table")
    if noun.table and not match.schema.may_span_rows(noun.table):
        return None
    counted = Measure(noun.owner, "count")
    return [
        noun.but(start=match.items[0].start),
        Item("extreme", match.items[-1].start, match.items[-1].end, common.value, measure=counted),
    ]


def _limit(match: Match) -> list[Item] | None:
    number, top = match.one("number"), match.get("top")
    if not isinstance(number.value, int) or number.value < 1 or number.form:
        return None
    return match.becomes("limit", value=number.value, form=top.value if top else "")


def _top_one(match: Match) -> list[Item]:
    top = match.one("top")
    noun = next((item for item in match.sentence if item.start >= top.end), None)
    if noun and noun.tag == "table" and noun.form == "plural" and top.form != "superlative":
        raise Unreadable("Say how many to rank, as in `top 5 ... by ...`.")
    return match.becomes("limit", value=1, form=top.value)


def _keyed(match: Match) -> list[Item]:
    """What follows `by` or `sorted by`: a ranking's key, or else a grouping."""
    lead, key = match.items[0], match.one("attribute", "measure", "table")
    is_key = key.measure or (key.attribute and key.attribute.is_measurable)
    tag = "sorting" if lead.tag == "sort" else "key" if is_key else "group"
    return [key.but(tag=tag, value="by", form=_kind(key)) if tag == "group" else key.but(tag=tag)]


def _grouped(match: Match) -> list[Item] | None:
    first, noun = match.items[0], match.items[-1]
    # `cost per seat` divides, and does not group.
    by = noun.attribute
    if first.value == "per" and by and by.is_measurable:
        is_amount = by.is_tally or by.unit or by.type != "integer" or unit_of(by) == "money"
        if is_amount:
            raise Unreadable(
                f"`per` divides by {by.name} here, which needs a measure in the glossary, such as"
                f" `sum(COLUMN) / sum({by.name})`. To group instead, say `for each`."
            )
    return [*match.all("group"), noun.but(tag="group", value=first.value, form=_kind(noun))]


def _kind(noun: Item) -> str:
    return "row" if noun.value == "row" else noun.form


def _sort_first(match: Match) -> list[Item]:
    """`sorted in descending order by price` is `sorted by price in descending order`."""
    return [*match.all("direction"), *(by.but(tag="sort") for by in match.all("by"))]


def _misread(match: Match) -> list[Item] | None:
    """In `the place and time`, `place` is a noun, so reject its sense as a linking verb."""
    return match.becomes("contradiction") if match.links() <= {"", "event"} else None


def _misread_subject(match: Match) -> list[Item] | None:
    """In `which place is the oldest`, `place` is the subject, and not a linking verb."""
    word, verb = match.items
    is_noun = word.value in ("", "event") and verb.value in ("is", "has")
    return match.becomes("contradiction") if is_noun else None


def _relating(match: Match) -> list[Item] | None:
    """In `supplies the most shops`, the column that refers to shops is only the verb."""
    role, schema = match.attribute(), match.schema
    target = schema.referent(role)
    is_verb = target and target.table == match.one("table").table and match.items[0].form
    return list(match.items[1:]) if is_verb and not schema.is_one_of_several_roles(role) else None


def _without(match: Match) -> list[Item]:
    if match.items[0].value == "is" and len(match.items) == 3 and match.items[-1].form != "verb":
        return match.becomes("contradiction")  # `are not shops` is not `have no shops`
    lead = [item for item in match.items[:1] if item.tag == "link"]
    return [*lead, match.one("not").but(tag="without", table=match.one("table").table)]


_OPERATOR = "( count | distinct | aggregate | superlative | most | top | extreme | common | not"
_OPERATOR += " | each | by | number )"
_BEFORE_A_NOUN = "ask | extreme | top | number | each | ratio | most"
_AMOUNT = "( between number and number | compare number | number bound )"

_RULES: list[tuple[str, Rewrite]] = [
    ("sorted direction by? | direction by", _sort_first),
    ("sorted by", _sort_first),
    ("( (?<= and | ask ) | ^ ) link and", _misread),
    ("(?<= ask ) link link", _misread_subject),
    ("attribute most count? table", _relating),
    (
        "superlative (?= table ( link | value )* by )",
        lambda match: [match.items[0].but(tag="top", form="superlative")],
    ),
    ("(?<= distinct ) ask", lambda _: []),
    ("and (?= sort | sorted | direction | showing | $ )", lambda _: []),
    *VALUE_RULES,
    *PERIOD_RULES,
    ("^ .+ contrast", lambda match: [match.items[-1], *match.items[:-1]]),
    ("(?<! each | by | aggregate ) ( not link* )? attribute (?! link* compare? number )", flag),
    ("now ( condition | attribute | table )", lambda match: list(reversed(match.items))),
    (f"(?<= {_BEFORE_A_NOUN} ) condition+ ( link | (?= by | each | $ ) )", _category_as_noun),
    *WORDING_RULES,
    (
        "^ ( ask | count ) condition* table link compare number (?= link | each | by | $ )",
        unnamed_figure,
    ),
    (f"(?<= {_OPERATOR} ) condition+ ( table | attribute )", _hoisted),
    (f"table attribute (?! link* not? {_AMOUNT} | superlative | most )", _qualified),
    ("(?<= aggregate ) table attribute", _qualified),
    ("table table | table labels", _qualified),
    (
        "(?<! count ) table link ( attribute | labels ) (?! link* not? compare | link* number )",
        _qualified,
    ),
    ("ratio link? attribute link attribute", of_columns),
    ("count distinct? ( table | attribute (?! table ) ) | count link+ table", _count),
    ("table count (?! table | attribute | distinct | condition )", _count),
    ("count condition", _count_of_value),
    *AGGREGATE_RULES,
    ("aggregate measure", _of_measure),
    (f"measure link* {_AMOUNT} (?! table | attribute )", _having),
    (f"{_AMOUNT} table", _having),
    ("( superlative | most | top ) distinct? ( measure | attribute | table )", _extreme),
    ("attribute ( superlative | most ) $", _extreme),
    ("extreme attribute", _restated),
    *NUMBER_RULES,
    ("ratio ( measure | table | condition | link | outof )+", of_rows),
    ("common ( attribute | table ) | attribute link common $", _most_common),
    ("top number | number top | number (?= extreme | table | attribute )", _limit),
    ("top", _top_one),
    ("each ( attribute | table )", _grouped),
    ("( by | sort ) ( attribute | measure | table )", _keyed),
    ("sort count", lambda match: match.becomes("sorting")),
    ("group and attribute", _grouped),
    ("by (?= condition )", lambda _: []),
    ("link? not link* table", _without),
]
