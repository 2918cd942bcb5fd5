"""Asking a reviewer what the tables mean, and applying the answers."""

from collections.abc import Iterable, Iterator

from specgen.engine.outcome import MEANING_CODES
from specgen.planning.bench import Bench
from specgen.spec.components import Model
from specgen.spec.meanings import Meaning, Reference
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.english import listed
from specgen.workflow.question_status import rechecked
from specgen.workflow.review.reviews import Entry, ReviewItem

_IF_REJECTED = {
    "snapshot": "Its rows can be summed across dates.",
    "validity": "Every row counts, whatever date is asked about.",
    "unit": "Its amounts are added up as plain numbers.",
    "status_date": "A question about that status is not tied to that date.",
    "role": "Questions cannot name that role.",
    "label": "Answers name its rows by their key.",
    "key": "The table has no such key.",
    "join": "The tables are not matched that way, so a question that needs both may get no answer.",
}
_GROUPS = {
    "label": "Labels. Answers show them, and not only an id.",
    "key": "Keys. In today's rows, each tells all rows apart.",
}
_WEAK = "That is weak evidence, so the built-in planner uses this join only once a person approves."


def meaning_items(models: Iterable[Model]) -> list[ReviewItem]:
    return [
        ReviewItem(
            id=f"meaning:{model.table}.{meaning.slot}",
            title=meaning.question(model.table),
            hash=meaning.content_hash(model.table),
            content={},
            about=[
                *_grounds(meaning, model.table),
                "domain.yaml says so."
                if meaning.declared
                else f"To state it otherwise, see `tables: {{{model.table}: ...}}` in domain.yaml.",
            ],
            group=_GROUPS.get(meaning.kind, ""),
            breaks=f"{_IF_REJECTED[meaning.kind]} It is not proposed again.",
        )
        for model in models
        for meaning in model.meanings
        if not meaning.is_approved(model.table)
    ]


def _grounds(meaning: Meaning, table: str) -> list[str]:
    if isinstance(meaning, Reference) and meaning.evidence:
        pairs = zip(meaning.to, meaning.by, strict=True)
        alike = listed([f"the same {to}" if to == by else f"its {by} as {to}" for to, by in pairs])
        match = f"A row of {table} is matched with the row of {meaning.table} that has {alike}."
        return [match, meaning.evidence, *[_WEAK] * meaning.weak]
    return [meaning.statement()]


def with_approved_meaning(spec: Spec, item: ReviewItem, entry: Entry) -> Spec:
    for model in _holders(spec, item):
        approval = entry.approval(item.hash)
        meanings = [
            m.but(approval=approval) if m.content_hash(model.table) == item.hash else m
            for m in model.meanings
        ]
        spec = spec.with_components(model.but(meanings=meanings))
    return spec


def without_meaning(spec: Spec, item: ReviewItem, earlier: Spec, bench: Bench) -> Spec:
    """Approved plans that it refused come back, and those that may rest on it are made again."""
    for model in _holders(spec, item):
        refused = [question for question, _ in refused_plans(spec, earlier, bench, model)]
        meanings = [m for m in model.meanings if m.content_hash(model.table) != item.hash]
        spec = spec.with_components(model.but(meanings=meanings))
        pinned = {question.content_hash for question in earlier.questions if question.is_approved}
        users = [q for q in spec.users(model.name) if q.content_hash not in pinned]
        spec = rechecked(spec, users, bench)
        doubtful = (
            question.but(planner=None)
            for question in spec.questions
            if question.planner != "reviewer" and question.content_hash not in pinned
            if question.status == "gap" or _is_guessed(question, model)
        )
        spec = spec.with_questions(*doubtful)
        restored = rechecked(spec, refused, bench)
        sound = (restored.question(question.id) for question in refused)
        spec = spec.with_questions(*(q for q in sound if q.status != "gap"))
    return spec


def refused_plans(
    spec: Spec, earlier: Spec, bench: Bench, model: Model | None = None
) -> Iterator[tuple[Question, str]]:
    """The questions whose approved plans a meaning now refuses, as they were, and the reasons."""
    now = {question.id: question for question in spec.questions}
    for old in earlier.users(model.name) if model else earlier.questions:
        new = now.get(old.id)
        has_changed = new and (new.status == "gap" or new.plan != old.plan)
        if has_changed and old.is_approved and old.status != "gap":
            for problem in bench.run(spec, old.plan, 1).diagnostics[:1]:
                if problem.code in MEANING_CODES:
                    yield old, problem.message


def refusal_warnings(spec: Spec, earlier: Spec, bench: Bench) -> list[str]:
    return [
        f'The approved plan of "{old.text}" is now refused: {reason} '
        + ("It has no plan now." if spec.question(old.id).status == "gap" else "It has a new plan.")
        for old, reason in refused_plans(spec, earlier, bench)
    ]


def with_refusals(item: ReviewItem, spec: Spec, earlier: Spec, bench: Bench) -> ReviewItem:
    """Tell the reviewer of a meaning which approved plans on its table no longer pass."""
    risks = [
        f'The approved plan of "{old.text}" is now refused: {reason}'
        for model in _holders(spec, item)
        if item.subject.split(".")[1] in ("snapshot", "unit")
        for old, reason in refused_plans(spec, earlier, bench, model)
    ]
    return item.but(risks=risks)


def _holders(spec: Spec, item: ReviewItem) -> list[Model]:
    """Its model, unless the same review has rejected that."""
    return [model for model in spec.models if model.table == item.subject.partition(".")[0]]


def _is_guessed(question: Question, model: Model) -> bool:
    is_unconfirmed = question.planner == "builtin" and question.status != "matched"
    return is_unconfirmed and model.name in question.uses
