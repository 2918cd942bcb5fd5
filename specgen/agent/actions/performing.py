"""The one place where an action is performed: a step at a time, each judged again first."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

from specgen.agent.actions.ledger import (
    JournalEntry,
    JournalFact,
    KeptProposal,
    Ledger,
    moment,
)
from specgen.agent.actions.proposing import Proposer
from specgen.agent.proposal import StepStatus
from specgen.agent.tracing import note_action_status, tracing_action
from specgen.apis.replies import rows_of
from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine.caller import Caller

SPEC_CHANGED = "The agent has been changed since this was proposed. Ask again."
_STATUSES: dict[str, StepStatus] = {
    "done": "done",
    "refused": "refused",
    "not_sent": "not_done",
    "unknown": "unknown",
}


class Proposing(Protocol):
    @property
    def proposer(self) -> Proposer: ...


CurrentAgent = Callable[[], AbstractContextManager[Proposing]]
"""Gives the agent for the domain as it is now, since a step may have changed its files."""


class _Stopped(Exception):
    """A step may not be begun. It carries the entry that says why."""

    def __init__(self, entry: JournalEntry, status: StepStatus, message: str) -> None:
        self.entry = entry.but(status=status, message=message, ended_at=moment())


@dataclass
class Performer:
    """Performs one proposal, whose lease this process has claimed."""

    agent: CurrentAgent
    ledger: Ledger
    kept: KeptProposal
    entries: list[JournalEntry]

    def run(self) -> None:
        steps = self.kept.proposal.steps
        with self.ledger.keeping_the_lease(self.kept):
            try:
                # What can be refused now is refused before anything is done.
                for entry in (e for e in self.entries[1:] if not steps[e.step - 1].from_results):
                    self._permitted(entry)
                for index, entry in enumerate(self.entries):
                    self.entries[index] = self._performed(self._permitted(entry))
                    if self.entries[index].status != "done":
                        break
            except _Stopped as stopped:
                self.ledger.record(stopped.entry, "not_done")

    @property
    def _caller(self) -> Caller:
        return Caller(self.kept.user, self.kept.scope)

    def _permitted(self, entry: JournalEntry) -> JournalEntry:
        """The entry with all of its arguments, if its ownership and its guard hold now."""
        entry = entry.but(arguments=entry.arguments | self._earlier_results(entry))
        try:
            with self.agent() as agent:
                proposer = agent.proposer
                if proposer.spec_hash != self.kept.spec:
                    raise _Stopped(entry, "refused", SPEC_CHANGED)
                reply, step = proposer.checked(entry.action, entry.arguments, self._caller)
                if step is None:
                    is_refused = reply.status == "refused"
                    raise _Stopped(entry, "refused" if is_refused else "not_done", reply.result)
                verdict = proposer.verdict(step, self._caller, self.kept.proposal.stated)
        except SpecgenError as error:
            raise _Stopped(entry, "not_done", str(error)) from None
        facts = [
            JournalFact(
                name=fact.name,
                about=fact.about,
                value=fact.value,
                stated_by=self.kept.user if fact.origin == "stated" else "",
            )
            for fact in verdict.facts
        ]
        entry = entry.but(arguments=step.arguments, guard=verdict.guard, facts=facts)
        if verdict.status == "incomplete":
            raise _Stopped(entry, "refused", f"The policy now needs to know more. {verdict}")
        if verdict.status not in ("permitted", "unguarded"):
            raise _Stopped(entry, "refused", str(verdict))
        return entry

    def _earlier_results(self, entry: JournalEntry) -> dict[str, Any]:
        values = {}
        for name, source in self.kept.proposal.steps[entry.step - 1].from_results.items():
            rows = self.entries[source.step - 1].result
            if len(rows) != 1 or rows[0].get(source.field) is None:
                message = f"Step {source.step} did not give exactly one {source.field}."
                raise _Stopped(entry, "not_done", message)
            values[name] = rows[0][source.field]
        return values

    def _performed(self, entry: JournalEntry) -> JournalEntry:
        with self.agent() as agent:
            action, provider = agent.proposer.provided(entry.action)
        begun = entry.but(status="unknown", started_at=moment())
        if not self.ledger.begin(self.kept, begun):
            raise _Stopped(entry, "not_done", "The confirmation was interrupted.")
        with tracing_action(action.name) as traced:
            key = entry.idempotency_key
            outcome = provider.perform_for(self._caller, action, entry.arguments, key)
            note_action_status(traced, outcome.status)
        ended = begun.but(
            status=_STATUSES[outcome.status], message=outcome.message, ended_at=moment()
        )
        if outcome.reply is not None and action.operation:
            try:
                ended = ended.but(result=rows_of(action.operation, outcome.reply))
            except PlanError as error:
                ended = ended.but(message=str(error))
        self.ledger.record(ended, "unknown")
        return ended
