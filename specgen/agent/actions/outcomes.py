"""The reply to a confirmation. It is made from the journal alone, so it is the same each time."""

from collections.abc import Sequence
from typing import Literal

from specgen.agent.actions.ledger import JournalEntry
from specgen.agent.proposal import Proposal
from specgen.agent.reply import Reply

_LEADS = {
    "done": "Done",
    "refused": "Refused",
    "not_done": "Not done",
    "unknown": "It is not known whether this was done",
}
_NEVER_AGAIN = "It will not be tried again. Someone must look it up, and settle it in the journal."


def outcome_reply(proposal: Proposal, entries: Sequence[JournalEntry]) -> Reply:
    steps = [step.but(status=e.status) for step, e in zip(proposal.steps, entries, strict=True)]
    sentences = [
        f"{f'({entry.step}) ' * (len(entries) > 1)}{_LEADS[entry.status]}: {entry.summary}"
        + f" {entry.message}" * bool(entry.message)
        for entry in entries
    ]
    status, records = _status(entries), entries[-1].result
    return Reply(
        status=status,
        source="plan",
        result=" ".join([*sentences, *[_NEVER_AGAIN] * (status == "unknown")]),
        columns=list(records[0]) if records else [],
        rows=[list(record.values()) for record in records],
        row_count=len(records),
        proposal=proposal.but(steps=steps),
    )


def refusal(reason: str) -> Reply:
    return Reply(status="refused", source="plan", result=reason)


def _status(entries: Sequence[JournalEntry]) -> Literal["done", "unknown", "refused", "error"]:
    """`refused` promises that nothing has changed, so a proposal that is half done is an error."""
    statuses = {entry.status for entry in entries}
    if statuses == {"done"}:
        return "done"
    if "unknown" in statuses:
        return "unknown"
    return "refused" if "refused" in statuses and "done" not in statuses else "error"
