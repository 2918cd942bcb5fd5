"""Choosing one option for each question at the least total cost, as an integer program."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MOST_NODES = 2000
"""The solver's node limit. A time limit would make the spec depend on the machine."""


@dataclass(frozen=True)
class Option:
    cost: int
    needs: frozenset[str]


@dataclass(frozen=True)
class Solution:
    chosen: list[int]
    gap: float
    """How far its cost may be above the least, as a share of that cost. 0 is a proof."""


def solve(
    questions: Sequence[tuple[Option, ...]], prices: Mapping[str, int], most_nodes: int = MOST_NODES
) -> Solution:
    """Each name that a chosen option needs is paid for once. Ties go to the earlier options.

    >>> plain, shared = Option(10, frozenset()), Option(3, frozenset(["late"]))
    >>> [solve([(plain, shared)] * n, {"late": 14}).chosen for n in (2, 3)]
    [[0, 0], [1, 1, 1]]
    """
    if all(len(options) == 1 for options in questions):
        return Solution([0] * len(questions), 0)
    import highspy  # with NumPy, slow to import

    # Questions with the same options make the same choice, so they are one row.
    kinds = Counter(questions)
    scale = 1 + sum(count * (len(options) - 1) for options, count in kinds.items())
    program = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0}.items():
        program.setOptionValue(name, value)
    program.setOptionValue("mip_max_nodes", most_nodes)
    bought = {name: program.addBinary(obj=scale * prices[name]) for name in sorted(prices)}
    taken = {}
    for options, count in kinds.items():
        choices = taken[options] = [
            program.addBinary(obj=count * (scale * option.cost + rank))
            for rank, option in enumerate(options)
        ]
        program.addConstr(program.qsum(choices) == 1)
        for name in sorted({name for option in options for name in option.needs}):
            users = [x for x, option in zip(choices, options, strict=True) if name in option.needs]
            program.addConstr(program.qsum(users) <= bought[name])
    program.run()
    info = program.getInfo()
    if info.primal_solution_status != highspy.kSolutionStatusFeasible:
        return Solution([0] * len(questions), 1)
    values = program.getSolution().col_value
    best = {k: max(range(len(k)), key=lambda n: values[x[n].index]) for k, x in taken.items()}
    is_proven = program.getModelStatus() == highspy.HighsModelStatus.kOptimal
    gap = 0 if is_proven else min(max(round(info.mip_gap, 3), 0.001), 1)
    return Solution([best[options] for options in questions], gap)
