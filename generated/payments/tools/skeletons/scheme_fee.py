"""The scheme_fee tool.

Questions that need it:

What is the total scheme fee for Hotel Aurora?

What is the total scheme fee for Hotel Aurora for each card scheme?

What is the average scheme fee for Hotel Aurora?
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict


class PaymentsRow(TypedDict):
    psp_reference: int
    merchant: str
    card_scheme: str
    year: int
    hour_of_day: int
    minute_of_hour: int
    day_of_year: int
    is_credit: bool
    eur_amount: float
    ip_country: str
    issuing_country: str
    device_type: str
    ip_address: str
    email_address: str | None
    card_number: str
    shopper_interaction: str
    card_bin: int
    has_fraudulent_dispute: bool
    is_refused_by_adyen: bool
    aci: str
    acquirer_country: str


class FeesRow(TypedDict):
    id: int
    card_scheme: str
    account_type: list[str]
    capture_delay: str | None
    monthly_fraud_level: str | None
    monthly_volume: str | None
    merchant_category_code: list[int]
    is_credit: bool | None
    aci: list[str]
    fixed_amount: float
    rate: int
    intracountry: bool | None


class MerchantDataRow(TypedDict):
    merchant: str
    capture_delay: str
    acquirer: list[str]
    merchant_category_code: int
    account_type: str


def scheme_fee(
    payments: list[PaymentsRow],
    fees: list[FeesRow],
    merchant_data: list[MerchantDataRow],
) -> Iterable[Mapping[str, Any]]:
    """What the card scheme charges for a payment, summed over every fee rule that fits
    it.

    payments: Rows of payments.

    fees: Rows of fees.

    merchant_data: Rows of merchant_data.

    Returns: Rows of payments, each with scheme_fee (number).

    Return each row as {**row, "scheme_fee": ...}.
    """
    raise NotImplementedError
