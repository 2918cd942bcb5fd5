"""What changed between two specs.

A change is breaking if a call, plan or question that worked may now fail, or mean something else.
"""

from collections.abc import Iterator, Sequence

from pydantic import Field

from specgen.spec.columns import Column
from specgen.spec.components import Component, Controller, Model, View
from specgen.spec.interfaces import mode_line, parameters
from specgen.spec.questions import Question
from specgen.spec.reports.findings import Finding
from specgen.spec.reports.meaning_changes import meaning_changes
from specgen.spec.spec import Spec
from specgen.spec.symbols import functors
from specgen.text.english import listed

_STANDING = {"gap": 0, "typed": 1, "ran": 2, "matched": 3}
# What the functions below look into. Any other field that differs is named, and breaks nothing.
_COMPARED = {
    "kind",
    "inputs",
    "output",
    "columns",
    "joins",
    "meanings",
    "key",
    "scope",
    "table",
    "implementation",
}
_RECOMPUTED = {"norm": "follows another theory or text"}
_BOOKKEEPING = {"approval", "declared", "uses"}


class Change(Finding):
    breaking: bool
    column: str = Field(default="", exclude=True)
    """The column that was removed or retyped."""


def diff(old: Spec, new: Spec) -> list[Change]:
    """Every change, the breaking ones first. What each touches is as it stood in `old`."""
    changes = [*_components(old, new), *_predicates(old, new), *_questions(old, new)]
    changes += [*_meanings(old, new), *_words(old, new), *_guards(old, new)]
    for field in ("name", "description"):
        if getattr(old, field) != getattr(new, field):
            message = f"The domain's {field} changed."
            changes.append(Change(code="domain-changed", message=message, breaking=False))
    return sorted(changes, key=lambda change: not change.breaking)


def _guards(old: Spec, new: Spec) -> Iterator[Change]:
    """Any change is breaking, since a call may now be refused, or one that was refused may pass."""
    before, after = ({g.action: (g.content_hash, g.withheld) for g in s.guards} for s in (old, new))
    for action in (name for name in before | after if before.get(name) != after.get(name)):
        said = "is gone" if action not in after else "changed" if action in before else "is new"
        message, breaks = f"The guard of {action} {said}.", old.component(action) is not None
        yield Change(code="guard-changed", message=message, components=[action], breaking=breaks)


def column_changes(spec: Spec, old: Model, new: Model) -> Iterator[Change]:
    for column, code, said in _columns(old.columns, new.columns):
        message = f"The column {old.table}.{column} {said}."
        if code == "column-added":
            yield Change(code=code, message=message, components=[old.name], breaking=False)
        else:
            change = Change.on_column(spec, old, column, code=code, message=message, breaking=True)
            yield change.but(column=column)


def _columns(old: Sequence[Column], new: Sequence[Column]) -> Iterator[tuple[str, str, str]]:
    before, after = {c.name: c for c in old}, {c.name: c for c in new}
    for name, column in before.items():
        if name not in after:
            yield name, "column-removed", "is gone"
        elif after[name].type != column.type and not after[name].empty:
            yield name, "column-retyped", f"was {column.type}, and is now {after[name].type}"
    yield from ((name, "column-added", "is new") for name in after if name not in before)


def _components(old: Spec, new: Spec) -> Iterator[Change]:
    before, after = ({c.name: c for c in spec.components} for spec in (old, new))
    for name, component in before.items():
        if name not in after:
            message = f"The {component.kind} {name} is gone."
            yield Change.on_component(
                old, name, code="component-removed", message=message, breaking=True
            )
        elif component.content_hash != after[name].content_hash:
            yield from _component(old, component, after[name])
    for name in (name for name in after if name not in before):
        message = f"The {after[name].kind} {name} is new."
        yield Change(code="component-added", message=message, components=[name], breaking=False)


def _component(spec: Spec, old: Component, new: Component) -> list[Change]:
    changes: list[Change] = []
    if old.kind != new.kind:
        found = [(f"was a {old.kind}, and is now a {new.kind}", True)]
    elif isinstance(old, Model) and isinstance(new, Model):
        changes += column_changes(spec, old, new)
        found = [*_model(old, new), *_other_fields(old, new)]
    else:
        found = [*_interface(old, new), *_meaning(old, new), *_other_fields(old, new)]
    if not (found or changes):
        found = [("describes its arguments or columns in other words", False)]
    return changes + [
        Change.on_component(
            spec, old.name, code="component-changed", message=f"{old.name} {said}.", breaking=breaks
        )
        for said, breaks in found
    ]


def _model(old: Model, new: Model) -> Iterator[tuple[str, bool]]:
    if old.table != new.table:
        yield f"read the table {old.table}, and now reads {new.table}", True
    if old.source != new.source:
        said = f"now reads {new.source}" if new.source else f"has lost its source, {old.source}"
        yield said, not new.source
    if old.scope != new.scope:
        yield f"now has the scope {new.scope}" if new.scope else "has lost its scope", True
    if old.key != new.key:
        said = (
            f"now has the key {listed(new.key)}"
            if new.key
            else f"has lost its key, {listed(old.key)}"
        )
        yield said, bool(old.key)
    before, after = ({f"{j.column} to {j.table}.{j.to}" for j in m.joins} for m in (old, new))
    yield from ((f"no longer joins {join}", True) for join in sorted(before - after))
    yield from ((f"now joins {join}", False) for join in sorted(after - before))


