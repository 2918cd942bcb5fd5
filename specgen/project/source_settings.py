"""`sources:` in domain.yaml: the databases that hold some of a domain's tables."""

import re

from pydantic import field_validator

from specgen.records import Record


class SourceSettings(Record, extra="allow"):
    """What every source has. Its back end checks `kind` and any further keys."""

    kind: str
    url_env: str = ""
    """The environment variable that holds its URL. Without one, it runs in this process."""
    namespace: str = ""
    """The schema or database that holds the tables. By default, the connection's own."""
    skip_columns: dict[str, list[str]] = {}
    """For each of the domain's tables in it, the columns that are never read."""

    @field_validator("url_env")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not re.fullmatch(r"([A-Z_][A-Z0-9_]*)?", name):
            raise ValueError("give the name of an environment variable, such as SALES_URL")
        return name
