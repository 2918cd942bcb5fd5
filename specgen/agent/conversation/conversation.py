"""One user's questions in a row, each of which may refer to those before it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from specgen.agent.actions.outcomes import refusal
from specgen.agent.actions.responses import fact_value, yes_or_no
from specgen.agent.agent import Agent
from specgen.agent.conversation.assent import after_yes, begins_with
from specgen.agent.conversation.forms import Form
from specgen.agent.conversation.handing_off import (
    after_failing,
    asks_for_a_person,
    on_request,
    summarized,
)
from specgen.agent.conversation.memory import Memory
from specgen.agent.keeper import HeldAgent
from specgen.agent.proposal import Proposal, ProposedStep
from specgen.agent.reply import Reply
from specgen.agent.tracing import traced_reply
from specgen.agent.wording import error_reply
from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.engine.cancellation import Cancellation
from specgen.planning.change_requests import asks_for_a_change
from specgen.planning.request import Background, Request, Turn
from specgen.planning.transcript import Line, Transcript

if TYPE_CHECKING:
    from specgen.agent.actions.decisions import Decisions

_NOT_DONE = "I have not done it yet, since your message may change it."
_NOT_UNDERSTOOD = "I did not understand that."
_PLAIN_YES = 'If so, reply with just "yes".'
_FAILURES_BEFORE_HANDING_OFF = 3
_LONGEST_FOR_A_FORM = 500


class Conversation:
    """The `turns` end with the conversation. The `memory` belongs to the user, and is stored."""

    def __init__(
        self,
        agent: HeldAgent,
        memory: Memory,
        decisions: "Callable[[], Decisions]",
        cancellation: Cancellation | None = None,
    ) -> None:
        self._agent, self.memory, self._decisions = agent, memory, decisions
        self._cancellation = cancellation
        self.turns: list[Turn] = []
        self.pending: Proposal | None = None
        """The proposal that the last reply showed. Only the very next message can answer it."""
        self._transcript = Transcript()
        self._messages: list[str] = []
        self._confirmed: list[ProposedStep] = []
        self._form: Form | None = None
        self._failures = 0

    def restart(self) -> None:
        """Forget this conversation, but not the user's memory."""
        if self.pending:
            self._decisions().drop(self.pending.id, self._caller())
        self.turns.clear()
        self._transcript, self._messages, self._confirmed = Transcript(), [], []
        self.pending, self._form, self._failures = None, None, 0

    @traced_reply
    def ask(self, question: str) -> Reply:
        """After a proposal, "yes" confirms it, and anything else drops it."""
        question = question.encode(errors="replace").decode()
        self._messages.append(question)
        shown, self.pending = self.pending, None
        reply = self._after_proposal(shown, question) if shown else self._answer(question)
        if reply.status in ("confirm", "clarify"):
            self.pending = reply.proposal
        self._failures = self._failures + 1 if reply.status in ("gap", "error") else 0
        if self._failures >= _FAILURES_BEFORE_HANDING_OFF and not reply.hand_off:
            with self._agent() as agent:
                reply = after_failing(reply) if _is_led_by_code(agent) else reply
        if reply.hand_off:
            self._failures = 0
            caller = self._caller()
            hand_off = summarized(reply.hand_off, caller, self._messages, self._confirmed)
            reply = reply.but(hand_off=hand_off)
        return reply

    def _after_proposal(self, shown: Proposal, text: str) -> Reply:
        decisions, caller, said = self._decisions(), self._caller(), yes_or_no(text)
        if (fact := next(iter(shown.missing), None)) and not asks_for_a_person(text):
            is_choice = fact.type == "boolean" or said is None
            if is_choice and (value := fact_value(fact, text)) is not None:
                return self._noted(
                    text, decisions.state_facts(shown.id, {fact.name: value}, caller)
                )
        rest = "" if said else after_yes(text, shown)
        if rest is not None:
            return self._confirm(shown, text, rest)
        dropped = decisions.drop(shown.id, caller)
        if said is False or dropped.proposal:  # It may have been confirmed elsewhere meanwhile.
            return self._noted(text, dropped)
        reply = self._by_form(text, partial(Form.of_change, text, shown)) or self._answer(text)
        if begins_with("agreeing", text):
            hint = f" {_PLAIN_YES}" * (reply.status == "confirm")
            return reply.but(result=f"{_NOT_DONE} {reply.result}{hint}")
        return reply

    def _confirm(self, shown: Proposal, text: str, rest: str) -> Reply:
        outcome = self._decisions().confirm(shown.id, self._caller())
        if outcome.proposal and outcome.status != "clarify":
            self._confirmed += outcome.proposal.steps
        self._noted(text.removesuffix(rest), outcome)
        if not rest or outcome.status != "done":
            return outcome
        reply = self._answer(rest)
        return reply.but(result=f"{outcome.result}\n{reply.result}", confirmed=outcome.proposal)

    def _noted(self, message: str, reply: Reply) -> Reply:
        """Add a turn to the transcript. Words written from rows may hold hidden values."""
        with self._agent() as agent:
            hides = bool(agent.folder.settings.privacy.hide_values)
        own_words = reply.explanation if reply.source == "model" else ""
        recalled = [Line("plan", ", ".join(reply.action))] * (reply.source == "recall")
        shown = Line("reply", f"({reply.status}) {own_words if hides else reply.result}")
        self._transcript.end_turn(message, *recalled, shown)
        return reply

    def _answer(self, question: str) -> Reply:
        form, self._form = self._form, None
        if asks_for_a_person(question):
            return self._noted(question, on_request())
        if form and (reply := self._by_form(question, partial(form.answered, question))):
            if reply.status == "error":  # It can be typed again.
                self._form = self._form or form
            return reply
        if form and yes_or_no(question) is False:
            return self._noted(question, refusal("Nothing was done."))
        with self._agent() as agent:
            caller = self._caller()
            reply = agent.ask(question, caller, self._background(question, agent, caller)).reply
            is_unplanned = reply.status == "gap" and not reply.action
            is_open = is_unplanned and asks_for_a_change(Request(agent.spec, question, caller))
        if is_open and (asked := self._by_form(question, partial(Form.of_request, question))):
            return asked.but(usage=reply.usage, log=reply.log)
        if form and is_unplanned and not is_open and "?" not in question:
            return self._asked_again(form, question).but(usage=reply.usage, log=reply.log)
        with self._agent() as agent:
            turn = Turn(
                question=reply.question,
                status=reply.status,
                plan=reply.action,
                readings=reply.findings if reply.status == "clarify" and not reply.proposal else [],
            )
            # A question that names a hidden value can be followed up, but is not stored.
            if not agent.names_hidden_value(" ".join([turn.question, *turn.plan]), caller):
                number = self.memory.record(turn.but(readings=[])).number
                turn = turn.but(number=number)
        self.turns.append(turn)
        return self._noted(question, reply)

    def _asked_again(self, form: Form, text: str) -> Reply:
        """An answer that cannot be read loses none of those before it."""
        with self._agent() as agent:
            reply, self._form = form.advanced(agent, self._caller())
        if reply.status == "clarify":
            reply = reply.but(status="error", result=f"{_NOT_UNDERSTOOD} {reply.result}")
        return self._noted(text, reply.but(question=text))

    def _by_form(self, text: str, read: Callable[[Agent, Caller], Form | None]) -> Reply | None:
        """None if the text cannot be read as an action's arguments."""
        caller = self._caller()
        with self._agent() as agent:
            if not _is_led_by_code(agent) or len(text) > _LONGEST_FOR_A_FORM:
                return None
            try:
                form = read(agent, caller)
            except SpecgenError as error:
                reply = error_reply(str(error), "builtin")
            else:
                if form is None:
                    return None
                reply, self._form = form.advanced(agent, caller)
        question = reply.proposal.summary if reply.proposal else text
        self.turns.append(Turn(question=question, status=reply.status, plan=reply.action))
        return self._noted(text, reply.but(question=question))

    def _caller(self) -> Caller:
        return replace(self.memory.caller(), cancellation=self._cancellation)

    def _background(self, question: str, agent: Agent, caller: Caller) -> Background:
        return replace(
            self.memory.background(self.turns, question),
            replies=agent.replies_of(caller),
            transcript=self._transcript,
        )

    def confirm(self) -> None:
        """Say that the last answer was right, so that its plan is used again."""
        if not self.turns or not self.turns[-1].number:
            raise SpecgenError(
                "no-answer", "The last question has no remembered answer to confirm."
            )
        self.memory.confirm(self.turns[-1].number)

    def prompt(self, question: str) -> str:
        """What a model would be sent first. Nothing is sent."""
        with self._agent() as agent:
            caller = self._caller()
            return agent.prompt(question, caller, self._background(question, agent, caller))


def _is_led_by_code(agent: Agent) -> bool:
    """Whether code gathers arguments and hands off. A model that sees results does both itself."""
    settings = agent.folder.settings
    if settings.approved_plans_only or (agent.client and settings.model.sees_results):
        return False
    return any(controller.is_action for controller in agent.spec.controllers)
