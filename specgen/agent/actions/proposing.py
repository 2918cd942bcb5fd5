"""From the steps of a plan to a proposal, a question or a refusal. Nothing is performed here."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from specgen.agent.actions.calls import approved_action, json_object, plan_of
from specgen.agent.actions.ledger import KeptProposal, Ledger, moment
from specgen.agent.actions.summaries import proposal_summary, step_summary
from specgen.agent.proposal import Proposal, ProposedStep, WantedFact
from specgen.agent.reply import Reply
from specgen.agent.tracing import traced_reply
from specgen.agent.wording import Wording, error_reply
from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.engine.provider import Provider
from specgen.norms.guards.judge import Judge
from specgen.norms.guards.verdict import Verdict
from specgen.planning.bench import Bench
from specgen.project.folder import Folder
from specgen.project.storage import spec_digest
from specgen.spec.components import Controller
from specgen.spec.spec import Spec
from specgen.spec.steps import Step
from specgen.text.names import digest


class Proposer:
    """That of one build of a domain. Threads and callers of any scope may share it."""

    def __init__(self, folder: Folder, spec: Spec, bench: Bench, wording: Wording) -> None:
        self._spec, self._bench, self._wording = spec, bench, wording
        self._seconds_open = folder.settings.limits.proposal_seconds
        self._judge, self._ledger = Judge(folder, bench), Ledger(folder)

    @cached_property
    def spec_hash(self) -> str:
        return spec_digest(self._spec)

    @traced_reply
    def act(self, name: Any, arguments: Any, caller: Caller, stated: Any) -> Reply:
        """Propose one call. Bad input gives a reply with the status `error`."""
        if not (isinstance(caller.user, str) and caller.user.isprintable()):
            return error_reply("A user's name is printable text.", "plan")
        try:
            facts = json_object(stated, "stated facts")
            reply, step = self.checked(name, arguments, caller)
        except SpecgenError as error:
            return error_reply(str(error), "plan")
        return self.propose(reply, [step], caller, facts) if step else reply

    def checked(self, name: Any, arguments: Any, caller: Caller) -> tuple[Reply, Step | None]:
        """A call's step, if its types and ownership hold now. If not, the reply says why."""
        plan = plan_of(approved_action(self._spec, name), arguments)
        outcome = self._bench.run(self._spec, plan, caller=caller)
        # The caller wrote no plan, so a problem's place in this one would tell them nothing.
        outcome = replace(outcome, diagnostics=[replace(d, where="") for d in outcome.diagnostics])
        return self._wording.of_outcome(outcome, "plan"), next(iter(outcome.proposed or []), None)

    def verdict(self, step: Step, caller: Caller, stated: Mapping[str, Any]) -> Verdict:
        return self._judge.judge(self._spec, step.action, step.arguments, caller, stated)

    def provided(self, name: str) -> tuple[Controller, Provider]:
        action = approved_action(self._spec, name)
        return action, self._bench.engine.providers.of(action)

    def propose(
        self, reply: Reply, steps: Sequence[Step], caller: Caller, stated: Mapping[str, Any]
    ) -> Reply:
        """Put the steps to their guards, and keep a proposal unless one is refused."""
        verdicts = [self.verdict(step, caller, stated) for step in steps]
        for number, (step, verdict) in enumerate(zip(steps, verdicts, strict=True), 1):
            # A step that lacks an earlier one's result is judged in full just before it is done.
            if verdict.status in ("refused", "failed") and not step.from_results:
                place = f"Step {number} ({step.action}): " * (len(steps) > 1)
                reasons = [str(reason) for reason in verdict.reasons]
                return reply.but(status="refused", result=f"{place}{verdict}", findings=reasons)
        proposal = self._proposal(steps, verdicts, caller)
        is_guarded = any(verdict.status != "unguarded" for verdict in verdicts)
        # A guard's verdict must not be outdated by another of the same scope's proposals.
        lease = digest("scope", caller.scope) if is_guarded else proposal.id
        self._ledger.add(
            KeptProposal(
                proposal=proposal,
                user=caller.user,
                scope=caller.scope,
                spec=self.spec_hash,
                lease=lease,
                trust=reply.trust,
            )
        )
        return offer(reply, proposal)

    def restate(self, kept: KeptProposal, caller: Caller, facts: Mapping[str, Any]) -> Reply:
        """Propose the same steps afresh, with the person's answers."""
        proposal = kept.proposal
        filled = {f.argument: facts[f.name] for f in proposal.missing if f.name in facts}
        steps = []
        for step in proposal.steps:
            operation = approved_action(self._spec, step.action).operation
            assert operation is not None
            added = {name: value for name, value in filled.items() if operation.argument(name)}
            arguments = added | {n: v for n, v in step.arguments.items() if v is not None}
            fresh = Step(
                action=step.action,
                arguments=step.arguments | arguments,
                from_results=step.from_results,
            )
            if not step.from_results:
                reply, checked = self.checked(step.action, fresh.arguments, caller)
                if checked is None:
                    return reply
                fresh = checked
            steps.append(fresh)
        reply = Reply(status="confirm", source="plan", result="", trust=kept.trust)
        return self.propose(reply, steps, caller, {**proposal.stated, **facts})

    def close(self) -> None:
        self._judge.close()

    def _proposal(
        self, steps: Sequence[Step], verdicts: Sequence[Verdict], caller: Caller
    ) -> Proposal:
        shown = []
        for step in steps:
            is_in_doubt = self._ledger.is_in_doubt(step, caller.scope)
            summary = step_summary(approved_action(self._spec, step.action), step, is_in_doubt)
            shown.append(ProposedStep(**dict(step), summary=summary))
        stated = {f.name: f.value for v in verdicts for f in v.facts if f.origin == "stated"}
        missing = {
            fact.name: WantedFact(**dict(fact))
            for step, verdict in zip(steps, verdicts, strict=True)
            for fact in verdict.missing
            if fact.argument not in step.from_results
        }
        return Proposal(
            id=secrets.token_hex(8),
            summary=proposal_summary([step.summary for step in shown], stated),
            steps=shown,
            expires_at=moment(self._ledger.now() + self._seconds_open),
            stated=stated,
            missing=list(missing.values()),
        )


def offer(reply: Reply, proposal: Proposal) -> Reply:
    """Ask for the facts that a proposal lacks, or else for its confirmation."""
    questions = [
        f"{fact.question} ({' or '.join(fact.choices)})" if fact.choices else fact.question
        for fact in proposal.missing[:1]  # One at a time, so that an answer has one meaning.
    ]
    return reply.but(
        status="clarify" if questions else "confirm",
        result=" ".join(questions) or f"{proposal.summary} Shall I go ahead?",
        proposal=proposal,
    )
