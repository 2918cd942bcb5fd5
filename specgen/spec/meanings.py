"""What a table's rows and columns mean, beyond their names and types.

Each meaning is reviewed on its own, and is no part of its model's hash.
"""

from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import Field, model_serializer

from specgen.records import Record
from specgen.spec.approval import Approval
from specgen.spec.columns import Join
from specgen.text.english import listed
from specgen.text.names import digest, spoken


class Meaning(Record):
    kind: str
    declared: bool = False
    """domain.yaml states it. Otherwise a build proposed it."""
    approval: Approval | None = None
    observed: ClassVar[tuple[str, ...]] = ()
    """The fields that follow the rows, so that a change to them needs no new approval."""

    @property
    def slot(self) -> str:
        """What it is about. A table has at most one meaning in each slot."""
        return self.kind

    @property
    def columns(self) -> list[str]:
        """The columns of its own table that it names."""
        raise NotImplementedError

    def question(self, table: str) -> str:
        """What a reviewer is asked."""
        raise NotImplementedError

    def statement(self) -> str:
        """What it says of its table, for people and for models."""
        raise NotImplementedError

    def content_hash(self, table: str) -> str:
        unhashed = {"declared", "approval", *self.observed}
        content = self.model_dump(exclude=unhashed, exclude_defaults=True)
        return digest("meaning", table, content)

    def is_approved(self, table: str) -> bool:
        return self.approval is not None and self.approval.hash == self.content_hash(table)

    @model_serializer(mode="wrap")
    def _with_kind(self, serialize: Any) -> dict[str, Any]:
        """The kind is each subclass's default, and a spec is stored without its defaults."""
        return {"kind": self.kind, **serialize(self)}


class Snapshot(Meaning):
    """Each row is a state on its date, so its balances are not summed across dates."""

    kind: Literal["snapshot"] = "snapshot"
    date: str
    """A date or timestamp, or a column that names a period, such as a year."""
    balances: list[str]
    daily: bool = False
    """Its timestamps on one day are all of one snapshot."""

    @property
    def columns(self) -> list[str]:
        return [self.date, *self.balances]

    def question(self, table: str) -> str:
        return f"Is each row of {table} a balance on its date?"

    def statement(self) -> str:
        return (
            f"Each row is a snapshot on its {self.date},"
            f" so {listed(self.balances)} cannot be summed across dates."
        )


class Validity(Meaning):
    """Each row holds from `start` to `end`. A row with no end still holds."""

    kind: Literal["validity"] = "validity"
    start: str
    end: str
    includes_end: bool = False
    """A row still holds on the day in `end`."""

    @property
    def columns(self) -> list[str]:
        return [self.start, self.end]

    def question(self, table: str) -> str:
        return f"Does each row of {table} hold only from its {self.start} to its {self.end}?"

    def statement(self) -> str:
        until = "up to and including" if self.includes_end else "until the day before"
        return (
            f"A row is valid from its {self.start} {until} its {self.end},"
            f" and still is if it has no {self.end}."
        )


class Unit(Meaning):
    """Amounts in the unit that another column names. They are not combined across units."""

    kind: Literal["unit"] = "unit"
    amounts: list[str]
    unit: str
    """A column of this table, or of the table that `via` leads to."""
    via: Join | None = None

    @property
    def slot(self) -> str:
        return f"unit.{self.unit_place}"

    @property
    def unit_place(self) -> str:
        return f"{self.via.table}.{self.unit}" if self.via else self.unit

    @property
    def columns(self) -> list[str]:
        return [*self.amounts, self.via.column if self.via else self.unit]

    def question(self, table: str) -> str:
        verb = "Is" if len(self.amounts) == 1 else "Are"
        return f"{verb} {listed(self.amounts)} of {table} in the unit that {self.unit_place} names?"

    def statement(self) -> str:
        through = f", through {self.via.column}" if self.via else ""
        return (
            f"{self.unit_place} gives the unit of {listed(self.amounts)}{through}."
            " Amounts in different units cannot be summed, averaged or ranked together."
        )


