"""domain.yaml: what a team says about its domain."""

from datetime import UTC, date, datetime, time, tzinfo
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    NaiveDatetime,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    StrictInt,
    StrictStr,
    field_validator,
    model_validator,
)

from specgen.files.yaml_files import load_yaml
from specgen.project.action_settings import ActionSettings
from specgen.project.api_settings import ApiSettings
from specgen.project.source_settings import SourceSettings
from specgen.project.table_settings import TableSettings
from specgen.records import Record
from specgen.spec.columns import Identifier
from specgen.spec.value_types import ValueType


class GlossaryEntry(Record):
    """A word of the domain. With no formula, filter or measure, it becomes a skeleton."""

    table: str
    means: str = ""
    words: list[str] = []
    column: str = ""
    """The word is another name for this column."""
    formula: str = ""
    filter: str = ""
    measure: str = ""
    type: ValueType | None = None
    """The type of the value that a skeleton computes for each row."""
    unit: str = ""
    reads: list[str] = []
    """Other tables that a skeleton is given."""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        bodies = ("column", "formula", "filter", "measure", "type")
        given = [key for key in bodies if getattr(self, key)]
        if len(given) > 1:
            raise ValueError(f"give only one of {' and '.join(given)}")
        if self.reads and not self.type:
            raise ValueError("`reads` is for a skeleton, which also needs a `type`")
        return self

    @property
    def is_synonym(self) -> bool:
        return not (self.formula or self.filter or self.measure or self.type)

    @model_validator(mode="before")
    @classmethod
    def _from_short_form(cls, value: Any) -> Any:
        if isinstance(value, str):
            table, _, column = value.partition(".")
            return {"table": table, "column": column}
        return value


class Privacy(Record):
    hide_values: list[str] = []
    """Columns, as `table.column`, whose values stay out of the spec and the prompts."""
    private: list[str] = []
    """Columns whose values are hidden, and that are left out of a model's schema as well."""

    @model_validator(mode="before")
    @classmethod
    def _hide_private_values(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        hidden, private = given.get("hide_values", []), given.get("private", [])
        if not (isinstance(hidden, list) and isinstance(private, list)):
            return given
        return given | {"hide_values": [*hidden, *(c for c in private if c not in hidden)]}


class Price(Record):
    """A model's price for a million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat
    cached_input: NonNegativeFloat | None = None
    """For input that the service reads from its own cache. By default, the same as `input`."""


class ModelSettings(Record):
    """How a model is used, once one is named."""

    prompt_tokens: PositiveInt = 16_000
    reply_tokens: PositiveInt | None = None
    tries: PositiveInt = 3
    seconds: PositiveFloat = 600
    concurrency: PositiveInt = 4
    max_tokens: PositiveInt | None = None
    max_cost: PositiveFloat | None = None
    prices: dict[str, Price] = {}
    cache: bool = False
    """Whether `ask` keeps replies on disk too, as a build does."""
    sees_results: bool = False
    """Whether the model may read the caller's own results, and take several steps."""
    steps: PositiveInt = 6
    """The most calls to a model that sees results, for one message."""


class Limits(Record):
    """What one plan may use."""

    seconds: PositiveFloat = 30
    memory_mb: PositiveInt = 4096
    proposal_seconds: PositiveInt = 900
    reply_rows: PositiveInt = 10_000
    prolog_rows: PositiveInt = 200_000
    python_rows: PositiveInt = 2_000_000
    sent_rows: PositiveInt = 10_000
    plan_characters: PositiveInt = 1_000_000
    api_calls: PositiveInt = 1_000
    """Requests to services. Each page is one."""
    api_parallel: PositiveInt = 10
    api_seconds: PositiveFloat = 10
    """For one request."""
    api_retries: NonNegativeInt = 2
    api_reply_mb: PositiveInt = 32
    workers: PositiveInt | None = None
    """How many plans may run at once. By default, the number of cores, from 4 to 8."""


class Settings(Record):
    name: str = ""
    description: str = ""
    glossary: dict[str, GlossaryEntry] = {}
    sources: dict[Identifier, SourceSettings] = {}
    apis: dict[Identifier, ApiSettings] = {}
    policies: dict[str, list[str]] = {}
    """For a file of docs/, the actions that it governs. `*` stands for any text."""
    tables: dict[str, TableSettings] = {}
    actions: dict[Identifier, ActionSettings] = {}
    offers: dict[Identifier, str] = {}
    """For an action, a plan whose rows a conversation offers as choices of its arguments."""
    seed_scope: StrictStr | StrictInt | None = None
    """The scope that a build runs in."""
    privacy: Privacy = Privacy()
    output: str = "generated"
    timezone: str = "UTC"
    today: date | None = None
    """A fixed date to use as today, for data that is no longer updated."""
    now: NaiveDatetime | None = None
    """A fixed moment in `timezone`, where the time of day matters too. It overrides `today`."""
    limits: Limits = Limits()
    model: ModelSettings = ModelSettings()
    allow_unreviewed_formulas: bool = True
    approved_plans_only: bool = False
    """Whether a question is answered only by a plan that a person approved."""

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        if name != "UTC" and name not in available_timezones():
            raise ValueError(f"{name!r} is not a time zone, such as Asia/Singapore")
        return name

    @property
    def zone(self) -> tzinfo:
        return UTC if self.timezone == "UTC" else ZoneInfo(self.timezone)

    def current_moment(self) -> datetime:
        """The time on the domain's clock, to the second. A fixed `today` stands at its midnight."""
        if self.now:
            return self.now
        if self.today:
            return datetime.combine(self.today, time.min)
        return datetime.now(self.zone).replace(tzinfo=None, microsecond=0)

    def current_date(self) -> date:
        return self.current_moment().date()


def read_settings(path: Path) -> Settings:
    return load_yaml(path).validate(Settings) if path.exists() else Settings()
