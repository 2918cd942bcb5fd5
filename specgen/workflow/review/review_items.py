"""What each review asks about."""

from collections.abc import Container, Mapping, Sequence

from specgen.spec.components import Component, Controller, Model
from specgen.spec.implementations import Clause, Python
from specgen.spec.interfaces import mode_line
from specgen.spec.questions import Question
from specgen.spec.reports.conflicts import Conflict, conflicts
from specgen.spec.spec import Spec
from specgen.text.names import digest
from specgen.workflow.expansion import question_hash
from specgen.workflow.inputs.words import meanings
from specgen.workflow.minimize.merge_offers import merge_hash
from specgen.workflow.review.guard_items import guard_items
from specgen.workflow.review.meaning_items import meaning_items
from specgen.workflow.review.reopening import clauses_digest
from specgen.workflow.review.reviews import ReviewItem


def question_items(spec: Spec, ids: Container[str]) -> list[ReviewItem]:
    return [
        ReviewItem(
            id=f"question:{q.id}",
            title=q.text,
            hash=question_hash(q.text),
            content={"text": q.text},
        )
        for q in spec.questions
        if q.id in ids
    ]


def component_items(spec: Spec, seeds: Container[str]) -> list[ReviewItem]:
    """A seed that needs nothing new but a view has no review. It waits for the final one."""
    family = [question for question in spec.questions if question.seed_id in seeds]
    used = {name for question in family for name in question.uses}
    new = [c for c in spec.components if c.name in used and not c.is_approved]
    is_news = any(component.kind != "view" for component in new)
    asked = meaning_items(model for model in spec.models if model.name in used)
    return [*map(_component_item, new), *asked, *_plan_items(spec, family)] if is_news else []


def final_items(
    spec: Spec, earlier: Spec, merges: Sequence[Sequence[str]], repeats: bool = False
) -> list[ReviewItem]:
    """The decisions that minimizing leaves open, then whatever is not yet approved.

    With `repeats`, also the components that were approved earlier in this build.
    """
    pinned = {component.content_hash for component in earlier.components if component.is_approved}
    new = {c.name: c for c in spec.components if c.content_hash not in pinned}
    by_name = {component.name: component for component in spec.components}
    disputes = [
        _conflict_item(conflict, by_name, new)
        for conflict in conflicts(spec)
        if {conflict.first, conflict.second} not in map(set, merges)
        if conflict.first in new or conflict.second in new
    ]
    return [
        *disputes,
        *(
            _merge_item(by_name[twin], by_name[original])
            for twin, original in merges
            if twin in by_name and original in by_name
        ),
        *map(_orphan_item, _orphans(spec, earlier)),
        *(
            _component_item(c)
            for c in spec.components
            if not c.is_approved or (repeats and c.name in new)
        ),
        *meaning_items(spec.models),
        *guard_items(spec),
        *_word_items(spec, earlier),
        *_plan_items(spec, spec.questions),
    ]


def approved_items(spec: Spec) -> list[ReviewItem]:
    """Everything in the spec that a reviewer may have rejected or edited, approved or not."""
    unapproved = [
        model.but(meanings=[m.but(approval=None) for m in model.meanings]) for model in spec.models
    ]
    return [
        *question_items(spec, {q.id for q in spec.questions if q.origin == "expanded"}),
        *map(_component_item, spec.components),
        *meaning_items(unapproved),
        *guard_items(spec.but(guards=[guard.but(approval=None) for guard in spec.guards])),
        *_word_items(spec, spec.but(words=[])),
        *_plan_items(spec, [question.but(approval=None) for question in spec.questions]),
    ]


def _orphans(spec: Spec, earlier: Spec) -> list[Component]:
    """The approved components that no question needs any more. Declared ones are the team's."""
    needed = {name for question in spec.questions for name in question.uses}
    needed |= {name for guard in spec.guards for name in (guard.action, *guard.uses)}
    kept = [c for c in spec.components if c.declared or spec.rejection(_orphan_hash(c))]
    needed |= {name for c in kept for name in (c.name, *getattr(c, "uses", []))}
    return [c for c in spec.components if c.name not in needed and earlier.component(c.name)]


