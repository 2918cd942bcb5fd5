"""What a reviewer is told of each item, with disputes and risks put first."""

from collections import Counter
from collections.abc import Iterator

from specgen.data.documents import Documents
from specgen.engine.library import Clause
from specgen.engine.outcome import Outcome
from specgen.engine.provider import Providers, ReadBack
from specgen.engine.read_back import read_back_clause
from specgen.planning.bench import Bench
from specgen.planning.recall.slots import Slot, template_of
from specgen.planning.request import Request
from specgen.spec.components import Component, Controller, Implemented, Model, View
from specgen.spec.english.definitions import shown_definition
from specgen.spec.guards import guard_file
from specgen.spec.interfaces import column_list, parameter_notes
from specgen.spec.plan import Plan
from specgen.spec.questions import Question
from specgen.spec.reports.actions import guard_sentence
from specgen.spec.reports.needed import needed
from specgen.spec.reports.rarely_used import rarely_used
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, conjuncts
from specgen.text.english import counted, listed
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.review.guard_items import explained_guard
from specgen.workflow.review.meaning_items import with_refusals
from specgen.workflow.review.passages import component_topics, plan_topics, with_passage
from specgen.workflow.review.reviews import Review, ReviewItem, Sample, Stage

_SAMPLE_ROWS = 3
_NAMED_QUESTIONS = 2
_KINDS = (
    "conflict",
    "merge",
    "orphan",
    "guard",
    "component",
    "meaning",
    "word",
    "plan",
    "question",
)
_NO_GUARD = "It has no guard, so a confirmation is all that it needs."
_NO_GUARD_YET = (
    "It has no guard. Unless the final review shows one, a confirmation is all that it needs."
)
_MERELY_AVAILABLE = "Components that no question needs. They can still be called."
# The first of these goals that a plan has says what kind of question it answers.
_SHAPES = {"exists": "Yes or no", "top": "Rankings", "summarize": "Figures", "count": "Figures"}


def explained(review: Review, spec: Spec, rewriter: Rewriter, documents: Documents) -> Review:
    """The review with notes for a person. This runs each plan, so an automatic review skips it."""
    questions = {question.id: question for question in spec.questions}
    items, bench, needed_names = [], rewriter.bench, needed(spec)
    providers, earlier = bench.engine.providers, list[Implemented]()
    for item in review.items:
        component = spec.component(item.subject.partition(",")[0])
        if item.kind == "plan":
            item = _plan(item, spec, questions[item.subject], bench)
        elif item.kind == "component" and component:
            item = _component(item, spec, component, bench, review.stage)
            is_foldable = not (item.group or item.risks or component.is_action)
            if is_foldable and component.name not in needed_names:
                item = item.but(group=_MERELY_AVAILABLE)
        elif item.kind == "conflict" and component:
            losses = _losses(spec, component, providers)
            item = item.but(breaks=f"{component.name} is dropped. {losses}")
        elif item.kind == "meaning":
            item = with_refusals(item, spec, rewriter.released, bench)
        elif item.kind == "guard":
            item = explained_guard(item, spec, bench)
        elif item.kind == "question":
            item = item.but(breaks="It is dropped, and not proposed again.")
        provided = None
        if item.kind == "component" and component and not isinstance(component, View):
            provided = providers.of(component).read_back(component, earlier)
            earlier.append(component)
        if provided:
            item = _with_read_back(item, provided)
        elif item.kind == "plan":
            plan = bench.engine.read_plan(questions[item.subject].plan)
            item = with_passage(item, plan_topics(spec, plan), documents)
        elif item.kind == "component" and component and not isinstance(component, View):
            item = with_passage(item, component_topics(component), documents)
        if item.setback:
            item = item.but(risks=[item.setback, *item.risks], group="")
        items.append(item)
    sizes = Counter(item.group for item in items)
    unread = {model.table for model in spec.models if model.name not in needed_names}

    def urgency(item: ReviewItem) -> tuple[object, ...]:
        is_dispute = item.kind in ("conflict", "merge")
        is_routine = item.kind == "component" and bool(item.group)
        order = _KINDS.index(item.kind), is_routine, -sizes[item.group], item.group
        is_about_unread = item.kind == "meaning" and item.subject.partition(".")[0] in unread
        can_wait = item.group == _MERELY_AVAILABLE or (is_about_unread and not item.group)
        return not is_dispute, not item.risks, can_wait, *order

    return review.but(items=sorted(items, key=urgency))


