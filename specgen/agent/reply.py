"""What the agent says. Every number in it comes from the executed rows."""

from typing import Any, Literal, TypeAlias

from specgen.engine.outcome import Outcome, Rows
from specgen.spec.answers import matches
from specgen.spec.english import counted, listed
from specgen.spec.names import spoken
from specgen.spec.types import Record

Source: TypeAlias = Literal["recall", "builtin", "model", "plan"]
_MOST_CELLS_IN_A_SENTENCE = 4


class Chart(Record):
    """A view's result: the kind of chart, and its columns in the order of the view's arguments."""

    chart: str
    columns: list[str]
    rows: list[list[Any]]


class Reply(Record):
    status: Literal["answered", "clarify", "gap", "error"]
    columns: list[str] = []
    rows: list[list[Any]] = []
    row_count: int = 0
    source: Source
    explanation: str = ""
    gaps: list[str] = []
    findings: list[str] = []
    plan: list[str] = []
    action: list[str] = []
    result: str
    evaluation: float = 0.0
    charts: list[Chart] = []

    def matches(self, answer: Any) -> bool:
        """Whether the rows equal a known answer, as a seed's `answer` is compared."""
        is_whole = self.status == "answered" and self.row_count == len(self.rows)
        return is_whole and matches(answer, self.rows)


def reply_to(outcome: Outcome, source: Source, gaps: list[str], explanation: str = "") -> Reply:
    """`gaps` says why the skeletons that the plan waits for are not there."""
    errors = [str(diagnostic) for diagnostic in outcome.diagnostics]
    reply = Reply(
        status="error" if errors else "gap",
        source=source,
        explanation=explanation or " ".join(outcome.steps),
        gaps=gaps,
        findings=[*errors, *outcome.findings],
        plan=outcome.steps,
        action=outcome.goals,
        result=" ".join(errors or gaps),
        evaluation=outcome.evaluation,
    )
    if (result := outcome.result) is None:
        return reply
    return reply.but(
        status="answered",
        columns=result.columns,
        rows=result.rows,
        row_count=result.row_count,
        result=_sentence(result),
        charts=[
            Chart(chart=kind, columns=rows.columns, rows=rows.rows) for kind, rows in outcome.charts
        ],
    )


def _sentence(result: Rows) -> str:
    if result.row_count != 1 or len(result.columns) > _MOST_CELLS_IN_A_SENTENCE:
        return (
            f"There {'is' if result.row_count == 1 else 'are'} {counted(result.row_count, 'row')}."
            if result.row_count
            else "No rows match."
        )
    cells = dict(zip(result.columns, result.rows[0], strict=True))
    if result.columns == ["answer"] and isinstance(cells["answer"], bool):
        return "Yes." if cells["answer"] else "No."
    return (
        f"The {listed([f'{spoken(name)} is {cell_text(cell)}' for name, cell in cells.items()])}."
    )


def cell_text(cell: Any) -> str:
    """A value for people. `rows` keeps every digit."""
    if cell is None or isinstance(cell, bool):
        return {None: "undefined", True: "true", False: "false"}[cell]
    if isinstance(cell, float):
        return f"{cell:.4f}".rstrip("0").removesuffix(".") if abs(cell) >= 1 else f"{cell:.4g}"
    return ", ".join(map(cell_text, cell)) if isinstance(cell, list) else str(cell)
