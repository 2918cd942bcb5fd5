"""Reading a description's operations. One that cannot be used costs a warning, and not the rest."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from specgen.apis.described import Described, brief, fields_as_arguments, make_operation, sentence
from specgen.apis.json_schemas import Schema, Schemas, Unusable, is_true, schema_of_example
from specgen.diagnostics import Note, SpecgenError
from specgen.files.size_limits import API_DESCRIPTION
from specgen.files.text_files import checked_json, decoding_json, read_text, reading
from specgen.files.yaml_files import load_yaml
from specgen.spec.operations import Argument

_METHODS = ("get", "put", "post", "delete", "patch")
_PLACES = {"path": "path", "query": "query", "header": "header", "formData": "form"}
_SEPARATORS = {"csv": ",", "ssv": " ", "tsv": "\t", "pipes": "|", "multi": ""}
_STYLES = {"spaceDelimited": " ", "pipeDelimited": "|"}
_FORM = "application/x-www-form-urlencoded"
# specgen sets these itself, so no plan may.
_OWN_HEADERS = re.compile(
    "accept(-encoding)?|(proxy-)?authorization|connection|content-.*|cookie|host|idempotency-key"
    "|transfer-encoding",
    re.IGNORECASE,
)


def read_document(path: Path) -> dict[str, Any]:
    with reading(path):
        API_DESCRIPTION.check(path.stat().st_size, str(path))
    text = read_text(path)
    if text.lstrip().startswith(("{", "[")):
        with decoding_json(str(path)):
            document = checked_json(json.loads(text), text, str(path))
    else:
        document = load_yaml(path).data
    if not isinstance(document, dict) or not document.keys() & {"openapi", "swagger"}:
        message = "this is not an OpenAPI description: it has no `openapi` or `swagger` key."
        raise SpecgenError("bad-description", message, str(path))
    if not isinstance(document.get("paths"), dict) or not document["paths"]:
        raise SpecgenError("bad-description", "this description has no `paths`.", str(path))
    return document


def read_operations(api: str, path: Path, warn: Callable[[Note], None]) -> Iterator[Described]:
    document = read_document(path)
    schemas, ids = Schemas(document), set[str]()

    def left_out(what: str, error: Exception) -> None:
        reason = error if isinstance(error, Unusable) else "it is not laid out as OpenAPI says"
        wording = "{file}: {what} is left out, since {reason}."
        warn(Note.of("bad-operation", wording, file=path.name, what=what, reason=str(reason)))

    for route, node in document["paths"].items():
        if str(route).startswith("x-"):
            continue
        try:
            item = schemas.resolved(node)
        except Unusable as error:
            left_out(route, error)
            continue
        for method in (method for method in item if method in _METHODS):
            try:
                yield _described(api, schemas, route, method, item, ids)
            # A description may have a value of any type at any place.
            except (Unusable, AttributeError, LookupError, TypeError, ValueError) as error:
                left_out(f"{method.upper()} {route}", error)


def _described(
    api: str, schemas: Schemas, route: str, method: str, item: Any, ids: set[str]
) -> Described:
    """`ids` are those of earlier operations. One that is given twice names only the first."""
    node = schemas.resolved(item[method])
    written = str(node.get("operationId") or "")
    ids.add(own_id := written if written and written not in ids else f"{method} {route}")
    if not re.fullmatch(r"/[^?#\\\s]*", route) or ".." in route.split("/"):
        raise Unusable("its path is not a plain path that begins with /")
    given = [*(item.get("parameters") or []), *(node.get("parameters") or [])]
    # The operation's own parameter replaces the path's of the same name.
    parameters = {(p["name"], p["in"]): p for p in map(schemas.resolved, given)}
    for name in (holes := re.findall(r"\{([^{}]+)\}", route)):
        parameters.setdefault((name, "path"), {"name": name, "in": "path"})
    arguments = [a for p in parameters.values() for a in _parameter(schemas, p)]
    arguments = [a for a in arguments if a.place != "path" or a.name in holes]
    if "requestBody" in node:
        arguments += _request_body(schemas, schemas.resolved(node["requestBody"]))
    operation = make_operation(
        arguments,
        _reply(schemas, node.get("responses") or {}),
        kind="openapi",
        api=api,
        id=own_id,
        method=method.upper(),
        path=route,
        has_effect=method != "get",
    )
    title, about = brief(node.get("summary")), brief(node.get("description"))
    summary = " ".join(map(sentence, dict.fromkeys(filter(None, [title, about]))))
    return Described(operation, summary, " ".join(map(str, node.get("tags") or [])))


def _parameter(schemas: Schemas, parameter: dict[str, Any]) -> list[Argument]:
    name, place = parameter["name"], parameter["in"]
    if not isinstance(name, str) or not name or place not in (*_PLACES, "body", "cookie"):
        raise Unusable(f"its parameter {name!r} has no name, or is in the unknown place {place!r}")
    is_required = place == "path" or is_true(parameter.get("required"))
    if place == "body":
        return _body(schemas, parameter.get("schema", {}), is_required, "body")
    if place == "header" and _OWN_HEADERS.fullmatch(name):
        return []
    if place not in _PLACES or parameter.get("type") == "file":
        if is_required:
            raise Unusable(f"its parameter {name} is a cookie or a file")
        return []
    node = parameter.get("schema", parameter)
    accepts = schemas.plain(node)
    if "schema" not in parameter:
        separator = _SEPARATORS.get(parameter.get("collectionFormat", "csv"), ",")
    elif place == "query" and is_true(
        parameter.get("explode", parameter.get("style", "form") == "form")
    ):
        separator = ""
    else:
        separator = _STYLES.get(parameter.get("style", ""), ",")
    argument = Argument(
        name=name,
        place=_PLACES[place],
        accepts=accepts,
        required=is_required,
        separator=separator if accepts.get("type") == "array" else "",
        allows_slash=place == "path" and _spans_segments(parameter, node, accepts),
        description=brief(parameter.get("description") or node.get("description")),
    )
    return [argument]


def _spans_segments(parameter: dict[str, Any], node: dict[str, Any], accepts: Schema) -> bool:
    """Whether a description says, in one of the usual ways, that a path's value may hold a `/`."""
    return (
        any(is_true(parameter.get(flag)) for flag in ("allowReserved", "x-multi-segment"))
        or node.get("format") == "path"
        or any("/" in str(choice) for choice in accepts.get("enum", []))
    )


