"""Running plans against a spec, which may be a draft that changes from one run to the next."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from specgen.data.catalog import Catalog
from specgen.engine.caller import Caller
from specgen.engine.messages import Load
from specgen.engine.outcome import Outcome
from specgen.engine.process import Child
from specgen.planning.formulas import with_formulas_checked
from specgen.planning.masking import Mask
from specgen.planning.privacy import mark_private, mask_diagnostics
from specgen.project.folder import Folder
from specgen.providers.worker import open_engine
from specgen.spec.components import Controller
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec

if TYPE_CHECKING:
    from specgen.data.value_index import ValueIndex


class Bench:
    """A test bench for plans: an engine, kept loaded with the spec in use. Threads may share it."""

    def __init__(
        self,
        folder: Folder,
        catalog: Catalog,
        library: Callable[[Spec], str],
        worker: Child | None = None,
    ) -> None:
        self.engine = open_engine(folder, catalog, worker)
        self.folder, self.catalog, self.settings = folder, catalog, folder.settings
        self.default_caller = Caller(scope=folder.scope)
        """The caller of a build, which has no user."""
        self._library = library
        self._latest: tuple[object, Load] | None = None
        self._values: ValueIndex | None = None
        self._lock, self._values_lock = threading.Lock(), threading.Lock()

    def run(
        self,
        spec: Spec,
        plan: Plan | str | Sequence[str],
        most_rows: int | None = None,
        caller: Caller | None = None,
    ) -> Outcome:
        """Check and run a plan, and apply the domain's rules on privacy and formulas."""
        caller = caller or self.default_caller
        outcome = self.run_unguarded(spec, plan, caller, most_rows)
        hidden_columns = self.settings.privacy.hide_values
        if hidden_columns and outcome.is_checked and outcome.diagnostics:
            mask_diagnostics(outcome, lambda: self.mask(caller))
        mark_private(outcome, spec, hidden_columns)
        is_allowed = self.settings.allow_unreviewed_formulas
        return with_formulas_checked(outcome, spec, self.engine, is_allowed)

    def run_unguarded(
        self,
        spec: Spec,
        plan: Plan | str | Sequence[str],
        caller: Caller,
        most_rows: int | None = None,
    ) -> Outcome:
        """Run a plan of specgen's own, whose outcome is neither shown nor stored."""
        return self.engine.run(self._loaded(spec), plan, caller, most_rows)

    def defined(self, spec: Spec, controller: Controller) -> Controller:
        """The controller, tidied and checked against its own interface. Raises PlanError."""
        if not controller.clause:
            return controller
        tidied = self.engine.tidy(controller)
        library = self._loaded(spec.with_components(tidied))
        return self.engine.check_definition(library, controller.name)

    def warm_up(self, spec: Spec) -> None:
        """Open now what the first question would, so that any fault shows and no one waits."""
        self._loaded(spec)
        self.values_for(self.default_caller)

    @property
    def values(self) -> "ValueIndex":
        """The index of the default caller, which is always the same object."""
        with self._values_lock:
            if self._values is None:
                # Running a plan needs no DuckDB in this process.
                from specgen.data.value_index import ValueIndex

                hidden = self.settings.privacy.hide_values
                self._values = ValueIndex(self.catalog, hidden, self.default_caller.scope)
            return self._values

    def values_for(self, caller: Caller) -> "ValueIndex":
        """The index of the text values in the rows that a caller may read."""
        return self.values.in_scope(caller.scope)

    def mask(self, caller: Caller) -> Mask:
        names = (n for m in self.catalog.models for n in (m.table, *(c.name for c in m.columns)))
        values = self.values_for(caller) if self.settings.privacy.hide_values else None
        return Mask(values, " ".join(names))

    def close(self) -> None:
        self.engine.close()
        if self._values:
            self._values.close()

    def _loaded(self, spec: Spec) -> Load:
        wanted = spec.components, spec.facts, spec.domains
        with self._lock:
            if self._latest is None or self._latest[0] != wanted:
                self._latest = wanted, self.engine.load(self._library(spec), spec.components)
            return self._latest[1]
