"""One session with an MCP server, for callers that are not asynchronous."""

import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from specgen.project.api_settings import ApiSettings
from specgen.project.folder import Folder

if TYPE_CHECKING:
    from mcp import Client, types

_SECONDS_TO_START = 25
_MOST_PAGES = 1000


def find_program(folder: Folder, settings: ApiSettings) -> str | None:
    """A path is from the domain's folder. A name is on the PATH, or beside this Python."""
    program = (settings.mcp or [""])[0]
    if "/" in program:
        return shutil.which(str((folder.root / program).absolute()))
    return shutil.which(program) or shutil.which(program, path=Path(sys.executable).parent)


class Connection:
    """The SDK's errors pass through, and so does any other that starting a server can raise."""

    def __init__(self, folder: Folder, api: str, headers: Mapping[str, str]) -> None:
        self._folder, self._settings, self._headers = folder, folder.settings.apis[api], headers
        self._stack = ExitStack()
        self.last_words = ""
        """The last line that a server which failed to start wrote to its standard error."""

    def open(self) -> None:
        from anyio.from_thread import start_blocking_portal

        # A server's log may hold its credentials, so it does not go to ours.
        log = self._stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))  # noqa: SIM115
        try:
            self._portal = self._stack.enter_context(start_blocking_portal())
            session = self._portal.wrap_async_context_manager(self._session(log))
            self._client = self._stack.enter_context(session)
        except Exception:
            log.seek(0)
            self.last_words = log.read().strip().rpartition("\n")[2]
            self.close()
            raise

    def list_tools(self) -> list[dict[str, Any]]:
        tools, cursor = [], None
        for _ in range(_MOST_PAGES):
            page = self._portal.call(partial(self._client.list_tools, cursor=cursor))
            tools += [
                t.model_dump(mode="json", by_alias=True, exclude_none=True) for t in page.tools
            ]
            if not (cursor := page.next_cursor):
                return tools
        raise ValueError("its list of tools has no end")

    def call(
        self, name: str, arguments: dict[str, Any], meta: Any = None
    ) -> "types.CallToolResult":
        seconds = self._folder.settings.limits.api_seconds
        return self._portal.call(
            partial(self._client.call_tool, name, arguments, seconds, meta=meta)
        )

    def close(self) -> None:
        with suppress(Exception):  # A session that has failed fails again as it ends.
            self._stack.close()

    @asynccontextmanager
    async def _session(self, log: TextIO) -> AsyncIterator["Client"]:
        from mcp import Client

        async with AsyncExitStack() as stack:
            transport = self._command(log) if self._settings.mcp else await self._http(stack)
            client = Client(
                transport,
                read_timeout_seconds=_SECONDS_TO_START,
                validate_tool_results=False,
                cache=None,
            )
            yield await stack.enter_async_context(client)

    def _command(self, log: TextIO) -> Any:
        from mcp.client.stdio import StdioServerParameters, stdio_client

        server = StdioServerParameters(
            command=find_program(self._folder, self._settings) or "",
            args=(self._settings.mcp or [])[1:],
            env=self._environment(),
            cwd=self._folder.root,
        )
        return stdio_client(server, log)

    async def _http(self, stack: AsyncExitStack) -> Any:
        import httpx2
        from mcp.client.streamable_http import streamable_http_client

        from specgen.apis.endpoint import Endpoint

        endpoint = Endpoint.of(self._settings)
        timeout = httpx2.Timeout(self._folder.settings.limits.api_seconds, read=None)
        client = httpx2.AsyncClient(headers={**endpoint.headers, **self._headers}, timeout=timeout)
        # The SDK follows no redirect that leaves the origin.
        return streamable_http_client(
            str(endpoint.base.copy_merge_params(endpoint.query)),
            http_client=await stack.enter_async_context(client),
            max_sse_event_size=self._folder.settings.limits.api_reply_mb * 2**20,
        )

    def _environment(self) -> dict[str, str]:
        """The server has its own settings there. It is not given the credentials of others."""
        settings = self._folder.settings
        others = {name for api in settings.apis.values() for name in (api.url_env, api.token_env)}
        others |= {source.url_env for source in settings.sources.values()}
        return {
            name: value
            for name, value in os.environ.items()
            if name == self._settings.token_env
            or not (name in others or name.startswith(("OPENAI_", "AZURE_OPENAI_", "SPECGEN_")))
        }
