"""How a component is implemented. Each kind is served by one provider, in providers/."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import ConfigDict, Discriminator, Tag, model_serializer

from specgen.records import Record
from specgen.spec.columns import Column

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
    return kind if kind in ("table", "clause", "python", "norm") else "other"


AnyImplementation: TypeAlias = Annotated[
    Annotated[Table, Tag("table")]
    | Annotated[Clause, Tag("clause")]
    | Annotated[Python, Tag("python")]
    | Annotated[Norm, Tag("norm")]
    | Annotated[Other, Tag("other")],
    Discriminator(_tag),
]


def clause_or_skeleton(clause: str) -> Clause | Python:
    return Clause(clause=clause) if clause else Python()


def table_or_skeleton(source: str) -> Table | Python:
    return Table(source=source) if source else Python()
