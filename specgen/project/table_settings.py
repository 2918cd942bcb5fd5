"""`tables:` in domain.yaml: where a table is and how to read it, or what it will hold."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import NonNegativeInt, StringConstraints, field_validator, model_validator

from specgen.diagnostics import SpecgenError
from specgen.project.meaning_settings import MeaningSettings, Names, Off
from specgen.records import Record
from specgen.spec.value_types import ValueType
from specgen.text.spellings import DecimalMark

DateOrder: TypeAlias = Literal["day_first", "month_first", "year_first"]


class ColumnSettings(Record):
    type: ValueType | None = None
    description: str = ""
    references: str | Off = ""
    """A `table.column`, or a table for its key. `false` says that it refers to no table."""
    values: list[str] = []
    unique: bool = False
    required: bool = False
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    latest_year: int | None = None
    verbatim: bool = False
    """Its text is kept as written: `NULL` is a value, and `Used` and `USED` are two."""
    merged: Literal["once", "repeated"] | None = None
    """Whether a number that is merged over several rows of a sheet stands in each of them."""
    percent: bool | None = None
    """Whether a sheet's cell that shows 25% is 25, and not 0.25."""

    @model_validator(mode="before")
    @classmethod
    def _from_short_form(cls, value: Any) -> Any:
        return {"type": value} if isinstance(value, str) else value


class TableSettings(MeaningSettings):
    description: str = ""
    source: str = ""
    """A name under `sources`, or `name:table` if the table has another name there."""
    scope: str = ""
    key: list[str] = []
    columns: dict[str, ColumnSettings] = {}
    joins: dict[str, Names | Off] = {}
    """For a table, the columns that hold its key. `false` stops a build from proposing any."""
    suggest_joins: bool = False
    """Whether a build asks a model for this table's joins that the data alone did not show."""
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    latest_year: int | None = None
    """The last of the hundred years that a year of two digits can stand for."""
    nested: Literal["tables", "columns"] | None = None
    """Whether nested records are child tables, or stay in columns of this one."""
    missing: list[str] = []
    """Further markers that stand for a missing value in the file."""
    encoding: str = ""
    separator: Annotated[str, StringConstraints(pattern=r'^[^"\r\n]?$')] = ""
    header_row: NonNegativeInt | None = None
    footer_rows: NonNegativeInt | None = None
    skip: bool = False

    @field_validator("key", "missing", mode="before")
    @classmethod
    def _as_texts(cls, value: Any) -> Any:
        items = value if isinstance(value, list) else [value]
        return [str(item) if isinstance(item, int | float) else item for item in items]

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, name: str) -> str:
        try:
            "a".encode(name or "utf-8")
        except (LookupError, ValueError):
            raise ValueError(f"{name!r} is not an encoding, such as cp1250") from None
        return name

    @property
    def unjoined(self) -> set[str]:
        """The columns that are said to refer to no table."""
        return {name for name, column in self.columns.items() if column.references is False}

    def over(self, base: "TableSettings") -> "TableSettings":
        """Merge these settings over `base`, which supplies whatever they do not set."""
        columns = base.columns | {
            name: base.columns.get(name, column).but(**column.model_dump(exclude_defaults=True))
            for name, column in self.columns.items()
        }
        return base.but(**self.model_dump(exclude_defaults=True) | {"columns": columns})


class AmbiguousColumn(SpecgenError):
    """A column that can be read in several ways, of which a setting must choose one."""

    table: str
    readings: dict[str, dict[str, Any]]
    """What an example would be read as, and the table's settings that make it so."""

    def among(self, table: str, readings: dict[str, dict[str, Any]]) -> "AmbiguousColumn":
        self.table, self.readings = table, readings
        return self


def setting(table: str, text: str) -> str:
    """
    >>> setting("orders", "dates: day_first")
    '`tables: {orders: {dates: day_first}}` in domain.yaml'
    """
    return f"`tables: {{{table}: {{{text}}}}}` in domain.yaml"
