"""Numbers are read back from the ways in which people write them."""

from hypothesis import given, settings
from support.amounts import AMOUNTS, CURRENCIES, STYLES, spelled

from specgen.text.spellings import numbers_in


@settings(derandomize=True, deadline=None)
@given(AMOUNTS, STYLES, CURRENCIES)
def test_an_amount_has_one_reading(amount, style, currency):
    assert [*numbers_in(spelled(amount, *style, currency)).values()] == [amount]
