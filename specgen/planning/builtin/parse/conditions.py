"""The rules that turn values into conditions."""

from typing import Any

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.rewriting import Match, Rewrite
from specgen.planning.builtin.semantics.amounts import unit_of
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Attribute, Condition, Query, Test


def condition_of(match: Match, attribute: Attribute, operator: str, value: Any) -> list[Item]:
    unit = next((number.form for number in match.all("number") if number.form), "")
    test = Test(attribute, operator, value, negated=len(match.all("not")) % 2 == 1, unit=unit)
    both = any(item.form == "and" for item in match.all("value"))
    return match.becomes("condition", value=Condition(attribute.table, (test,), joined_by_and=both))


def _with_unit(match: Match) -> list[Item] | None:
    unit = match.one("unit").value
    if match.items[0].tag == "unit" and unit not in ENGLISH.currencies:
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


def _contrasted_values(match: Match) -> list[Item] | None:
    """`card versus cash`, which a ratio reads in its own way."""
    is_ratio = any(item.tag == "ratio" for item in match.sentence)
    both = _value_list(match) if is_contrast(match) and not is_ratio else None
    return [*match.becomes("contrast"), both[0].but(form="")] if both else None


def is_contrast(match: Match) -> bool:
    is_announced = any(item.tag == "contrast" for item in match.sentence)
    return "versus" in match.links() or (is_announced and bool(match.links() & {"with", "to"}))


def _named_value(match: Match) -> list[Item] | None:
    value, named = match.one("value"), match.get("attribute")
    attribute = match.attribute("value")
    comparison = match.get("compare")
    if match.get("by") and not (attribute.lookup and named and named.form == "verb"):
        return None
    if named and named.attribute in attribute.lookup[:1]:
        # `the manager of Ana` and `who manages Ana` are not about those whom Ana manages.
        is_object = named.form == "verb" and match.items[-2:] == [named, value]
        if "of" in match.links() or (is_object and named.cost >= 0):
            return match.becomes("contradiction")
        named = None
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
    if match.attribute("value").lookup:
        return None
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


def flag(match: Match) -> list[Item] | None:
    attribute = match.attribute()
    if not attribute.is_flag:
        return None
    holds = not match.get("not")
    values = attribute.no_and_yes or ((False, True) if attribute.type == "boolean" else (0, 1))
    test = Test(attribute, "=", values[holds], is_absence=not holds)
    return match.becomes("condition", value=Condition(attribute.table, (test,)))


def _negated_noun(match: Match) -> list[Item] | None:
    """`no open tickets` denies the tickets, and not that they are open."""
    denial, adjective, noun = match.items
    is_adjective = adjective.tag == "value" or match.attribute().is_flag
    is_own = is_adjective and adjective.owner == noun.table and noun.form != "verb"
    return [denial, noun, adjective] if is_own and denial.value == "none" else None


def _negated_category(match: Match) -> list[Item] | None:
    """`have no lamps` denies the rows that have that value."""
    verb, denial, value = match.items
    is_named = any(item.table == value.owner for item in match.sentence)
    before = [item.table for item in match.sentence if item.table and item.start < verb.start]
    is_many = before and not match.schema.reaches(before[-1], value.owner)
    if denial.value != "none" or is_named or not is_many:
        return None
    return [verb, denial, Item("table", value.start, value.start, table=value.owner), value]


def _outside_segment(match: Match) -> list[Item] | None:
    """A negated segment. It is refused where a row could be left out for an empty cell."""
    segment, schema = match.one("condition").value, match.schema
    key = schema.key(segment.table)
    if not (segment.controller and key):
        return None
    if any(a.controller or schema.is_nullable(a) for a in schema.needs(segment.controller)):
        return None
    return condition_of(match, key, "among", Query(key.table, (segment,), shown=(key,)))


VALUE_RULES: list[tuple[str, Rewrite]] = [
    ("number unit | unit number", _with_unit),
    ("attribute link unit", _in_its_unit),
    ("graded table", _graded),
    ("(?<= count | number | most ) tallied", _tallied),
    ("( not link* )? quoted link attribute", _holding),
    ("value link link? value", _contrasted_values),
    ("value ( and? or | and ) link? value", _value_list),
    ("not ( value | attribute ) table", _negated_noun),
    ("link not value (?! table | attribute )", _negated_category),
    ("not condition (?! condition | value | attribute | table )", _outside_segment),
    ("link value", _directed_value),
    ("value attribute (?! link* value | table ) | attribute table link value", _inverted),
    ("attribute link* not? matching quoted", _text_match),
    ("( not link* )? attribute ( link* | by ) ( not link* )? compare? value", _named_value),
    ("( not link* )? value attribute", _named_value),
    ("( not link* )? value", _named_value),
]
