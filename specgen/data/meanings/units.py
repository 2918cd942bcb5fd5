"""Proposing that amounts are in the currency or the unit that another column names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from specgen.data.meanings.evidence import Evidence, has_word, says, vocabulary
from specgen.spec.columns import Column
from specgen.spec.meanings import Unit
from specgen.text.english import stems

_CURRENCY = vocabulary("currency ccy curr")
_UNIT = vocabulary("unit uom")
_FILLERS = vocabulary("code id iso of measure name")
_CURRENCY_CODES = vocabulary(
    "usd eur gbp jpy chf cad aud nzd cny inr brl mxn sek nok dkk pln czk huf zar sgd hkd krw aed"
)
_UNIT_NAMES = vocabulary(
    "mg mcg g gram kg kilogram t tonne ton lb pound oz ml l litre liter gal gallon mm cm m metre"
    " meter km in ft mi mile m2 m3 each ea pc pcs piece box pack pallet case dozen s sec min"
    " minute h hr hour day wh kwh mwh therm c f celsius fahrenheit kb mb gb tb ppm mmol dl iu pa"
)
_MONEY = vocabulary(
    "amount amt price total subtotal cost fee tax vat revenue sales balance salary wage pay bonus"
    " value budget spend charge payment paid refund discount net gross profit income premium rent"
    " fare tip commission credit debit mrr arr deposit fine penalty tariff toll expense postage"
)
_QUANTITIES = vocabulary("quantity qty amount value reading result measurement dose usage total")
_UNITLESS = vocabulary(
    "pct percent percentage rate ratio count number num days months items units base converted"
    " reporting freq frequency hours hrs duration"
)
_EACH = "day|night|hour|week|month|unit|item"
_PRICE_OF_EACH = re.compile(
    rf"(?:{_EACH}|daily|nightly|hourly)_(?:rate|price|cost|fee|charge|rent)"
    rf"|(?:rate|price|cost|fee|charge|rent)_per_(?:{_EACH})"
)
_EXCHANGE = vocabulary("fx forex exchange conversion currency interest")


def propose_units(table: Evidence) -> Iterator[Unit]:
    left = [column for column in table.measures if not _is_unitless(table, column)]
    own = [column for column in table.model.columns if _names_units(table, column)]
    # `fee_currency` takes the fee before `currency` takes the rest.
    for unit in sorted(own, key=lambda c: (not _subject(c), not _is_currency(c))):
        amounts = [column for column in left if _is_in(column, unit, left)]
        left = [column for column in left if column not in amounts]
        if amounts and _varies(table, unit):
            yield Unit(amounts=[column.name for column in amounts], unit=unit.name)
    if not any(map(_is_currency, own)):
        yield from _inherited(table, [c.name for c in left if _is_money(c)])


def _is_unitless(table: Evidence, column: Column) -> bool:
    """`unit_price` and `hourly_rate` are money, though units, hours and most rates are not."""
    is_exchange = has_word(f"{table.model.table} {column.name}", _EXCHANGE)
    name = column.name if is_exchange else _PRICE_OF_EACH.sub("price", column.name)
    return has_word(name, _UNITLESS | _CURRENCY_CODES)


def _inherited(table: Evidence, amounts: list[str]) -> Iterator[Unit]:
    """Money with no currency of its own is in that of the row that it belongs to."""
    found = [
        Unit(amounts=amounts, unit=column.name, via=join.but(optional=False))
        for join in (table.model.all_joins if amounts else [])
        for column in table.models[join.table].columns
        if has_word(column.name, _CURRENCY) and not _subject(column)
        if _varies(replace(table, model=table.models[join.table]), column)
    ]
    if len(found) == 1:
        yield found[0]


def _is_currency(column: Column) -> bool:
    are_codes = column.values and all(has_word(v, _CURRENCY_CODES) for v in column.values)
    return has_word(column.name, _CURRENCY) or bool(are_codes)


def _names_units(table: Evidence, column: Column) -> bool:
    if column.type != "text":
        return has_word(column.name, _CURRENCY) and column.name.endswith("_id")
    if _is_currency(column) or has_word(column.name, {"uom"}):
        return True
    if not has_word(column.name, _UNIT):
        return False
    # A unit may also be a flat or a part of a company, so its values must be units of measure.
    (values,) = table.ask("approx_top_k({unit}, 20)", unit=column.name)
    known = [value for value in values or [] if has_word(value, _UNIT_NAMES) and value[0].isalpha()]
    return 2 * len(known) > len(values or [])


def _subject(unit: Column) -> set[str]:
    """What a name such as `fee_currency` says that it is the unit of."""
    return set(stems(unit.name)) - _CURRENCY - _UNIT - _FILLERS


def _is_money(column: Column) -> bool:
    name = _PRICE_OF_EACH.sub("price", column.name)
    return has_word(name, _MONEY) and not has_word(name, {"quantity", "qty"})


def _is_in(amount: Column, unit: Column, measures: list[Column]) -> bool:
    if says(amount.description, "|".join(_CURRENCY_CODES)):
        return False
    if says(amount.description, rf"in (?:\S+ ){{0,3}}{unit.name}"):
        return True
    subject = _subject(unit)
    if subject and any(subject <= set(stems(other.name)) for other in measures):
        return subject <= set(stems(amount.name))
    return _is_money(amount) if _is_currency(unit) else has_word(amount.name, _QUANTITIES)


def _varies(table: Evidence, unit: Column) -> bool:
    """A sample, or a table with no rows yet, cannot show that there is only one unit."""
    if unit.empty or table.model.is_remote or not table.model.source:
        return not unit.empty
    return bool(table.ask("min({unit}) <> max({unit})", unit=unit.name)[0])
