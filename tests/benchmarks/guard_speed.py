"""What a warm guard costs: `python tests/benchmarks/guard_speed.py SHARED_TAU_DIR BUILT_DIR`.

BUILT_DIR is what guards.py left, and the service runs at TAU_URL. For one permitted call of each
action, it times the whole guard, the plan within it that looks up its facts, and that plan's bare
reads. It exits with 1 if a guard takes over 20 ms more than its plan.
"""

import json
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from specgen.data.catalog import open_catalog
from specgen.engine.caller import Caller
from specgen.norms.guards.arguments import Arguments
from specgen.norms.guards.fact_plan import given_goals
from specgen.norms.guards.judge import Judge
from specgen.norms.guards.vocabulary import open_guard
from specgen.norms.logic.reasoner import Reasoner
from specgen.project.folder import Folder
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import call
from specgen.workflow.build_setup import approved_spec, open_bench

ROUNDS = 15
TARGET_MS = 20


class TimedBench:
    """Times the plan inside a guard's own call, since two separate runs differ by too much."""

    def __init__(self, bench):
        self._bench, self.engine, self.last_ms = bench, bench.engine, 0

    def run_unguarded(self, *given):
        outcome, self.last_ms = timed(self._bench.run_unguarded, *given)
        return outcome


def timed(function, *given):
    start = time.perf_counter()
    return function(*given), 1000 * (time.perf_counter() - start)


def reads_alone(goals, uses):
    """The goals that call an operation, and those whose results they need."""
    kept, needed = [], set()
    for goal in reversed(goals):
        own = Plan([goal])
        if own.functors & set(uses) or set(Plan(goal.args[-1:]).variables) & needed:
            kept.insert(0, goal)
            needed |= set(own.variables)
    return Plan([*kept, call("=", ANSWER, [])])


def measure(bench, judge, spec, opened, arguments, caller, now):
    """The medians of the guard, its plan, their difference, and the bare reads."""
    guard = opened.guard
    goals = given_goals(bench, opened, Arguments(guard.parameters, arguments), caller.scope, now)
    reads, rounds = reads_alone(goals, guard.uses), []
    for _ in range(ROUNDS):
        verdict, whole = timed(judge.judge, spec, guard.action, arguments, caller)
        plan = bench.last_ms
        outcome = bench.run_unguarded(spec, reads, caller)
        assert verdict.status == "permitted" and not outcome.diagnostics
        rounds.append((whole, plan, whole - plan, bench.last_ms))
    return [median(times) for times in zip(*rounds, strict=True)]


def main(source, root):
    folder = Folder.open(root)
    spec, now = approved_spec(folder), folder.settings.current_moment()
    lines = (source / "calls.jsonl").read_text(encoding="utf-8").splitlines()
    calls = [
        (c["action"], c["arguments"], Caller(scope=c["scope"])) for c in map(json.loads, lines)
    ]
    print("| Action | Guard, ms | Its plan, ms | More, ms | Bare reads, ms |")
    print("|---|--:|--:|--:|--:|")
    extras = []
    with open_bench(folder, open_catalog(folder)) as untimed, Reasoner() as reasoner:
        bench = TimedBench(untimed)
        with closing(Judge(folder, bench)) as judge:
            for guard in spec.guards:
                own = (each for each in calls if each[0] == guard.action)
                _, *given = next(c for c in own if judge.judge(spec, *c).status == "permitted")
                opened = open_guard(folder, reasoner, guard)
                times = measure(bench, judge, spec, opened, *given, now)
                extras.append(times[2])
                print(f"| {guard.action} | {' | '.join(f'{each:.0f}' for each in times)} |")
    return 0 if max(extras) <= TARGET_MS else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
