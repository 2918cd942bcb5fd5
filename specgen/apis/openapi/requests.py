"""The HTTP request for an operation's arguments. No value can change its path or add a header."""

import json
import re
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from specgen.apis.arguments import Arguments, with_zones
from specgen.apis.endpoint import Endpoint
from specgen.diagnostics import PlanError
from specgen.spec.implementations import Operation
from specgen.spec.operations import Argument


def make_request(
    endpoint: Endpoint, operation: Operation, arguments: Arguments, url: httpx.URL | None = None
) -> httpx.Request:
    """`url` is a link's or a redirect's, which takes the place of the path and the query."""
    arguments = with_zones(operation, arguments)
    given = [(a, arguments[a.name]) for a in operation.arguments if a.name in arguments]

    def texts(place: str) -> list[tuple[str, str]]:
        return [pair for a, value in given if a.place == place for pair in _texts(a, value)]

    if url is None:
        values = {name: quote(text, safe=",") for name, text in texts("path")}
        path = re.sub(r"\{([^{}]+)\}", lambda hole: values[hole[1]], operation.path)
        query = urlencode(texts("query"), quote_via=quote)
        url = httpx.URL(f"{str(endpoint.base).rstrip('/')}{path}{'?' * bool(query)}{query}")
    if endpoint.query:
        url = url.copy_merge_params(endpoint.query)
    headers = {"Accept": "application/json, */*;q=0.1", "User-Agent": "specgen"}
    headers |= {name: text.strip() for name, text in texts("header")} | endpoint.headers
    content, places = None, {argument.place for argument in operation.arguments}
    if "form" in places:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        content = urlencode(texts("form"))
    elif "body" in places or any(a.place == "whole_body" for a, _ in given):
        headers["Content-Type"] = "application/json"
        fields = {a.wire_name: value for a, value in given if a.place == "body"}
        content = json.dumps(next((v for a, v in given if a.place == "whole_body"), fields))
    return httpx.Request(operation.method, url, headers=headers, content=content)


def linked_url(endpoint: Endpoint, operation: Operation, own: httpx.URL, link: str) -> httpx.URL:
    """Where a link to a next page leads.

    Behind a proxy, a service often names itself by another host or base path. A link to the same
    operation therefore gives only its query.
    """
    try:
        url = own.join(link)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.path.endswith(own.path.removeprefix(endpoint.base.path.rstrip("/"))):
        return own.copy_with(query=url.query)
    if not endpoint.holds(url):
        message = f"The list of {operation.title} goes on at another origin, which is not called."
        raise PlanError("cut-list", message)
    return url.copy_with(userinfo=b"")


def _texts(argument: Argument, value: Any) -> list[tuple[str, str]]:
    name = argument.wire_name
    if value is None:
        return []
    if isinstance(value, dict):
        return [(f"{name}[{key}]", _text(item)) for key, item in value.items()]
    items = [_text(item) for item in (value if isinstance(value, list) else [value])]
    if argument.separator or argument.place in ("path", "header"):
        items = [(argument.separator or ",").join(items)]
    return [(name, item) for item in items]


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
