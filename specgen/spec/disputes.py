"""A term that controllers compute in more than one way."""

from specgen.records import Record


class Reading(Record):
    """One way to compute a term."""

    controllers: list[str]
    meaning: str
    """In English."""


class Dispute(Record):
    term: str
    readings: list[Reading]
    """The glossary's comes first, if it has one."""
    is_inherited: bool = False
    """It was approved before builds looked for it, so its questions keep their answers."""

    @property
    def controllers(self) -> list[str]:
        return [name for reading in self.readings for name in reading.controllers]
