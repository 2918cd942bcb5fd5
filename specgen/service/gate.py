"""What every request passes: who sent it, the limits, a watch on its client, and the log."""

import asyncio
from http import HTTPMethod

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.service.limits import RateLimit, read_body
from specgen.service.loopback import LoopbackOnly
from specgen.service.refusals import Refusal, try_later
from specgen.service.request_log import LogLine
from specgen.service.settings import ServiceSettings
from specgen.service.threads import Threads
from specgen.service.tokens import Tokens
from specgen.service.visits import SCOPE_KEY, Visit

_OPEN_PATHS = ("/healthz", "/openapi.json")
_HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_CLIENT_LEFT = 499
_CALLERS_FAULTS = {
    "unknown-tool": 404,
    "no-answer": 404,
    "busy": 409,
    "marked": 409,
    "bad-value": 422,
    "no-reason": 422,
}
"""The status for each code of a SpecgenError that is about the request, and not the service."""


class Gate:
    def __init__(
        self,
        app: ASGIApp,
        domain: Domain,
        settings: ServiceSettings,
        callers: Tokens | LoopbackOnly,
        threads: Threads,
    ) -> None:
        self._app, self._domain, self._callers, self._threads = app, domain, callers, threads
        self._rate_limit = RateLimit(settings.requests_per_minute)
        self._most_bytes = settings.max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        log, status = LogLine(), 0
        scope.pop("route", None)  # That of an app in which this one is mounted.

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update({**_HEADERS, "x-request-id": log.id})
            await send(message)

        try:
            await self._pass(Request(scope, receive), send_marked, log)
        except Exception as error:
            refusal = _refusal_for(error, log)
            if not status:
                await refusal.response()(scope, receive, send_marked)
        finally:
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            log.write(method, getattr(scope.get("route"), "path", None), status or _CLIENT_LEFT)

    async def _pass(self, request: Request, send: Send, log: LogLine) -> None:
        scope = request.scope
        if scope["path"].removeprefix(scope.get("root_path", "")) in _OPEN_PATHS:
            return await self._app(scope, request.receive, send)
        caller = await self._callers.caller_of(request)
        log.note_caller(caller)
        self._rate_limit.spend(caller)
        body = await read_body(request, self._most_bytes)
        visit = scope[SCOPE_KEY] = Visit(self._domain, self._threads, caller, log)
        watching = asyncio.create_task(_cancel_on_disconnect(request, visit))
        unread = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await asyncio.shield(watching)

        try:
            await self._app(scope, receive_again, send)
        finally:
            watching.cancel()
            visit.cancellation.cancel()


async def _cancel_on_disconnect(request: Request, visit: Visit) -> Message:
    """Once the body has been read, the only message that can follow is a disconnect."""
    message = await request.receive()
    visit.cancellation.cancel()
    return message


def _refusal_for(error: Exception, log: LogLine) -> Refusal:
    """The service's own fault may name a file or another tenant's cell, so it is not quoted."""
    code = error.diagnostic.code if isinstance(error, SpecgenError) else ""
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, ClientDisconnect) or code == "cancelled":
        refusal = Refusal(_CLIENT_LEFT, "cancelled", "The request was cancelled.")
    elif code in _CALLERS_FAULTS:
        refusal = Refusal(_CALLERS_FAULTS[code], code, str(error))
    elif code:
        log.note(cause=code)
        refusal = try_later(503, "unavailable", f"The service cannot answer now ({code}).", 5)
    else:
        log.note_crash(error)
        refusal = Refusal(500, "internal", f"The service failed. Its log has request {log.id}.")
    log.note(error=refusal.code)
    return refusal
