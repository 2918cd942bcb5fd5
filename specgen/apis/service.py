"""What every kind of service offers: one page of a read, and one performance of an action."""

import base64
import json
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias
from urllib.parse import quote

from specgen.apis.arguments import Arguments
from specgen.diagnostics import PlanError
from specgen.project.folder import Folder
from specgen.project.settings import Limits
from specgen.spec.implementations import Operation

SERVICE_FAILED = "service-failed"
"""The service is down, slow or broken, so another plan would fare no better."""
SERVICE_REFUSED = "service-refused"
NOT_FOUND = "not-found"
ToolList: TypeAlias = dict[str, Any]
"""The result of MCP's `tools/list`."""

_SHORTEST_SECRET = 6
_MOST_QUOTED = 200


@dataclass(frozen=True)
class Page:
    body: Any
    headers: Mapping[str, str] = field(default_factory=dict)
    next_link: str = ""
    """From the Link header."""


@dataclass(frozen=True)
class Performance:
    """How one attempt at an action ended.

    After `refused` and `not_sent` nothing has changed. After `unknown` something may have.
    """

    status: Literal["done", "refused", "not_sent", "unknown"]
    message: str = ""
    reply: Any = None
    """The JSON that the service sent back. `replies.rows_of` makes rows of it."""


class Budget:
    """The requests and the time that one plan has left. Its threads share it."""

    def __init__(self, limits: Limits) -> None:
        self.most_calls = limits.api_calls
        self._made, self._lock = 0, threading.Lock()
        self._deadline = time.monotonic() + limits.seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def require(self, calls: int) -> None:
        if self._made + calls > self.most_calls:
            message = f"The plan needs over {self.most_calls:,} calls to services."
            hint = "Narrow it, or raise limits.api_calls in domain.yaml."
            raise PlanError("call-limit", message, hint=hint)

    def spend(self) -> None:
        with self._lock:
            self.require(1)
            self._made += 1


class Service(ABC):
    """One entry of `apis:`. Threads may share it."""

    def __init__(self, folder: Folder, api: str) -> None:
        self.folder, self.api = folder, api
        self.settings, self.limits = folder.settings.apis[api], folder.settings.limits

    @abstractmethod
    def why_not_ready(self) -> str:
        """What is missing before it can be called, or nothing. It sends no request."""

    @abstractmethod
    def fetch(self, operation: Operation, arguments: Arguments, link: str, budget: Budget) -> Page:
        """One page of a read: that of `link` if there is one. Raises PlanError."""

    @abstractmethod
    def perform(self, operation: Operation, arguments: Arguments, key: str) -> Performance:
        """Send an action once, with `key` as its idempotency key, and never again."""

    def without_secrets(self, text: str) -> str:
        """A service may echo its token, in an error or in a reply."""
        if len(token := self.settings.token) < _SHORTEST_SECRET:
            return text
        escaped = json.dumps(token)[1:-1]
        forms = (token, escaped, escaped.replace("/", "\\/"), quote(token, safe=""))
        for form in {*forms, base64.b64encode(token.encode(errors="replace")).decode()}:
            text = text.replace(form, "[hidden]")
        return text

    def quoted(self, text: str) -> str:
        """A service's own words, fit for a message."""
        printable = "".join(
            c if c.isprintable() else " " for c in self.without_secrets(text)[:2000]
        )
        line = " ".join(printable.split())
        return line if len(line) <= _MOST_QUOTED else f"{line[: _MOST_QUOTED - 3]}..."

    def require_size(self, operation: Operation, size: int) -> None:
        if size > self.limits.api_reply_mb * 2**20:
            message = f"The reply of {operation.title} is over {self.limits.api_reply_mb:,} MB."
            raise PlanError("reply-limit", message, hint="limits.api_reply_mb sets that.")

    def timed_out(self, operation: Operation) -> PlanError:
        message = f"{operation.title} did not answer within {self.limits.api_seconds:g} s."
        return PlanError(SERVICE_FAILED, message, hint="limits.api_seconds sets that.")


class ToolService(Service):
    """A service that describes itself, and takes its arguments as one object."""

    @abstractmethod
    def list_tools(self) -> ToolList:
        """Its tools as they are now. Raises SpecgenError."""

    def refuse_link(self, operation: Operation, link: str) -> None:
        if link:
            message = f"The list of {operation.title} goes on at a link, which is not followed."
            raise PlanError("cut-list", message)


def as_spelled(operation: Operation, arguments: Arguments) -> dict[str, Any]:
    """The arguments, under the service's own names for them."""
    return {a.wire_name: arguments[a.name] for a in operation.arguments if a.name in arguments}