def _orphan_hash(component: Component) -> str:
    return digest("orphan", component.content_hash)


def _orphan_item(component: Component) -> ReviewItem:
    return ReviewItem(
        id=f"orphan:{component.name}",
        title=f"Remove {component.name}",
        hash=_orphan_hash(component),
        content={},
        about=["No question needs it any more.", component.definition],
        breaks="It stays, and is not offered again.",
    )


def _merge_item(twin: Component, original: Component) -> ReviewItem:
    return ReviewItem(
        id=f"merge:{twin.name},{original.name}",
        title=f"Merge {twin.name} into {original.name}",
        hash=merge_hash(twin, original),
        content={},
        about=[
            "These skeletons look like one tool.",
            *(f"{c.name}: {c.definition}" for c in (twin, original)),
        ],
        breaks="Both stay, and each must be written.",
    )


def _conflict_item(
    conflict: Conflict, components: Mapping[str, Component], new: Container[str]
) -> ReviewItem:
    # A rejection drops the first: the newer, or else the one that the team did not declare.
    names = sorted(
        [conflict.first, conflict.second],
        key=lambda name: (name not in new, bool(conflict.readings and components[name].declared)),
    )
    rivals = [components[name] for name in names]
    return ReviewItem(
        id=f"conflict:{','.join(names)}",
        title=str(conflict),
        hash=digest([rival.content_hash for rival in rivals]),
        content={"keep": ""},
        about=[
            *conflict.readings,
            *(_side(rival, with_clause=not conflict.readings) for rival in rivals),
            "Approving keeps both."
            + " Whoever uses the term is then asked which is meant." * bool(conflict.readings),
            f"To settle it, set keep to {names[0]} or {names[1]}. The other is dropped, and its"
            " questions are planned again.",
        ],
    )


def _side(rival: Component, with_clause: bool) -> str:
    whose = ", which the team declared" * bool(rival.declared)
    clause = getattr(rival, "clause", "") * with_clause
    return f"{rival.name}{whose}: {rival.definition} {clause}".strip()


def editable_fields(component: Component) -> set[str]:
    if isinstance(component, Model):
        return {"definition", "key", "joins", *["columns"] * component.is_skeleton}
    if component.kind == "controller":
        # Any other kind is edited where it is declared, as a norm is in its theory.
        own = {"definition", "words", "unit", "clause", "inputs", "output"}
        return own if isinstance(component.implementation, Clause | Python) else set()
    return {"definition"}


def _component_item(component: Component) -> ReviewItem:
    fields = editable_fields(component)
    content = component.model_dump(include=fields & {"key", "joins", "words", "unit"})
    if isinstance(component, Controller) and "clause" in fields:
        content = {"clause": component.clause} | content
    content |= component.model_dump(include=fields, exclude_defaults=True)
    if "clause" in fields:
        content |= {"name": component.name, "merge_into": ""}
    return ReviewItem(
        id=f"component:{component.name}",
        title=f"{component.kind} {mode_line(component)}",
        hash=component.content_hash,
        content=dict(sorted(content.items(), key=lambda entry: entry[0] != "definition")),
    )


def _plan_items(spec: Spec, questions: Sequence[Question]) -> list[ReviewItem]:
    return [
        ReviewItem(
            id=f"plan:{q.id}",
            title=q.text,
            hash=q.content_hash,
            detail=clauses_digest(spec, q),
            content={"plan": [*q.plan]},
        )
        for q in questions
        if q.status != "gap" and not q.is_approved
    ]


def _word_items(spec: Spec, earlier: Spec) -> list[ReviewItem]:
    seen, seeds = meanings(earlier.words), {seed.id: seed.text for seed in spec.seeds}
    return [
        ReviewItem(
            id="word:"
            + ".".join(filter(None, [word.phrase.replace(" ", "_"), word.table, word.column])),
            title=str(word),
            hash=word.content_hash,
            detail=word.meaning,
            content={},
            about=[
                "The built-in planner learned this from known answers.",
                *(f"As in: {seeds[seed]}" for seed in word.seeds if seed in seeds),
            ],
            breaks="It is not learned again. Plans that a known answer confirms stay.",
        )
        for word in spec.words
        if word.but(seeds=[]) not in seen
    ]
