"""`apis:` in domain.yaml: the services and modules that a team already has."""

import os
import re
import shlex
from fnmatch import fnmatchcase
from typing import Any, Literal, Self

from pydantic import field_validator, model_validator

from specgen.records import Record
from specgen.spec.operations import Ownership, Paging

_AUTH = re.compile(r"bearer|basic|(scheme|header|query):[\w.-]+", re.ASCII)


class ApiSettings(Record):
    openapi: str = ""
    """The description's file, from the domain's folder."""
    mcp: list[str] | None = None
    """The command that starts an MCP server. It is empty for a server at `url_env`."""
    python: str = ""
    """The name of a module."""
    url_env: str = ""
    token_env: str = ""
    auth: str = "bearer"
    """How the token is sent: bearer, basic, scheme:WORD, header:NAME or query:NAME."""
    reads: list[str] = []
    """The operations that change nothing, beyond those that say so. `*` stands for any text."""
    paging: dict[str, Paging] = {}
    """For single operations whose paging is not told rightly from their parameters' names."""
    slashes: list[str] = []
    """Each `operation.parameter` of a path whose value may hold a `/`. `*` stands for any text."""
    scope: str = ""
    """An argument or a result's field of this name must equal the caller's scope."""
    ownership: dict[str, list[Ownership]] = {}
    """Further rules, for single operations."""

    @model_validator(mode="before")
    @classmethod
    def _from_short_forms(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        given = dict(given)
        match given.get("mcp", ()):
            case str(command):
                given["mcp"] = shlex.split(command)
            case list(words):
                given["mcp"] = [str(word) if type(word) is int else word for word in words]
            case dict(inside):
                given |= inside | {"mcp": []}
            case None | True:
                given["mcp"] = []
        if isinstance(rules := given.get("ownership"), dict):
            given["ownership"] = {n: r if isinstance(r, list) else [r] for n, r in rules.items()}
        return given

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        kinds = [bool(self.openapi), self.mcp is not None, bool(self.python)]
        if sum(kinds) > 1 or not (any(kinds) or self.url_env):
            raise ValueError("give one of `openapi`, `mcp` and `python`")
        if self.kind == "mcp" and bool(self.mcp) == bool(self.url_env):
            raise ValueError("give an MCP server either a command or `url_env`")
        if "://" in self.openapi:
            raise ValueError("`openapi` is a file. Save the description in the domain's folder")
        return self

    @field_validator("url_env", "token_env")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not re.fullmatch(r"([A-Z_][A-Z0-9_]*)?", name):
            raise ValueError("give the name of an environment variable, and not its value")
        return name

    @field_validator("auth")
    @classmethod
    def _is_a_way_to_send(cls, auth: str) -> str:
        if not _AUTH.fullmatch(auth):
            raise ValueError("give bearer, basic, scheme:WORD, header:NAME or query:NAME")
        return auth

    @property
    def kind(self) -> Literal["openapi", "mcp", "function"]:
        return "openapi" if self.openapi else "function" if self.python else "mcp"

    @property
    def url(self) -> str:
        return os.environ.get(self.url_env, "").strip()

    @property
    def token(self) -> str:
        return os.environ.get(self.token_env, "").strip()

    def allows_slash(self, operation: str, parameter: str) -> bool:
        return any(fnmatchcase(f"{operation}.{parameter}", pattern) for pattern in self.slashes)

    def lists_as_read(self, *names: str) -> bool:
        return any(fnmatchcase(name, pattern) for name in names for pattern in self.reads)
