"""What a person can do with a proposal: confirm it, drop it, or state the facts that it lacks.

Only a person's own act may lead here. No plan, tool result or model's reply does.
"""

import time
from collections.abc import Mapping
from typing import Any

from specgen.agent.actions.calls import json_object
from specgen.agent.actions.ledger import JournalEntry, KeptProposal, Ledger, moment
from specgen.agent.actions.outcomes import outcome_reply, refusal
from specgen.agent.actions.performing import SPEC_CHANGED, CurrentAgent, Performer
from specgen.agent.actions.proposing import offer
from specgen.agent.reply import Reply
from specgen.agent.tracing import traced_reply
from specgen.agent.wording import error_reply
from specgen.diagnostics import SpecgenError, StateError
from specgen.engine.caller import Caller

_NOT_YOURS = "You have no such proposal."
_POLL_SECONDS = 0.05


class Decisions:
    def __init__(self, agent: CurrentAgent, ledger: Ledger) -> None:
        self._agent, self._ledger = agent, ledger

    @traced_reply
    def confirm(self, proposal_id: str, caller: Caller) -> Reply:
        """Perform a proposal, or give the outcome of the confirmation that came first."""
        while (kept := self._own(proposal_id, caller)) and kept.state != "confirmed":
            if reason := self._why_closed(kept):
                return refusal(reason)
            if kept.proposal.missing:
                return offer(refusal(""), kept.proposal)
            if self._ledger.claim(kept, entries := _entries(kept)):
                Performer(self._agent, self._ledger, kept, entries).run()
            else:
                time.sleep(_POLL_SECONDS)
        return self._outcome(kept) if kept else refusal(_NOT_YOURS)

    @traced_reply
    def drop(self, proposal_id: str, caller: Caller) -> Reply:
        """If the proposal has been confirmed already, the reply is its outcome."""
        if self._own(proposal_id, caller):
            self._ledger.drop(proposal_id)
        kept = self._own(proposal_id, caller)
        if kept and kept.state == "confirmed":
            return self._outcome(kept)
        return refusal("Nothing was done." if kept else _NOT_YOURS)

    @traced_reply
    def state_facts(self, proposal_id: str, facts: Mapping[str, Any], caller: Caller) -> Reply:
        """Replace a proposal with one that has these answers. That one must be confirmed."""
        kept = self._own(proposal_id, caller)
        if kept is None or kept.state == "confirmed":
            return self._outcome(kept) if kept else refusal(_NOT_YOURS)
        if reason := self._why_closed(kept):
            return refusal(reason)
        try:
            facts = json_object(facts, "stated facts")
        except SpecgenError as error:
            return error_reply(str(error), "plan")
        with self._agent() as agent:
            reply = agent.proposer.restate(kept, caller, facts)
        if reply.proposal and not self._ledger.drop(proposal_id):
            # It was confirmed or replaced meanwhile, and its steps must not be offered twice.
            self._ledger.drop(reply.proposal.id)
            return self.drop(proposal_id, caller)
        return reply

    def _own(self, proposal_id: str, caller: Caller) -> KeptProposal | None:
        """Another caller's proposal is treated as one that does not exist."""
        kept = self._ledger.proposal(proposal_id) if isinstance(proposal_id, str) else None
        return kept if kept and (kept.user, kept.scope) == (caller.user, caller.scope) else None

    def _why_closed(self, kept: KeptProposal) -> str:
        if kept.state == "dropped":
            return "This proposal was dropped. Ask again."
        if self._ledger.now() >= kept.expires_at:
            return "This proposal has expired. Ask again."
        with self._agent() as agent:
            return SPEC_CHANGED if agent.proposer.spec_hash != kept.spec else ""

    def _outcome(self, kept: KeptProposal) -> Reply:
        proposal = kept.proposal
        while self._ledger.is_running(proposal.id):
            time.sleep(_POLL_SECONDS)
        entries = self._ledger.entries(proposal.id, None)
        if len(entries) != len(proposal.steps):
            raise StateError("bad-state", f"The journal has lost a step of {proposal.id}.")
        return outcome_reply(proposal, entries).but(trust=kept.trust)


def _entries(kept: KeptProposal) -> list[JournalEntry]:
    return [
        JournalEntry(
            proposal=kept.proposal.id,
            step=number,
            action=step.action,
            arguments=step.arguments,
            summary=step.summary,
            user=kept.user,
            scope=kept.scope,
            idempotency_key=f"{kept.proposal.id}-{number}",
            confirmed_at=moment(),
        )
        for number, step in enumerate(kept.proposal.steps, 1)
    ]
