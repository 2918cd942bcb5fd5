"""Defects of a theory itself, which no answer from a person can resolve."""

from collections.abc import Container, Iterable
from typing import Literal

from specgen.norms.logic.language import arguments, in_mode, name_of, negated, show
from specgen.norms.logic.proof import Goal
from specgen.records import Record
from specgen.spec.terms import Term
from specgen.text.english import listed

_MOST_NAMED = 8


class Defect(Record):
    kind: Literal["loop", "crossed_priorities", "contradiction"]
    about: list[str]
    """The conclusions, or the rules whose priorities cross."""
    message: str


def loop(goals: Iterable[Goal]) -> Defect:
    about = sorted({show(goal.query) for goal in goals})
    message = f"Whether {_some(about)} can be concluded depends, through a conflict, on itself."
    return Defect(kind="loop", about=about, message=message)


def contradiction(query: Term) -> Defect:
    mode = {"obl": "p", "perm": "o"}.get(name_of(query)) if arguments(query) else None
    other = in_mode(mode, negated(arguments(query)[0])) if mode else negated(query)
    about = sorted([show(query), show(other)])
    return Defect(kind="contradiction", about=about, message=f"Both {listed(about)} hold.")


def crossed_priorities(
    priorities: list[tuple[str, str]], among: Container[str] | None = None
) -> list[Defect]:
    """Find the cycles of priorities. With `among`, keep those that include one of its rules."""
    if not priorities:
        return []
    import networkx

    graph = networkx.DiGraph(priorities)
    cycles = [
        sorted(group)
        for group in networkx.strongly_connected_components(graph)
        if len(group) > 1 or graph.has_edge(*group, *group)
    ]
    return [
        Defect(
            kind="crossed_priorities",
            about=rules,
            message=f"The priorities of {_some(rules)} go round in a circle.",
        )
        for rules in sorted(cycles)
        if among is None or any(rule in among for rule in rules)
    ]


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed(names if more <= 0 else [*names[:_MOST_NAMED], f"{more:,} more"])
