"""What a warm guard costs: `python tests/benchmarks/guard_speed.py SHARED_TAU_DIR BUILT_DIR`.

BUILT_DIR is what guards.py left, and the service runs at TAU_URL. For one permitted call of each
action, it times in turn the whole guard, the lookup of its facts, and the bare reads within that.
It exits with 1 if a guard takes over 20 ms more than the lookup of its facts.
"""

import json
import sys
import time
from contextlib import closing
from pathlib import Path

from specgen.data.catalog import open_catalog
from specgen.engine.caller import Caller
from specgen.norms.guards.arguments import Arguments
from specgen.norms.guards.fact_plan import given_goals, look_up_facts
from specgen.norms.guards.judge import Judge
from specgen.norms.guards.vocabulary import open_guard
from specgen.norms.logic.reasoner import Reasoner
from specgen.project.folder import Folder
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import call
from specgen.workflow.build_setup import approved_spec, open_bench

ROUNDS = 15
TARGET_MS = 20


def least_times(*tasks):
    """The tasks take turns, so that a busy machine slows them alike."""
    times = [[] for _ in tasks]
    for _ in range(ROUNDS):
        for task, taken in zip(tasks, times, strict=True):
            start = time.perf_counter()
            task()
            taken.append(1000 * (time.perf_counter() - start))
    return [min(taken) for taken in times]


def reads_alone(goals, uses):
    """The goals that call an operation, and those whose results they need."""
    kept, needed = [], set()
    for goal in reversed(goals):
        own = Plan([goal])
        if own.functors & set(uses) or set(Plan([goal.args[-1:]]).variables) & needed:
            kept.insert(0, goal)
            needed |= set(own.variables)
    return Plan([*kept, call("=", ANSWER, [])])


def measure(bench, judge, spec, opened, arguments, caller):
    guard, now = opened.guard, bench.settings.current_moment()
    goals = given_goals(bench, opened, Arguments(guard.parameters, arguments), caller.scope, now)
    reads = reads_alone(goals, guard.uses)
    assert not bench.run_unguarded(spec, reads, caller).diagnostics
    return least_times(
        lambda: judge.judge(spec, guard.action, arguments, caller),
        lambda: look_up_facts(bench, spec, opened, arguments, caller.scope, now),
        lambda: bench.run_unguarded(spec, reads, caller),
    )


def main(source, root):
    folder = Folder.open(root)
    spec = approved_spec(folder)
    lines = (source / "calls.jsonl").read_text(encoding="utf-8").splitlines()
    calls = [
        (c["action"], c["arguments"], Caller(scope=c["scope"])) for c in map(json.loads, lines)
    ]
    print(
        "| Action | Guard, ms | Its facts, ms | More, ms | Bare reads, ms |\n|---|--:|--:|--:|--:|"
    )
    extras = []
    with (
        open_bench(folder, open_catalog(folder)) as bench,
        closing(Judge(folder, bench)) as judge,
        Reasoner() as reasoner,
    ):
        for guard in spec.guards:
            own = (each for each in calls if each[0] == guard.action)
            _, *given = next(each for each in own if judge.judge(spec, *each).status == "permitted")
            opened = open_guard(folder, reasoner, guard)
            whole, facts, reads = measure(bench, judge, spec, opened, *given)
            extras.append(whole - facts)
            print(
                f"| {guard.action} | {whole:.0f} | {facts:.0f} | {extras[-1]:.1f} | {reads:.0f} |"
            )
    return 0 if max(extras) <= TARGET_MS else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
