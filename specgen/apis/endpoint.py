"""Where a service is and how its token is sent, both from the environment."""

import base64
import logging
from dataclasses import dataclass, field
from typing import Self

import httpx

from specgen.diagnostics import PlanError
from specgen.project.api_settings import ApiSettings


@dataclass(frozen=True)
class Endpoint:
    base: httpx.URL
    headers: dict[str, str] = field(repr=False)
    query: dict[str, str] = field(repr=False)

    @classmethod
    def of(cls, settings: ApiSettings) -> Self:
        """No error quotes the URL or the token, since either may hold a secret."""
        try:
            url = httpx.URL(settings.url)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            message = f"{settings.url_env} should hold a URL that begins with http:// or https://."
            raise PlanError("bad-environment", message)
        token, (way, _, name) = settings.token, settings.auth.partition(":")
        if not (token.isascii() and token.isprintable()):
            message = f"{settings.token_env} holds a character that no token has."
            raise PlanError("bad-environment", message)
        headers, query = {}, dict(url.params)
        if url.userinfo:
            headers["Authorization"] = _basic(f"{url.username}:{url.password}")
        if token and way == "query":
            query[name] = token
        elif token and way == "header":
            headers[name] = token
        elif token:
            scheme = name or "Bearer"
            headers["Authorization"] = _basic(token) if way == "basic" else f"{scheme} {token}"
        return cls(url.copy_with(userinfo=b"", query=None, fragment=None), headers, query)

    def holds(self, url: httpx.URL) -> bool:
        """Whether a URL is of the configured origin, which alone may be sent a request."""
        return (url.scheme, url.host, url.port) == (
            self.base.scheme,
            self.base.host,
            self.base.port,
        )


def _basic(user_and_password: str) -> str:
    return f"Basic {base64.b64encode(user_and_password.encode()).decode()}"


def _without_query(record: logging.LogRecord) -> bool:
    """httpx logs each request's URL, whose query may hold a token."""
    if isinstance(record.args, tuple):
        record.args = tuple(
            a.copy_with(query=None) if hasattr(a, "copy_with") else a for a in record.args
        )
    return True


for _library in ("httpx", "httpx2"):
    logging.getLogger(_library).addFilter(_without_query)
