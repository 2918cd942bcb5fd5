"""Who approved an item, and with what content."""

from specgen.records import Record


class Approval(Record):
    by: str
    hash: str
    automatic: bool = False
