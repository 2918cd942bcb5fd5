"""The three kinds of component: models, controllers and views."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Field

from specgen.charts.registry import CHART_KINDS
from specgen.records import Record
from specgen.spec.approval import Approval
from specgen.spec.columns import Column, Identifier, Join, Parameter
from specgen.spec.implementations import (
    ActionSkeleton,
    AnyImplementation,
    Clause,
    Norm,
    Operation,
    Python,
    Table,
)
from specgen.spec.meanings import (
    AnyMeaning,
    Key,
    Label,
    Reference,
    Role,
    Snapshot,
    StatusDate,
    Unit,
    Validity,
)
from specgen.spec.migrations import untagged
from specgen.text.names import digest


def _known_chart(name: str) -> str:
    if name not in CHART_KINDS:
        raise ValueError(f"{name!r} is not a kind of chart ({', '.join(CHART_KINDS)})")
    return name


class _Component(Record):
    name: Identifier
    definition: str
    declared: str = ""
    """For a component that the data or the glossary declares, a hash of that declaration."""
    replaces: list[str] = []
    """The proposals that were merged into it."""
    approval: Approval | None = None

    @property
    def content_hash(self) -> str:
        # These fields are observed in the rows, so a change to them needs no new approval.
        columns = {"columns": {"__all__": {"values", "unique", "nullable", "empty", "order"}}}
        observed = {
            **columns,
            "inputs": {"__all__": columns},
            "joins": {"__all__": {"optional"}},
        }
        history = dict.fromkeys(["approval", "declared", "uses", "replaces", "fragment"], True)
        exclude: Any = history | observed | {"meanings": True}  # each has an approval of its own
        return digest(untagged(self.model_dump(exclude=exclude, exclude_defaults=True)))

    @property
    def is_approved(self) -> bool:
        return self.approval is not None and self.approval.hash == self.content_hash

    @property
    def operation(self) -> Operation | None:
        """The call to a team's service that implements it, if one does."""
        return None

    @property
    def is_action(self) -> bool:
        """Whether it has an effect. A plan that calls it only proposes the call."""
        return bool(self.operation and self.operation.has_effect)

    @property
    def is_scoped(self) -> bool:
        """Whether what it gives depends on the caller's scope."""
        return bool(self.operation and self.operation.ownership)


class _Implemented(_Component):
    implementation: AnyImplementation

    @property
    def is_skeleton(self) -> bool:
        return isinstance(self.implementation, Python | ActionSkeleton)


class Model(_Implemented):
    """A table."""

    kind: Literal["model"]
    table: str
    scope: str = ""
    """The column that says whose each row is. Keys and uniqueness then hold within one scope."""
    key: list[str] = []
    columns: list[Column]
    joins: list[Join] = []
    meanings: list[AnyMeaning] = []

    @property
    def snapshot(self) -> Snapshot | None:
        return next((m for m in self.meanings if isinstance(m, Snapshot)), None)

    @property
    def validity(self) -> Validity | None:
        return next((m for m in self.meanings if isinstance(m, Validity)), None)

    @property
    def units(self) -> list[Unit]:
        return [m for m in self.meanings if isinstance(m, Unit)]

    @property
    def status_dates(self) -> list[StatusDate]:
        return [m for m in self.meanings if isinstance(m, StatusDate)]

    @property
    def roles(self) -> list[Role]:
        return [m for m in self.meanings if isinstance(m, Role)]

    @property
    def label(self) -> list[str]:
        """The columns by which people know a row."""
        return next((m.names for m in self.meanings if isinstance(m, Label)), [])

    @property
    def references(self) -> list[Reference]:
        return [m for m in self.meanings if isinstance(m, Reference)]

    @property
    def found_keys(self) -> list[Key]:
        return [m for m in self.meanings if isinstance(m, Key)]

    @property
    def known_key(self) -> list[str]:
        """The key that it was read with, or else the one that its rows suggest."""
        return self.key or next((found.names for found in self.found_keys), [])

    @property
    def all_joins(self) -> list[Join]:
        """Its joins by one column, with those that a role or a trusted reference states."""
        found = (reference.join for reference in self.references if reference.is_trusted)
        further = {j.column: j for j in (*(role.join for role in self.roles), *found) if j}
        joined = {join.column for join in self.joins}
        return [*self.joins, *(join for join in further.values() if join.column not in joined)]

    @property
    def source(self) -> str:
        """The file or the remote table that holds its rows, if one does."""
        return self.implementation.source if isinstance(self.implementation, Table) else ""

    @property
    def is_scoped(self) -> bool:
        return bool(self.scope)

    @property
    def is_remote(self) -> bool:
        return ":" in self.source.partition("/")[0]

    @property
    def inputs(self) -> list[Parameter]:
        return []

    @property
    def output(self) -> Parameter:
        return Parameter(name="rows", type="table", columns=self.columns)

    def types_of(self, names: list[str]) -> list[str | None]:
        return [column.type if (column := self.column(name)) else None for name in names]

    def column(self, name: str) -> Column | None:
        return next((column for column in self.columns if column.name == name), None)


class Controller(_Implemented):
    """A measure, segment, rule or algorithm."""

    kind: Literal["controller"]
    inputs: list[Parameter]
    output: Parameter
    uses: list[str] = []
    words: list[str] = []
    """What questions call it."""
    unit: str = ""
    fragment: str = ""
    """For a controller that names what several plans repeated, a hash of those goals."""

    @property
    def clause(self) -> str:
        """Its Prolog text, if a clause implements it."""
        return self.implementation.clause if isinstance(self.implementation, Clause) else ""

    @property
    def norm(self) -> Norm | None:
        return self.implementation if isinstance(self.implementation, Norm) else None

    @property
    def operation(self) -> Operation | None:
        return self.implementation if isinstance(self.implementation, Operation) else None

    @property
    def result_columns(self) -> list[Column]:
        """Those of its output table, or the one column that its value would make."""
        output = self.output
        if output.type == "table":
            return output.columns
        return [Column.model_validate({"name": output.name, "type": output.type})]

    def with_clause(self, clause: str) -> "Controller":
        return self.but(implementation=Clause(clause=clause))


class View(_Component):
    """A result shape, and the chart that suits it."""

    kind: Literal["view"]
    chart: Annotated[str, AfterValidator(_known_chart)]
    inputs: list[Parameter]

    @property
    def is_skeleton(self) -> bool:
        return False

    @property
    def output(self) -> None:
        return None


Implemented: TypeAlias = Model | Controller
"""A component that has an implementation. Views are generic, and the kernel draws them."""
Component: TypeAlias = Annotated[Model | Controller | View, Field(discriminator="kind")]
