"""A database that holds some of a domain's tables."""

import re
from typing import Literal, Self

from pydantic import field_validator, model_validator

from specgen.records import Record


class SourceSettings(Record):
    kind: Literal["postgresql", "spark"]
    url_env: str = ""
    """The environment variable that holds its URL. Without one, Spark runs locally."""
    namespace: str = ""
    """The schema, or Spark's database. By default, the connection's own."""

    @field_validator("url_env")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not re.fullmatch(r"([A-Z_][A-Z0-9_]*)?", name):
            raise ValueError("give the name of an environment variable, such as SALES_URL")
        return name

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        if self.kind == "postgresql" and not self.url_env:
            raise ValueError("PostgreSQL needs `url_env`")
        return self
