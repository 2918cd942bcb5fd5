"""The one protocol for every kind of implementation. The providers themselves are in providers/."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from specgen.diagnostics import PlanError, SpecgenError, suggest
from specgen.engine.caller import Caller
from specgen.project.folder import Folder
from specgen.spec.components import Component, Implemented, View
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec

if TYPE_CHECKING:
    from specgen.apis.arguments import Arguments
    from specgen.apis.replies import Row
    from specgen.apis.service import Budget, Performance
    from specgen.engine.kernel.context import Context


class NotReady(Exception):
    """A run has reached a component that turns out not to be ready. It carries the name."""


@dataclass(frozen=True)
class ReadBack:
    """An implementation restated in English, and what a reviewer should look at closely."""

    lines: Sequence[str]
    risks: Sequence[str] = ()


class Provider:
    """Serves the components whose implementation is of one kind. Override what the kind needs.

    Every command loads every provider, so import the kernel and other slow modules inside methods.
    """

    kind: ClassVar[str]

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def declared(self, spec: Spec, reserved: Collection[str]) -> Iterable[Implemented]:
        """The components, with their interfaces, that the team's files declare to a build.

        Their names must be free in `spec`, and not among Prolog's `reserved` ones.
        """
        return ()

    def is_ready(self, component: Implemented) -> bool:
        """A plan that needs a component that is not ready is checked, and waits for it."""
        return True

    def why_not_ready(self, component: Implemented) -> str:
        """What is missing, and what to do about it."""
        return f"{component.name} is not ready."

    def has_effect(self, component: Implemented) -> bool:
        """Whether a call changes anything. Plans are run again and again, so none may."""
        return False

    def apply(self, context: "Context", component: Implemented, arguments: Sequence[Any]) -> Any:
        """The component's result as a relation or a value, for the checker and for a run.

        By default a run fetches the table arguments and passes them to `call`. Override this to
        keep them lazy.
        """
        return context.call_provider(component, arguments)

    def call(self, component: Implemented, arguments: Sequence[Any], caller: Caller) -> Any:
        """Compute the result in the worker. Tables come and go as lists of dicts.

        Raises PlanError or NotReady. The engine holds the result to the component's interface.
        """
        raise PlanError("unknown-predicate", f"there is no Python tool {component.name}.")

    def read(self, component: Implemented, arguments: "Arguments", budget: "Budget") -> "list[Row]":
        """Every row that an operation gives. It is called in the worker, from several threads."""
        raise NotImplementedError

    def perform(self, component: Implemented, arguments: "Arguments", key: str) -> "Performance":
        """Do an operation that has an effect, once, with `key` as its idempotency key.

        It is called outside the worker. It checks the arguments' types, and not whose they are.
        """
        raise NotImplementedError

    def perform_for(
        self, caller: Caller, component: Implemented, arguments: "Arguments", key: str
    ) -> "Performance":
        """Override this in place of `perform`, if the implementation is told who confirmed."""
        return self.perform(component, arguments, key)

    def drift(self, spec: Spec) -> Iterable[Finding]:
        """Where the team's files no longer fit the spec, for `specgen check`."""
        return ()

    def describe(self, component: Implemented) -> list[str]:
        """The sentences that tell a reviewer how the component is implemented."""
        summary = component.implementation.summary
        return [f"{summary}."] if summary else []

    def read_back(self, component: Implemented, earlier: Sequence[Implemented]) -> ReadBack | None:
        """What a review shows in place of the nearest passage of docs/, if this kind has better.

        `earlier` holds the components that come before this one in the same review.
        """
        return None

    def if_rejected(self, component: Implemented) -> list[str]:
        """The sentences that say what a rejection loses, besides the plans that call it."""
        return []


class Providers:
    """One provider of each kind, for one domain."""

    def __init__(self, providers: Iterable[Provider]) -> None:
        self._by_kind = {provider.kind: provider for provider in providers}

    def of(self, component: Implemented) -> Provider:
        kind = component.implementation.kind
        if kind not in self._by_kind:
            message = f"{component.name} has an implementation of the unknown kind {kind!r}."
            raise SpecgenError("unknown-kind", message, hint=suggest(kind, self._by_kind))
        return self._by_kind[kind]

    def unready(self, components: Iterable[Component]) -> list[str]:
        implemented = (c for c in components if not isinstance(c, View))
        return [c.name for c in implemented if not self.of(c).is_ready(c)]

    def declared(self, spec: Spec, reserved: Collection[str]) -> list[Implemented]:
        found: list[Implemented] = []
        for provider in self._by_kind.values():
            found += provider.declared(spec.with_components(*found), reserved)
        return found

    def drift(self, spec: Spec) -> list[Finding]:
        return [finding for provider in self._by_kind.values() for finding in provider.drift(spec)]
