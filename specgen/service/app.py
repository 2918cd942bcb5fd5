"""The service as an ASGI app. It needs no lifespan events, since a mounted app gets none."""

from importlib.metadata import version
from typing import Any, NoReturn

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.service import routes
from specgen.service.bodies import Ok
from specgen.service.gate import Gate
from specgen.service.loopback import LoopbackOnly
from specgen.service.mcp import require_tools
from specgen.service.mcp_http import McpEndpoint
from specgen.service.refusals import Refusal
from specgen.service.settings import ServiceSettings
from specgen.service.threads import Threads
from specgen.service.tokens import Tokens

_DESCRIPTION = """\
A right answer with its plan, a permitted action done once, or a named gap.

A request that was served has the status 200, and the `status` in its reply says what came of it.
The user and the scope come from the token alone. An integer beyond 2^53 - 1 is given as text, and
may be sent as text. The tools are also served by MCP's streamable HTTP, at `/mcp`.
"""
_ROUTING_FAULTS = {
    404: ("no-route", "There is no such route. /openapi.json lists them."),
    405: ("wrong-method", "The route does not take this method."),
}


def asgi_app(domain: Domain, *, toolset: str = "components", **settings: Any) -> ASGIApp:
    """What `specgen api` serves, to mount in another app. The domain stays its owner's to close.

    A setting that is not given, such as `jwt_secret`, is read from its variable.
    """
    return Service(domain, toolset, ServiceSettings.read(settings))


class Service(FastAPI):
    def __init__(self, domain: Domain, toolset: str, settings: ServiceSettings) -> None:
        callers = _callers(domain, settings)
        require_tools(domain.for_caller(domain.caller.user), toolset)  # A view warms the workers.
        domain.memory().caller()  # A state that cannot be used fails here, and not at a request.
        super().__init__(
            title="specgen",
            version=version("specgen"),
            description=_DESCRIPTION,
            docs_url=None,
            redoc_url=None,
            redirect_slashes=False,
            generate_unique_id_function=lambda route: route.name,
            exception_handlers={HTTPException: _to_the_gate, RequestValidationError: _to_the_gate},
            # FastAPI's own log records would quote the body.
            telemetry={"logs": False, "operation_spans": False},
        )
        self.state.toolset = toolset
        self._threads = Threads(settings)
        self.include_router(routes.router)
        self.post("/mcp", include_in_schema=False)(McpEndpoint(toolset).respond)
        self.get("/healthz", tags=["service"], openapi_extra={"security": []})(health)
        self.add_middleware(Gate, domain, settings, callers, self._threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # No route reads a query, and a span would record a token that a client had put there.
        await super().__call__({**scope, "query_string": b""}, receive, send)

    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        bearer = {"type": "http", "scheme": "bearer", "bearerFormat": "JWT"}
        description["components"]["securitySchemes"] = {"token": bearer}
        description["security"] = [{"token": []}]
        return description

    def finish(self) -> None:
        """Wait for work whose client has left, such as a confirmation."""
        self._threads.finish()


async def health() -> Ok:
    """Whether the process is serving. It answers under any load."""
    return Ok()


def _callers(domain: Domain, settings: ServiceSettings) -> Tokens | LoopbackOnly:
    if not settings.has_key:
        return LoopbackOnly(domain.caller)
    if domain.caller.scope is not None:
        message = "With a key, each token gives its own scope."
        raise SpecgenError("bad-value", message, hint="Serve the domain with no scope.")
    return Tokens(settings)


async def _to_the_gate(_: Request, error: Exception) -> NoReturn:
    """The gate words and logs every refusal, so that there is one shape."""
    if isinstance(error, RequestValidationError):
        problems = [f"{'.'.join(map(str, p['loc']))}: {p['msg']}." for p in error.errors()[:5]]
        raise Refusal(422, "bad-request", " ".join(problems))
    if isinstance(error, HTTPException) and not isinstance(error, Refusal):
        code, message = _ROUTING_FAULTS.get(error.status_code, ("bad-request", error.detail))
        raise Refusal(error.status_code, code, message, error.headers)
    raise error
