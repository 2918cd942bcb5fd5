"""Judging one call of an action under its guard."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from queue import LifoQueue
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.norms.guards.decision import decide
from specgen.norms.guards.fact_plan import Runner, look_up_facts
from specgen.norms.guards.situation import facts_of_the_person
from specgen.norms.guards.verdict import Verdict
from specgen.norms.guards.vocabulary import OpenGuard, open_guard
from specgen.norms.logic.reasoner import Reasoner
from specgen.project.folder import Folder
from specgen.project.guard_files import changed_files
from specgen.spec.guards import Guard, guard_file
from specgen.spec.spec import Spec

_MOST_REASONERS = 4


class Judge:
    """Keep one for as long as the bench, so that its reasoners stay warm. Threads may share it."""

    def __init__(self, folder: Folder, runner: Runner) -> None:
        self._folder, self._runner = folder, runner
        # Each starts when it is first used, and the last to be given back is the next to be lent.
        self._reasoners = [Reasoner(folder.settings.limits.seconds) for _ in range(_MOST_REASONERS)]
        self._idle = LifoQueue[Reasoner]()
        for reasoner in self._reasoners:
            self._idle.put(reasoner)
        self._opened: dict[str, OpenGuard] = {}

    def judge(
        self,
        spec: Spec,
        action: str,
        arguments: Mapping[str, Any],
        caller: Caller,
        stated: Mapping[str, Any] | None = None,
    ) -> Verdict:
        """The verdict on one call. It only reads, and whatever goes wrong is the verdict `failed`.

        `stated` has the person's answers, by the name of each missing fact. It is read only for the
        facts that the guard asks for. Of the caller, only the scope is read.
        """
        guard = spec.guard(action)
        if guard is None and not (self._folder.root / guard_file(action)).exists():
            return Verdict(status="unguarded")
        try:
            opened = self._open(spec, action, guard)
            now = self._folder.settings.current_moment()
            facts = look_up_facts(self._runner, spec, opened, arguments, caller.scope, now)
            facts += facts_of_the_person(opened, arguments, stated or {})
            with self._lent() as reasoner:
                verdict = decide(reasoner, opened, facts)
        except SpecgenError as error:
            return Verdict(status="failed", problem=str(error))
        used = [fact for fact in facts if fact.name in opened.inputs]
        return verdict.but(facts=used, guard=opened.guard.content_hash)

    def close(self) -> None:
        for reasoner in self._reasoners:
            reasoner.close()

    @contextmanager
    def _lent(self) -> Iterator[Reasoner]:
        reasoner = self._idle.get()
        try:
            yield reasoner
        finally:
            self._idle.put(reasoner)

    def _open(self, spec: Spec, action: str, guard: Guard | None) -> OpenGuard:
        if guard and guard.withheld:
            raise SpecgenError("unapproved", guard.refusal)
        self._require_approved(spec, action, guard)
        assert guard
        key = guard.content_hash
        if key not in self._opened:
            with self._lent() as reasoner:
                opened = open_guard(self._folder, reasoner, guard)
            self._require_approved(spec, action, guard)  # A file may have changed as it was read.
            self._opened[key] = opened
        return self._opened[key]

    def _require_approved(self, spec: Spec, action: str, guard: Guard | None) -> None:
        if guard is None or not guard.is_approved:
            problem = f"No one has approved the guard of {action}."
        elif changed := changed_files(self._folder.root, guard):
            problem = f"{changed[0]} has changed since the guard of {action} was approved."
        elif unfit := [n for n in guard.uses if not ((c := spec.component(n)) and c.is_approved)]:
            problem = f"The guard of {action} reads {unfit[0]}, which no one has approved."
        else:
            return
        raise SpecgenError("unapproved", problem, hint="Review it with: specgen build")
