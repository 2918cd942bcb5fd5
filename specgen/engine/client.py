"""The engine, as the rest of specgen sees it. The work is done in worker processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache

from specgen.apis.catalog import Descriptions, OperationCatalog
from specgen.data.catalog import Catalog
from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine import messages
from specgen.engine.caller import Caller
from specgen.engine.cancellation import Cancellation
from specgen.engine.messages import Request, Result
from specgen.engine.outcome import Outcome
from specgen.engine.pool import WorkerPool
from specgen.engine.process import Child, ProcessEnded, end, require_prolog
from specgen.engine.provider import Providers
from specgen.engine.tracing import traced_plan
from specgen.engine.worker.watchdog import OUT_OF_MEMORY
from specgen.engine.worker_process import WorkerProcess
from specgen.files.text_files import read_text
from specgen.project.folder import Folder
from specgen.project.settings import Settings
from specgen.spec.components import Component, Controller, Model
from specgen.spec.implementations import Python
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import Term, as_conjunction

_SECONDS_TO_CANCEL = 5
_SECONDS_TO_STOP, _SECONDS_TO_STOP_A_SOURCE = 0.5, 3
_PLANS_KEPT = 4096


class Engine:
    """Threads may share it. `spawn` starts a worker that has the same `providers`.

    `spawned` is one that was started ahead of need, and that has been sent nothing.
    """

    def __init__(
        self,
        folder: Folder,
        catalog: Catalog,
        providers: Providers,
        spawn: Callable[[], Child],
        spawned: Child | None = None,
    ) -> None:
        require_prolog()
        self.providers = providers
        self.descriptions = Descriptions(folder)
        self.rules = {str(path): read_text(path) for path in folder.rules}
        self._start = messages.Start(replace(folder, root=folder.root.resolve()), catalog)
        self._limits = folder.settings.limits
        # A source must stop its own query first, or that would run on with no one to read it.
        self._seconds = self._limits.seconds + (_SECONDS_TO_CANCEL if catalog.remote else 0)
        self._current = {model.table: model for model in catalog.models if model.source}
        self._spawn, self._spawned = spawn, spawned
        self.pool = WorkerPool(_most_workers(folder.settings), self._new_worker, self._prepare)
        if spawned:
            self.pool.start_ahead()
        self._read_plan = lru_cache(_PLANS_KEPT)(lambda text: self._ask(messages.ReadPlan(text)))
        self._read = lru_cache(_PLANS_KEPT)(lambda text: self._ask(messages.ReadTerms(text)))

    def load(self, library: str, components: Sequence[Component]) -> messages.Load:
        """This text of library.pl, for `run`. One worker tries it now, and the rest later."""
        request = messages.Load(
            library, [self._with_current_data(c) for c in components], self.rules
        )
        with self.pool.lent() as worker, self._as_plan_errors():
            worker.load(request, self._seconds)
        return request

    @traced_plan
    def run(
        self,
        library: messages.Load,
        plan: Plan | str | Sequence[str],
        caller: Caller,
        most_rows: int | None = None,
    ) -> Outcome:
        """Check a plan, and run it if it can be. Text that does not parse is a diagnostic."""
        if cancellation := caller.cancellation:
            cancellation.raise_if_cancelled()
            caller = replace(caller, cancellation=None)
        try:
            given = plan if isinstance(plan, Plan) else _text(plan)
            self._require_size(str(given))
            request = messages.RunPlan(given, most_rows or self._limits.reply_rows, caller)
            return self._ask(request, library, cancellation)
        except PlanError as error:
            return Outcome(diagnostics=[error.diagnostic])

    def read_plan(self, plan: str | Sequence[str]) -> Plan:
        """A plan from its text, or from the lines that a spec stores. Raises PlanError."""
        self._require_size(text := _text(plan))
        return self._read_plan(text)

    def read(self, text: str) -> list[Term]:
        """Each term of a text, such as the clauses of a controller. Raises PlanError."""
        return list(self._read(text))

    def tidy(self, controller: Controller) -> Controller:
        """The controller with its clause laid out for the library."""
        return self._ask(messages.TidyClause(controller))

    def check_definition(self, library: messages.Load, name: str) -> Controller:
        """A loaded controller, with what it uses and the true types of its result's columns."""
        return self._ask(messages.CheckDefinition(name), library)

    @cached_property
    def reserved_names(self) -> frozenset[str]:
        """The names of Prolog's and the kernel's own predicates."""
        return self._ask(messages.ReservedNames())

    def operations(self, spec: Spec) -> OperationCatalog:
        """Every operation of the domain's APIs, under the name that it has or would have there."""
        return self.descriptions.catalog(spec, self.reserved_names)

    def with_operations(self, spec: Spec, plan: Plan | str | Sequence[str]) -> Spec:
        """The spec with the catalog's operations that a plan names, so that the plan can run."""
        if not self._start.folder.settings.apis:
            return spec
        try:
            plan = plan if isinstance(plan, Plan) else self.read_plan(plan)
        except PlanError:
            return spec  # Running the plan reports this.
        return self.operations(spec).added_to(spec, plan)

    def close(self) -> None:
        self.pool.close()

    def _with_current_data(self, component: Component) -> Component:
        """Types and keys come from today's data, which may have changed since the build."""
        if not isinstance(component, Model) or not component.source:
            return component
        current = self._current.get(component.table)
        if current is None:
            return component.but(implementation=Python())
        others = [m for m in component.meanings if m not in component.found_keys]
        return component.but(
            implementation=current.implementation,
            columns=current.columns,
            key=current.known_key,
            meanings=[*others, *current.found_keys],
        )

    def _require_size(self, text: str) -> None:
        if len(text) > (most := self._limits.plan_characters):
            raise PlanError("size-limit", f"The plan is longer than {most:,} characters.")

    def _ask(
        self,
        request: Request[Result],
        library: messages.Load | None = None,
        cancellation: Cancellation | None = None,
    ) -> Result:
        try:
            with self.pool.lent(cancellation) as worker, self._as_plan_errors():
                worker.load(library, self._seconds)
                reply: Result = worker.exchange(request, self._seconds, cancellation)
                return reply
        finally:
            if cancellation:  # Whatever a stopped plan gave is not its outcome.
                cancellation.raise_if_cancelled()

    @contextmanager
    def _as_plan_errors(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            message = f"The plan was stopped after {self._limits.seconds:g} s."
            hint = "limits.seconds in domain.yaml sets that."
            raise PlanError("time-limit", message, hint=hint) from None
        except ProcessEnded as ended:
            if ended.status == OUT_OF_MEMORY:
                message = f"The plan was stopped at {self._limits.memory_mb:,} MB of memory."
                raise PlanError("memory-limit", message) from None
            message = f"The worker ended with status {ended.status}."
            raise PlanError("worker-ended", message) from None

    def _new_worker(self) -> WorkerProcess:
        child, self._spawned = self._spawned, None
        if child and child[0].poll() is not None:
            end(child)
            child = None
        seconds_to_stop = (
            _SECONDS_TO_STOP_A_SOURCE if self._start.catalog.remote else _SECONDS_TO_STOP
        )
        return WorkerProcess(child or self._spawn(), seconds_to_stop)

    def _prepare(self, worker: WorkerProcess) -> None:
        try:
            with self._as_plan_errors():
                worker.exchange(self._start, None)
        except PlanError as error:
            message = f"SWI-Prolog could not be started. {error}"
            raise SpecgenError("no-worker", message, hint="Run: specgen doctor") from None


def _most_workers(settings: Settings) -> int:
    """Enough that a few slow plans leave room for others, and no more than one parent can feed."""
    has_local_spark = any(not source.url_env for source in settings.sources.values())
    default = 1 if has_local_spark else min(max(os.cpu_count() or 1, 4), 8)  # each starts a JVM
    return settings.limits.workers or default


def _text(plan: str | Sequence[str]) -> str:
    return plan if isinstance(plan, str) else as_conjunction(plan)
