"""A conversation that is kept in the state store, so that any process can go on with it."""

import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, Self

from specgen.agent.conversation.conversation import Conversation
from specgen.agent.conversation.forms import Form
from specgen.agent.conversation.memory import Memory
from specgen.agent.conversation.saved import Change, Context, ConversationRecord, Exchange, Saved
from specgen.agent.conversation.signals import Signal
from specgen.agent.keeper import HeldAgent
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.engine.cancellation import Cancellation
from specgen.planning.transcript import Line, Transcript
from specgen.project.folder import Folder
from specgen.spec.tools import clipped

if TYPE_CHECKING:
    from specgen.agent.actions.decisions import Decisions

_MOST_TURNS = 20
_MOST_REPLIES = 10
_LONGEST_MESSAGE = 2000
_LONGEST_TRANSCRIPT = 200_000
_LONGEST_REASON = 500


class StoredConversation(Conversation):
    """Each message reads the conversation, and writes it back, under a lease.

    What names a hidden value is not written. Only this object has it, and can follow it up.
    """

    def __init__(
        self,
        folder: Folder,
        conversation_id: str,
        agent: HeldAgent,
        memory: Memory,
        decisions: "Callable[[], Decisions]",
        cancellation: Cancellation | None,
    ) -> None:
        super().__init__(agent, memory, decisions, cancellation)
        self.id, self._scope = conversation_id, folder.scope
        self._record = ConversationRecord(folder, memory.user, conversation_id, cancellation)
        self.exchange_id = ""
        """The id of the last exchange that this object had, for `feedback`."""
        self.keeps_replies = False
        """Whether whole replies are stored, with their rows, for a page to show again."""
        self.signed_as = self.memory.user
        """Who the team's list says that a gap or a mark came from."""
        self._settings = folder.settings
        self._whole = Saved()
        """The conversation as this object last left it, with the hidden values still in it."""

    def ask(self, question: str, *, after: str | None = None) -> Reply:
        """`after` is the last exchange that the person saw. Only its proposal can be confirmed."""
        with self._record.changing() as change:
            saved = self._resume(change.saved)
            if (change.arrived_after if after is None else after) != saved.latest:
                self.pending = None
            return self._exchanged(change, saved, question)

    def choose(self, exchange: str, choice: str) -> Reply | None:
        """Send one of an exchange's `choices`. None if the conversation has moved on from it."""
        with self._record.changing() as change:
            saved = self._resume(change.saved)
            offered = saved.exchanges[-1].choices if exchange == saved.latest != "" else {}
            label = next((label for label, sent in offered.items() if sent == choice), None)
            return None if label is None else self._exchanged(change, saved, choice, label)

    def follow(self, exchange: str, message: str, *, may_decide: bool) -> Reply | None:
        """Send the message that follows an exchange. None if the conversation has moved on.

        Unless the message may decide that exchange's proposal, the proposal is dropped first.
        """
        with self._record.changing() as change:
            saved = self._resume(change.saved)
            if not exchange or exchange != saved.latest:
                return None
            if self.pending and not may_decide:
                self.withdraw(self.pending.id)
                self.pending = None
            return self._exchanged(change, saved, message)

    def withdraw(self, proposal_id: str) -> Reply:
        """Drop a proposal. If it was confirmed, the reply is its outcome."""
        return self._decisions().drop(proposal_id, self._caller())

    def feedback(
        self, right: bool, reason: str = "", *, exchange: str | None = None, answer: Any = None
    ) -> None:
        """Tell the team that an answer, by default the last, was right, or why it was wrong.

        A right one's plan is used again for this user. `answer` is its rows, as a seed has them.
        """
        mark: Literal["right", "wrong"] = "right" if right else "wrong"
        reason = reason.strip()[:_LONGEST_REASON].encode(errors="replace").decode()
        if not (right or reason):
            raise SpecgenError("no-reason", "Say what is wrong with the answer.")
        with self._record.changing() as change:
            exchanges = self._resume(change.saved).exchanges
            marked = _find(exchanges, change.saved.latest if exchange is None else exchange)
            if marked.status != "answered":
                raise SpecgenError("no-answer", "Only an answer can be marked.")
            if marked.mark not in ("", mark):
                raise SpecgenError("marked", f"That answer has been marked {marked.mark} already.")
            if marked.mark:
                return
            if right and marked.number:
                with suppress(SpecgenError):  # An answer from a theory has no plan to use again.
                    self.memory.confirm(marked.number)
            self._save(change, [e.but(mark=mark) if e is marked else e for e in exchanges])
            if signal := self._signal(marked, mark, self._without_hidden(reason)):
                is_safe = right and not (marked.reply and self._may_show_hidden(marked.reply))
                change.signal = signal.but(answer=answer if is_safe else None)

    def exchanges(self) -> list[Exchange]:
        """The latest, oldest first."""
        return self._with_the_unwritten(self._record.read()).exchanges

    def exchange(self, exchange_id: str) -> Exchange:
        return _find(self.exchanges(), exchange_id)

    def take_over(self, other: Self) -> None:
        """Make another conversation this one, unless this one has begun."""
        if self._record.take_over(other._record):
            self._whole = other._whole

    def restart(self) -> None:
        with self._record.changing() as change:
            self.pending = change.saved.pending
            super().restart()
            self._save(change, [])

    def confirm(self) -> None:
        self._resume(self._record.read())
        super().confirm()

    def prompt(self, question: str) -> str:
        self._resume(self._record.read())
        return super().prompt(question)

    def _exchanged(self, change: Change, saved: Saved, message: str, label: str = "") -> Reply:
        asked_before = len(self.turns)
        reply = super().ask(message)
        said = clipped(label or self._messages[-1], _LONGEST_MESSAGE)
        exchange = self._exchange(said, reply, is_a_question=len(self.turns) > asked_before)
        self._save(change, [*saved.exchanges, exchange])
        if reply.status == "gap" and exchange.question:
            change.signal = self._signal(exchange, "gap", reply.result)
        self.exchange_id = exchange.id
        return reply

    def _with_the_unwritten(self, saved: Saved) -> Saved:
        own = {each.id: each for each in self._whole.exchanges}
        exchanges = [own.get(each.id, each).but(mark=each.mark) for each in saved.exchanges]
        is_own = bool(saved.latest) and saved.latest == self._whole.latest
        return (self._whole if is_own else saved).but(exchanges=exchanges)

    def _resume(self, saved: Saved) -> Saved:
        saved = self._with_the_unwritten(saved)
        self.turns, self._messages = list(saved.context.turns), list(saved.context.messages)
        self._transcript = Transcript(list(saved.context.transcript))
        self.pending, self._failures = saved.pending, saved.failures
        self._confirmed, self._form = list(saved.confirmed), None
        with self._agent() as agent:
            self._settings = agent.folder.settings  # A column may have been hidden meanwhile.
            if saved.form:
                self._form = Form.resumed(saved.form, agent, self._caller())
        return saved

    def _save(self, change: Change, exchanges: Sequence[Exchange]) -> None:
        is_read = self._settings.model.sees_results
        context = Context(
            turns=self.turns[-_MOST_TURNS:],
            transcript=_tail(self._transcript.earlier) if is_read else [],
            messages=[clipped(text, _LONGEST_MESSAGE) for text in self._messages[-_MOST_TURNS:]],
        )
        older = [each.but(reply=None) for each in exchanges[-_MOST_TURNS:-_MOST_REPLIES]]
        self._whole = Saved(
            exchanges=[*older, *exchanges[-_MOST_REPLIES:]],
            context=context,
            pending=self.pending,
            form=self._form.saved() if self._form else None,
            confirmed=self._confirmed[-_MOST_TURNS:],
            failures=self._failures,
        )
        words = [*context.messages, *(line.text for line in context.transcript)]
        words += [text for t in context.turns for text in (t.question, *t.plan, *t.readings)]
        # With one turn missing, a follow-up would be taken to refer to the one before it.
        change.saved = self._whole.but(
            context=Context() if self._names_hidden(*words) else context,
            exchanges=[self._as_written(each) for each in self._whole.exchanges],
        )

    def _exchange(self, said: str, reply: Reply, is_a_question: bool) -> Exchange:
        turn = self.turns[-1] if is_a_question else None
        shown = [] if reply.status == "answered" else [reply.result]
        return Exchange(
            id=secrets.token_hex(8),
            status=reply.status,
            said=said,
            question=turn.question if turn else "",
            number=turn.number if turn else 0,
            is_private=self._names_hidden(said, reply.question, *reply.action, *shown),
            reply=reply if self.keeps_replies else None,
        )

    def _as_written(self, exchange: Exchange) -> Exchange:
        if exchange.is_private:
            return exchange.but(said="", question="", reply=None)
        is_withheld = exchange.reply and self._may_show_hidden(exchange.reply)
        return exchange.but(reply=None) if is_withheld else exchange

    def _signal(
        self, exchange: Exchange, kind: Literal["gap", "right", "wrong"], detail: str
    ) -> Signal | None:
        if exchange.is_private:
            return None
        return Signal(
            id=exchange.id,
            kind=kind,
            question=exchange.question or exchange.said,
            by=self.signed_as,
            scope=self._scope,
            detail=clipped(detail, _LONGEST_MESSAGE),
        )

    def _names_hidden(self, *texts: str) -> bool:
        text = "\n".join(texts)
        return self._without_hidden(text) != text

    def _without_hidden(self, text: str) -> str:
        if not self._settings.privacy.hide_values:
            return text
        with self._agent() as agent:
            return agent.without_hidden_values(text, self._caller())

    def _may_show_hidden(self, reply: Reply) -> bool:
        """A short number is not known by its value, so its column's name is looked for."""
        columns = (name.split(".")[-1] for name in self._settings.privacy.hide_values)
        queries = " ".join([*reply.sql, *reply.columns])
        return any(re.search(rf"\b{re.escape(column)}\b", queries) for column in columns)


def _find(exchanges: Sequence[Exchange], exchange_id: str) -> Exchange:
    for exchange in exchanges:
        if exchange.id == exchange_id:
            return exchange
    raise SpecgenError("no-answer", "That answer is no longer kept. Ask the question again.")


def _tail(lines: Sequence[Line]) -> list[Line]:
    sizes = accumulate(len(line.text) for line in reversed(lines))
    return list(lines[len(lines) - sum(size <= _LONGEST_TRANSCRIPT for size in sizes) :])
