"""Confirming over MCP: by elicitation, or else by a tool that a client asks its user about.

An elicitation is answered by the client's own interface, so its model cannot answer one.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext

from specgen.agent.proposal import Proposal, WantedFact
from specgen.agent.reply import Reply
from specgen.agent.tools.results import tool_result
from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.service.threads import Result
from specgen.spec.tools import Json, Tool, bundled_definitions, failure

Context = ServerRequestContext[Any, Any]
_CONFIRM, _FACTS = "confirm", "facts"
_JSON_TYPES = {"boolean": "boolean", "number": "number", "text": "string"}
_FORMS = types.ClientCapabilities(
    elicitation=types.ElicitationCapability(form=types.FormElicitationCapability())
)


class Runner(Protocol):
    """A transport's way to do work in a thread, with the domain as the request's caller sees it."""

    async def __call__(self, context: Context, work: Callable[[Domain], Result], /) -> Result: ...


def can_elicit(context: Context) -> bool:
    return context.session.check_client_capability(_FORMS)


def confirming_tool(domain: Domain) -> Tool:
    def confirm(arguments: Json) -> Json:
        proposal, stated = arguments["proposal"], arguments["stated"]
        reply = domain.state_facts(proposal, stated) if stated else domain.confirm(proposal)
        return tool_result(reply, None)

    (definition,) = bundled_definitions("prompts/confirm_tool.yaml")
    return Tool.running(replace(definition, proposes=True), confirm)


async def put_to_the_person(
    run: Runner, context: Context, result: Json
) -> Json | types.InputRequiredResult:
    """Ask about the proposal in a tool's result, if one waits, and give what came of it."""
    while result["status"] in ("confirm", "clarify") and "proposal" in result:
        proposal = Proposal.model_validate(result["proposal"])
        kind, form = _form(proposal)
        if not context.session.can_send_request:
            # From the protocol's version of 2026, the client calls again with the answer.
            requests: Any = {kind: types.ElicitRequest(params=form)}
            return types.InputRequiredResult(input_requests=requests, request_state=proposal.id)
        try:
            answer = await context.session.elicit_form(
                form.message, form.requested_schema, context.request_id
            )
        except MCPError:
            answer = types.ElicitResult(action="cancel")
        result = await run(context, partial(decided, proposal.id, {kind: answer}))
    return result


def decided(proposal: str, answers: dict[str, Any], domain: Domain) -> Json:
    """Anything but an accepted form drops the proposal."""
    accepted = {
        kind: answer.content or {}
        for kind, answer in answers.items()
        if isinstance(answer, types.ElicitResult) and answer.action == "accept"
    }
    try:
        if accepted.get(_FACTS):
            reply: Reply = domain.state_facts(proposal, accepted[_FACTS])
        else:
            reply = domain.confirm(proposal) if _CONFIRM in accepted else domain.drop(proposal)
    except SpecgenError as error:
        return failure(error)
    return tool_result(reply, None)


def _form(proposal: Proposal) -> tuple[str, types.ElicitRequestFormParams]:
    fields = {fact.name: _field(fact) for fact in proposal.missing}
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    lead = "More must be known before this can be done:" if fields else "Go ahead with this?"
    form = types.ElicitRequestFormParams(
        message=f"{lead} {proposal.summary}", requested_schema=schema
    )
    return _FACTS if fields else _CONFIRM, form


def _field(fact: WantedFact) -> Json:
    choices = {"enum": fact.choices} if fact.choices else {}
    return {"type": _JSON_TYPES[fact.type], "title": fact.question, **choices}
