"""Turning what a planner or a run found into a reply."""

from typing import NamedTuple

from specgen.agent.reply import Reply, Source
from specgen.agent.sentences import sentence
from specgen.agent.trust import trust_of
from specgen.charts.chart import Chart
from specgen.engine.client import Engine
from specgen.engine.outcome import Outcome, Rows
from specgen.planning.planner import Planned
from specgen.spec.components import View
from specgen.spec.english.subject import subject_of
from specgen.spec.questions import Question
from specgen.spec.spec import Spec

_SOURCES: dict[str, Source] = {"recall": "recall", "model": "model"}
_NO_PROPOSAL = "Nothing was found that fits this request, so nothing is proposed."


class Answered(NamedTuple):
    reply: Reply
    outcome: Outcome | None = None
    """The run that the reply reports, if there was one. Its findings still have their codes."""


class Wording:
    def __init__(self, spec: Spec, engine: Engine) -> None:
        self._spec, self._engine = spec, engine

    def of_planned(self, planned: Planned) -> Answered:
        source = _SOURCES.get(planned.planner, "builtin")
        if outcome := planned.outcome or planned.failure:
            reply = self.of_outcome(outcome, source, planned.explanation, planned.recalled)
            return Answered(reply, outcome)
        choices = " ".join(f"({n}) {reading}" for n, reading in enumerate(planned.readings, 1))
        reply = Reply(
            status="clarify" if choices else "gap",
            source=source,
            explanation=planned.explanation,
            gaps=planned.gaps,
            findings=planned.readings,
            result=f"Which do you mean? {choices}" if choices else " ".join(planned.gaps),
        )
        return Answered(reply)

    def of_outcome(
        self,
        outcome: Outcome,
        source: Source,
        explanation: str = "",
        recalled: Question | None = None,
    ) -> Reply:
        errors = [str(diagnostic) for diagnostic in outcome.diagnostics]
        gaps = [self._why_not_ready(name) for name in outcome.waits_for]
        reply = Reply(
            status="error" if errors else "gap",
            source=source,
            trust=trust_of(outcome, self._spec, recalled),
            explanation=explanation or " ".join(outcome.numbered_steps),
            gaps=gaps,
            findings=[*errors, *map(str, outcome.findings)],
            plan=outcome.steps,
            action=outcome.plan.lines,
            result=" ".join(errors or gaps),
            evaluation=outcome.evaluation,
            sql=outcome.sql,
        )
        if outcome.is_refused:
            return reply.but(status="refused")
        if outcome.proposed is not None and outcome.result:
            # An agent puts a proposal in this one's place, if there are steps and guards allow.
            return reply.but(result=_NO_PROPOSAL, gaps=[_NO_PROPOSAL] * (not outcome.proposed))
        if (result := outcome.result) is None:
            return reply
        return reply.but(
            status="answered",
            columns=result.columns,
            rows=result.rows,
            row_count=result.row_count,
            result=sentence(result, subject_of(outcome.plan, self._spec, self._engine.read)),
            charts=[chart_of(kind, rows) for kind, rows in outcome.charts],
        )

    def _why_not_ready(self, name: str) -> str:
        component = self._spec.component(name)
        assert component and not isinstance(component, View)
        return self._engine.providers.of(component).why_not_ready(component)


def error_reply(problem: str, source: Source) -> Reply:
    return Reply(status="error", source=source, result=problem, findings=[problem])


def chart_of(kind: str, rows: Rows) -> Chart:
    return Chart(chart=kind, columns=rows.columns, rows=rows.rows, row_count=rows.row_count)
