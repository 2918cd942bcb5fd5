"""A model's design for some questions, as it is checked and repaired from reply to reply."""

from collections.abc import Iterator, Sequence

from specgen.diagnostics import PlanError
from specgen.planning.bench import Bench
from specgen.planning.change_requests import only_reads
from specgen.planning.judging import objection
from specgen.planning.model.log import ModelLog
from specgen.planning.model.operations import OperationShelf
from specgen.planning.model.proposals import Design, QuestionPlan, admitted
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.spec.components import Component, Controller
from specgen.spec.plan import Plan
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.english import listed
from specgen.text.names import spoken

_KEEP_OR_CHANGE = "Read them, and then give your plans again, changed or not."


class Draft:
    """The design so far. A repair replaces only what it names."""

    def __init__(self, bench: Bench, spec: Spec, questions: Sequence[Question]) -> None:
        self._bench, self._spec, self._questions = bench, spec, questions
        self.catalog = bench.engine.operations(spec)
        self.shelf = OperationShelf(self.catalog, spec, [question.text for question in questions])
        self.planned: dict[str, Planned] = {}
        self._components: dict[str, Component] = {}
        self._plans: dict[str, QuestionPlan] = {}
        self._has_looked_again = False

    def revise(self, reply: Design, log: ModelLog) -> bool | None:
        """Take in a reply. Returns True once nothing is left to ask of the model."""
        self._components |= {c.name: c for c in (p.component() for p in reply.components)}
        self._plans |= {plan.id: plan for plan in reply.plans}
        if reply.describe and self.catalog and not reply.plans:
            found = self.shelf.ask_for(reply.describe)
            log.note(f"Now described: {listed(found)}." if found else "No operation was found.")
            return None
        spec, component_problems = self._with_components()
        problems = []
        for question in self._questions:
            self.planned[question.id], problem = self._judge(spec, question)
            if problem:
                problems.append(f"Question {question.id}: {problem}")
        # A component that failed matters only if some plan wanted it.
        if problems:
            self.shelf.ask_for(reply.describe)
            log.note_objection("\n".join([*component_problems, *problems]))
        elif overlooked := self._overlooked(reply):
            log.note(
                f"These operations may give what is missing, and are now described:"
                f" {listed(overlooked)}. {_KEEP_OR_CHANGE}"
            )
        else:
            return True
        return None

    def _overlooked(self, reply: Design) -> list[str]:
        """Before a gap or a skeleton stands, the model is shown once what is nearest to it."""
        if self._has_looked_again:
            return []
        overlooked = self.shelf.unseen(self.shelf.ask_for([*reply.describe, *self._lacking()]))
        self._has_looked_again = bool(overlooked)
        return overlooked

    def _lacking(self) -> Iterator[str]:
        for planned in self.planned.values():
            yield from planned.gaps
            skeletons = (component for component in planned.components if component.is_skeleton)
            yield from (f"{spoken(c.name)} {c.definition}" for c in skeletons)

    def _with_components(self) -> tuple[Spec, list[str]]:
        """Admit components until no more can be: one may need another that comes after it."""
        spec, waiting = self._spec, dict(self._components)
        problems: dict[str, str] = {}
        while len(waiting) != len(problems):
            problems = {}
            before = len(waiting)
            for name, component in list(waiting.items()):
                try:
                    spec = self._with_operations_of(spec, component)
                    spec = spec.with_components(admitted(component, spec, self._bench))
                    del waiting[name]
                except PlanError as error:
                    problems[name] = f"Component {name}: {error}"
            problems = problems if len(waiting) == before else {}
        return spec, list(problems.values())

    def _with_operations_of(self, spec: Spec, component: Component) -> Spec:
        if not (self.catalog and isinstance(component, Controller) and component.clause):
            return spec
        return self.catalog.added_to(spec, Plan(self._bench.engine.read(component.clause)))

    def _judge(self, spec: Spec, question: Question) -> tuple[Planned, str]:
        plan = self._plans.get(question.id)
        if plan and not plan.action and plan.gaps:
            return Planned("model", gaps=plan.gaps), ""
        if not plan or not plan.action:
            return _failed("it has neither a plan nor a gap.")
        spec = self._bench.engine.with_operations(spec, plan.action)
        outcome = self._bench.run(spec, plan.action)
        request = Request(spec, question.text, self._bench.default_caller, question.answer)
        problem = objection(request, outcome, for_model=True) or only_reads(request, outcome)
        if not problem and outcome.formulas:
            problem = f"Move {listed(outcome.formulas)} into a controller, where it is reviewed."
        called = sorted(name for name in outcome.plan.functors if name in self.catalog)
        # A default that the model has not read, such as open items only, could pass every check.
        if unseen := self.shelf.unseen(called):
            unread = f"It calls {listed(unseen)} without having seen a description."
            problem = f"{problem} {unread} {_KEEP_OR_CHANGE}".strip()
        if problem:
            self.shelf.ask_for(called)
            return _failed(problem)
        new = [
            component
            for component in spec.components
            if component.name in outcome.uses
            if component.name in self._components or not self._spec.component(component.name)
        ]
        return Planned("model", outcome, new, explanation=plan.explanation, tool_name=plan.tool), ""


def _failed(problem: str) -> tuple[Planned, str]:
    return Planned("model", gaps=[f"The model found no plan that passes: {problem}"]), problem
