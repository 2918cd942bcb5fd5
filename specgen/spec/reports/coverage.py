"""Which questions the team's existing tools cover, what must be built, and what nothing needs."""

from collections.abc import Collection

from specgen.records import Record
from specgen.spec.spec import Spec
from specgen.text.english import counted, listed


class ApiCoverage(Record):
    name: str
    operations: int
    needed: list[str]
    """The operations that some question's plan calls."""
    unneeded: int

    def sentence(self) -> str:
        """
        >>> ApiCoverage(name="pricing", operations=1, needed=["quote"], unneeded=0).sentence()
        'The questions need every operation of pricing.'
        """
        operations = f"the {counted(self.operations, 'operation')} of {self.name}"
        if not self.needed:
            return f"No plan calls any of {operations}."
        if not self.unneeded:
            return f"The questions need every operation of {self.name}."
        rest = f"none needs the other {self.unneeded:,}"
        return f"The questions need {len(self.needed):,} of {operations}, and {rest}."


class Coverage(Record):
    """Each question's id is in one of the three lists."""

    covered: list[str]
    """Their plans call only what exists: operations, tables, clauses and written tools."""
    blocked: list[str]
    """Their plans also call a skeleton that is still to be written."""
    unplanned: list[str]
    """They have no plan, or one that misses their known answer."""
    to_build: list[str]
    apis: list[ApiCoverage]

    def sentences(self) -> list[str]:
        total = len(self.covered) + len(self.blocked) + len(self.unplanned)
        found = [f"The existing tools cover {len(self.covered):,} of {counted(total, 'question')}."]
        if self.blocked:
            blocked = counted(len(self.blocked), "question")
            found.append(f"To be built, for {blocked}: {listed(self.to_build)}.")
        if self.unplanned:
            found.append(f"No plan answers {counted(len(self.unplanned), 'question')}.")
        return [*found, *(api.sentence() for api in self.apis)]


def coverage(spec: Spec, written: Collection[str] = ()) -> Coverage:
    """An operation exists even while its service has no address, and its plans are only typed."""
    unwritten = {c.name for c in spec.components if c.is_skeleton and c.name not in written}
    planned = [question for question in spec.questions if question.has_sound_plan]
    used = {name for question in planned for name in question.uses}
    apis = []
    for api in spec.apis:
        own = (c for c in spec.operations if c.operation and c.operation.api == api.name)
        needed = [operation.name for operation in own if operation.name in used]
        unneeded = max(api.operations - len(needed), 0)
        apis.append(
            ApiCoverage(name=api.name, operations=api.operations, needed=needed, unneeded=unneeded)
        )
    return Coverage(
        covered=[q.id for q in planned if unwritten.isdisjoint(q.waits_for)],
        blocked=[q.id for q in planned if not unwritten.isdisjoint(q.waits_for)],
        unplanned=[q.id for q in spec.questions if not q.has_sound_plan],
        to_build=sorted(unwritten & {name for q in planned for name in q.waits_for}),
        apis=apis,
    )
