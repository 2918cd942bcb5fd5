"""Asking questions, answering the replies that ask back, and saying whether an answer is right."""

import secrets
from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response

from specgen.agent.reply import Reply
from specgen.charts.chart import Chart
from specgen.charts.registry import CHART_KINDS
from specgen.diagnostics import SpecgenError
from specgen.project.added_seeds import seeds_so_far
from specgen.project.storage import read_spec
from specgen.text.names import wording
from specgen.web.chats import Chat, Exchange
from specgen.web.seeds import add_seeds, seed_of
from specgen.web.signal_log import Signal, SignalLog
from specgen.web.site import Visit, Visiting, go_to
from specgen.web.staleness import is_out_of_date
from specgen.web.typed_values import as_answer

router = APIRouter(prefix="/ask")
Text = Annotated[str, Form()]
_EXAMPLES = 4
_MOST_KNOWN_ROWS = 200
_LONGEST_REASON = 500


@router.get("")
def page(visit: Visit, view: str | None = None) -> Response:
    chat, folder = visit.chat, visit.folder
    is_built = folder.spec_file.exists()
    seeds = read_spec(folder.spec_file).seeds if is_built and not chat.latest else []
    return visit.page(
        "ask.html",
        is_built=is_built,
        is_out_of_date=is_out_of_date(folder),
        examples=[
            seed.text for seed in seeds if seed.status in ("ran", "matched") and not seed.is_private
        ][:_EXAMPLES],
        exchanges=[(each, _may_be_a_seed(visit, each)) for each in reversed(chat.exchanges)],
        **_drawing(chat.latest.reply if chat.latest else None, view),
    )


@router.post("")
def ask(visit: Visit, question: Text, after: Text = "") -> Response:
    """`after` is the latest exchange that the page showed."""
    with visit.chatting() as chat:
        is_current = not after or bool(chat.latest and chat.latest.id == after)
        _say(visit, chat, question, question, is_current)
    return go_to("/ask")


@router.post("/choose")
def choose(visit: Visit, exchange: Text, choice: Text) -> Response:
    with visit.chatting() as chat:
        latest = chat.latest
        if latest and latest.id == exchange and choice in latest.choices.values():
            label = next(label for label, sent in latest.choices.items() if sent == choice)
            _say(visit, chat, label, choice, is_current=True)
        else:
            visit.tell("The conversation had moved on, so that button did nothing more.")
    return go_to("/ask")


@router.post("/mark")
def mark(
    visit: Visit, exchange: Text, mark: Annotated[Literal["right", "wrong"], Form()], why: Text = ""
) -> Response:
    with visit.chatting() as chat:
        marked = chat.find(exchange)
        if marked.reply.status != "answered" or not marked.turn:
            raise SpecgenError("no-answer", "Only an answer can be marked.")
        if mark == "wrong" and not why.strip():
            raise SpecgenError("no-reason", "Say what is wrong with the answer.")
        if not marked.mark:
            if mark == "right":
                with suppress(SpecgenError):  # An answer from a theory has no plan to use again.
                    visit.domain.memory(marked.user).confirm(marked.turn.number)
            marked = marked.but(mark=mark)
            _signal(visit, marked, mark, why.strip()[:_LONGEST_REASON])
            visit.keep(chat.with_exchange(marked))
    return go_to(f"/ask#{marked.id}")


@router.post("/seed")
def add_as_seed(visit: Visit, exchange: Text) -> Response:
    found = visit.chat.find(exchange)
    return add_seeds(visit, [seed_of(found.reply.question, answer=_known_answer(visit, found))])


@router.post("/afresh")
def start_afresh(visit: Visit) -> Response:
    with visit.chatting():
        visit.keep(Chat())
    return go_to("/ask")


def _say(visit: Visiting, chat: Chat, said: str, message: str, is_current: bool) -> None:
    """Only a page that showed a proposal can answer it."""
    conversation, latest = visit.domain.conversation(visit.user), chat.latest
    turns = [each.turn for each in chat.exchanges if each.turn and each.user == visit.user]
    conversation.turns = list(turns)
    if is_current and latest and latest.reply.status in ("confirm", "clarify"):
        conversation.pending = latest.reply.proposal
    reply = conversation.ask(message)
    turn = next(iter(conversation.turns[len(turns) :]), None)
    exchange = Exchange(id=secrets.token_hex(6), said=said, user=visit.user, reply=reply, turn=turn)
    visit.keep(chat.with_exchange(exchange))
    if turn and reply.status == "gap":
        _signal(visit, exchange, "gap", reply.result)


def _signal(
    visit: Visiting, exchange: Exchange, kind: Literal["gap", "right", "wrong"], detail: str
) -> None:
    if exchange.may_be_stored:
        question, answer = exchange.reply.question, _known_answer(visit, exchange)
        signal = Signal(id=exchange.id, kind=kind, question=question, by=visit.name, detail=detail)
        SignalLog(visit.scoped_folder).add(signal.but(answer=answer))


def _known_answer(visit: Visiting, exchange: Exchange) -> Any:
    """A build checks known answers in the seed scope, so another scope's rows are not one."""
    reply, folder = exchange.reply, visit.scoped_folder
    is_seed_scope = folder.scope == folder.seen_by(folder.settings.seed_scope).scope
    is_whole = reply.row_count == len(reply.rows) <= _MOST_KNOWN_ROWS
    is_known = exchange.mark == "right" and is_seed_scope and is_whole and reply.action
    return as_answer(reply.rows) if is_known else None


def _may_be_a_seed(visit: Visiting, exchange: Exchange) -> str:
    """The label of the button that adds it, if there is anything to add."""
    is_offered = exchange.reply.status == "gap" or exchange.mark == "right"
    if not (is_offered and exchange.turn and exchange.may_be_stored):
        return ""
    asked, has_answer = wording(exchange.reply.question), _known_answer(visit, exchange) is not None
    same = [seed for seed in seeds_so_far(visit.folder) if wording(seed.question) == asked]
    if has_answer and all(seed.answer is None for seed in same):
        return "Keep as a seed, with this answer"
    return "" if same else "Add as a seed"


def _drawing(reply: Reply | None, view: str | None) -> dict[str, Any]:
    """The kind of chart to show, those to offer, and why the one asked for cannot be drawn."""
    drawing: dict[str, Any] = {"view": "", "views": [], "refusal": ""}
    if reply is None or reply.status != "answered":
        return drawing
    drawing["views"] = Chart.kinds_for(reply.columns, reply.rows, reply.row_count)
    try:
        chart = reply.chart(view)
        if not view and reply.charts and drawing["views"] and chart.chart not in drawing["views"]:
            chart = reply.chart(drawing["views"][0])  # The plan's own view does not suit the rows.
        chart.vega_lite()
    except SpecgenError as error:
        return drawing | {"refusal": str(error) if view else ""}
    return drawing | {"view": chart.chart if CHART_KINDS[chart.chart].roles else ""}
