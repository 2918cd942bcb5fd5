"""How a component is implemented. Each kind is served by one provider, in providers/."""

from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import ConfigDict, Discriminator, Tag, model_serializer

from specgen.records import Record
from specgen.spec.columns import Column
from specgen.spec.operations import Argument, Ownership, Paging
from specgen.spec.shapes import UNDESCRIBED, Slot, is_object, member_slots, slots
from specgen.spec.shapes import Shape as ValueShape

Shape = TypeVar("Shape", bound=Record)


class Implementation(Record):
    kind: str

    @property
    def origin(self) -> str:
        """The file or the service that it comes from, if it is not the spec's own."""
        return ""

    @property
    def summary(self) -> str:
        """How it is implemented, as a sentence without its full stop, for reviews and reports."""
        origin = f", from {self.origin}" if self.origin else ""
        return f"Served by the {self.kind} provider{origin}"

    @model_serializer(mode="wrap")
    def _with_kind(self, serialize: Any) -> dict[str, Any]:
        """The kind is each subclass's default, and a spec is stored without its defaults."""
        return {"kind": self.kind, **serialize(self)}


class Table(Implementation):
    """Rows that are read from a file or a database."""

    kind: Literal["table"] = "table"
    source: str
    """A file under data/, or `name:table` in one of the domain's sources."""

    @property
    def origin(self) -> str:
        return self.source

    @property
    def summary(self) -> str:
        return f"From {self.source}"


class Clause(Implementation):
    """Prolog, over the kernel and other components."""

    kind: Literal["clause"] = "clause"
    clause: str

    @property
    def summary(self) -> str:
        """Empty, because the clause itself is shown."""
        return ""


class Python(Implementation):
    """A skeleton, which the team writes in tools/."""

    kind: Literal["python"] = "python"

    @property
    def summary(self) -> str:
        return "A Python skeleton"


class Norm(Implementation):
    """What a controller asks of a theory in norms/."""

    kind: Literal["norm"] = "norm"
    theory: str
    source: str = ""
    """The theory's text, under docs/."""
    digest: str
    """Of the theory and that text, so that an edit to either reopens the review."""
    one_of: int
    """How many controllers the theory declares."""
    query: str = ""
    """Its one variable stands for a row. With no query, the controller lists the rules."""
    facts: list[Column] = []
    """The columns that it reads, where a table has them."""

    @property
    def file(self) -> str:
        return f"norms/{self.theory}.pl"

    @property
    def origin(self) -> str:
        return self.file

    @property
    def summary(self) -> str:
        return f"From the theory {self.file}" + (f", as {self.query}" if self.query else "")


class Operation(Implementation):
    """A call to one of the team's services or modules. It holds all that a call needs."""

    kind: Literal["openapi", "mcp", "function"]
    api: str
    """Its entry under `apis:` in domain.yaml."""
    id: str
    """Its name there."""
    method: str = ""
    path: str = ""
    has_effect: bool = False
    ownership: list[Ownership] = []
    arguments: list[Argument] = []
    paging: Paging = Paging()
    rows_at: list[str] = []
    """The keys that lead to the list, in a reply that wraps one."""
    result: ValueShape = UNDESCRIBED
    required: list[str] = []
    """The fields that each record of a reply must have."""

    @property
    def key(self) -> tuple[str, str]:
        return self.api, self.id

    @property
    def title(self) -> str:
        """As its own team would name it."""
        return f"{self.method} {self.path}" if self.path else self.id

    @property
    def origin(self) -> str:
        return f"{self.title} of {self.api}"

    @property
    def summary(self) -> str:
        return f"It calls {self.origin}, and {'has an effect' if self.has_effect else 'only reads'}"

    @property
    def is_list(self) -> bool:
        """Whether a call can give any other number of rows than one."""
        shape = self.result
        return shape == UNDESCRIBED or not (isinstance(shape, str) or is_object(shape))

    @property
    def offered_arguments(self) -> list[Argument]:
        """Those that a plan has to think about. specgen fills in the scope and the paging."""
        filled = [rule.argument for rule in self.ownership if not rule.row_of]
        if self.paging.positions and not self.has_effect:
            filled += [*self.paging.positions, self.paging.size]
        return [argument for argument in self.arguments if argument.name not in filled]

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        shape = self.result
        if isinstance(shape, dict) and not is_object(shape):
            return member_slots(shape, "result")
        return slots(shape[0] if isinstance(shape, list) else shape, "result")

    @cached_property
    def columns(self) -> list[Column]:
        return [Column(name=slot.name, type=slot.type, nullable=True) for slot in self.slots]

    def argument(self, name: str) -> Argument | None:
        """By a plan's name for it, or else by the service's."""
        found = [a for a in self.arguments if a.name == name]
        return next(iter(found or [a for a in self.arguments if name and a.label == name]), None)


PLACEHOLDER = r"\{(\w+)\}"


class ActionSkeleton(Operation):
    """An action that the team writes in tools/. It is called as any operation is, by name."""

    kind: Literal["action"] = "action"  # type: ignore[assignment]
    api: str = ""
    has_effect: Literal[True] = True
    wording: str = ""
    """What a person is asked to confirm, with a PLACEHOLDER for an argument's value."""

    @property
    def origin(self) -> str:
        return ""

    @property
    def summary(self) -> str:
        return "A Python skeleton that has an effect"


class Other(Implementation):
    """Any further kind. Its fields are stored and hashed, and only its provider reads them."""

    model_config = ConfigDict(extra="allow")

    @property
    def origin(self) -> str:
        """Its field of that name, if it has one."""
        return str((self.model_extra or {}).get("origin", ""))

    def read_as(self, shape: type[Shape]) -> Shape:
        return shape.model_validate(self.model_extra)


def _tag(value: Any) -> str:
    kind = value.get("kind") if isinstance(value, dict) else getattr(value, "kind", None)
    if kind in ("openapi", "mcp", "function"):
        return "operation"
    return kind if kind in ("table", "clause", "python", "norm", "action") else "other"


AnyImplementation: TypeAlias = Annotated[
    Annotated[Table, Tag("table")]
    | Annotated[Clause, Tag("clause")]
    | Annotated[Python, Tag("python")]
    | Annotated[Norm, Tag("norm")]
    | Annotated[Operation, Tag("operation")]
    | Annotated[ActionSkeleton, Tag("action")]
    | Annotated[Other, Tag("other")],
    Discriminator(_tag),
]


def clause_or_skeleton(clause: str) -> Clause | Python:
    return Clause(clause=clause) if clause else Python()


def table_or_skeleton(source: str) -> Table | Python:
    return Table(source=source) if source else Python()
