"""The skeletons that are still to write: how big each is, and the best order to write them in."""

import math
import re
from collections import defaultdict
from collections.abc import Collection

from specgen.records import Record
from specgen.spec.components import Component
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.english import counted

SIZES = (("small", 3, 1), ("medium", 8, 2), ("large", math.inf, 4))
"""Each size, the most inputs and results that it has, and its units of work."""
_PRIORITIES = {
    **dict.fromkeys(["critical", "urgent", "highest", "p0"], 4),
    **dict.fromkeys(["high", "must", "p1"], 3),
    **dict.fromkeys(["medium", "normal", "should", "p2"], 2),
    **dict.fromkeys(["low", "lowest", "could", "p3", ""], 1),
}
_MOST_OF_IT = 0.7


class BuildStep(Record):
    skeleton: str
    inputs: int
    results: int
    size: str
    work: int
    blocked: list[str]
    """The ids of the questions that wait for it."""
    unlocked: int
    """How many questions can run once this step and those before it are done."""
    share: float
    """Those questions' share of the total priority of all waiting questions."""


def weight(priority: float | str | None) -> float | None:
    """A number is its own weight. None for a priority that cannot be read.

    >>> [weight(p) for p in [None, 5, "2.5", "High", "soonish", -1]]
    [1, 5.0, 2.5, 3, None, None]
    """
    text = "" if priority is None else str(priority).strip().lower()
    return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else _PRIORITIES.get(text)


def build_order(spec: Spec, written: Collection[str] = ()) -> list[BuildStep]:
    """Order the skeletons greedily, by the priority that each unit of work unblocks.

    A question may wait for several skeletons, so each round weighs every set that some question
    still waits for.
    """
    waiting: dict[frozenset[str], list[Question]] = defaultdict(list)
    # An operation waits for its service's address, and there is nothing to write.
    written = {*written, *(operation.name for operation in spec.operations)}
    for question in spec.questions:
        if names := frozenset(question.waits_for).difference(written):
            waiting[names].append(question)
    weights = {seed.id: 1 if (w := weight(seed.priority)) is None else w for seed in spec.seeds}
    worth = {
        names: sum(weights[q.seed_id] for q in questions if not q.varied)
        for names, questions in waiting.items()
    }
    efforts = {c.name: _effort(c) for c in spec.components if c.is_skeleton}
    done: frozenset[str] = frozenset()

    def payoff(bundle: list[str]) -> float:
        gain = sum(worth[n] for n in waiting if n <= done.union(bundle) and not n <= done)
        return gain / sum(efforts[name].work for name in bundle)

    steps = []
    while bundles := sorted(sorted(names - done) for names in waiting if not names <= done):
        for name in max(bundles, key=payoff):
            done |= {name}
            ready = [names for names in waiting if names <= done]
            steps.append(
                efforts[name].but(
                    blocked=[q.id for q in spec.questions if name in q.waits_for],
                    unlocked=sum(len(waiting[names]) for names in ready),
                    share=round(sum(worth[n] for n in ready) / (sum(worth.values()) or 1), 3),
                )
            )
    return steps


def headline(steps: list[BuildStep]) -> str:
    """Say which skeletons to write first in order to unblock most of the waiting questions."""
    count = next((n for n, s in enumerate(steps, 1) if s.share >= _MOST_OF_IT), len(steps))
    last = steps[count - 1]
    first = last.skeleton if count == 1 else f"the first {count}"
    waiting = steps[-1].unlocked
    unblocked = counted(waiting, "waiting question")
    if last.unlocked < waiting:
        unblocked = f"{last.unlocked:,} of the {unblocked} ({last.share:.0%} by priority)"
    else:
        unblocked = f"all {unblocked}" if waiting > 1 else "the one waiting question"
    return f"{counted(len(steps), 'skeleton')} to write. Writing {first} unblocks {unblocked}."


def _effort(skeleton: Component) -> BuildStep:
    inputs = len(skeleton.inputs)
    results = max(len(skeleton.output.columns), 1) if skeleton.output else 0
    size, _, work = next(entry for entry in SIZES if inputs + results <= entry[1])
    return BuildStep(
        skeleton=skeleton.name,
        inputs=inputs,
        results=results,
        size=size,
        work=work,
        blocked=[],
        unlocked=0,
        share=0,
    )
