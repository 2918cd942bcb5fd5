"""The components that the questions need, apart from those that are merely available."""

from collections.abc import Iterable

from specgen.spec.spec import Spec


def needed(spec: Spec, also: Iterable[str] = ()) -> frozenset[str]:
    """What any question's plan calls, and in turn all that those use and their guards read.

    The rest, such as a table that no question reads, can still be called. `also` names further
    components to count as called.
    """
    uses = {controller.name: [*controller.uses] for controller in spec.controllers}
    for guard in spec.guards:
        uses.setdefault(guard.action, []).extend(guard.uses)
    found: set[str] = set()
    waiting = [*also, *(name for question in spec.questions for name in question.uses)]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += uses.get(name, [])
    return frozenset(found.intersection(component.name for component in spec.components))
