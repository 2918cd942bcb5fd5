"""Who approved an item, and with what content."""

from typing import Protocol

from specgen.records import Record


class Approval(Record):
    by: str
    hash: str
    automatic: bool = False


class Reviewed(Protocol):
    @property
    def approval(self) -> Approval | None: ...
    @property
    def is_approved(self) -> bool: ...


def is_approved_by_a_person(item: Reviewed) -> bool:
    """An approval by `--yes` is on record as automatic, and does not count."""
    return item.approval is not None and not item.approval.automatic and item.is_approved
