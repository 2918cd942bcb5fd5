"""Who is calling, where no key is set: the person at this machine, or nobody."""

import ipaddress
import re

from starlette.requests import Request

from specgen.engine.caller import Caller
from specgen.service.refusals import Refusal

_AUTHORITY = re.compile(r"(?:\[(?P<address>[^\]]+)\]|(?P<name>[^:]+))(?::\d+)?")
_ADDED_BY_PROXIES = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
HOW_TO_OPEN = "To serve others, set SPECGEN_JWT_SECRET or SPECGEN_JWKS_URL."


class LoopbackOnly:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def caller_of(self, request: Request) -> Caller:
        """Any website can aim a browser at loopback, and a proxy can bring anyone there."""
        headers, host = request.headers, request.headers.get("host", "").lower()
        named = _AUTHORITY.fullmatch(host)
        if not (
            request.client
            and is_loopback(request.client.host)
            and named
            and is_loopback(named["address"] or named["name"])
            and headers.get("origin") in (None, f"{request.scope['scheme']}://{host}")
            and not any(name in headers for name in _ADDED_BY_PROXIES)
        ):
            message = f"With no key, only this machine's own programs are served. {HOW_TO_OPEN}"
            raise Refusal(403, "loopback-only", message)
        return self._caller


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
