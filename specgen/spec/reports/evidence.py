"""Evidence, computed from the spec, that its components are minimal and sufficient."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from specgen.records import Record
from specgen.spec.questions import Question
from specgen.spec.reports.cost import size
from specgen.spec.reports.needed import needed
from specgen.spec.reports.rarely_used import RarelyUsed, is_proposed, rarely_used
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


class Reuse(Record):
    """How many components the questions need. Tables, views and the team's tools count once."""

    alone: int
    """If each seed had proposed its own copy of what it reused. Counted, and not measured."""
    with_reuse: int
    """As the planners wrote them, having seen the earlier seeds' components."""
    minimized: int
    reused: list[str]
    """The proposed components that the plans of several seeds called, as they were first named."""


class Evidence(Record):
    before: Size
    """As the planners wrote it."""
    after: Size
    reuse: Reuse
    rarely_used: list[RarelyUsed]
    optimal: bool
    """No other choice among the candidate plans costs less."""
    selection_gap: float
    next_question: Estimate | None

    def sentences(self) -> list[str]:
        proof = (
            "The selection is proven optimal among its candidates."
            if self.optimal
            else f"The selection is not proven optimal: it may cost {self.selection_gap:.1%} more."
        )
        return [*self._savings(), proof, *self._dispensable(), *self._chance()]

    def _savings(self) -> Iterator[str]:
        reuse, before, after = self.reuse, self.before.plans, self.after.plans
        needs = f"The questions need {counted(reuse.minimized, 'component')}"
        if reuse.reused:
            shared = counted(len(reuse.reused), "proposed component")
            yield f"{needs}. Seeds share {shared}."
            yield (
                f"With a copy for each seed, as if each were planned alone, there would be"
                f" {reuse.alone:,}, so reuse saved {reuse.alone - reuse.with_reuse:,}."
                " That is counted from the plans, and not measured."
            )
        elif self.rarely_used:
            yield f"{needs}, and no seed reused what another proposed."
        else:
            yield f"{needs}."
        if (reuse.with_reuse, before) == (reuse.minimized, after):
            yield f"Minimizing kept them all, and the {counted(after, 'symbol')} of their plans."
        else:
            yield (
                f"Minimizing went from {counted(reuse.with_reuse, 'component')} and"
                f" {counted(before, 'symbol')} of plans to {reuse.minimized:,} and {after:,}."
            )

    def _dispensable(self) -> Iterator[str]:
        if unasked := [rare for rare in self.rarely_used if not rare.loses_a_seed]:
            lost = len({question for rare in unasked for question in rare.questions})
            yield (
                f"Dropping {counted(len(unasked), 'rarely used component')} would leave"
                f" {counted(lost, 'expanded question')}, and no seed, without a plan."
            )

    def _chance(self) -> Iterator[str]:
        if guess := self.next_question:
            left_out = f" That leaves out {counted(guess.gaps, 'seed')} with no plan."
            yield (
                f"The chance that the next question needs a new component is about"
                f" {guess.chance:.0%} (95% interval {guess.low:.0%} to {guess.high:.0%}):"
                f" {guess.needing_new:,} of {guess.seeds:,} held-out seeds did."
                f"{left_out * bool(guess.gaps)}"
            )


def evidence(spec: Spec) -> Evidence:
    planned = [question for question in spec.questions if question.plan]
    used = {name for question in planned for name in question.uses}
    seeds_of = defaultdict(set)
    for question in planned:
        for name in (question.drafted or question).uses:
            seeds_of[name].add(question.seed_id)
    idle = {c.name for c in spec.components if c.declared or c.name not in used}
    return Evidence(
        before=Size(
            components=len(seeds_of.keys() | idle),
            plans=sum(q.drafted.size if q.drafted else size(q.plan) for q in planned),
        ),
        after=Size(components=len(spec.components), plans=sum(size(q.plan) for q in planned)),
        reuse=_reuse(spec, seeds_of, used),
        rarely_used=rarely_used(spec),
        optimal=not spec.selection_gap,
        selection_gap=spec.selection_gap,
        next_question=_estimate(spec),
    )


def _reuse(spec: Spec, seeds_of: Mapping[str, set[str]], used: set[str]) -> Reuse:
    """`seeds_of` has the seeds whose plans called each component, before any was rewritten."""
    given = {c.name for c in spec.components if not is_proposed(c)}
    reused = [name for name, seeds in seeds_of.items() if len(seeds) > 1 and name not in given]
    needed_now = needed(spec)
    with_reuse = len(seeds_of.keys() | (needed_now - used))
    return Reuse(
        alone=with_reuse + sum(len(seeds_of[name]) - 1 for name in reused),
        with_reuse=with_reuse,
        minimized=len(needed_now),
        reused=sorted(reused),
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
