"""What the agent says. Every number in it comes from the executed rows."""

from typing import Any, Literal, Self, TypeAlias

from specgen.agent.hand_off import HandOff
from specgen.agent.proposal import Proposal
from specgen.agent.trust import Trust
from specgen.charts.chart import Chart
from specgen.diagnostics import SpecgenError
from specgen.llm.usage import Usage
from specgen.records import Record
from specgen.spec.answers import matches

Source: TypeAlias = Literal["recall", "builtin", "model", "plan"]


class Reply(Record):
    status: Literal["answered", "clarify", "gap", "error", "confirm", "done", "refused", "unknown"]
    columns: list[str] = []
    rows: list[list[Any]] = []
    row_count: int = 0
    source: Source
    trust: Trust = "unreviewed"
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
    proposal: Proposal | None = None
    """The actions that wait for the person, or that a confirmation was about."""
    confirmed: Proposal | None = None
    """What was done first, where one message said yes and then asked for something else."""
    hand_off: HandOff | None = None
    """Set when a person should take over the conversation."""

    def with_findings(self, *findings: str) -> Self:
        return self.but(findings=[*self.findings, *findings])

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
