"""The rules that turn values, numbers and dates into conditions."""

from dataclasses import replace
from typing import Any

from specgen.planning.builtin.grammar import Match, Rewrite
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.meanings import (
    Attribute,
    Condition,
    Item,
    Measure,
    Query,
    Test,
    days_ago,
)
from specgen.spec.english import stems


def _condition(match: Match, attribute: Attribute, operator: str, value: Any) -> list[Item]:
    test = Test(attribute, operator, value, negated=len(match.all("not")) % 2 == 1)
    both = any(item.form == "and" for item in match.all("value"))
    return match.becomes("condition", value=Condition(attribute.table, (test,), joined_by_and=both))


def _with_unit(match: Match) -> list[Item] | None:
    unit = match.one("unit").value
    if match.items[0].tag == "unit" and unit != "money":
        return None
    return match.becomes("number", value=match.one("number").value, form=unit)


def _value_list(match: Match) -> list[Item] | None:
    first, second = match.all("value")
    if first.attribute != second.attribute or Query in (type(first.value), type(second.value)):
        return None
    form = "and" if not match.get("or") else ""
    return match.becomes(
        "value", attribute=first.attribute, value=first.value + second.value, form=form
    )


def _named_value(match: Match) -> list[Item] | None:
    value, named = match.one("value"), match.get("attribute")
    attribute = match.attribute("value")
    comparison = match.get("compare")
    if named and named.attribute and match.schema.referent(named.attribute) == attribute:
        attribute = named.attribute
    if (named and named.attribute != attribute) or (comparison and comparison.value != "="):
        return None
    if named and match.links() & {"of", "in"} and match.schema.referent(attribute):
        return None  # `the supplier of Acme` is not Acme
    if isinstance(value.value, Query):
        return _condition(match, attribute, "among", value.value)
    if attribute.type.startswith("list"):
        return (
            _condition(match, attribute, "has", value.value[0]) if len(value.value) == 1 else None
        )
    is_one = len(value.value) == 1
    return _condition(
        match, attribute, "=" if is_one else "in", value.value[0] if is_one else value.value
    )


def _inverted(match: Match) -> list[Item] | None:
    """`the parts that Axle needs` and `the needed parts of Axle` read a relation backwards."""
    role, value, schema = match.attribute(), match.one("value"), match.schema
    target = schema.referent(role)
    owners = [a for a in schema.of(role.table) if a != role and schema.referent(a) == target]
    if not target or len(owners) != 1:
        # `Lima supplies` has Lima for its subject, and not in the column.
        is_verb = target and match.one("attribute").form and not match.get("table")
        return match.becomes("contradiction") if is_verb else None
    nouns = match.all("table")
    tables = {noun.table for noun in nouns}
    is_forward = schema.path(target.table, role.table)[0].target_column == role.name
    if is_forward or value.attribute != target or tables - {target.table}:
        return match.becomes("contradiction") if not nouns else None
    owned = _named_value(Match([value.but(attribute=owners[0])], schema))
    assert owned is not None
    rows = Query(role.table, conditions=(owned[0].value,), shown=(role,))
    return [*nouns, *_condition(match, target, "among", rows)]


def _directed_value(match: Match) -> list[Item] | None:
    """`from Lima` is not about a column of destinations."""
    opposite = {"from": "to", "to": "from"}.get(match.one("link").value)
    if opposite and ENGLISH.says(match.attribute("value").plain, opposite):
        return match.becomes("contradiction")
    return None


def _text_match(match: Match) -> list[Item] | None:
    if match.attribute().type != "text":
        return None
    return _condition(
        match, match.attribute(), match.one("matching").value, match.one("quoted").value
    )


def _holding(match: Match) -> list[Item] | None:
    """`have 'la' in their name`"""
    if match.attribute().type != "text" or match.all("link")[-1].value != "in":
        return None
    return _condition(match, match.attribute(), "contains", match.one("quoted").value)