def _plan(item: ReviewItem, spec: Spec, question: Question, bench: Bench) -> ReviewItem:
    outcome = bench.run(spec, question.plan, _SAMPLE_ROWS)
    findings = dict.fromkeys([*question.assumptions, *outcome.notable_findings])
    risks = list(_risks(question, outcome))
    return item.but(
        about=[
            *outcome.numbered_steps,
            *(f"It waits for {name}." for name in outcome.waits_for),
            *(_slots(question, spec, bench) if outcome.is_checked else ()),
        ],
        # A plan that misses its known answer is reviewed alone, and never in a group.
        group="" if question.gaps else " ".join([_shape(spec, outcome.plan), *risks]),
        risks=risks,
        sample=_sample(outcome),
        assumptions=list(findings),
        breaks="This question becomes a gap, and so do those that would have reused its plan.",
    )


def _slots(question: Question, spec: Spec, bench: Bench) -> Iterator[str]:
    """Approving a plan also approves its reuse for other values, so those are named."""
    template = template_of(question, Request(spec, question.text, bench.default_caller), bench)
    slots = (part for part in template.parts if isinstance(part, Slot))
    if values := [f'"{question.text[slice(*slot.extent)]}"' for slot in slots]:
        yield f"It will also answer this question with other values for {listed(values)}."


def _risks(question: Question, outcome: Outcome) -> Iterator[str]:
    yield from question.gaps
    for name in question.reopened_by:
        yield f"{name} has changed since this plan was reviewed, so it was run again."
    if outcome.formulas:
        yield "It has a formula of its own, which no controller defines."
    result = outcome.result
    if result and question.status != "matched":
        if all(cell is None for row in result.rows for cell in row):
            yield "It finds nothing."
        if question.planner == "model":
            yield "A model wrote it, and no known answer confirms it."


def _shape(spec: Spec, plan: Plan) -> str:
    """The kind of question that a plan answers, whatever its columns and values."""
    goals = [goal.name for goal in plan if isinstance(goal, Compound)]
    controllers = [c.name for c in spec.controllers if c.name in goals and not c.fragment]
    is_measured = any(
        parameter.type == "columns"
        for controller in spec.controllers
        if controller.name in goals
        for parameter in controller.inputs
    )
    other = "Figures" if is_measured else "Lists"
    kind = next((shape for goal, shape in _SHAPES.items() if goal in goals), other)
    is_grouped = any(map(_groups_rows, plan))
    kind += " for each group" * (kind == "Figures" and is_grouped)
    return f"{kind} that use {listed(controllers)}." if controllers else f"{kind}, from the tables."


def _groups_rows(goal: Term) -> bool:
    match goal:
        case Compound("summarize", (_, [_, *_], *_)):
            return True
    return False


