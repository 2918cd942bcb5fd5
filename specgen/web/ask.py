"""Asking questions, and seeing each answer with its chart and its plan."""

import base64
from typing import Annotated

from fastapi import APIRouter, Form, Response

from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.project.storage import read_spec
from specgen.spec.views import CHART_ROLES
from specgen.web.site import Chat, Visit, go_to

router = APIRouter(prefix="/ask")
_MOST_REPLIES = 10
_EXAMPLES = 4


@router.get("")
def page(visit: Visit, view: str | None = None) -> Response:
    chat, file = visit.chat, visit.folder.spec_file
    replies = chat.replies[::-1] if chat else []
    seeds = read_spec(file).seeds if file.exists() and not replies else []
    picture, refusal = _picture(replies[0][1], view) if replies else ("", "")
    return visit.page(
        "ask.html",
        is_built=file.exists(),
        examples=[
            seed.text for seed in seeds if seed.status in ("ran", "matched") and not seed.is_private
        ][:_EXAMPLES],
        replies=replies,
        picture=picture,
        refusal=refusal,
        views=[kind for kind, roles in CHART_ROLES.items() if roles],
    )


@router.post("")
def ask(visit: Visit, question: Annotated[str, Form()]) -> Response:
    chat = visit.chat
    if chat is None or chat.user != visit.user:
        chat = Chat(visit.user, visit.domain.conversation(visit.user), chat.replies if chat else [])
    chat.replies = [*chat.replies, (question, chat.conversation.ask(question))][-_MOST_REPLIES:]
    visit.site.chats[visit.browser] = chat
    return go_to("/ask")


def _picture(reply: Reply, view: str | None) -> tuple[str, str]:
    """An address for an <img>, in which no SVG can run a script; or else why there is none."""
    try:
        chart = reply.chart(view)
        svg = chart.svg() if CHART_ROLES[chart.chart] else ""
    except SpecgenError as error:
        return "", str(error) if view else ""
    return svg and f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}", ""
