"""The part of the kernel's context that the checker and a run share: reaching the providers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from specgen.diagnostics import PlanError
from specgen.engine.kernel.axes import with_axes_of
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.proposals import propose
from specgen.engine.kernel.relation import Relation
from specgen.engine.provider import Provider, Providers
from specgen.spec.components import Implemented, Model

_MARKED = "If domain.yaml has newly made it an action, build again."


@dataclass
class ProvidedContext(Context):
    providers: Providers

    def scan(self, model: Model) -> Relation:
        return with_axes_of(model, super().scan(model))

    def apply(self, component: Implemented, arguments: Sequence[Any]) -> Any:
        if component.is_action:
            return propose(self, component, arguments[0])
        return self.reader_of(component).apply(self, component, arguments)

    def reader_of(self, component: Implemented) -> Provider:
        provider = self.providers.of(component)
        if provider.has_effect(component):
            message = f"{component.name} has an effect, and a plan may only read."
            hint = "If it changes nothing, list it under `reads` in domain.yaml."
            raise PlanError("has-effect", message, hint=hint if component.operation else _MARKED)
        return provider
