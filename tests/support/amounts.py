"""Amounts of money, and the ways in which people write them."""

from hypothesis import strategies as st


def spelled(amount, mark, thousands, currency):
    return currency.format(f"{amount:,.2f}".translate({ord(","): thousands, ord("."): mark}))


AMOUNTS = st.decimals(-(10**9), 10**9, places=2)
STYLES = st.sampled_from([(".", ""), (".", ","), (",", "."), (",", "\u00a0"), (".", "'")])
CURRENCIES = st.sampled_from(["{}", "${}", "{} €", "CHF {}"])
