"""Who may reach the pages. Any website that a person visits can aim their browser at loopback."""

import hmac
import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 20 * 2**20
_COOKIE = "specgen_token"
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; form-action 'self';"
    " frame-ancestors 'none'; base-uri 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str = ""
    names: tuple[str, ...] = ()
    """What else the server is called, as behind a proxy."""

    def __post_init__(self) -> None:
        if not self.token and (self.names or not is_loopback(self.host)):
            raise ValueError("a server that others can reach needs a token")

    def is_own(self, host: str) -> bool:
        """Whether the host is this server's. DNS rebinding needs a name, so an address passes."""
        if is_loopback(host) or host in self.names:
            return True
        is_open = not is_loopback(self.host)
        return is_open and (
            bool(_address(host)) or host in (self.host, socket.gethostname().lower())
        )

    def is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(), self.token.encode())


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
                message["headers"] = [*message["headers"], *added]
            await send(message)

        instead = self._instead(Request(scope)) if scope["type"] == "http" else None
        await (instead or self._app)(scope, receive, send_guarded)

    def _instead(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self._access.is_own(_name_in(host)):
            return PlainTextResponse("This is not a name of this server.", 400)
        if _is_cross_site(request, host):
            return PlainTextResponse("A request from another site is refused.", 403)
        if self._access.token and (refusal := self._without_token(request)):
            return refusal
        length = request.headers.get("content-length", "")
        if request.method == "POST" and (
            not length.isdecimal() or "transfer-encoding" in request.headers
        ):
            return PlainTextResponse("A request must say how long it is.", 411)
        if length.isdecimal() and int(length) > MOST_BYTES:
            return PlainTextResponse(f"An upload may have {MOST_BYTES // 2**20} MB at most.", 413)
        return None

    def _without_token(self, request: Request) -> Response | None:
        if self._access.is_token(request.query_params.get("token", "")):
            # Move the token into a cookie, to keep it out of the address bar and the history.
            response = RedirectResponse("/", 303)
            response.set_cookie(_COOKIE, self._access.token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._access.is_token(request.cookies.get(_COOKIE, "")) or self._access.is_token(bearer):
            return None
        return PlainTextResponse(
            "Open the address that `specgen serve` printed, with its token.", 401
        )


def _name_in(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_cross_site(request: Request, host: str) -> bool:
    """Following a link is harmless: no GET changes anything, and no other site may frame one."""
    headers = request.headers
    if request.method == "GET" and headers.get("sec-fetch-mode") == "navigate":
        return False
    is_own_origin = headers.get("origin") in (None, f"http://{host}", f"https://{host}")
    return not is_own_origin or headers.get("sec-fetch-site") not in (None, "same-origin", "none")
