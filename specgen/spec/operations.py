"""The parts of an operation of a team's service: its arguments, its paging and its ownership."""

from typing import Any, Literal, Self

from pydantic import model_validator

from specgen.records import Record


class Argument(Record):
    name: str
    label: str = ""
    """The name as the service spells it, where that differs."""
    place: Literal["path", "query", "header", "form", "body", "whole_body"] = "body"
    """Where a request carries it. `body` is a field of the JSON body."""
    accepts: dict[str, Any] = {}
    """A JSON Schema with no references."""
    required: bool = False
    separator: str = ""
    """What joins the items of a list. With none, the parameter is repeated for each."""
    allows_slash: bool = False
    """Whether a value in the path may hold a slash, which some servers take for another route."""
    description: str = ""

    @property
    def wire_name(self) -> str:
        return self.label or self.name


class Paging(Record):
    """The names of the arguments by which a list is read in parts."""

    page: str = ""
    offset: str = ""
    cursor: str = ""
    size: str = ""

    @property
    def positions(self) -> list[str]:
        """Those that choose a part. Only specgen sets them, so no part passes for the whole."""
        return [name for name in (self.page, self.offset, self.cursor) if name]


class Ownership(Record):
    """An argument or a result's field that must equal the caller's scope, or name a row of theirs.

    >>> print(Ownership(argument="order_id", row_of="orders.id"))
    The argument order_id must be in the caller's own orders.id.
    """

    argument: str = ""
    field: str = ""
    row_of: str = ""
    """`table.column` or `operation.column`, which holds the caller's own values."""

    @model_validator(mode="after")
    def _names_one_value(self) -> Self:
        if bool(self.argument) == bool(self.field):
            raise ValueError("give either `argument` or `field`")
        if self.row_of and not (self.source and self.column):
            raise ValueError("`row_of` is a table or an operation and its column, as in orders.id")
        return self

    @property
    def source(self) -> str:
        return self.row_of.partition(".")[0]

    @property
    def column(self) -> str:
        return self.row_of.partition(".")[2]

    def __str__(self) -> str:
        test = (
            f"be in the caller's own {self.row_of}" if self.row_of else "equal the caller's scope"
        )
        if self.argument:
            return f"The argument {self.argument} must {test}."
        return f"The {self.field} of each row must {test}."
