"""Holding a model's words to the numbers that it was shown."""

import re
from collections.abc import Iterable
from decimal import Decimal

_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?"
_SUM = re.compile(r"\{\s*(-?\s*\d+(?:\.\d+)?(?:\s*[-+]\s*\d+(?:\.\d+)?)*)\s*\}")
_LIST_MARK = re.compile(r"^\s*\d{1,2}[.)]\s|\(\d\)", re.MULTILINE)


def unsupported_numbers(text: str, sources: Iterable[str]) -> list[str]:
    """The numbers of a text that no source has, exactly or to two decimals.

    >>> unsupported_numbers("(1) It is 1,200.50, or {3 + 4}.", ["[1200.5, 3]"])
    ['4']
    """
    known = {_value(number) for source in sources for number in re.findall(_NUMBER, source)}
    known |= {Decimal(f"{number:.2f}") for number in known}
    stated = re.findall(_NUMBER, _LIST_MARK.sub("", text))
    return [number for number in dict.fromkeys(stated) if _value(number) not in known]


def with_sums(text: str) -> str:
    """The text with each sum in braces worked out.

    >>> with_sums("You get {12.50 + 3 - 9.99} back.")
    'You get 5.51 back.'
    """

    def total(found: re.Match[str]) -> str:
        terms = re.findall(r"[-+]?[\d.]+", "".join(found[1].split()))
        return f"{sum(map(Decimal, terms)):f}"

    return _SUM.sub(total, text)


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", ""))
