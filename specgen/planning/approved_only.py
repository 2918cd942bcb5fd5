"""The only planner of a domain that answers from approved plans alone."""

from dataclasses import replace

from specgen.planning.planner import Planned
from specgen.planning.recall.planner import Recall
from specgen.planning.request import Request
from specgen.spec.approval import is_approved_by_a_person
from specgen.spec.spec import Spec
from specgen.text.english import listed
from specgen.text.similarity import Index

_MOST_OFFERED = 3
_NO_APPROVED_PLAN = "No approved plan answers this, and this domain answers only from those."


class ApprovedOnly:
    def __init__(self, recall: Recall, spec: Spec) -> None:
        self._recall = recall
        self._approved = [q for q in spec.questions if is_approved_by_a_person(q)]
        shown = (q.text for q in self._approved if q.has_sound_plan and not q.is_private)
        self._index = Index(shown, str)

    def plan(self, request: Request) -> Planned:
        background = replace(request.background, confirmed=())
        request = replace(request, recallable=self._approved, background=background)
        if planned := self._recall.plan(request):
            return planned
        nearest = [f'"{text}"' for text in self._index.nearest(request.text, _MOST_OFFERED)]
        offer = [f"You can ask {listed(nearest, 'or')}"] * bool(nearest)
        return Planned("recall", gaps=[_NO_APPROVED_PLAN, *offer])
