"""What checking and running a plan found."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from specgen.diagnostics import Diagnostic, PlanError
from specgen.spec.components import Model
from specgen.text.english import listed

NO_SCOPE = "no-scope"
"""The code of a plan's refusal when it reads a scoped table, and its caller has given no scope."""

ROUTINE_FINDINGS = ("Only the first", "A missing full stop")
"""How the findings begin that mean nothing to a caller who writes the plan and cuts the rows."""

Fact: TypeAlias = tuple[str, str, str]
"""An edge of a graph: its subject, relation and object."""


@dataclass(frozen=True)
class Rows:
    """A result, with its cells as JSON values."""

    columns: list[str]
    types: list[str]
    rows: list[list[Any]]
    row_count: int
    """How many rows there are in all. More than `len(rows)` where the list is cut."""


@dataclass
class Outcome:
    goals: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    """The goals, in English."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    is_checked: bool = False
    """The checker passed it. Any diagnostic is then from the run."""
    findings: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    flow: list[str] = field(default_factory=list)
    formulas: list[str] = field(default_factory=list)
    """Arithmetic that stands in the plan itself, and so in no reviewed controller."""
    waits_for: list[str] = field(default_factory=list)
    """The skeletons that it needs and that no one has implemented."""
    evaluation: float = 0.0
    result: Rows | None = None
    charts: list[tuple[str, Rows]] = field(default_factory=list)
    sql: list[str] = field(default_factory=list)
    """The first of the queries that it ran."""
    compared: list[tuple[str, str, str]] = field(default_factory=list)
    """Each table, column and text that a filter compared it with."""
    is_scoped: bool = False
    """It reads a table that has a scope column."""
    names_scoped_value: bool = False
    is_private: bool = False
    """Its rows may hold hidden values or one scope's own, and so may not be written to a file."""

    @property
    def is_faulty(self) -> bool:
        """The want of a scope is no fault of the plan's: no other would do better."""
        return any(diagnostic.code != NO_SCOPE for diagnostic in self.diagnostics)


def no_scope(*models: Model) -> PlanError:
    columns = listed([f"{model.table}.{model.scope}" for model in models])
    message = f"Rows are kept apart by {columns}, and no scope was given."
    hint = "Pass --scope, or Domain(path, scope=...). A build takes seed_scope from domain.yaml."
    return PlanError(NO_SCOPE, message, hint=hint)
