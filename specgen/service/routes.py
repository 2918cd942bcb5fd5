"""The JSON routes. Their docstrings are their descriptions in /openapi.json."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Request, Response

from specgen.agent.reply import Reply
from specgen.domain import Domain
from specgen.service.bodies import (
    ID_PATTERN,
    Act,
    ExchangeReply,
    Facts,
    Feedback,
    Ok,
    Question,
    StrictJsonRoute,
    ToolDefinition,
    ToolList,
    json_response,
)
from specgen.service.gaps import call_reporting_gaps, report_gap
from specgen.service.refusals import Failure
from specgen.service.visits import Visit
from specgen.spec.tools import Json, find_tool

_RETRY = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    401: {"description": "The token is missing or invalid."},
    413: {"description": "The body is too large."},
    422: {"description": "The body does not fit the route."},
    429: {"description": "The caller has sent too many requests.", "headers": _RETRY},
    503: {"description": "The service is too busy, or cannot answer now.", "headers": _RETRY},
    "default": {"description": "Any other refusal."},
}

ProposalId = Annotated[str, Path(pattern=ID_PATTERN, description="The `id` of a `proposal`.")]
router = APIRouter(
    prefix="/v1",
    route_class=StrictJsonRoute,
    responses={status: about | {"model": Failure} for status, about in _REFUSALS.items()},
)


@router.post("/ask", response_model=ExchangeReply, tags=["questions"])
async def ask(request: Request, body: Question) -> Response:
    """Answer a question, ask back, name a gap, or propose an action.

    In a conversation, the message "yes" confirms the proposal of the reply before it.
    """

    def answer(domain: Domain) -> Reply:
        if body.conversation is None:
            reply = domain.ask(body.question)
            if reply.status == "gap":
                report_gap(domain, reply.question, reply.result)
            return reply
        conversation = domain.conversation(id=body.conversation)
        reply = conversation.ask(body.question)
        return ExchangeReply.model_construct(**dict(reply), exchange=conversation.exchange_id)

    return await _reply(request, answer)


@router.post("/feedback", tags=["questions"])
async def give_feedback(request: Request, body: Feedback) -> Ok:
    """Tell the team that an answer in a conversation was right, or why it was wrong."""

    def mark(domain: Domain) -> None:
        conversation = domain.conversation(id=body.conversation)
        conversation.feedback(body.right, body.reason, exchange=body.exchange)

    await Visit.of(request).run(mark)
    return Ok()


@router.post("/act", response_model=Reply, tags=["actions"])
async def act(request: Request, body: Act) -> Response:
    """Propose an action, if its guard permits it. Nothing is performed."""
    return await _reply(request, lambda d: d.act(body.action, body.arguments, stated=body.stated))


@router.post("/proposals/{id}/confirm", response_model=Reply, tags=["actions"])
async def confirm(request: Request, id: ProposalId) -> Response:
    """Perform a proposal, once. Send this only when the person has agreed to its `summary`.

    Sending it again is safe: it gives the same reply, and does nothing.
    """
    return await _reply(request, lambda domain: domain.confirm(id))


@router.post("/proposals/{id}/drop", response_model=Reply, tags=["actions"])
async def drop(request: Request, id: ProposalId) -> Response:
    """The person has said no. The proposal can then never be confirmed."""
    return await _reply(request, lambda domain: domain.drop(id))


@router.post("/proposals/{id}/facts", response_model=Reply, tags=["actions"])
async def state_facts(request: Request, id: ProposalId, body: Facts) -> Response:
    """State a proposal's `missing` facts. The reply has a new proposal in its place."""
    return await _reply(request, lambda domain: domain.state_facts(id, body.facts))


@router.get("/tools", response_model=ToolList, tags=["tools"])
async def list_tools(request: Request) -> Response:
    """The tools that another agent can call."""
    tools = await Visit.of(request).run(lambda domain: domain.tools(request.app.state.toolset))
    definitions = [
        ToolDefinition(
            name=t.name, description=t.description, input_schema=t.schema, proposes=t.proposes
        )
        for t in tools
    ]
    return json_response(ToolList(tools=definitions))


@router.post("/tools/{name}", response_model=Json, tags=["tools"])
async def call_tool(
    request: Request, name: str, arguments: Annotated[Json | None, Body()] = None
) -> Response:
    """Call a tool, with its arguments as the body.

    The result has a reply's `status` and `result`, at most 100 `rows`, and for a table the handle
    `table`. Arguments that do not fit give the status `error`, which a model can read and mend.
    """
    visit = Visit.of(request)

    def call(domain: Domain) -> Json:
        tool = find_tool(domain.tools(request.app.state.toolset), name)
        visit.log.note(tool=tool.name)
        return call_reporting_gaps(domain, tool, arguments or {})

    result = await visit.run(call)
    visit.log.note(outcome=result["status"])
    return json_response(result)


async def _reply(request: Request, work: Callable[[Domain], Reply]) -> Response:
    visit = Visit.of(request)
    reply = await visit.run(work)
    visit.log.note(outcome=reply.status)
    return json_response(reply)
