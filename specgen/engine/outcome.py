"""What checking and running a plan found."""

from dataclasses import dataclass, field
from typing import Any

from specgen.diagnostics import Diagnostic, Note, PlanError
from specgen.spec.components import Component, Model
from specgen.spec.plan import Plan
from specgen.spec.steps import Step
from specgen.telemetry.timings import Timing
from specgen.text.english import listed

NO_SCOPE = "no-scope"
"""The code of a plan's refusal when it reads a scoped table, and its caller has given no scope."""

ACROSS_DATES, ACROSS_UNITS, NO_MEANING = "across-dates", "across-units", "no-meaning"
MEANING_CODES = (ACROSS_DATES, ACROSS_UNITS, NO_MEANING)
"""The codes of a plan's refusal when it goes against what a table means, or assumes more."""
NOT_OWNED = "not-owned"

NO_SUCH_VALUE = "no-such-value"
UNREVIEWED_FORMULA = "unreviewed-formula"
ROWS_CUT = "rows-cut"
FULL_STOP_ADDED = "full-stop-added"
ROUTINE = (ROWS_CUT, FULL_STOP_ADDED)
"""The codes of the findings that a caller who writes the plan and cuts the rows can ignore."""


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
    plan: Plan = field(default_factory=Plan)
    steps: list[str] = field(default_factory=list)
    """The goals, in English."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    is_checked: bool = False
    """The checker passed it. Any diagnostic is then from the run."""
    findings: list[Note] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    flow: list[str] = field(default_factory=list)
    formulas: list[str] = field(default_factory=list)
    """Arithmetic that stands in the plan itself, and so in no reviewed controller."""
    waits_for: list[str] = field(default_factory=list)
    """The components that it needs and that are not ready, such as unwritten skeletons."""
    evaluation: float = 0.0
    result: Rows | None = None
    proposed: list[Step] | None = None
    """If the plan calls an action, the steps that it proposes. Its result only lists them."""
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
    timings: list[Timing] = field(default_factory=list, compare=False, repr=False)

    @property
    def numbered_steps(self) -> list[str]:
        return [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]

    @property
    def notable_findings(self) -> list[str]:
        return [str(finding) for finding in self.findings if finding.code not in ROUTINE]

    @property
    def is_refused(self) -> bool:
        """It would have acted on what is not the caller's own."""
        return self.proposed is not None and any(d.code == NOT_OWNED for d in self.diagnostics)

    @property
    def is_faulty(self) -> bool:
        """A missing scope is not the plan's fault, since every other plan would need it too."""
        return any(diagnostic.code != NO_SCOPE for diagnostic in self.diagnostics)


def rows_cut(shown: int, total: int) -> Note:
    wording = "Only the first {shown:,} of {total:,} rows are listed."
    return Note.of(ROWS_CUT, wording, shown=shown, total=total)


def no_such_value(column: str, value: str, hint: str) -> Note:
    wording = "No row has {column} {value}. {hint}"
    return Note.of(NO_SUCH_VALUE, wording, column=column, value=value, hint=hint)


def no_scope(*components: Component) -> PlanError:
    columns = listed([_owner(component) for component in components])
    message = f"Rows are kept apart by {columns}, and no scope was given."
    hint = (
        "Pass --scope or Domain(path, scope=...), or send a token that has one."
        " A build takes seed_scope from domain.yaml."
    )
    return PlanError(NO_SCOPE, message, hint=hint)


def _owner(component: Component) -> str:
    if isinstance(component, Model):
        return f"{component.table}.{component.scope}"
    rules = component.operation.ownership if component.operation else []
    return f"{component.name}.{rules[0].argument or rules[0].field}"
