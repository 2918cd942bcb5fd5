"""The engine, as the rest of specgen sees it. The work is done in a worker process."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from specgen.apis.catalog import Descriptions, OperationCatalog
from specgen.data.catalog import Catalog
from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine import messages
from specgen.engine.caller import Caller
from specgen.engine.messages import Request, Result
from specgen.engine.outcome import Outcome
from specgen.engine.process import Child, ProcessEnded, PrologProcess, require_prolog
from specgen.engine.provider import Providers
from specgen.engine.tracing import traced_plan
from specgen.engine.worker.watchdog import OUT_OF_MEMORY
from specgen.files.text_files import read_text
from specgen.project.folder import Folder
from specgen.spec.components import Component, Controller, Model
from specgen.spec.implementations import Python
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import Term, as_conjunction

_SECONDS_TO_CANCEL = 5
_PLANS_KEPT = 4096


class Engine:
    """Threads may share it. `spawn` starts a worker that has the same `providers`."""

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
        self._loaded: messages.Load | None = None
        self._process = PrologProcess(spawn, self._restore, spawned)
        self._read_plan = lru_cache(_PLANS_KEPT)(lambda text: self._ask(messages.ReadPlan(text)))
        self._read = lru_cache(_PLANS_KEPT)(lambda text: self._ask(messages.ReadTerms(text)))

    def load(self, library: str, components: Sequence[Component]) -> None:
        """Run later plans against this text of library.pl."""
        request = messages.Load(
            library, [self._with_current_data(c) for c in components], self.rules
        )
        with self._process.lock:
            self._loaded = None
            self._ask(request)
            self._loaded = request

    @traced_plan
    def run(
        self, plan: Plan | str | Sequence[str], caller: Caller, most_rows: int | None = None
    ) -> Outcome:
        """Check a plan, and run it if it can be. Text that does not parse is a diagnostic."""
        if caller.cancellation:
            caller.cancellation.raise_if_cancelled()
            caller = replace(caller, cancellation=None)
        try:
            given = plan if isinstance(plan, Plan) else _text(plan)
            self._require_size(str(given))
            return self._ask(messages.RunPlan(given, most_rows or self._limits.reply_rows, caller))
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

    def check_definition(self, name: str) -> Controller:
        """A loaded controller, with what it uses and the true types of its result's columns."""
        return self._ask(messages.CheckDefinition(name))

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
        self._process.close()

    def _with_current_data(self, component: Component) -> Component:
        """Types and keys come from today's data, which may have changed since the build."""
        if not isinstance(component, Model) or not component.source:
            return component
        current = self._current.get(component.table)
        if current is None:
            return component.but(implementation=Python())
        return component.but(
            implementation=current.implementation, columns=current.columns, key=current.key
        )

    def _require_size(self, text: str) -> None:
        if len(text) > (most := self._limits.plan_characters):
            raise PlanError("size-limit", f"The plan is longer than {most:,} characters.")

    def _ask(self, request: Request[Result], is_timed: bool = True) -> Result:
        try:
            reply: Result = self._process.exchange(request, self._seconds if is_timed else None)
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
        if isinstance(reply, SpecgenError):
            raise reply
        return reply

    def _restore(self) -> None:
        try:
            self._ask(self._start, is_timed=False)
        except PlanError as error:
            message = f"SWI-Prolog could not be started. {error}"
            raise SpecgenError("no-worker", message, hint="Run: specgen doctor") from None
        if self._loaded:
            self._ask(self._loaded, is_timed=False)


def _text(plan: str | Sequence[str]) -> str:
    return plan if isinstance(plan, str) else as_conjunction(plan)
