"""The definitions of the task tools: one for each approved plan, taking its question's values."""

from dataclasses import replace

from specgen.spec.spec import Spec
from specgen.spec.tasks import Task
from specgen.spec.tools import Definition


def task_definitions(spec: Spec) -> list[tuple[Definition, Task]]:
    return [(_definition(task, spec), task) for task in spec.tasks]


def has_effect(task: Task, spec: Spec) -> bool:
    """Whether its plan proposes an action."""
    uses = spec.question(task.question).uses
    return any(controller.is_action and controller.name in uses for controller in spec.controllers)


def _definition(task: Task, spec: Spec) -> Definition:
    description = f"Answers: {task.wording}"
    if has_effect(task, spec):
        description = f"Proposes this, for the user to confirm, and changes nothing: {task.wording}"
    definition = Definition.of(task.name, description, {p.name: p.accepts for p in task.parameters})
    return replace(definition, proposes=has_effect(task, spec))
