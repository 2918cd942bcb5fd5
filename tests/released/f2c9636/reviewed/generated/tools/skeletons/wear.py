"""The wear tool.

Questions that need it:

What is the highest wear?

What is the lowest wear?
"""

import datetime
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict


class BoatsRow(TypedDict):
    boat_id: int
    boat_name: str
    kind: str
    seats: int
    rate: int
    price: int


class HiresRow(TypedDict):
    hire_id: int
    boat_id: int
    jetty: str
    hours: int
    minutes_late: int
    hired_on: datetime.date


def wear(
    boats: list[BoatsRow],
    hires: list[HiresRow],
) -> Iterable[Mapping[str, Any]]:
    """The hours that a boat has been on the water, times its seats.

    boats: Rows of boats.

    hires: Rows of hires.

    Returns: Rows of boats, each with wear (number).

    Return each row as {**row, "wear": ...}.
    """
    raise NotImplementedError
