"""The model planner: the same guess-and-check search, with a model as its oracle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

from specgen.diagnostics import PlanError
from specgen.llm.client import ModelClient
from specgen.llm.replies import parse_reply
from specgen.planning.bench import Bench, Planned, objection
from specgen.planning.proposals import Answer, Design, Expansion, QuestionPlan, admitted
from specgen.search import Log, guess_and_check
from specgen.spec.english import listed
from specgen.spec.templates import Templates
from specgen.spec.types import Component, Question, Spec

Shape = TypeVar("Shape", bound=BaseModel)
Result = TypeVar("Result")
TRIES = 3


class ModelPlanner:
    def __init__(self, client: ModelClient, bench: Bench, templates: Templates) -> None:
        self._client, self._bench, self._templates = client, bench, templates

    def expand(self, spec: Spec, seed: Question, count: int) -> list[str]:
        """Questions that come at a seed's subject from new angles."""
        system = self._templates.render("prompts/expand.md", spec=spec)
        request = {"spec": spec, "seed": seed, "count": count}
        found, _ = self._search(
            system, "expand", request, Expansion, lambda reply, _: reply.questions
        )
        return found or []

    def design(
        self, spec: Spec, seed: Question, questions: Sequence[Question]
    ) -> dict[str, Planned]:
        """Plan a seed's questions together, so that they share what new components they need."""
        system = self._templates.render("prompts/design.md", spec=spec)
        request = {"spec": spec, "seed": seed, "questions": questions}
        draft = _Draft(self._bench, spec, questions)
        _, log = self._search(system, "design", request, Design, draft.revise)
        return {q.id: draft.planned.get(q.id) or _gave_up(log) for q in questions}

    def answer(self, spec: Spec, system: str, question: str, known: Any = None) -> Planned:
        def check(reply: Answer, log: Log) -> Planned | None:
            if not reply.action:
                gaps = reply.gaps or [reply.explanation or "The model found no plan."]
                return Planned(
                    "model", gaps=gaps, readings=reply.readings, explanation=reply.explanation
                )
            outcome = self._bench.run(spec, reply.action)
            if problem := objection(spec, question, known, outcome):
                log.note(problem)
                return None
            outcome.findings += [
                f"The model notes: {note}" for note in (*reply.findings, *reply.gaps)
            ]
            return Planned("model", outcome, explanation=reply.explanation)

        planned, log = self._search(system, "answer", {"question": question}, Answer, check)
        return planned or _gave_up(log)

    def _search(
        self,
        system: str,
        step: str,
        request: dict[str, Any],
        shape: type[Shape],
        check: Callable[[Shape, Log], Result | None],
    ) -> tuple[Result | None, Log]:
        def oracle(log: Log) -> str:
            values = request | {
                "log": log.entries,
                "rules": "\n".join(self._bench.engine.rules.values()),
            }
            user = self._templates.render(f"prompts/{step}_request.md", **values)
            return self._client.complete(system, user, shape)

        def check_text(text: str, log: Log) -> Result | None:
            log.note(f"You replied:\n{text.strip()}")
            reply = parse_reply(text, shape)
            if isinstance(reply, str):
                log.note(reply)
                return None
            return check(reply, log)

        log = Log()
        return next(guess_and_check(oracle, check_text, log, TRIES), None), log


@dataclass
class _Draft:
    """A design as the model's replies have left it. A repair replaces only what it names."""

    bench: Bench
    spec: Spec
    questions: Sequence[Question]
    components: dict[str, Component] = field(default_factory=dict)
    plans: dict[str, QuestionPlan] = field(default_factory=dict)
    planned: dict[str, Planned] = field(default_factory=dict)

    def revise(self, reply: Design, log: Log) -> bool | None:
        self.components |= {
            c.name: c for c in (proposal.component() for proposal in reply.components)
        }
        self.plans |= {plan.id: plan for plan in reply.plans}
        spec, problems = self._with_components()
        for question in self.questions:
            self.planned[question.id], problem = self._judge(spec, question)
            if problem:
                problems.append(f"Question {question.id}: {problem}")
        # A component that failed matters only if some plan wanted it.
        if not any(problem.startswith("Question") for problem in problems):
            return True
        log.note("\n".join(problems))
        return None

    def _with_components(self) -> tuple[Spec, list[str]]:
        """Admit components until no more can be: one may need another that comes after it."""
        spec, waiting = self.spec, dict(self.components)
        problems: dict[str, str] = {}
        while len(waiting) != len(problems):
            problems = {}
            before = len(waiting)
            for name, component in list(waiting.items()):
                try:
                    spec = spec.with_components(admitted(component, spec, self.bench))
                    del waiting[name]
                except PlanError as error:
                    problems[name] = f"Component {name}: {error}"
            problems = problems if len(waiting) == before else {}
        return spec, list(problems.values())

    def _judge(self, spec: Spec, question: Question) -> tuple[Planned, str]:
        plan = self.plans.get(question.id)
        if plan and not plan.action and plan.gaps:
            return Planned("model", gaps=plan.gaps), ""
        if not plan or not plan.action:
            problem = "it has neither a plan nor a gap."
        else:
            outcome = self.bench.run(spec, plan.action)
            problem = objection(spec, question.text, question.answer, outcome)
            if not problem and outcome.formulas:
                problem = (
                    f"Move {listed(outcome.formulas)} into a controller, where it is reviewed."
                )
            if not problem:
                new = [
                    c
                    for c in spec.components
                    if c.name in outcome.uses and c.name in self.components
                ]
                return Planned("model", outcome, new, explanation=plan.explanation), ""
        return Planned("model", gaps=[f"The model found no plan that passes: {problem}"]), problem


def _gave_up(log: Log) -> Planned:
    problems = [
        entry for entry in log.entries if not entry.startswith(("You replied", "That was tried"))
    ]
    return Planned("model", gaps=[f"The model found no plan that passes. {problems[-1]}"])
