"""The spec: one pydantic model, of which every output is a pure function."""

from typing import Any, Literal

from pydantic import model_validator

from specgen.records import Record
from specgen.spec.components import Component, Controller, Implemented, Model, View
from specgen.spec.disputes import Dispute
from specgen.spec.guards import Guard, PolicyParagraph
from specgen.spec.migrations import upgraded
from specgen.spec.questions import Question, Word
from specgen.spec.tasks import Task

DEFAULT_EXPANSION = 10


class Rejection(Record):
    """Something that a reviewer turned down. It is never proposed again."""

    kind: Literal["question", "plan", "component", "merge", "orphan", "word", "guard", "meaning"]
    subject: str
    hash: str
    also: list[str] = []
    """The hashes of the same thing, spelled in other ways."""
    reason: str
    plan: list[str] = []
    """A rejected plan's goals, so that the rejection can follow a controller's new name."""


class Api(Record):
    """One of the team's APIs, as the last build found its catalog."""

    name: str
    operations: int
    digest: str
    """Of the operations' ids, so that a gap is planned again when there are others."""


class Spec(Record):
    format: int
    name: str
    description: str = ""
    expand: int = DEFAULT_EXPANSION
    seed_scope: str | None = None
    """The scope in which the questions were run, and of which their known answers hold."""
    apis: list[Api] = []
    components: list[Component] = []
    guards: list[Guard] = []
    policies: dict[str, list[PolicyParagraph]] = {}
    """The paragraphs of each text that a guard quotes, by its path."""
    facts: list[str] = []
    """The tables that are small enough to be Prolog facts too."""
    domains: list[str] = []
    """The columns of those tables that have a predicate for their values."""
    codes: dict[str, list[str]] = {}
    """For each `table.column`, the values that docs/ lists and no row has."""
    words: list[Word] = []
    disputes: list[Dispute] = []
    """The terms that controllers compute in more than one way. An asker must choose."""
    selection_gap: float = 0
    """How far the last selection's cost may be above the least, as a share of that cost."""
    questions: list[Question] = []
    tasks: list[Task] = []
    rejections: list[Rejection] = []

    @model_validator(mode="before")
    @classmethod
    def _in_current_format(cls, stored: Any) -> Any:
        return upgraded(stored)

    @property
    def models(self) -> list[Model]:
        return [c for c in self.components if isinstance(c, Model)]

    @property
    def scopes(self) -> dict[str, str]:
        return {model.table: model.scope for model in self.models if model.scope}

    @property
    def is_scoped(self) -> bool:
        return any(component.is_scoped for component in self.components)

    @property
    def operations(self) -> list[Controller]:
        return [c for c in self.controllers if c.operation]

    @property
    def has_remote_tables(self) -> bool:
        return any(model.is_remote for model in self.models)

    @property
    def controllers(self) -> list[Controller]:
        return [c for c in self.components if isinstance(c, Controller)]

    @property
    def implemented(self) -> list[Implemented]:
        return [*self.models, *self.controllers]

    @property
    def views(self) -> list[View]:
        return [c for c in self.components if isinstance(c, View)]

    @property
    def seeds(self) -> list[Question]:
        return [q for q in self.questions if q.origin == "seed"]

    def component(self, name: str) -> Component | None:
        return next((c for c in self.components if c.name == name), None)

    def guard(self, action: str) -> Guard | None:
        return next((guard for guard in self.guards if guard.action == action), None)

    def question(self, question_id: str) -> Question:
        return next(q for q in self.questions if q.id == question_id)

    def family(self, seed_id: str) -> list[Question]:
        """A seed and the questions expanded from it."""
        return [q for q in self.questions if q.seed_id == seed_id]

    def users(self, component: str) -> list[Question]:
        return [q for q in self.questions if component in q.uses]

    def rejection(self, content_hash: str) -> Rejection | None:
        return next((r for r in self.rejections if content_hash in (r.hash, *r.also)), None)

    def with_rejections(self, *rejections: Rejection) -> "Spec":
        """Add those whose content is not yet rejected."""
        known = {rejection.hash for rejection in self.rejections}
        new = {r.hash: r for r in rejections if r.hash not in known}
        return self.but(rejections=[*self.rejections, *new.values()])

    def with_components(self, *components: Component) -> "Spec":
        """Add or replace components. They stay in one order: by kind, then by name."""
        merged = {c.name: c for c in (*self.components, *components)}
        kinds = ["model", "controller", "view"]
        ordered = sorted(merged.values(), key=lambda c: (kinds.index(c.kind), c.name))
        return self.but(components=ordered)

    def without_components(self, *names: str) -> "Spec":
        return self.but(components=[c for c in self.components if c.name not in names])

    def with_guards(self, *guards: Guard) -> "Spec":
        """Add or replace guards. They stay in the order of their actions' names."""
        merged = {guard.action: guard for guard in (*self.guards, *guards)}
        return self.but(guards=[merged[action] for action in sorted(merged)])

    def with_questions(self, *questions: Question) -> "Spec":
        """Add or replace questions. Each seed is followed by its own."""
        merged = {q.id: q for q in (*self.questions, *questions)}
        place = {question_id: index for index, question_id in enumerate(merged)}
        return self.but(questions=sorted(merged.values(), key=lambda q: place[q.seed_id]))
