"""What the agent says. Every number in it comes from the executed rows."""

from typing import Any, Literal, TypeAlias

from specgen.charts.chart import Chart
from specgen.data.documents import Passage
from specgen.diagnostics import SpecgenError
from specgen.engine.outcome import Outcome, Rows
from specgen.llm.usage import Usage
from specgen.records import Record
from specgen.spec.answers import matches
from specgen.text.english import counted, listed, readable
from specgen.text.names import spoken

Source: TypeAlias = Literal["recall", "builtin", "model", "plan"]
_MOST_CELLS_IN_A_SENTENCE = 4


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
    question: str = ""
    """The question as it would be asked alone."""
    sql: list[str] = []
    log: list[str] = []
    """The intuition log: each reply of a model that was sent back, and why, then its last."""
    usage: Usage = Usage()

    def chart(self, kind: str | None = None) -> Chart:
        """The plan's last view, or the answer as another kind of chart. Raises SpecgenError."""
        if self.status != "answered":
            raise SpecgenError("no-chart", "There is no answer to draw.")
        if self.charts and kind in (None, self.charts[-1].chart):
            return self.charts[-1]
        return Chart.of(kind, self.columns, self.rows, self.row_count)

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
        findings=[*errors, *map(str, outcome.findings)],
        plan=outcome.steps,
        action=outcome.plan.lines,
        result=" ".join(errors or gaps),
        evaluation=outcome.evaluation,
        sql=outcome.sql,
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
            Chart(chart=kind, columns=rows.columns, rows=rows.rows, row_count=rows.row_count)
            for kind, rows in outcome.charts
        ],
    )


def _sentence(result: Rows) -> str:
    if result.rows and result.columns == ["file", "heading", "text"]:
        citations = dict.fromkeys(
            Passage(*row).citation for row in result.rows[:_MOST_CELLS_IN_A_SENTENCE]
        )
        return f"See {listed(list(map(str, citations)))}."
    if result.row_count != 1 or len(result.columns) > _MOST_CELLS_IN_A_SENTENCE:
        return (
            f"There {'is' if result.row_count == 1 else 'are'} {counted(result.row_count, 'row')}."
            if result.row_count
            else "No rows match."
        )
    cells = dict(zip(result.columns, result.rows[0], strict=True))
    if result.columns == ["answer"] and isinstance(cells["answer"], bool):
        return "Yes." if cells["answer"] else "No."
    return f"The {listed([f'{spoken(name)} is {readable(cell)}' for name, cell in cells.items()])}."
