"""The resale_value tool.

Questions that need it:

What is the average resale value?

What is the average resale value for each kind?
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict


class BoatsRow(TypedDict):
    boat_id: int
    boat_name: str
    kind: str
    seats: int
    rate: int
    price: int


def resale_value(
    boats: list[BoatsRow],
) -> Iterable[Mapping[str, Any]]:
    """The resale value of each boat, in euros.

    boats: Rows of boats.

    Returns: Rows of boats, each with resale_value (number).

    Return each row as {**row, "resale_value": ...}.
    """
    raise NotImplementedError
