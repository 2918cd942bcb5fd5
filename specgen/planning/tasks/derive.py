"""Deriving the tasks from the approved seeds. The slots that recall finds are their parameters."""

from collections.abc import Iterable
from contextlib import suppress

from specgen.diagnostics import PlanError
from specgen.planning.bench import Bench
from specgen.planning.recall.places import places
from specgen.planning.recall.slots import Slot, Template, template_of, with_values
from specgen.planning.request import Request
from specgen.planning.tasks.names import task_name
from specgen.planning.tasks.parameters import parameters_of
from specgen.spec.plan import Plan
from specgen.spec.questions import Question
from specgen.spec.reports.effort import weight
from specgen.spec.spec import Spec
from specgen.spec.tasks import Task, TaskParameter
from specgen.spec.terms import Var
from specgen.spec.tools import RESERVED_ARGUMENTS
from specgen.text.english import stems
from specgen.text.names import unused

MOST_TASKS = 128
"""As many tools as OpenAI takes in one request."""


def with_tasks(spec: Spec, bench: Bench) -> Spec:
    """One task for each different plan. A task keeps its name when seeds are added."""
    earlier = {task.question: task.name for task in spec.tasks}
    seeds = [seed for seed in spec.seeds if seed.is_approved and seed.has_sound_plan]
    seeds.sort(key=lambda q: (q.id not in earlier, -(weight(q.priority) or 0), q.text))
    tasks: dict[Plan, Task] = {}
    for seed in seeds[:MOST_TASKS]:
        with suppress(PlanError):
            template = template_of(seed, Request(spec, seed.text, bench.default_caller), bench)
            wording, parameters = _parameterized(seed, template, spec)
            if not _reveals_data(wording, template.plan, spec, bench):
                given = earlier.get(seed.id) or _without_values(seed.tool_name, parameters)
                taken = [task.name for task in tasks.values()]
                name = task_name(wording, [p.name for p in parameters], given, taken)
                shown = [_with_example(p, seed, spec, bench) for p in parameters]
                task = Task(name=name, question=seed.id, wording=wording, parameters=shown)
                tasks.setdefault(_outline(template.plan, parameters), task)
    return spec.but(tasks=sorted(tasks.values(), key=lambda task: task.name))


def _parameterized(
    seed: Question, template: Template, spec: Spec
) -> tuple[str, list[TaskParameter]]:
    found, wording, position = places(template.plan, spec), "", 0
    parameters: dict[str, TaskParameter] = {}
    for slot in (part for part in template.parts if isinstance(part, Slot)):
        start, end = slot.extent
        names = []
        for parameter in parameters_of(slot, found, seed.text, spec):
            names.append(unused(parameter.name, [*parameters, *RESERVED_ARGUMENTS]))
            parameters[names[-1]] = parameter.but(name=names[-1])
        kept = (slot.values[index] for index in slot.unused)
        wording += seed.text[position:start] + "-".join(
            [*map(str, kept), *map("{{{}}}".format, names)]
        )
        position = end
    return wording + seed.text[position:], list(parameters.values())


def _outline(plan: Plan, parameters: Iterable[TaskParameter]) -> Plan:
    """The same for two plans that differ only in their parameters' values and their variables."""
    general = with_values(plan, [(p.value, Var(f"?{p.name}")) for p in parameters])
    numbered = {variable: Var(f"V{n}") for n, variable in enumerate(general.variables)}
    return general.renamed(lambda variable: numbered[variable])


def _without_values(name: str, parameters: Iterable[TaskParameter]) -> str:
    """`count_open_loans` would be a wrong name for a task that takes the state."""
    values = {word for parameter in parameters for word in stems(str(parameter.value))}
    return "_".join(word for word in name.split("_") if values.isdisjoint(stems(word)))


def _with_example(
    parameter: TaskParameter, seed: Question, spec: Spec, bench: Bench
) -> TaskParameter:
    """The seed's own value shows the form, unless it is hidden or may be one scope's own."""
    text, accepts = str(parameter.value), parameter.accepts
    is_scoped = any(c.is_scoped and c.name in seed.uses for c in spec.components)
    about = accepts.get("description", "")
    if is_scoped or "enum" in accepts or text in about or bench.values.hidden_in(text):
        return parameter
    about = f"{about.rstrip('.')}. " if about else ""
    return parameter.but(accepts=accepts | {"description": f"{about}For example: {text}"})


def _reveals_data(wording: str, plan: Plan, spec: Spec, bench: Bench) -> bool:
    """Whether a definition, which every caller reads, would hold something private."""
    private = {name.partition(".")[2] for name in bench.settings.privacy.private}
    if private & plan.names or bench.values.hidden_in(wording):
        return True
    scoped = {(m.table, c.name): c.values for m in spec.models if m.scope for c in m.columns}
    named = bench.values.named_in(wording, in_any_scope=True) if scoped else []
    return any(
        value.text in plan.atoms and value.text not in scoped[value.table, value.column]
        for value in named
        if (value.table, value.column) in scoped
    )
