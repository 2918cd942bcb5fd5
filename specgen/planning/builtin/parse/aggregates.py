"""The rules for totals and averages, however they are worded."""

from dataclasses import replace

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.rewriting import Either, Match, Rewrite
from specgen.planning.builtin.semantics.amounts import amount_of, is_money, unit_of
from specgen.planning.builtin.semantics.dates import records_events
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import EXTREMES, Attribute, Measure
from specgen.text.english import stems


def _measure(match: Match, function: str, attribute: Attribute) -> list[Item]:
    return match.becomes("measure", measure=Measure(attribute.table, function, attribute))


def _aggregated(match: Match) -> list[Item] | None:
    """Each function goes with each column, as in `the total amount and tax`."""
    attributes = [item.attribute for item in match.all("attribute") if item.attribute]
    if not all(attribute.is_measurable for attribute in attributes):
        return None
    functions = [EXTREMES.get(i.value, i.value) for i in match.all("aggregate", "superlative")]
    return [item for f in functions for a in attributes for item in _measure(match, f, a)]


def _of_rows(match: Match) -> list[Item] | Either | None:
    """`the average refund` is about its amount. `total refunds` may also be their number."""
    function, noun, schema = match.one("aggregate").value, match.one("table"), match.schema
    amount = amount_of(noun.table, schema)
    measured = [_measure(match, function, amount)] if amount and noun.form != "verb" else []
    figures = [a for a in schema.of(noun.table) if a.is_measurable]
    is_sum = amount and ENGLISH.says(schema.plain[noun.table], "turnover")
    if function != "sum" or noun.form != "plural" or is_sum:
        return measured[0] if measured else None
    counted = match.becomes("measure", measure=Measure(noun.table, "count"))
    sums = [a for a in figures if a.is_additive or is_money(a) or a.plain == "value"]
    return Either([counted, *(measured or [_measure(match, "sum", a) for a in sums])])


def _largest_row(match: Match) -> list[Item] | None:
    """`the largest refund` is the one with the highest amount."""
    operator, noun = match.items
    amount = amount_of(noun.table, match.schema)
    if not amount or match.schema.labels(noun.table) or match.schema.quantity(noun.table):
        return None
    return [operator.but(tag="extreme", attribute=amount, form="verb"), noun]


def _how_much(match: Match) -> list[Item] | None:
    """It asks for the column that follows, or else for the amount of the rows that it names."""
    opening, *rest = match.items
    schema = match.schema
    columns = [i for i in match.all("attribute") if i.attribute and i.attribute.is_measurable]
    if columns:
        amount = columns[0].attribute
        rest.remove(columns[0])
    else:
        tables = dict.fromkeys(item.home for item in match.all("table", "event"))
        amounts = [a for table in tables if (a := amount_of(table, schema))]
        amount = amounts[0] if len(amounts) == 1 else _price(match)
    if amount is None:
        return None
    is_added = amount.is_additive or (
        records_events(amount.table, schema) and unit_of(amount) != "percent"
    )
    if not is_added:
        return [opening.but(tag="attribute", attribute=amount), *rest]
    return [opening.but(tag="measure", measure=Measure(amount.table, "sum", amount)), *rest]


def _price(match: Match) -> Attribute | None:
    """`How much is the Kettle?`"""
    if match.links() != {"is"} or len(match.tables) != 1:
        return None
    prices = [a for a in match.schema.of(min(match.tables)) if "price" in stems(a.plain)]
    return prices[0] if len(prices) == 1 else None


def _on_average(match: Match) -> list[Item] | None:
    """`how many visits per day on average` is `the average number of visits per day`."""
    items = [item for item in match.items if item.tag != "onaverage"]
    figures = [item for item in items if item.tag in ("count", "attribute", "measure")]
    if not figures:
        return None
    first, index = figures[0], items.index(figures[0])
    if first.measure and first.measure.function == "sum":
        items[index] = first.but(measure=replace(first.measure, function="avg"))
        return items
    return [*items[:index], Item("aggregate", first.start, first.start, "avg"), *items[index:]]


def _periodic(match: Match) -> list[Item] | None:
    """`monthly revenue` is grouped by month, and its average is that of the months' totals."""
    adverb, outer = match.one("adverb"), match.get("aggregate", "superlative")
    noun, group = match.items[-1], adverb.but(tag="group")
    amount = noun.attribute or (amount_of(noun.table, match.schema) if noun.table else None)
    if noun.attribute and not records_events(noun.owner, match.schema):
        return match.becomes("contradiction")  # a `monthly rent` is not one for each month
    if outer is None or outer.value == "sum":
        return [*match.all("aggregate"), noun, group]
    if not (amount and amount.is_tally) or (
        noun.table and not ENGLISH.says(noun.table, "turnover")
    ):
        return match.becomes("contradiction")
    function, total = EXTREMES.get(outer.value, outer.value), Measure(amount.table, "sum", amount)
    return [*match.becomes("nested", value=function, measure=total), group]


def _at_rate(match: Match) -> list[Item] | Either | None:
    """`the monthly rent` may be stored for a month or for a year, unless its name says which."""
    amount, wanted = match.attribute(), ENGLISH.rates[match.one("rate").value]
    if not amount.is_measurable or records_events(amount.table, match.schema):
        return None
    named = {ENGLISH.rates[word] for word in stems(amount.plain) if word in ENGLISH.rates}
    options = []
    for stored in sorted(named or set(ENGLISH.rates.values()), key=lambda rate: rate != wanted):
        conversion = ("*", stored // wanted) if stored > wanted else ("/", wanted // stored)
        converted = amount if stored == wanted else replace(amount, conversion=conversion)
        options.append(match.becomes("attribute", attribute=converted))
    return Either(options)


def _turnover(match: Match) -> list[Item] | None:
    """`shops with revenue over 100` is about each shop's total."""
    noun, amount = match.one("table"), match.attribute()
    is_total = amount.is_numeric and ENGLISH.says(stems(amount.plain)[-1], "turnover")
    if not is_total or match.schema.reaches(noun.table, amount.table):
        return None
    total = match.one("attribute").but(tag="measure", attribute=None)
    return [*match.items[:-1], total.but(measure=Measure(amount.table, "sum", amount))]


def _shared_total(match: Match) -> list[Item] | None:
    """`the share of revenue` is a share of its total."""
    return _measure(match, "sum", match.attribute()) if match.attribute().is_additive else None


WORDING_RULES: list[tuple[str, Rewrite]] = [
    ("rate attribute", _at_rate),
    ("howmuch .*", _how_much),
    (".* onaverage .*", _on_average),
    ("( aggregate | superlative )? adverb ( table | attribute )", _periodic),
    ("adverb", lambda match: [match.items[0].but(tag="group")]),
    ("table link+ attribute (?= link* ( compare | between ) number )", _turnover),
]

AGGREGATE_RULES: list[tuple[str, Rewrite]] = [
    (
        "( ( aggregate | superlative ) and+ )+ ( aggregate | superlative ) link? attribute",
        _aggregated,
    ),
    ("aggregate link? attribute ( and+ attribute )+ (?! link* ( compare | number ) )", _aggregated),
    ("aggregate link? attribute", _aggregated),
    ("aggregate table", _of_rows),
    ("(?<= ratio ) attribute", _shared_total),
    ("superlative table", _largest_row),
]
