"""A step: one call of an action, which a plan proposes and never makes."""

from typing import Any

from specgen.records import Record


class EarlierResult(Record):
    """A field of what an earlier step of the same proposal gives. Steps count from 1."""

    step: int
    field: str


class Step(Record):
    action: str
    arguments: dict[str, Any]
    from_results: dict[str, EarlierResult] = {}
    """The further arguments, whose values exist only once an earlier step is done."""
