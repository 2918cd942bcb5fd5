"""One browser's conversation. It is kept on disk, so that it outlasts a restart."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import ValidationError

from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically
from specgen.planning.request import Turn
from specgen.records import Record

MOST_EXCHANGES = 10


class Exchange(Record):
    id: str
    said: str
    user: str
    reply: Reply
    turn: Turn | None = None
    """None if the message answered a proposal."""
    mark: Literal["", "right", "wrong"] = ""

    @property
    def may_be_stored(self) -> bool:
        """A question that names a hidden value has no number, since no memory holds it."""
        return self.turn is None or bool(self.turn.number)

    @property
    def choices(self) -> dict[str, str]:
        """Each button's label, and the message that it sends."""
        reply = self.reply
        if reply.status == "confirm":
            return {"Yes, go ahead": "yes", "No": "no"}
        if reply.status != "clarify":
            return {}
        if reply.proposal and (fact := next(iter(reply.proposal.missing), None)):
            if fact.type == "boolean":
                return {"Yes": "yes", "No": "no"}
            return {choice.replace("_", " "): choice for choice in fact.choices}
        return {reading: str(number) for number, reading in enumerate(reply.findings, 1)}


class Chat(Record):
    exchanges: list[Exchange] = []

    @classmethod
    def read(cls, file: Path) -> Self:
        with suppress(OSError, ValidationError):
            return cls.model_validate_json(file.read_bytes())
        return cls()

    def write(self, file: Path) -> None:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        stored = Chat(exchanges=[each for each in self.exchanges if each.may_be_stored])
        write_atomically(file, stored.model_dump_json(exclude_defaults=True))

    @property
    def latest(self) -> Exchange | None:
        return next(reversed(self.exchanges), None)

    def find(self, exchange_id: str) -> Exchange:
        for exchange in self.exchanges:
            if exchange.id == exchange_id:
                return exchange
        raise SpecgenError("no-answer", "That answer is no longer kept. Ask the question again.")

    def with_exchange(self, exchange: Exchange) -> Self:
        """Add it, or put it in the place of the one with its id."""
        by_id = {each.id: each for each in [*self.exchanges, exchange]}
        return self.but(exchanges=list(by_id.values())[-MOST_EXCHANGES:])