def _component(
    item: ReviewItem, spec: Spec, component: Component, bench: Bench, stage: Stage
) -> ReviewItem:
    notes = [_definition(component, bench)]
    if isinstance(component, Model):
        notes.append(f"{component.source or 'Its rows'}: {column_list(component.columns)}.")
        assumed = [f"{j.column} refers to {j.table}.{j.to}." for j in component.joins]
        verb = "identifies" if len(component.key) == 1 else "together identify"
        assumed += [f"{listed(component.key)} {verb} a row."] * bool(component.key)
        notes += [f"A caller reads only the rows of their own {component.scope}."] * bool(
            component.scope
        )
    else:
        notes, assumed = [*notes, *parameter_notes(component)], []
    if not isinstance(component, View):
        notes += bench.engine.providers.of(component).describe(component)
    notes += [f"It takes the place of {listed(component.replaces)}."] * bool(component.replaces)
    users = spec.users(component.name)
    has_run = [question for question in users if question.status in ("ran", "matched")]
    is_proposed = not component.declared and component.kind != "view"
    is_confirmed = any(question.status == "matched" for question in users)
    sample = None
    if isinstance(component, Controller) and has_run:
        notes.append(f"The sample is for: {has_run[0].text}")
        sample = _sample(bench.run(spec, has_run[0].plan, _SAMPLE_ROWS))
    elif isinstance(component, Model) and not component.is_skeleton:
        sample = _sample(bench.run(spec, [f"{component.name}(Answer)"], _SAMPLE_ROWS))
    group = "Views. Each is one kind of chart, for any subject." * (component.kind == "view")
    if component.is_approved:
        group = "Components that were approved earlier in this build."
    is_risky = is_proposed and not is_confirmed and not group
    risks = ["The team did not define it, and no known answer confirms it."] * is_risky
    if component.is_action:
        # A build reads the team's guards, and has a model draft others, after the last seed.
        if spec.guard(component.name):
            notes.append(guard_sentence(spec, component))
        elif (bench.folder.root / (file := guard_file(component.name))).exists():
            notes.append(f"Its guard is {file}, which the final review shows.")
        else:
            risks.append(_NO_GUARD if stage == "final" else _NO_GUARD_YET)
    return item.but(
        about=notes,
        steps=_steps(component, spec, bench),
        group=group,
        risks=risks,
        sample=sample,
        assumptions=assumed,
        breaks=_losses(spec, component, bench.engine.providers),
    )


def _definition(component: Component, bench: Bench) -> str:
    if isinstance(component, Controller):
        match _clauses(component, bench):
            case [clause]:
                return shown_definition(component, conjuncts(clause.body))
    return component.definition


def _steps(component: Component, spec: Spec, bench: Bench) -> list[str]:
    """A definition is only its author's word, so the clause itself is read back too."""
    if not isinstance(component, Controller):
        return []
    components = {each.name: each for each in spec.components}
    ways = [read_back_clause(component, each, components) for each in _clauses(component, bench)]
    return ways[0] if len(ways) == 1 else [f"One way: {' '.join(steps)}" for steps in ways]


def _clauses(controller: Controller, bench: Bench) -> list[Clause]:
    found = []
    for term in bench.engine.read(controller.clause) if controller.clause else []:
        match term:
            case Compound(":-", (Compound() as head, body)):
                found.append(Clause(head, body))
    return found


def _losses(spec: Spec, component: Component, providers: Providers) -> str:
    if isinstance(component, Controller) and component.fragment:
        return "Nothing breaks. It names steps that several plans repeat, and they get them back."
    users = spec.users(component.name)
    callers = [c.name for c in spec.controllers if component.name in c.uses]
    examples = listed([f'"{question.text}"' for question in users[:_NAMED_QUESTIONS]])
    lost = f"{counted(len(users), 'question')} would have no plan, such as {examples}"
    lost += "." * (not lost.endswith(('?"', '."')))
    losses = [lost if users else "No question needs it."]
    losses += [f"{listed(callers)} would go too."] * bool(callers)
    losses += [rare.sentence() for rare in rarely_used(spec) if rare.name == component.name]
    if not isinstance(component, View):
        losses += providers.of(component).if_rejected(component)
    return " ".join(losses)


def _sample(outcome: Outcome) -> Sample | None:
    if (result := outcome.result) is None:
        return None
    rows = [] if outcome.is_private else result.rows
    return Sample(columns=result.columns, rows=rows, row_count=result.row_count)


def _with_read_back(item: ReviewItem, provided: ReadBack) -> ReviewItem:
    return item.but(about=[*item.about, *provided.lines], risks=[*provided.risks, *item.risks])
