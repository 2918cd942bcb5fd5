"""What a number measures, and in which unit."""

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.semantics.query import Attribute
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import stems


def unit_of(attribute: Attribute | None) -> str:
    """The unit that its name or description gives. `money` is in a currency that is not known."""
    if attribute is None:
        return ""
    implied = ENGLISH.implied_units.get(stems(attribute.plain)[-1], "")
    return attribute.unit or ("money" if ENGLISH.says(attribute.plain, "money") else implied)


def is_money(attribute: Attribute) -> bool:
    return attribute.is_measurable and unit_of(attribute) in ("money", *ENGLISH.currencies)


def fits(said: str, unit: str) -> bool:
    """Whether a number that is given in one unit can be compared with a column in another."""
    return said in ("", unit) or (unit == "money" and said in ENGLISH.currencies)


def amount_of(table: str, schema: Schema) -> Attribute | None:
    """The column that says how much a row is worth, as in `the average refund`."""
    columns = [a for a in schema.of(table) if a.is_measurable]
    namesakes = [a for a in columns if stems(a.plain) == stems(schema.plain[table])]
    amounts = namesakes or [a for a in columns if is_money(a) and a.is_additive]
    amounts = amounts or [a for a in columns if a.is_balance]
    return amounts[0] if len(amounts) == 1 else None


def unit_column(attribute: Attribute, schema: Schema) -> Attribute | None:
    """The column that names the unit of each row's amount, if the unit varies."""
    if attribute.controller:
        inputs = schema.needs(attribute.controller)
        units = [u for a in inputs if not a.controller and (u := unit_column(a, schema))]
        # A formula that reads the unit, or a rate, may well convert.
        converts = any(a in units or "rate" in stems(a.plain) for a in inputs)
        return units[0] if units and not converts else None
    for unit in schema.models[attribute.table].units:
        table = unit.via.table if unit.via else attribute.table
        if attribute.name in unit.amounts and table in schema.models:
            return schema.attribute(table, unit.unit)
    return None


def spelled_in(column: Attribute, unit: str, schema: Schema) -> str:
    """How a column of units spells one. Beside other dollars, `$` is not taken for USD."""
    values = schema.categories(column)
    if unit == "USD" and any(v.upper() in ("AUD", "CAD", "HKD", "NZD", "SGD") for v in values):
        return ""
    return next((value for value in values if ENGLISH.meaning("unit", value.lower()) == unit), "")
