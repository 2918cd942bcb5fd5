"""Evidence, computed from the spec, that its components are minimal and sufficient."""

import math
from collections import Counter, defaultdict

from specgen.records import Record
from specgen.spec.questions import Question
from specgen.spec.reports.cost import size
from specgen.spec.spec import Spec
from specgen.text.english import counted

_Z_95 = 1.96


class Size(Record):
    components: int
    plans: int
    """The symbols in all plans."""


class Estimate(Record):
    """Each planned seed in turn is held out, with the questions that grew from it."""

    seeds: int
    needing_new: int
    """How many use a component that no question of any other seed does."""
    chance: float
    low: float
    high: float
    """With `low`, Wilson's 95% interval."""
    gaps: int
    """The seeds with no plan, which are left out."""


class Evidence(Record):
    before: Size
    """As the planners wrote it."""
    after: Size
    optimal: bool
    """No other choice among the candidate plans costs less."""
    selection_gap: float
    next_question: Estimate | None

    def sentences(self) -> list[str]:
        before, after = self.before, self.after
        proof = (
            "The selection is proven optimal among its candidates."
            if self.optimal
            else f"The selection is not proven optimal: it may cost {self.selection_gap:.1%} more."
        )
        size = f"{counted(before.components, 'component')} and {counted(before.plans, 'symbol')}"
        sizes = (
            f"Minimizing found nothing to save in {size} of plans."
            if (before.components, before.plans) == (after.components, after.plans)
            else f"Minimizing went from {size} of plans"
            f" to {after.components:,} and {after.plans:,}."
        )
        if not (guess := self.next_question):
            return [sizes, proof]
        left_out = f" That leaves out {counted(guess.gaps, 'seed')} with no plan." * bool(
            guess.gaps
        )
        return [
            sizes,
            proof,
            f"The chance that the next question needs a new component is about {guess.chance:.0%}"
            f" (95% interval {guess.low:.0%} to {guess.high:.0%}): {guess.needing_new:,} of"
            f" {guess.seeds:,} held-out seeds did.{left_out}",
        ]


def evidence(spec: Spec) -> Evidence:
    planned = [question for question in spec.questions if question.plan]
    used = {name for question in planned for name in question.uses}
    drafted = {name for question in planned for name in (question.drafted or question).uses}
    idle = {c.name for c in spec.components if c.declared or c.name not in used}
    return Evidence(
        before=Size(
            components=len(drafted | idle),
            plans=sum(q.drafted.size if q.drafted else size(q.plan) for q in planned),
        ),
        after=Size(components=len(spec.components), plans=sum(size(q.plan) for q in planned)),
        optimal=not spec.selection_gap,
        selection_gap=spec.selection_gap,
        next_question=_estimate(spec),
    )


def witnesses(spec: Spec) -> list[Question]:
    """The planned questions that are not an earlier one with a slot or a value changed."""
    return [
        question
        for question in spec.questions
        if question.status != "gap" and not question.varied
        if question.origin == "seed" or question.planner != "recall"
    ]


def components_seen(spec: Spec) -> list[int]:
    """How many components the first 0, 1, 2, ... questions need."""
    seen: set[str] = set()
    counts = [0]
    for question in witnesses(spec):
        seen.update(question.uses)
        counts.append(len(seen))
    return counts


def components_expected(spec: Spec) -> list[float]:
    """The same, averaged over every order of the questions: a rarefaction curve."""
    questions = witnesses(spec)
    users = Counter(name for question in questions for name in question.uses)
    unseen = dict.fromkeys(sorted(users), 1.0)
    counts = [0.0]
    for left in range(len(questions), 0, -1):
        unseen = {name: p * max(left - users[name], 0) / left for name, p in unseen.items()}
        counts.append(len(users) - sum(unseen.values()))
    return counts


def _estimate(spec: Spec) -> Estimate | None:
    families = defaultdict(set)
    for question in (questions := witnesses(spec)):
        for name in question.uses:
            families[name].add(question.seed_id)
    seeds = [question for question in questions if question.origin == "seed"]
    if (total := len(seeds)) < 2:
        return None
    new = sum(any(len(families[name]) == 1 for name in seed.uses) for seed in seeds)
    square = _Z_95**2
    centre = (new + square / 2) / (total + square)
    spread = _Z_95 * math.sqrt(new * (total - new) / total + square / 4) / (total + square)
    return Estimate(
        seeds=total,
        needing_new=new,
        chance=round(new / total, 3),
        low=round(max(centre - spread, 0.0), 3),
        high=round(centre + spread, 3),
        gaps=len(spec.seeds) - total,
    )
