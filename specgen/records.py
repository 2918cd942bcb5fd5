"""The base class of every immutable, validated record."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    # A command uses few of the records, and building them all would slow every start.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)
