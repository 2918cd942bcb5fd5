"""One line of JSON for each request. It holds no text that a caller or a table supplied."""

import json
import logging
import secrets
import time
import traceback
from datetime import UTC, datetime
from typing import Any

from opentelemetry import trace

from specgen.engine.caller import Caller
from specgen.text.names import digest

LOGGER = logging.getLogger("specgen.requests")


class LogLine:
    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self._started = time.perf_counter()
        self._fields: dict[str, Any] = {}

    def note(self, **fields: Any) -> None:
        self._fields |= fields

    def note_caller(self, caller: Caller) -> None:
        self.note(caller=digest(caller.user, caller.scope)[:12])

    def note_crash(self, error: BaseException) -> None:
        """An exception's message may quote a cell, so only its type and its place are kept."""
        frames = traceback.extract_tb(error.__traceback__)
        stack = [f"{frame.filename}:{frame.lineno}" for frame in frames]
        self.note(exception=type(error).__name__, stack=stack)

    def write(self, method: str, route: str | None, status: int) -> None:
        span = trace.get_current_span().get_span_context()
        line = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "request_id": self.id,
            "method": method,
            "route": route,
            "status": status,
            "milliseconds": round((time.perf_counter() - self._started) * 1000, 1),
            **self._fields,
            **({"trace_id": trace.format_trace_id(span.trace_id)} if span.is_valid else {}),
        }
        LOGGER.log(logging.ERROR if status >= 500 else logging.INFO, json.dumps(line))
