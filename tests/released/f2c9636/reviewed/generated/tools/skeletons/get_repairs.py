"""The get_repairs tool.

Questions that need it:

What is the total cost of repairs?

What is the total cost of repairs for each kind?
"""

from collections.abc import Iterable
from typing import TypedDict


class ResultRow(TypedDict):
    repair_id: int
    boat_id: int | None
    cost: float | None


def get_repairs() -> Iterable[ResultRow]:
    """One row for each repair."""
    raise NotImplementedError
