"""The reasoner beside clingo: `python tests/benchmarks/norms.py [PUBLIC.asp ...]`. It needs Linux.

Prints a Markdown table, and exits with 1 if time does not grow linearly. The optional files are
Governatori's ASP encoding of the same logic, which is then measured too.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.norms_theories import Plain

SMALL, LARGE, MOST_GROWTH, REPEATS, SECONDS = 10_000, 100_000, 13, 3, 120


def theory(rules, facts=(), sup=()):
    """Rules are (head, body) pairs, and priorities are pairs of their places."""
    named = [
        (f"r{place}", "defeasible", "c", head, [("c", f"a{n}") for n in body])
        for place, (head, body) in enumerate(rules)
    ]
    return Plain([f"a{n}" for n in facts], named, [(f"r{a}", f"r{b}") for a, b in sup])


def chain(size):
    return theory([(f"a{n}", [n + 1]) for n in range(size)], [size])


def circle(size):
    return theory([(f"a{(n + 1) % size}", [n]) for n in range(size)])


def levels(size):
    rules = [rule for n in range(size // 2) for rule in ((f"a{n}", []), (f"~a{n}", [n + 1]))]
    return theory(rules, sup=[(n + 1, n) for n in range(2, size, 4)])


def teams(size):
    nodes = size // 4
    rules = [
        (f"{sign}a{n}", [child] if child < nodes else [])
        for n in range(nodes)
        for child, sign in enumerate(["", "", "~", "~"], 4 * n + 1)
    ]
    return theory(rules, sup=[(n, n + 2) for n in range(size) if n % 4 < 2])


def tree(size):
    rules = [(f"a{n}", range(3 * n + 1, 3 * n + 4)) for n in range(size)]
    return theory(rules, range(size, 3 * size + 1))


def dag(size):
    return theory([(f"a{n}", range(n + 1, n + 4)) for n in range(size)], range(size, size + 3))


def for_public_encoding(plain):
    def spelled(literal):
        return f"non({literal[1:]})" if literal.startswith("~") else literal

    named = [L for *_, head, body in plain.rules for L in (head, *(L for _, L in body))]
    lines = [f"atom({atom})." for atom in dict.fromkeys(L.lstrip("~") for L in named)]
    lines += [f"fact({fact})." for fact in plain.facts]
    for name, _, _, head, body in plain.rules:
        lines.append(f"constitutiveRule({name}, {spelled(head)}).")
        lines += [f"body({name}, {literal})." for _, literal in body]
    lines += [f"superior({a}, {b})." for a, b in plain.sup]
    return "\n".join([*lines, "#show defeasible/1."])


def in_this_process(engine, file, *public):
    """From the file to the number of conclusions, with the process time and the peak memory."""
    import clingo

    from specgen.norms.logic.conclusions import conclusions_of_file
    from specgen.norms.logic.solver import solve

    def used():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = used()
    if engine == "specgen":
        count = len(conclusions_of_file(Path(file)).holds)
    elif engine == "clingo":
        count = len(solve(Path(file).read_text(), "conclusions")[0])
    else:
        control = clingo.Control(["--warn=none"])
        for path in (*public, file):
            control.load(path)
        control.ground([("base", [])])
        with control.solve(yield_=True) as models:
            count = len(next(iter(models)).symbols(shown=True))
    seconds = used() - start
    own = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    child = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(json.dumps([seconds, (own + child) / 1024, count]))


def measure(engine, text, public=()):
    """The least seconds of the runs, the megabytes and the conclusions. None if it is too slow."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        command = [sys.executable, __file__, "--one", engine, file.name, *public]
        try:
            runs = [subprocess.check_output(command, timeout=SECONDS) for _ in range(REPEATS)]
        except subprocess.TimeoutExpired:
            return None
    return min(map(json.loads, runs))


def main(public):
    names = ["10,000, s", "100,000, s", "Growth", "MB", "clingo, s", "MB"]
    names += ["Public, s", "MB", "Speed-up"] if public else []
    print(f"| Theory | {' | '.join(names)} |\n{'|---' * (len(names) + 1)}|")
    linear = True
    for family in (chain, circle, levels, teams, tree, dag):
        large = family(LARGE)
        before, _, _ = measure("specgen", family(SMALL).prolog())
        seconds, megabytes, count = measure("specgen", large.prolog())
        linear &= seconds <= MOST_GROWTH * before
        cells = [f"{before:.2f}", f"{seconds:.2f}", f"{seconds / before:.1f}", f"{megabytes:.0f}"]
        others = [measure("clingo", large.clingo()[0])]
        others += [measure("public", for_public_encoding(large), public)] if public else []
        for other in others:
            assert not other or other[2] == count, f"{family.__name__}: {other[2]} and {count}"
            cells += [f"{other[0]:.2f}", f"{other[1]:.0f}"] if other else [f"over {SECONDS}", ""]
        if public:
            cells.append(f"{others[1][0] / seconds:.1f}" if others[1] else "")
        print(f"| {family.__name__} | {' | '.join(cells)} |", flush=True)
    return 0 if linear else 1


if __name__ == "__main__":
    sys.exit(in_this_process(*sys.argv[2:]) if sys.argv[1:2] == ["--one"] else main(sys.argv[1:]))
