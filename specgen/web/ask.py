"""Asking questions, answering the replies that ask back, and saying whether an answer is right."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response

from specgen.agent.conversation.saved import Exchange
from specgen.agent.reply import Reply
from specgen.charts.chart import Chart
from specgen.charts.registry import CHART_KINDS
from specgen.diagnostics import SpecgenError
from specgen.project.added_seeds import seeds_so_far
from specgen.project.storage import read_spec
from specgen.text.names import wording
from specgen.web.seeds import add_seeds, seed_of
from specgen.web.site import Visit, Visiting, go_to
from specgen.web.staleness import is_out_of_date
from specgen.web.typed_values import as_answer

router = APIRouter(prefix="/ask")
Text = Annotated[str, Form()]
_EXAMPLES = 4
_MOST_KNOWN_ROWS = 200


@router.get("")
def page(visit: Visit, view: str | None = None) -> Response:
    shown = [each for each in reversed(visit.conversation.exchanges()) if each.reply]
    folder = visit.folder
    is_built = folder.spec_file.exists()
    seeds = read_spec(folder.spec_file).seeds if is_built and not shown else []
    return visit.page(
        "ask.html",
        is_built=is_built,
        is_out_of_date=is_out_of_date(folder),
        examples=[
            seed.text for seed in seeds if seed.status in ("ran", "matched") and not seed.is_private
        ][:_EXAMPLES],
        exchanges=[(each, _may_be_a_seed(visit, each)) for each in shown],
        **_drawing(shown[0].reply if shown else None, view),
    )


@router.post("")
def ask(visit: Visit, question: Text, after: Text = "") -> Response:
    """`after` is the latest exchange that the page showed."""
    visit.conversation.ask(question, after=after or None)
    return go_to("/ask")


@router.post("/choose")
def choose(visit: Visit, exchange: Text, choice: Text) -> Response:
    if not visit.conversation.choose(exchange, choice):
        visit.tell("The conversation had moved on, so that button did nothing more.")
    return go_to("/ask")


@router.post("/mark")
def mark(
    visit: Visit, exchange: Text, mark: Annotated[Literal["right", "wrong"], Form()], why: Text = ""
) -> Response:
    answer = _known_answer(visit, visit.reply(exchange))
    visit.conversation.feedback(mark == "right", why, exchange=exchange, answer=answer)
    return go_to(f"/ask#{exchange}")


@router.post("/seed")
def add_as_seed(visit: Visit, exchange: Text) -> Response:
    reply, is_right = visit.reply(exchange), visit.conversation.exchange(exchange).mark == "right"
    answer = _known_answer(visit, reply) if is_right else None
    return add_seeds(visit, [seed_of(reply.question, answer=answer)])


@router.post("/afresh")
def start_afresh(visit: Visit) -> Response:
    visit.conversation.restart()
    return go_to("/ask")


def _known_answer(visit: Visiting, reply: Reply) -> Any:
    """A build checks known answers in the seed scope, so another scope's rows are not one."""
    folder = visit.scoped_folder
    is_seed_scope = folder.scope == folder.seen_by(folder.settings.seed_scope).scope
    is_whole = reply.row_count == len(reply.rows) <= _MOST_KNOWN_ROWS
    return as_answer(reply.rows) if is_seed_scope and is_whole and reply.action else None


def _may_be_a_seed(visit: Visiting, exchange: Exchange) -> str:
    """The label of the button that adds it, if there is anything to add."""
    is_right = exchange.mark == "right"
    is_offered = (exchange.status == "gap" or is_right) and not exchange.is_private
    if not (is_offered and exchange.question and exchange.reply):
        return ""
    asked = wording(exchange.question)
    has_answer = is_right and _known_answer(visit, exchange.reply) is not None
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