class StatusDate(Meaning):
    """`date` is when a row came to have the value `status` in `column`."""

    kind: Literal["status_date"] = "status_date"
    column: str
    status: str
    date: str

    @property
    def slot(self) -> str:
        return f"status_date.{self.date}"

    @property
    def columns(self) -> list[str]:
        return [self.column, self.date]

    def question(self, table: str) -> str:
        return f'Is {self.date} the date on which a row of {table} became "{self.status}"?'

    def statement(self) -> str:
        return f'{self.date} is when its {self.column} became "{self.status}".'


class Role(Meaning):
    """One of several ways in which a row refers to a table, which may be its own."""

    kind: Literal["role"] = "role"
    column: str
    table: str
    to: str
    words: list[str] = []
    """What else questions call it, such as "written by"."""

    @property
    def slot(self) -> str:
        return f"role.{self.column}"

    @property
    def columns(self) -> list[str]:
        return [self.column]

    @property
    def name(self) -> str:
        """The column's name without its ending: `reviewer_id` is the reviewer."""
        *subject, ending = self.column.split("_")
        is_ending = subject and ending in ("id", "key", "code", "no", "number", "ref")
        return spoken("_".join(subject) if is_ending else self.column)

    @property
    def join(self) -> Join:
        return Join(column=self.column, table=self.table, to=self.to, optional=True)

    def question(self, table: str) -> str:
        return f'Does {table}.{self.column} name a row of {self.table}, as its "{self.name}"?'

    def statement(self) -> str:
        called = listed([f'"{word}"' for word in dict.fromkeys([self.name, *self.words])], "or")
        return f"{self.column} refers to {self.table}.{self.to}, in the role {called}."


class Label(Meaning):
    """The columns by which people know a row. Answers show them, and not only an id."""

    kind: Literal["label"] = "label"
    names: list[str]

    @property
    def columns(self) -> list[str]:
        return self.names

    def question(self, table: str) -> str:
        return f"Do people know a row of {table} by its {listed(self.names)}?"

    def statement(self) -> str:
        return f"An answer names a row by its {listed(self.names)}."


class Key(Meaning):
    """The columns that tell apart the rows of a table that was read with no key."""

    kind: Literal["key"] = "key"
    names: list[str]

    @property
    def columns(self) -> list[str]:
        return self.names

    def question(self, table: str) -> str:
        return f"Is a row of {table} identified by its {listed(self.names)}?"

    def statement(self) -> str:
        return f"No two rows have the same {listed(self.names)}."


class Reference(Meaning):
    """A join that the evidence suggests: the columns `by` name at most one row of `table`."""

    kind: Literal["join"] = "join"
    by: list[str]
    table: str
    to: list[str]
    optional: bool = True
    """Some rows may name no row there."""
    evidence: str = ""
    """For a reviewer. It gives counts, and never a value."""
    weak: bool = False
    observed = ("optional", "evidence", "weak")

    @property
    def slot(self) -> str:
        return (
            f"join.{self.by[0]}"
            if len(self.by) == 1
            else f"join.{'.'.join([*self.by, self.table])}"
        )

    @property
    def columns(self) -> list[str]:
        return self.by

    @property
    def is_trusted(self) -> bool:
        """Weak evidence needs a person's word, which an automatic approval is not."""
        return not self.weak or (self.approval is not None and not self.approval.automatic)

    @property
    def join(self) -> Join | None:
        """None if it takes several columns."""
        join = Join(column=self.by[0], table=self.table, to=self.to[0], optional=self.optional)
        return join if len(self.by) == 1 else None

    def question(self, table: str) -> str:
        if len(self.by) == 1:
            return f"Does {table}.{self.by[0]} name a row of {self.table}?"
        return f"Do {listed(self.by)} of {table} together name a row of {self.table}?"

    def statement(self) -> str:
        target = listed([f"{self.table}.{name}" for name in self.to])
        if not self.is_trusted:
            return f"{listed(self.by)} may refer to {target}, but nobody has confirmed it."
        return f"{listed(self.by)} {'refers' if self.join else 'together refer'} to {target}."


AnyMeaning: TypeAlias = Annotated[
    Snapshot | Validity | Unit | StatusDate | Role | Label | Key | Reference,
    Field(discriminator="kind"),
]
