"""The rules that turn numbers, and what is there or missing, into conditions."""

from typing import Any

from specgen.data.schema.profiling import is_identifier
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.conditions import condition_of
from specgen.planning.builtin.parse.rewriting import Match, Rewrite
from specgen.planning.builtin.semantics.amounts import (
    amount_of,
    fits,
    is_money,
    spelled_in,
    unit_column,
    unit_of,
)
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Attribute, Condition, Measure, Test

_YEARS = range(1800, 2100)


def comparison(match: Match, unit: str = "") -> tuple[str, Any] | None:
    """The operator and the operand that a match's numbers stand for."""
    numbers = [_converted(number, unit) for number in match.all("number")]
    if not all(fits(number.form, unit) for number in numbers):
        return None
    if len(numbers) == 2:
        is_range = match.get("between") or {"from", "to"} <= match.links()
        return ("between", tuple(sorted(number.value for number in numbers))) if is_range else None
    if len(operators := match.all("compare", "bound")) > 1:
        return None
    # `in 20 minutes` sets a limit, and `of 20 minutes` an amount.
    is_limit = "in" in match.links() and numbers[0].form in ENGLISH.durations
    return operators[0].value if operators else "=<" if is_limit else "=", numbers[0].value


def _converted(number: Item, unit: str) -> Item:
    """`2 hours` is 120, for a column in minutes."""
    if not {number.form, unit} <= set(ENGLISH.durations) or number.form == unit:
        return number
    value = number.value * ENGLISH.durations[number.form] / ENGLISH.durations[unit]
    return number.but(value=int(value) if value.is_integer() else value, form=unit)


def _unit(attribute: Attribute, match: Match) -> str:
    """Where another column names the unit, any unit may be given."""
    said = match.all("number")[-1].form
    column = unit_column(attribute, match.schema)
    return said if column and spelled_in(column, said, match.schema) else unit_of(attribute)


def _compared(match: Match) -> list[Item] | None:
    subjects = {item.attribute for item in match.all("attribute", "compare") if item.attribute}
    if len(subjects) != 1:
        return None
    attribute = subjects.pop()
    is_number = attribute.is_numeric or attribute.part in ("hour", "year")
    found = comparison(match, _unit(attribute, match)) if is_number else None
    if unit_of(attribute) == "years" and any(n.value in _YEARS for n in match.all("number")):
        return None  # `older than 2020` gives a date, and not an age
    return condition_of(match, attribute, *found) if found else None


def _against_average(match: Match) -> list[Item] | None:
    """`a price above the average`, and `cheaper than the median price`."""
    average = match.one("measure", "aggregate")
    subjects = {item.attribute for item in match.all("attribute", "compare") if item.attribute}
    subjects |= (
        {average.measure.attribute} if average.measure and average.measure.attribute else set()
    )
    function = average.measure.function if average.measure else average.value
    if len(subjects) != 1 or function not in ("avg", "median"):
        return None
    attribute = subjects.pop()
    measure = Measure(attribute.table, function, attribute)
    operator = match.one("compare").value
    return condition_of(match, attribute, operator, measure) if attribute.is_measurable else None


def _past_object(match: Match) -> list[Item] | None:
    """In `ships large parcels within 2 days`, the limit belongs to the verb."""
    verb, *between, operator, number = match.items
    has_unit = number.form and number.form == unit_of(verb.attribute)
    return [*between, verb, operator, number] if has_unit else None


def _by_unit(match: Match) -> list[Item] | None:
    """`over $20` needs no column where only one is measured in that unit."""
    unit = match.all("number")[-1].form
    measured = [a for a in match.schema.attributes if a.is_numeric and unit]
    measured = [a for a in measured if fits(unit, _unit(a, match))]
    nouns = [item.home for item in match.sentence if item.start < match.items[0].start]
    nearest = next(filter(None, reversed(nouns)), "")
    measured = [a for a in measured if a.table == nearest] or measured
    found = comparison(match, unit)
    return condition_of(match, measured[0], *found) if found and len(measured) == 1 else None


def unnamed_figure(match: Match) -> list[Item] | None:
    """`Which clerks are over 50` is about their age, and `refunds over 50` about their amount."""
    *opening, operator, number = match.items
    table = match.one("table").table
    figures = [a for a in match.schema.of(table) if a.is_measurable]
    is_amount = figures == [amount_of(table, match.schema)]
    meant = [a for a in figures if a.plain == "age" or is_amount]
    if not meant or operator.attribute or match.links() != {"is"}:
        return None
    compared = Match([operator.but(attribute=meant[0]), number], match.schema)
    return [*opening, *condition] if (condition := _compared(compared)) else None


def _numbered_row(match: Match) -> list[Item] | None:
    table, number = match.one("table"), match.one("number")
    key = match.schema.key(table.table)
    if not key or key.type != "integer" or table.form or number.form:
        return None
    return condition_of(match, key, "=", number.value)


def _can_be_nil(attribute: Attribute) -> bool:
    """To have no discount or no fee is to have one of 0."""
    return is_money(attribute) or unit_of(attribute) == "percent"


def _missing(match: Match) -> list[Item] | None:
    attribute = match.attribute()
    is_nullable = match.schema.is_nullable(attribute)
    # `no seats` is a count of 0, but where cells are empty it could be either.
    if match.get("not") and _can_be_nil(attribute):
        tests = [Test(attribute, "=", nil, is_absence=True) for nil in (0, None)[: 1 + is_nullable]]
        return match.becomes("condition", value=Condition(attribute.table, tuple(tests)))
    if match.get("not") and attribute.is_tally == is_nullable:
        return None
    is_zero = bool(match.get("not")) and attribute.is_tally
    test = Test(attribute, "=", 0 if is_zero else None, is_absence=True)
    return match.becomes("condition", value=Condition(attribute.table, (test,)))


def _present(match: Match) -> list[Item] | None:
    """`shops that have a website`, and `rooms that have windows`."""
    attribute = match.attribute()
    is_reference = match.schema.referent(attribute)
    if match.links() != {"has"} or (is_reference and not is_identifier(attribute.plain)):
        return None
    if attribute.is_tally or _can_be_nil(attribute):
        test = Test(attribute, ">", 0)
    elif match.schema.is_nullable(attribute):
        test = Test(attribute, "=", None, negated=True)
    else:
        return None
    return match.becomes("condition", value=Condition(attribute.table, (test,)))


def _either(match: Match) -> list[Item] | None:
    first, second = (item.value for item in match.all("condition"))
    if first.table != second.table or not (first.is_plain and second.is_plain):
        return None
    return match.becomes(
        "condition", value=Condition(first.table, first.tests + second.tests), form="or"
    )


_AMOUNT = "( between number and number | compare? number ( link number | bound )? )"

NUMBER_RULES: list[tuple[str, Rewrite]] = [
    ("( attribute link* )? compare ( measure | aggregate ) (?! link )", _against_average),
    ("(?<! not ) attribute ( condition | table )+ ( compare | link ) number", _past_object),
    (f"( not link* )? attribute link* not? {_AMOUNT}", _compared),
    ("( not link* )? ( compare number | number bound ) attribute?", _compared),
    ("( not link* )? ( compare | link ) number bound? | between number and number", _by_unit),
    ("table number (?! bound | superlative | most | top | extreme )", _numbered_row),
    ("( not | missing ) attribute | attribute link missing", _missing),
    ("(?<! not ) link attribute (?= each | $ )", _present),
    ("condition or link* condition", _either),
]
