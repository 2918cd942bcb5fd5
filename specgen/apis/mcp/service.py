"""Calling an MCP server's tools."""

import json
import threading
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

from specgen.apis.arguments import Arguments, with_zones
from specgen.apis.mcp.connection import Connection, find_program
from specgen.apis.service import (
    SERVICE_FAILED,
    SERVICE_REFUSED,
    Budget,
    Page,
    Performance,
    ToolList,
    ToolService,
    as_spelled,
)
from specgen.diagnostics import PlanError, SpecgenError
from specgen.project.folder import Folder
from specgen.spec.implementations import Operation

if TYPE_CHECKING:
    from mcp import types

_TEXT_BLOCKS = [{"text": "text"}]
"""The result of a tool that has no output schema."""


class McpService(ToolService):
    def __init__(self, folder: Folder, api: str) -> None:
        super().__init__(folder, api)
        self._lock = threading.Lock()
        self._connection: Connection | None = None

    def why_not_ready(self) -> str:
        if command := self.settings.mcp:
            is_found = find_program(self.folder, self.settings)
            return "" if is_found else f"Install the program {command[0]}, which is not found."
        return "" if self.settings.url else f"Set {self.settings.url_env} to the server's URL."

    def list_tools(self) -> ToolList:
        with closing(self._connected()) as connection:
            try:
                tools = connection.list_tools()
            except Exception as error:
                raise self._failure(self.api, error) from None
        return {"tools": json.loads(self.without_secrets(json.dumps(tools)))}

    def fetch(self, operation: Operation, arguments: Arguments, link: str, budget: Budget) -> Page:
        self.refuse_link(operation, link)
        budget.spend()
        retries = self.limits.api_retries
        while True:
            with self._lock:
                connection = self._connection = self._connection or self._connected()
            try:
                result = connection.call(operation.id, _sent(operation, arguments))
            except Exception as error:
                if _is_refusal(error):
                    raise self._failure(operation.id, error) from None
                # The server may have ended, or have forgotten the session.
                self._drop(connection)
                if _is_timeout(error):
                    raise self.timed_out(operation) from None
                if (retries := retries - 1) < 0:
                    raise self._failure(operation.id, error) from None
            else:
                return Page(self._body(operation, result))

    def perform(self, operation: Operation, arguments: Arguments, key: str) -> Performance:
        try:
            connection = self._connected({"Idempotency-Key": key})
        except SpecgenError as error:
            return Performance("not_sent", str(error))
        with closing(connection):
            try:
                meta = {"idempotencyKey": key}
                result = connection.call(operation.id, _sent(operation, arguments), meta)
            except Exception as error:
                message = str(self._failure(operation.id, error))
                return Performance("refused" if _is_refusal(error) else "unknown", message)
        try:
            return Performance("done", reply=self._body(operation, result))
        except PlanError as error:
            return Performance("refused" if result.is_error else "done", str(error))

    def _connected(self, headers: dict[str, str] | None = None) -> Connection:
        if missing := self.why_not_ready():
            raise PlanError(SERVICE_FAILED, missing)
        connection = Connection(self.folder, self.api, headers or {})
        try:
            connection.open()
        except Exception as error:
            if isinstance(cause := _cause(error), SpecgenError):
                raise cause from None
            said = self.quoted(connection.last_words).rstrip(".")
            message = f"The MCP server {self.api} did not start a session{': ' * bool(said)}{said}."
            names = " and ".join(filter(None, [self.settings.url_env, self.settings.token_env]))
            raise PlanError(SERVICE_FAILED, message, hint=f"Check {names}." * bool(names)) from None
        return connection

    def _drop(self, connection: Connection) -> None:
        with self._lock:
            if self._connection is connection:
                self._connection = None
                connection.close()

    def _body(self, operation: Operation, result: "types.CallToolResult") -> Any:
        texts = [self.without_secrets(b.text) for b in result.content if b.type == "text"]
        if result.is_error:
            said = self.quoted(" ".join(texts)).rstrip(".")
            raise PlanError(SERVICE_REFUSED, f"{operation.id} answered with an error: {said}.")
        structured = json.dumps(result.structured_content)
        self.require_size(operation, max(len(structured), sum(map(len, texts))))
        if operation.result == _TEXT_BLOCKS and not operation.rows_at:
            if len(texts) < len(result.content):
                raise PlanError(
                    "bad-reply", f"{operation.id} answered with content that is not text."
                )
            has_only_structure = not texts and result.structured_content is not None
            return [{"text": text} for text in ([structured] if has_only_structure else texts)]
        if result.structured_content is None:
            with suppress(ValueError):
                return json.loads("".join(texts))
        return json.loads(self.without_secrets(structured))

    def _failure(self, name: str, error: Exception) -> PlanError:
        if _is_refusal(error):
            said = self.quoted(str(_cause(error))).rstrip(".")
            return PlanError(SERVICE_REFUSED, f"{name} was refused: {said}.")
        return PlanError(SERVICE_FAILED, f"The MCP server gave no answer for {name}.")


def _sent(operation: Operation, arguments: Arguments) -> dict[str, Any]:
    return as_spelled(operation, with_zones(operation, arguments))


def _cause(error: BaseException) -> BaseException:
    return _cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _is_refusal(error: Exception) -> bool:
    from mcp import types

    return getattr(_cause(error), "code", None) in (types.INVALID_PARAMS, types.METHOD_NOT_FOUND)


def _is_timeout(error: Exception) -> bool:
    from mcp import types

    return getattr(_cause(error), "code", None) == types.REQUEST_TIMEOUT
