"""The tools of an MCP server or a Python module, kept in the domain as apis/NAME.tools.json.

A server tells its tools only while it runs. With the kept list, a build needs no server, and a
question waits for none that it does not call.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

from specgen.apis.described import Described, brief, fields_as_arguments, make_operation, sentence
from specgen.apis.json_schemas import Schemas, Unusable
from specgen.apis.service import ToolList, ToolService
from specgen.apis.services import open_service
from specgen.diagnostics import Note, SpecgenError
from specgen.files.text_files import parse_json_line, read_text, write_atomically
from specgen.project.folder import Folder
from specgen.spec.operations import Paging

_TEXT_SCHEMA = {"type": "array", "items": {"properties": {"text": {"type": "string"}}}}


def refresh_tool_lists(folder: Folder) -> list[str]:
    """Keep each server's and module's tools as they are now. Returns warnings."""
    warnings = []
    for api, settings in folder.settings.apis.items():
        if settings.kind == "openapi":
            continue
        path = folder.description_of(api)
        try:
            text = json.dumps(_listed(folder, api), indent=2, ensure_ascii=False)
        except SpecgenError as error:
            # An address that is not set is no fault: the domain may be built before its service.
            if not path.exists() and not (settings.url_env and not settings.url):
                raise
            kept = f"Those in apis/{path.name} are used." if path.exists() else "It has none yet."
            warnings.append(f"The tools of {api} could not be listed. {error} {kept}")
        else:
            write_atomically(path, f"{text}\n")
    return warnings


def kept_tools(folder: Folder, api: str) -> ToolList:
    path = folder.description_of(api)
    kept = parse_json_line(read_text(path), str(path)) if path.exists() else {"tools": []}
    if not isinstance(kept, dict) or not isinstance(kept.get("tools"), list):
        hint = "Delete it, and build again."
        raise SpecgenError("bad-description", "this is not a list of tools.", str(path), hint)
    return kept


def current_tools(folder: Folder, api: str) -> ToolList:
    """The tools as they are now, or as they were kept if the server cannot be reached."""
    try:
        return _listed(folder, api)
    except SpecgenError:
        return kept_tools(folder, api)


def tools_as_operations(
    api: str, kind: str, listed: ToolList, warn: Callable[[Note], None]
) -> Iterator[Described]:
    for tool in listed["tools"]:
        try:
            yield _described(api, kind, tool)
        except (Unusable, AttributeError, LookupError, TypeError, ValueError) as error:
            reason = str(error) if isinstance(error, Unusable) else "it is not laid out as MCP says"
            name = tool.get("name") if isinstance(tool, dict) else "a tool"
            wording = "{api}: {name} is left out, since {reason}."
            warn(Note.of("bad-operation", wording, api=api, name=name, reason=reason))


def _described(api: str, kind: str, tool: dict[str, Any]) -> Described:
    if "unusable" in tool:
        raise Unusable(tool["unusable"])
    takes, gives = tool.get("inputSchema") or {}, tool.get("outputSchema")
    operation = make_operation(
        fields_as_arguments(Schemas(takes), takes),
        _TEXT_SCHEMA if gives is None else Schemas(gives).plain(gives),
        kind=kind,
        api=api,
        id=tool["name"],
        has_effect=(tool.get("annotations") or {}).get("readOnlyHint") is not True,
    )
    if gives is None:
        operation = operation.but(paging=Paging())  # Text does not say where its list ends.
    return Described(operation, sentence(brief(tool.get("description") or tool.get("title"))))


def _listed(folder: Folder, api: str) -> ToolList:
    service = open_service(folder, api)
    assert isinstance(service, ToolService)
    return service.list_tools()
