"""MCP by streamable HTTP. No session is kept, so any replica can serve any request."""

import secrets
from collections.abc import Callable
from typing import Any

from mcp import MCPError, types
from mcp.server.streamable_http import MCP_SESSION_ID_HEADER
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import ValidationError
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message

from specgen.domain import Domain
from specgen.service.mcp import mcp_server
from specgen.service.mcp_confirmations import Context
from specgen.service.threads import Result
from specgen.service.visits import Visit

_FAULT = "specgen.fault"


class McpEndpoint:
    """Before the protocol's version of 2026, a client cancels by naming a request's id.

    Two clients of one caller may use the same ids, so `initialize` gives each a random session id.
    That only tells them apart: it grants nothing, and nothing is stored under it.
    """

    def __init__(self, toolset: str) -> None:
        self._server = mcp_server(toolset, self._run)
        self._running: dict[tuple[Any, ...], Visit] = {}

    async def respond(self, request: Request) -> Response:
        scope, body = request.scope, await request.body()
        message = _message_in(body)
        self._cancel_if_asked(request, message)
        unread, sent = [{"type": "http.request", "body": body}], list[Message]()

        async def receive_again() -> Message:
            return unread.pop() if unread else await request.receive()

        async def keep(part: Message) -> None:
            sent.append(part)

        # A manager's only lasting part is a task group, which a mounted app has nowhere to keep.
        manager = StreamableHTTPSessionManager(
            self._server, json_response=True, stateless=True, max_request_body_size=len(body) + 1
        )
        async with manager.run():
            await manager.handle_request(scope, receive_again, keep)
        if _FAULT in scope:
            raise scope[_FAULT]
        start, *parts = sent
        content = b"".join(part.get("body", b"") for part in parts)
        response = Response(content, start["status"], Headers(raw=start["headers"]))
        if getattr(message, "method", None) == "initialize":
            response.headers[MCP_SESSION_ID_HEADER] = secrets.token_hex(16)
        return response

    async def _run(self, context: Context, work: Callable[[Domain], Result]) -> Result:
        request: Any = context.request
        visit, key = Visit.of(request), _key(request, context.request_id)
        self._running[key] = visit
        try:
            return await visit.run(work)
        except MCPError:
            raise
        except Exception as error:
            if not visit.cancellation.is_cancelled:
                # The SDK would send it with the status 200, and a proxy must see overload as 503.
                request.scope[_FAULT] = error
            raise MCPError(types.INTERNAL_ERROR, "The request was not finished.") from None
        finally:
            self._running.pop(key, None)

    def _cancel_if_asked(self, request: Request, message: types.JSONRPCMessage | None) -> None:
        match message:
            case types.JSONRPCNotification(
                method="notifications/cancelled", params={"requestId": str() | int() as request_id}
            ):
                if visit := self._running.get(_key(request, request_id)):
                    visit.cancellation.cancel()


def _key(request: Request, request_id: types.RequestId | None) -> tuple[Any, ...]:
    return Visit.of(request).caller, request.headers.get(MCP_SESSION_ID_HEADER), request_id


def _message_in(body: bytes) -> types.JSONRPCMessage | None:
    """None for a malformed one, which the SDK will refuse in the protocol's own way."""
    try:
        return types.jsonrpc_message_adapter.validate_json(body)
    except ValidationError:
        return None
