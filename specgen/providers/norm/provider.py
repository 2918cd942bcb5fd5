"""A theory as a provider. The norms package is imported only for a domain that has a theory."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine.caller import Caller
from specgen.engine.provider import NotReady, Provider, ReadBack
from specgen.project.approved_theories import Unapproved, is_current, unapproved
from specgen.spec.components import Controller, Implemented
from specgen.spec.implementations import Norm
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec

if TYPE_CHECKING:
    from specgen.engine.kernel.context import Context


class NormProvider(Provider):
    kind = "norm"

    def declared(self, spec: Spec, reserved: Collection[str]) -> list[Controller]:
        if not self.folder.files("norms"):
            return []
        from specgen.providers.norm.controllers import declared_by_theories

        return declared_by_theories(self.folder, spec, reserved)

    def is_ready(self, component: Implemented) -> bool:
        """A theory that has been edited since it was declared answers nothing."""
        return is_current(self.folder.root, _norm(component))

    def why_not_ready(self, component: Implemented) -> str:
        return str(unapproved(self.folder.root, _norm(component).theory))

    def apply(self, context: "Context", component: Implemented, arguments: Sequence[Any]) -> Any:
        from specgen.engine.kernel.relation import Relation
        from specgen.providers.norm.verdicts import with_verdicts

        match component, arguments:
            case Controller() as controller, [Relation() as table]:
                return with_verdicts(context, controller, table)
        return super().apply(context, component, arguments)

    def call(self, component: Implemented, arguments: Sequence[Any], caller: Caller) -> Any:
        from specgen.providers.norm.controllers import call_controller

        assert isinstance(component, Controller)
        try:
            return call_controller(self.folder, component, arguments[0] if arguments else [])
        except Unapproved:
            raise NotReady(component.name) from None
        except SpecgenError as error:
            raise PlanError.of(replace(error.diagnostic, where=f"in {component.name}")) from None

    def drift(self, spec: Spec) -> Iterator[Finding]:
        for name, norm in ((c.name, c.norm) for c in spec.controllers):
            if norm and not is_current(self.folder.root, norm):
                files = norm.file + f" or docs/{norm.source}" * bool(norm.source)
                message = f"{files} is not as it was approved, so {name} answers nothing."
                yield Finding.on_component(spec, name, code="theory-changed", message=message)

    def describe(self, component: Implemented) -> list[str]:
        """The read-back says it all."""
        return []

    def read_back(self, component: Implemented, earlier: Sequence[Implemented]) -> ReadBack:
        from specgen.providers.norm.read_back import read_theory_back

        norm = _norm(component)
        for other in earlier:
            if other.implementation.origin == norm.origin:
                return ReadBack([f"Its theory is read back with {other.name}."])
        return read_theory_back(self.folder, norm)

    def if_rejected(self, component: Implemented) -> list[str]:
        return [f"No case would be put to {_norm(component).file}."]


def _norm(component: Implemented) -> Norm:
    assert isinstance(component.implementation, Norm)
    return component.implementation
