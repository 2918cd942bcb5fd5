"""Limits on what one caller may send: how often, and how much."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from starlette.requests import Request

from specgen.service.refusals import Refusal, try_later

_MINUTE = 60
_MOST_CALLERS = 50_000
_BODY_SECONDS = 30


class RateLimit:
    """A token bucket for each caller, which holds a minute's requests and refills evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        """What each caller had left, and when. The longest idle comes first."""

    def __len__(self) -> int:
        return len(self._buckets)

    def spend(self, caller: Hashable) -> None:
        now, full = self._clock(), self._per_minute
        left, then = self._buckets.pop(caller, (full, now))
        left = min(full, left + (now - then) * full / _MINUTE)
        self._buckets[caller] = (left - 1 if left >= 1 else left, now)
        # After an idle minute a bucket is full, and so the same as none.
        while len(self) > _MOST_CALLERS or now - next(iter(self._buckets.values()))[1] > _MINUTE:
            self._buckets.popitem(last=False)
        if left < 1:
            message = f"A caller may send {full:,} requests a minute."
            raise try_later(429, "rate-limit", message, (1 - left) * _MINUTE / full)


async def read_body(request: Request, most: int) -> bytes:
    """Stops at the limit, whether or not the request has said how long it is."""
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and float(stated) > most:
        raise _too_large(most)
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise _too_large(most)
    except TimeoutError:
        message = f"The body did not arrive within {_BODY_SECONDS} seconds."
        raise Refusal(408, "slow-body", message, {"Connection": "close"}) from None
    return bytes(body)


def _too_large(most: int) -> Refusal:
    return Refusal(413, "body-limit", f"A request's body may have {most:,} bytes at most.")