def _graded(match: Match) -> list[Item] | None:
    """An adjective that was learned to mean more than some amount."""
    adjective, noun = match.items
    if adjective.owner != noun.table:
        return None
    graded = Match([adjective], match.schema)
    return [*_condition(graded, match.attribute("graded"), ">", adjective.value), noun]


def _in_its_unit(match: Match) -> list[Item] | None:
    is_own = match.links() == {"in"} and match.one("unit").value == unit_of(match.attribute())
    return match.all("attribute") if is_own else None


def _recent(match: Match) -> list[Item] | None:
    """`the last 7 days` are today and the six before it."""
    recent, number = match.one("recent"), match.one("number")
    if number.form != "days" or not isinstance(number.value, int) or number.value < 1:
        return None
    first, last = (recent.but(tag="period", value=days_ago(n)) for n in (number.value - 1, 0))
    return [recent.but(tag="between"), first, recent.but(tag="and"), last]


def _month_of_year(match: Match) -> list[Item]:
    """`May 2024`, of a table that has a column for each."""
    tests = match.one("month").value
    conditions = (Condition(test.attribute.table, (test,)) for test in tests)
    return [item for c in conditions for item in match.becomes("condition", value=c)]


def _period(match: Match) -> list[Item] | None:
    periods, attribute = match.all("period"), match.attribute("period")
    named = match.get("attribute")
    if named and named.attribute and replace(named.attribute, part=attribute.part) != attribute:
        return None
    if any(p.attribute != attribute or (p.form == "aside" and not named) for p in periods):
        return None
    values = tuple(period.value for period in periods)
    if len(periods) == 1:
        when = match.get("when")
        return _condition(match, attribute, when.value if when else "=", values[0])
    if match.get("between") or {"from", "to"} <= match.links():
        is_backwards = "today" not in values and str(values[0]).zfill(2) > str(values[1]).zfill(2)
        return None if is_backwards else _condition(match, attribute, "between", values)
    return _condition(match, attribute, "in", values) if match.get("or", "and") else None


def comparison(match: Match, unit: str = "") -> tuple[str, Any] | None:
    """The operator and the operand that a match's numbers stand for."""
    numbers = match.all("number")
    if any(number.form not in ("", unit) for number in numbers):
        return None
    if len(numbers) == 2:
        is_range = match.get("between") or {"from", "to"} <= match.links()
        return ("between", tuple(sorted(number.value for number in numbers))) if is_range else None
    if len(operators := match.all("compare", "bound")) > 1:
        return None
    # `in 20 minutes` sets a limit, and `of 20 minutes` an amount.
    is_limit = "in" in match.links() and numbers[0].form in ENGLISH.durations
    return operators[0].value if operators else "=<" if is_limit else "=", numbers[0].value


def unit_of(attribute: Attribute | None) -> str:
    if attribute is None:
        return ""
    implied = {"age": "years", "rating": "stars"}.get(stems(attribute.plain)[-1], "")
    return attribute.unit or ("money" if ENGLISH.says(attribute.plain, "money") else implied)


def _compared(match: Match) -> list[Item] | None:
    subjects = {item.attribute for item in match.all("attribute", "compare") if item.attribute}
    if len(subjects) != 1:
        return None
    attribute = subjects.pop()
    is_number = attribute.is_numeric or attribute.part in ("hour", "year")
    found = comparison(match, unit_of(attribute)) if is_number else None
    return _condition(match, attribute, *found) if found else None


def _against_norm(match: Match) -> list[Item] | None:
    """`a price above the average`, and `cheaper than the median price`."""
    norm = match.one("measure", "aggregate")
    subjects = {item.attribute for item in match.all("attribute", "compare") if item.attribute}
    subjects |= {norm.measure.attribute} if norm.measure and norm.measure.attribute else set()
    function = norm.measure.function if norm.measure else norm.value
    if len(subjects) != 1 or function not in ("avg", "median"):
        return None
    attribute = subjects.pop()
    measure = Measure(attribute.table, function, attribute)
    operator = match.one("compare").value
    return _condition(match, attribute, operator, measure) if attribute.is_measurable else None


