"""What the card schemes charge for each payment."""

from collections.abc import Iterator, Mapping
from typing import Any

Row = Mapping[str, Any]


def scheme_fee(payments: list[Row], fees: list[Row], merchant_data: list[Row]) -> Iterator[Row]:
    """Each payment, with the sum of the fee rules that fit it."""
    if any(rule["monthly_volume"] or rule["monthly_fraud_level"] for rule in fees):
        raise ValueError("rules on monthly volume or fraud need the merchant's whole month")
    merchants = {row["merchant"]: row for row in merchant_data}
    for payment in payments:
        facts = {**merchants[payment["merchant"]], **payment}
        facts["intracountry"] = payment["issuing_country"] == payment["acquirer_country"]
        charges = (
            rule["fixed_amount"] + rule["rate"] * payment["eur_amount"] / 10_000
            for rule in fees
            if _fits(rule, facts)
        )
        yield {**payment, "scheme_fee": sum(charges)}


def _fits(rule: Row, facts: Row) -> bool:
    one_value = ("card_scheme", "capture_delay", "is_credit", "intracountry")
    any_of = ("account_type", "merchant_category_code", "aci")
    return all(rule[name] in (None, facts[name]) for name in one_value) and all(
        not rule[name] or facts[name] in rule[name] for name in any_of
    )