def _request_body(schemas: Schemas, body: dict[str, Any]) -> list[Argument]:
    content, is_required = body.get("content") or {}, is_true(body.get("required"))
    if (media := _json_media(content)) is not None:
        return _body(schemas, media.get("schema", {}), is_required, "body")
    if _FORM in content:
        return _body(schemas, content[_FORM].get("schema", {}), is_required, "form")
    if is_required:
        raise Unusable("its body is neither JSON nor a form")
    return []


def _body(schemas: Schemas, node: Any, is_required: bool, place: str) -> list[Argument]:
    accepts = schemas.plain(node)
    if "properties" in accepts:
        return fields_as_arguments(schemas, node, place=place)
    return [Argument(name="body", place="whole_body", accepts=accepts, required=is_required)]


def _reply(schemas: Schemas, responses: dict[Any, Any]) -> Schema:
    """The schema of the first successful response that has one."""
    successes = sorted((code for code in responses if str(code).startswith("2")), key=str)
    for code in successes or responses.keys() & {"default"}:
        response = schemas.resolved(responses[code])
        media = _json_media(response.get("content") or {}) or response
        if plain := schemas.plain(media.get("schema")):
            return plain
        if "example" in media:
            return schema_of_example(media["example"])
    return {}


def _json_media(content: dict[str, Any]) -> dict[str, Any] | None:
    kinds = (kind for kind in content if re.search(r"[/+]json\b|^\*/\*", kind))
    return next((content[kind] or {} for kind in kinds), None)
