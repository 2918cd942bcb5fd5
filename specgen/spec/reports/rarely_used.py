"""The proposed components that only one seed needs, and what dropping each would cost."""

from collections import defaultdict

from specgen.records import Record
from specgen.spec.components import Component, Controller, View
from specgen.spec.questions import Question
from specgen.spec.reports.cost import component_cost
from specgen.spec.spec import Spec
from specgen.text.english import counted, listed


class RarelyUsed(Record):
    name: str
    questions: list[str]
    """The ids of those that would have no plan without it."""
    loses_a_seed: bool
    """One of them is a seed, which the team itself asked."""
    also_freed: list[str]
    """The other proposed components that no question would then need."""
    saves: int
    """The cost of it and of those, in symbols."""

    def sentence(self) -> str:
        needs = "No other seed" if self.loses_a_seed else "No seed"
        freed = f"free {listed(self.also_freed)}, and " * bool(self.also_freed)
        saved = counted(self.saves, "symbol")
        return f"{needs} needs it so far. Dropping it would {freed}save a cost of {saved}."


def is_proposed(component: Component) -> bool:
    """A planner designed it. Whatever the team already has is there for every seed."""
    is_fragment = isinstance(component, Controller) and component.fragment
    is_given = component.declared or component.operation or isinstance(component, View)
    return not (is_given or is_fragment)


def rarely_used(spec: Spec) -> list[RarelyUsed]:
    """Those that lose the least and save the most come first."""
    users: dict[str, list[Question]] = defaultdict(list)
    for question in spec.questions:
        for name in question.uses:
            users[name].append(question)
    guarding = {name for guard in spec.guards for name in guard.uses}
    proposed = [c for c in spec.components if is_proposed(c) and c.name not in guarding]
    rare = [c for c in proposed if len({question.seed_id for question in users[c.name]}) == 1]
    found = []
    for component in rare:
        lost = [question.id for question in users[component.name]]
        going = [c for c in rare if all(question.id in lost for question in users[c.name])]
        found.append(
            RarelyUsed(
                name=component.name,
                questions=lost,
                loses_a_seed=any(question.origin == "seed" for question in users[component.name]),
                also_freed=[c.name for c in going if c is not component],
                saves=sum(map(component_cost, going)),
            )
        )
    return sorted(found, key=lambda r: (r.loses_a_seed, len(r.questions), -r.saves))