def _interface(old: Component, new: Component) -> Iterator[tuple[str, bool]]:
    def signature(component: Component) -> object:
        return [p.name for p in component.inputs], [p.type for p in parameters(component)]

    if signature(old) != signature(new):
        yield f"was {mode_line(old)}, and is now {mode_line(new)}", True
        return
    for before, after in zip(old.inputs, new.inputs, strict=True):
        if before.table != after.table:
            yield (
                f"now takes rows of {after.table or 'any table'} as {after.name}",
                bool(after.table),
            )
        for column, code, said in _columns(before.columns, after.columns):
            # A skeleton is given whole rows, so its inputs merely follow their table.
            follows = code == "column-added" and new.is_skeleton and bool(after.table)
            breaks = code != "column-removed" and not follows
            yield f"needs other columns in {after.name}: {column} {said}", breaks
    if old.output and new.output:
        for column, code, said in _columns(old.output.columns, new.output.columns):
            yield f"returns other columns: {column} {said}", code != "column-added"
        if old.output.extends != new.output.extends:
            keeps = "now keeps" if new.output.extends else "no longer keeps"
            yield f"{keeps} the columns of its input", True


def _meaning(old: Component, new: Component) -> Iterator[tuple[str, bool]]:
    if isinstance(old, Controller) and isinstance(new, Controller):
        if _computation(old) != _computation(new):
            how = _RECOMPUTED.get(new.implementation.kind, "is computed in another way")
            yield f"{how}, so its results may differ", True
        if old.unit != new.unit:
            yield f"is now in {new.unit or 'no stated unit'}", bool(old.unit and new.unit)
    if isinstance(old, View) and isinstance(new, View) and old.chart != new.chart:
        yield f"drew a {old.chart} chart, and now draws a {new.chart} chart", True


def _computation(controller: Controller) -> object:
    """Respacing a clause changes nothing."""
    return controller.clause.split() or controller.implementation


def _other_fields(old: Component, new: Component) -> Iterator[tuple[str, bool]]:
    fields = type(old).model_fields.keys() - {*_COMPARED, *_BOOKKEEPING, "unit", "chart"}
    if changed := sorted(f for f in fields if getattr(old, f) != getattr(new, f)):
        yield f"has changed its {listed(changed)}", False


def _predicates(old: Spec, new: Spec) -> Iterator[Change]:
    """Changes to the fact and domain predicates, which break only the code that calls them."""

    def arguments(spec: Spec) -> dict[str, list[str]]:
        facts = {m.table: [c.name for c in m.columns] for m in spec.models if m.table in spec.facts}
        return {name: [name] for name in spec.domains} | facts

    before, after = arguments(old), arguments(new)
    for name in (name for name in before if before[name] != after.get(name)):
        said = f"now takes ({', '.join(after[name])})" if name in after else "is gone"
        message = f"The Prolog fact {name}/{len(before[name])} {said}."
        controllers = [c.name for c in old.controllers if name in functors([c.clause])]
        questions = [
            q for q in old.questions if name in functors(q.plan) or set(controllers) & set(q.uses)
        ]
        yield Change.on_questions(
            questions,
            code="fact-changed",
            message=message,
            components=controllers,
            breaking=bool(controllers or questions),
        )


def _meanings(old: Spec, new: Spec) -> Iterator[Change]:
    for model in old.models:
        now = new.component(model.name)
        for change in meaning_changes(model, now) if isinstance(now, Model) else []:
            yield Change.on_component(
                old, model.name, code=change.code, message=str(change), breaking=change.is_breaking
            )


def _words(old: Spec, new: Spec) -> Iterator[Change]:
    """Losing a learned word, or changing its threshold, changes the answers that rely on it."""
    before, after = ([str(word) for word in spec.words] for spec in (old, new))
    for said in (said for said in before if said not in after):
        yield Change(code="word-removed", message=f"It no longer holds that {said}.", breaking=True)
    for said in (said for said in after if said not in before):
        yield Change(code="word-added", message=f"It was learned that {said}.", breaking=False)


def _questions(old: Spec, new: Spec) -> Iterator[Change]:
    """One change for all the questions that the same thing happened to."""
    before, after = ({q.id: q for q in spec.questions} for spec in (old, new))
    groups: dict[tuple[str, str, bool], list[Question]] = {}
    for key, question in (before | after).items():
        for happened in _question(before.get(key), after.get(key)):
            groups.setdefault(happened, []).append(question)
    for (code, message, breaking), questions in groups.items():
        yield Change.on_questions(questions, code=code, message=message, breaking=breaking)


def _question(old: Question | None, new: Question | None) -> Iterator[tuple[str, str, bool]]:
    if old is None:
        yield "question-added", "New questions.", False
    elif new is None:
        yield "question-removed", "Questions that were dropped.", False
    else:
        if old.status != new.status:
            # Taking a known answer away leaves a plan that runs as it did.
            is_unpinned = new.status == "ran" and new.answer is None
            is_worse = _STANDING[new.status] < _STANDING[old.status] and not is_unpinned
            yield (
                "status-changed",
                f"Questions that went from {old.status} to {new.status}.",
                is_worse,
            )
        if old.plan and new.plan and old.plan != new.plan:
            yield "plan-changed", "Questions with another plan.", False
        if old.answer != new.answer:
            yield "answer-changed", "Questions with another known answer.", False
        if old.text != new.text:
            yield "question-reworded", "Questions in other words.", False
