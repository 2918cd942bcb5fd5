"""What domain.yaml can say that a table means. `false` stops a build from proposing that kind."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from specgen.records import Record

Off: TypeAlias = Literal[False]


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Names: TypeAlias = Annotated[list[str], BeforeValidator(_as_list)]


class MeaningSettings(Record):
    snapshot: str | Off | None = None
    """The column that dates each snapshot."""
    balances: Names = []
    """A snapshot's columns that are not summed across dates. By default, all of its measures."""
    valid: Annotated[list[str], Field(min_length=2, max_length=2)] | Off | None = None
    """The columns in which a row's period starts and ends."""
    valid_on_end: bool | None = None
    """Whether a row still holds on the day on which it ends."""
    units: dict[str, str] | Off | None = None
    """For each amount, the `column` or `table.column` that names its unit."""
    status_dates: dict[str, str] | Off | None = None
    """For each status, the column that dates it."""
    roles: dict[str, Names] | Off | None = None
    """For each column that refers to a table, what questions call that role."""
    label: Names | Off | None = None

    @property
    def stated_kinds(self) -> set[str]:
        """The kinds of meaning that the team has stated or switched off."""
        settings = {
            "snapshot": self.snapshot,
            "validity": self.valid,
            "unit": self.units,
            "status_date": self.status_dates,
            "role": self.roles,
            "label": self.label,
        }
        return {kind for kind, setting in settings.items() if setting is not None}
