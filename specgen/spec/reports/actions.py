"""What stands between an action and its effect, for reviews, the graph and SPEC.md."""

from specgen.spec.components import Component
from specgen.spec.spec import Spec


def guard_sentence(spec: Spec, action: Component) -> str:
    guard = spec.guard(action.name)
    if guard is None:
        return "It has no guard, so a confirmation is all that it needs."
    if guard.withheld:
        return "Its guard is withheld, so it is always refused."
    return f"Its guard is under {guard.policy}." if guard.policy else "It has a guard."


def safeguards(spec: Spec, action: Component) -> list[str]:
    assert action.operation is not None
    owned = [str(rule) for rule in action.operation.ownership] or ["Every caller may propose it."]
    return [
        "It has an effect, and is performed only when confirmed.",
        guard_sentence(spec, action),
        *owned,
    ]