def _past_object(match: Match) -> list[Item] | None:
    """In `ships large parcels within 2 days`, the limit belongs to the verb."""
    verb, *between, operator, number = match.items
    has_unit = number.form and number.form == unit_of(verb.attribute)
    return [*between, verb, operator, number] if has_unit else None


def _by_unit(match: Match) -> list[Item] | None:
    """`over $20` needs no column where only one is measured in that unit."""
    unit = match.all("number")[-1].form
    measured = [a for a in match.schema.attributes if a.is_numeric and unit and unit_of(a) == unit]
    found = comparison(match, unit)
    return _condition(match, measured[0], *found) if found and len(measured) == 1 else None


def _numbered_row(match: Match) -> list[Item] | None:
    table, number = match.one("table"), match.one("number")
    key = match.schema.key(table.table)
    if not key or key.type != "integer" or table.form or number.form:
        return None
    return _condition(match, key, "=", number.value)


def _flag(match: Match) -> list[Item] | None:
    attribute = match.attribute()
    if not attribute.is_flag:
        return None
    holds = not match.get("not")
    test = Test(attribute, "=", holds if attribute.type == "boolean" else int(holds))
    return match.becomes("condition", value=Condition(attribute.table, (test,)))


def _missing(match: Match) -> list[Item] | None:
    attribute = match.attribute()
    # `no reviews` may mean a count of 0.
    if match.get("not") and (attribute.is_numeric or not match.schema.is_nullable(attribute)):
        return None
    return match.becomes(
        "condition", value=Condition(attribute.table, (Test(attribute, "=", None),))
    )


def _either(match: Match) -> list[Item] | None:
    first, second = (item.value for item in match.all("condition"))
    if first.table != second.table or not (first.is_plain and second.is_plain):
        return None
    return match.becomes(
        "condition", value=Condition(first.table, first.tests + second.tests), form="or"
    )


_AMOUNT = "( between number and number | compare? number ( link number | bound )? )"

VALUE_RULES: list[tuple[str, Rewrite]] = [
    ("number unit | unit number", _with_unit),
    ("attribute link unit", _in_its_unit),
    ("graded table", _graded),
    ("( not link* )? quoted link attribute", _holding),
    (
        "(?<! not | when | between | and | or ) (?<! not link ) month (?! and | or | link month )",
        _month_of_year,
    ),
    ("recent number", _recent),
    ("value ( and? or | and ) link? value", _value_list),
    ("link value", _directed_value),
    ("value attribute (?! link* value | table ) | attribute table link value", _inverted),
    ("attribute link* not? matching quoted", _text_match),
    ("( not link* )? attribute link* ( not link* )? compare? value", _named_value),
    ("( not link* )? value attribute", _named_value),
    ("( not link* )? value", _named_value),
    (
        "( not link* )? attribute link* ( between | when )? period ( ( and | or | link ) period )?",
        _period,
    ),
    ("( not link* )? ( between | link ) period ( and | or | link ) period", _period),
    ("( not link* )? when? period", _period),
    ("(?<! each | by | aggregate ) ( not link* )? attribute (?! link* compare? number )", _flag),
]
NUMBER_RULES: list[tuple[str, Rewrite]] = [
    ("( attribute link* )? compare ( measure | aggregate ) (?! link )", _against_norm),
    ("(?<! not ) attribute ( condition | table )+ ( compare | link ) number", _past_object),
    (f"( not link* )? attribute link* not? {_AMOUNT}", _compared),
    ("( not link* )? ( compare number | number bound ) attribute?", _compared),
    ("( not link* )? ( compare | link ) number bound? | between number and number", _by_unit),
    ("table number (?! bound | superlative | most | top | extreme )", _numbered_row),
    ("( not | missing ) attribute | attribute link missing", _missing),
    ("condition or link* condition", _either),
]
