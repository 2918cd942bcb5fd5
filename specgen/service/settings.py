"""The service's settings. Each field has a variable: SPECGEN_ and its name in capitals."""

import os
from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, PositiveFloat, PositiveInt, ValidationError

from specgen.diagnostics import SpecgenError, suggest
from specgen.records import Record


class ServiceSettings(Record):
    jwt_secret: str = Field("", repr=False)
    jwks_url: str = Field("", pattern=r"^(https?://.+)?$")
    jwt_audience: str = ""
    jwt_issuer: str = ""
    jwt_scope_claim: str = "tenant"
    max_body_bytes: PositiveInt = 2**20
    requests_per_minute: PositiveInt = 6000
    threads: PositiveInt = 32
    max_requests: PositiveInt = 256
    queue_seconds: PositiveFloat = 10

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """The variables that are set and not empty, under the given values."""
        for name in given.keys() - cls.model_fields.keys():
            hint = suggest(name, cls.model_fields)
            raise SpecgenError("bad-value", f"The service has no setting {name}.", hint=hint)
        found = {name: v for name in cls.model_fields if (v := os.environ.get(_variable(name)))}
        try:
            settings = cls.model_validate({**found, **given})
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0])
            where = name if name in given else _variable(name)
            raise SpecgenError("bad-value", f"{problem['msg']}.", where) from None
        if settings.jwt_secret and settings.jwks_url:
            raise SpecgenError("bad-value", "Set SPECGEN_JWT_SECRET or SPECGEN_JWKS_URL, not both.")
        return settings

    @property
    def has_key(self) -> bool:
        return bool(self.jwt_secret or self.jwks_url)


def _variable(name: str) -> str:
    return f"SPECGEN_{name.upper()}"
