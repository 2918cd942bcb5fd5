"""The parts of a typed interface: columns, joins and parameters."""

from typing import Annotated, Literal, TypeAlias

from pydantic import StringConstraints

from specgen.records import Record
from specgen.spec.value_types import ParameterType, ValueType

Identifier: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]


class Column(Record):
    name: str
    type: ValueType
    label: str = ""
    """The name as the source spells it, where that differs."""
    description: str = ""
    percent: bool = False
    """A sheet stores it as fractions, which are read as shown: 25% is 25."""
    unique: bool = False
    nullable: bool = False
    empty: bool = False
    """No row has a value, so nothing shows its real type."""
    values: list[str] = []
    """Every value of a categorical column. In a remote table, there may be others."""
    order: list[str] | None = None
    """An enum's labels, in their order. It is empty for a type whose text has no order."""
    words: list[str] = []
    """What questions call it, where it is one of a controller's several figures."""


class Join(Record):
    """Each row's `column` names at most one row of `table`, by that table's column `to`."""

    column: str
    table: str
    to: str
    optional: bool = False
    """Some rows name no row there."""


class Parameter(Record):
    name: Identifier
    type: ParameterType | Literal["arguments"]
    """`arguments` is an operation's list of `Name = Value`."""
    description: str = ""
    columns: list[Column] = []
    """For a table: the columns that an input must have, or that the output has."""
    table: str = ""
    """For an input table: the table whose rows it is meant for."""
    extends: bool = False
    """For the output table: it also keeps every column of the first input."""
    one_row: bool = False
    """For a skeleton's output table: it is one record, or none, as a lookup by key gives."""
