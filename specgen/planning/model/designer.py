"""The model planner for a build: it expands seeds, and proposes the components that plans lack."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from specgen.data.documents import Documents
from specgen.diagnostics import PlanError
from specgen.planning.bench import Bench
from specgen.planning.judging import objection
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.log import ModelLog
from specgen.planning.model.proposals import (
    Design,
    Expansion,
    Names,
    Naming,
    QuestionPlan,
    Twins,
    admitted,
)
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.spec.components import Component, Controller
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.english import listed

_MOST_PASSAGES = 8


class Designer:
    def __init__(self, gate: ModelGate, bench: Bench, documents: Documents) -> None:
        self._gate, self._bench, self._documents = gate, bench, documents

    def expand(self, spec: Spec, seed: Question, count: int) -> list[str]:
        """New questions about a seed's subject."""
        system = self._gate.templates.render("prompts/expand.md", spec=spec)
        request = {"spec": spec, "seed": seed, "count": count}
        found, _ = self._gate.search(
            system, "expand", request, Expansion, lambda reply, _: reply.questions
        )
        return found or []

    def design(
        self, spec: Spec, seed: Question, questions: Sequence[Question]
    ) -> dict[str, Planned]:
        """Plan a seed's questions together, so that they share what new components they need."""
        system = self._gate.templates.render("prompts/design.md", spec=spec)
        passages = self._documents.search(" ".join(q.text for q in questions), _MOST_PASSAGES)
        request = {"spec": spec, "seed": seed, "questions": questions, "passages": passages}
        draft = _Draft(self._bench, spec, questions)
        _, log = self._gate.search(system, "design", request, Design, draft.revise)
        return {q.id: draft.planned.get(q.id) or log.as_gap() for q in questions}

    def name(self, spec: Spec, controllers: Sequence[Controller]) -> list[Naming]:
        system = self._gate.templates.render("prompts/name.md", spec=spec)
        request = {"spec": spec, "controllers": controllers}
        found, _ = self._gate.search(system, "name", request, Names, lambda r, _: r.names)
        return found or []

    def same(self, spec: Spec, pairs: Sequence[tuple[Controller, Controller]]) -> list[list[str]]:
        """The names of those pairs of skeletons that would be one piece of code."""
        system = self._gate.templates.render("prompts/twins.md", spec=spec)
        skeletons = {skeleton.name: skeleton for pair in pairs for skeleton in pair}
        request = {"spec": spec, "skeletons": [skeletons[name] for name in sorted(skeletons)]}
        found, _ = self._gate.search(system, "twins", request, Twins, lambda r, _: r.same)
        return found or []


@dataclass
class _Draft:
    """The design so far. A repair replaces only what it names."""

    bench: Bench
    spec: Spec
    questions: Sequence[Question]
    components: dict[str, Component] = field(default_factory=dict)
    plans: dict[str, QuestionPlan] = field(default_factory=dict)
    planned: dict[str, Planned] = field(default_factory=dict)

    def revise(self, reply: Design, log: ModelLog) -> bool | None:
        self.components |= {
            c.name: c for c in (proposal.component() for proposal in reply.components)
        }
        self.plans |= {plan.id: plan for plan in reply.plans}
        spec, component_problems = self._with_components()
        problems = []
        for question in self.questions:
            self.planned[question.id], problem = self._judge(spec, question)
            if problem:
                problems.append(f"Question {question.id}: {problem}")
        # A component that failed matters only if some plan wanted it.
        if not problems:
            return True
        log.note_objection("\n".join([*component_problems, *problems]))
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
            request = Request(spec, question.text, self.bench.default_caller, question.answer)
            problem = objection(request, outcome, for_model=True)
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
