"""The rules that turn values and dates into conditions."""

from dataclasses import replace
from typing import Any

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.rewriting import Match, Rewrite
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Attribute, Condition, Query, Test, days_ago
from specgen.text.english import stems


def condition_of(match: Match, attribute: Attribute, operator: str, value: Any) -> list[Item]:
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
        return condition_of(match, attribute, "among", value.value)
    if attribute.type.startswith("list"):
        return (
            condition_of(match, attribute, "has", value.value[0]) if len(value.value) == 1 else None
        )
    is_one = len(value.value) == 1
    return condition_of(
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
    return [*nouns, *condition_of(match, target, "among", rows)]


def _directed_value(match: Match) -> list[Item] | None:
    """`from Lima` is not about a column of destinations."""
    opposite = {"from": "to", "to": "from"}.get(match.one("link").value)
    if opposite and ENGLISH.says(match.attribute("value").plain, opposite):
        return match.becomes("contradiction")
    return None


def _text_match(match: Match) -> list[Item] | None:
    if match.attribute().type != "text":
        return None
    return condition_of(
        match, match.attribute(), match.one("matching").value, match.one("quoted").value
    )


def _holding(match: Match) -> list[Item] | None:
    """`have 'la' in their name`"""
    if match.attribute().type != "text" or match.all("link")[-1].value != "in":
        return None
    return condition_of(match, match.attribute(), "contains", match.one("quoted").value)


def _graded(match: Match) -> list[Item] | None:
    """An adjective that was learned to mean more than some amount."""
    adjective, noun = match.items
    if adjective.owner != noun.table:
        return None
    graded = Match([adjective], match.schema)
    return [*condition_of(graded, match.attribute("graded"), ">", adjective.value), noun]


def _tallied(match: Match) -> list[Item]:
    """`seat_count` says how many seats there are, and nothing else about them."""
    return [match.one("tallied").but(tag="attribute", value="tally")]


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
        return condition_of(match, attribute, when.value if when else "=", values[0])
    if match.get("between") or {"from", "to"} <= match.links():
        is_backwards = "today" not in values and str(values[0]).zfill(2) > str(values[1]).zfill(2)
        return None if is_backwards else condition_of(match, attribute, "between", values)
    return condition_of(match, attribute, "in", values) if match.get("or", "and") else None


def unit_of(attribute: Attribute | None) -> str:
    if attribute is None:
        return ""
    implied = ENGLISH.implied_units.get(stems(attribute.plain)[-1], "")
    return attribute.unit or ("money" if ENGLISH.says(attribute.plain, "money") else implied)


def _flag(match: Match) -> list[Item] | None:
    attribute = match.attribute()
    if not attribute.is_flag:
        return None
    holds = not match.get("not")
    test = Test(
        attribute, "=", holds if attribute.type == "boolean" else int(holds), is_absence=not holds
    )
    return match.becomes("condition", value=Condition(attribute.table, (test,)))


def _negated_noun(match: Match) -> list[Item] | None:
    """`no open tickets` denies the tickets, and not that they are open."""
    denial, adjective, noun = match.items
    is_adjective = adjective.tag == "value" or match.attribute().is_flag
    is_own = is_adjective and adjective.owner == noun.table and noun.form != "verb"
    return [denial, noun, adjective] if is_own and denial.value == "none" else None


def _outside_segment(match: Match) -> list[Item] | None:
    """A negated segment. It is refused where a row could be left out for an empty cell."""
    segment, schema = match.one("condition").value, match.schema
    key = schema.key(segment.table)
    if not (segment.controller and key):
        return None
    if any(a.controller or schema.is_nullable(a) for a in schema.needs(segment.controller)):
        return None
    return condition_of(match, key, "among", Query(key.table, (segment,), shown=(key,)))


def _shared_year(match: Match) -> list[Item] | None:
    """In `May and June 2024`, the year is that of both."""
    first, joint, last = match.items
    year, _, month = str(last.value).partition("-")
    date = last.attribute
    if not (date and month.isdigit()) or first.attribute != replace(date, part="month"):
        return None
    dated = first.but(attribute=date, value=f"{year}-{first.value:02}")
    return [dated, joint, last] if first.value < int(month) else match.becomes("contradiction")


VALUE_RULES: list[tuple[str, Rewrite]] = [
    ("number unit | unit number", _with_unit),
    ("attribute link unit", _in_its_unit),
    ("graded table", _graded),
    ("(?<= count | number | most ) tallied", _tallied),
    ("( not link* )? quoted link attribute", _holding),
    (
        "(?<! not | when | between | and | or ) (?<! not link ) month (?! and | or | link month )",
        _month_of_year,
    ),
    ("recent number", _recent),
    ("value ( and? or | and ) link? value", _value_list),
    ("not ( value | attribute ) table", _negated_noun),
    ("not condition (?! condition | value | attribute | table )", _outside_segment),
    ("period ( and | or | link ) period", _shared_year),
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
