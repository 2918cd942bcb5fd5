"""The engine, as the rest of specgen sees it: a worker process, restarted whenever it must be."""

import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from multiprocessing.connection import Connection, Pipe
from typing import Any

from specgen.data.catalog import Catalog
from specgen.data.documents import Documents
from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine.outcome import Fact, Outcome
from specgen.engine.team_tools import find_tools
from specgen.engine.worker import loop
from specgen.files.text_files import read_text
from specgen.project.folder import Folder
from specgen.resources import SWIPL
from specgen.spec.components import Component, Controller, Model
from specgen.spec.implementations import Python
from specgen.spec.terms import Term, as_conjunction

_STANDARD_ERROR = 2
_SECONDS_TO_CANCEL = 5
_facts: ContextVar[Sequence[Fact]] = ContextVar("facts", default=())


@contextmanager
def knowing(facts: Sequence[Fact]) -> Iterator[None]:
    """Give one caller's facts to the plans that this thread runs, whichever planner runs them."""
    token = _facts.set(facts)
    try:
        yield
    finally:
        _facts.reset(token)


class Engine:
    """Safe to share between threads, which take turns."""

    def __init__(self, folder: Folder, catalog: Catalog) -> None:
        if not SWIPL.path:
            raise SpecgenError("missing-program", SWIPL.missing())
        self._limits = folder.settings.limits
        tools = find_tools(folder.tools.resolve())
        self._setup = (catalog, tools, folder.settings, Documents(folder), folder.scope)
        # A source must stop its own query first, or that would run on with no one to read it.
        self._grace = _SECONDS_TO_CANCEL if catalog.remote else 0
        self.rules = {str(path): read_text(path) for path in folder.rules}
        self._current = {model.table: model for model in catalog.models if model.source}
        self._library: tuple[str, list[Component]] = ("", [])
        self._worker: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._turn = threading.RLock()

    def load(self, library: str, components: Sequence[Component]) -> None:
        """Run later plans against this text of library.pl."""
        wanted = library, [self._as_it_is_now(component) for component in components]
        with self._turn:
            self._library = ("", [])
            self._call("load", *wanted, self.rules)
            self._library = wanted

    def run(self, plan: str | Sequence[str], most_rows: int | None = None) -> Outcome:
        """Check a plan, given as text or as goals, and run it if it can be."""
        text = plan if isinstance(plan, str) else as_conjunction(plan)
        try:
            if len(text) > self._limits.plan_characters:
                most = self._limits.plan_characters
                raise PlanError("size-limit", f"The plan is longer than {most:,} characters.")
            most_rows = most_rows or self._limits.reply_rows
            outcome: Outcome = self._call("run", text, most_rows, _facts.get())
        except PlanError as error:
            return Outcome(diagnostics=[error.diagnostic])
        return outcome

    def check_definition(self, name: str) -> Controller:
        """A loaded controller, with what it uses and the true types of its result's columns."""
        controller: Controller = self._call("check_definition", name)
        return controller

    def read(self, text: str) -> list[Term]:
        return list(self._call("read", text))

    def tidy(self, controller: Controller) -> Controller:
        """The controller with its clause laid out for the library."""
        return controller.with_clause(self._call("tidy", controller))

    @cached_property
    def reserved_names(self) -> frozenset[str]:
        """The names of Prolog's and the kernel's own predicates."""
        return frozenset(self._call("reserved_names"))

    def close(self) -> None:
        with self._turn:
            if self._worker:
                process, connection = self._worker
                self._worker = None
                connection.close()
                process.kill()
                process.wait()

    def _as_it_is_now(self, component: Component) -> Component:
        """Types and keys come from today's data, which may have moved on since the build."""
        if not isinstance(component, Model):
            return component
        current = self._current.get(component.table)
        if current is None:
            return component.but(implementation=Python())
        return (
            component.but(
                implementation=current.implementation, columns=current.columns, key=current.key
            )
            if component.source
            else component
        )

    def _call(self, method: str, *arguments: Any) -> Any:
        with self._turn:
            if not self._worker:
                self._start()
            return self._exchange((method, arguments), self._limits.seconds)

    def _start(self) -> None:
        ours, theirs = Pipe()
        with theirs:
            # -P keeps the current folder's modules from shadowing ours.
            command = [
                sys.executable,
                "-P",
                "-m",
                "specgen.engine.worker.loop",
                str(theirs.fileno()),
            ]
            process = subprocess.Popen(
                command,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=_STANDARD_ERROR,
            )
        self._worker = process, ours
        try:
            self._exchange(self._setup, seconds=None)
        except PlanError as error:
            message = f"SWI-Prolog could not be started. {error}"
            raise SpecgenError("no-worker", message, hint="Run: specgen doctor") from None
        if self._library[0]:
            self._exchange(("load", (*self._library, self.rules)), seconds=None)

    def _exchange(self, message: Any, seconds: float | None) -> Any:
        assert self._worker is not None
        process, connection = self._worker
        try:
            connection.send(message)
            if not connection.poll(seconds and seconds + self._grace):
                hint = "limits.seconds in domain.yaml sets that."
                raise PlanError(
                    "time-limit", f"The plan was stopped after {seconds:g} s.", hint=hint
                )
            reply = connection.recv()
        except (EOFError, ConnectionError):
            code = process.wait()
            self.close()
            if code == loop.OUT_OF_MEMORY:
                message = f"The plan was stopped at {self._limits.memory_mb:,} MB of memory."
                raise PlanError("memory-limit", message) from None
            raise PlanError("worker-ended", f"The worker ended with status {code}.") from None
        except BaseException:
            # Whatever the worker says next would be taken for the next question's answer.
            self.close()
            raise
        if isinstance(reply, SpecgenError):
            raise reply
        return reply
