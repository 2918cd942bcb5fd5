"""The model planner for a build: it expands seeds, and proposes the components that plans lack."""

from collections.abc import Sequence

from specgen.data.documents import Documents
from specgen.planning.bench import Bench
from specgen.planning.change_requests import asks_for_a_change
from specgen.planning.model.draft import Draft
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.hints import examples_for
from specgen.planning.model.proposals import (
    Design,
    Expansion,
    Names,
    Naming,
    Twins,
)
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.spec.components import Controller
from specgen.spec.questions import Question
from specgen.spec.spec import Spec

_MOST_PASSAGES, _MOST_EXAMPLES = 8, 12
_OPERATIONS_TO_GROW_FROM = 20


class Designer:
    def __init__(self, gate: ModelGate, bench: Bench, documents: Documents) -> None:
        self._gate, self._bench, self._documents = gate, bench, documents

    def expand(self, spec: Spec, seed: Question, count: int) -> list[str]:
        """New questions about a seed's subject."""
        system = self._gate.templates.render("prompts/expand.md", spec=spec)
        nearest = self._bench.engine.operations(spec).nearest(seed.text, _OPERATIONS_TO_GROW_FROM)
        request = {"spec": spec, "seed": seed, "count": count, "operations": nearest}
        if asks_for_a_change(Request(spec, seed.text, self._bench.default_caller)):
            passages = self._documents.search(seed.text, _MOST_PASSAGES)
            request |= {"is_request": True, "passages": passages}
        found, _ = self._gate.search(
            system, "expand", request, Expansion, lambda reply, _: reply.questions
        )
        return found or []

    def design(
        self, spec: Spec, seed: Question, questions: Sequence[Question]
    ) -> dict[str, Planned]:
        """Plan a seed's questions together, so that they share what new components they need."""
        draft = Draft(self._bench, spec, questions)
        has_apis = bool(draft.catalog)
        # The request lists the operations, so that this message does not grow with each of them.
        own = spec.without_components(*draft.catalog)
        asked = " ".join(question.text for question in questions)
        sound = [q for q in spec.seeds if q.is_approved and q.has_sound_plan and not q.is_private]
        own = own.but(questions=examples_for(asked, sound, _MOST_EXAMPLES))
        system = self._gate.templates.render("prompts/design.md", spec=own, has_apis=has_apis)
        passages = self._documents.search(asked, _MOST_PASSAGES)
        request = {"spec": spec, "seed": seed, "questions": questions, "passages": passages}
        fill = draft.shelf.listing if has_apis else None
        _, log = self._gate.search(system, "design", request, Design, draft.revise, fill)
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
