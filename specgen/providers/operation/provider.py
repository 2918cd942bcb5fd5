"""The providers of operations. Their kinds differ only in the service that carries a call."""

import threading
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from specgen.apis.arguments import Arguments, checked_arguments
from specgen.apis.catalog import Descriptions
from specgen.apis.changes import changes
from specgen.apis.paging import read_whole
from specgen.apis.replies import Row, rows_of
from specgen.apis.service import Budget, Performance, Service
from specgen.apis.services import open_service
from specgen.apis.tool_lists import current_tools
from specgen.diagnostics import PlanError
from specgen.engine.provider import Provider
from specgen.project.folder import Folder
from specgen.spec.components import Implemented
from specgen.spec.implementations import Operation
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec

if TYPE_CHECKING:
    from specgen.engine.kernel.context import Context


class OperationProvider(Provider):
    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self._services: dict[str, Service] = {}
        self._lock = threading.Lock()

    def is_ready(self, component: Implemented) -> bool:
        return not self._missing(_operation(component))

    def why_not_ready(self, component: Implemented) -> str:
        operation = _operation(component)
        return f"{component.name} needs the API {operation.api}. {self._missing(operation)}"

    def has_effect(self, component: Implemented) -> bool:
        return _operation(component).has_effect

    def apply(self, context: "Context", component: Implemented, arguments: Sequence[Any]) -> Any:
        from specgen.engine.kernel.operations import call_once

        return call_once(context, component, arguments[0])

    def read(self, component: Implemented, arguments: Arguments, budget: Budget) -> list[Row]:
        operation = _operation(component)
        service = self._service(operation.api)
        whole = read_whole(
            operation, arguments, lambda sent, link: service.fetch(operation, sent, link, budget)
        )
        return rows_of(operation, whole)

    def perform(self, component: Implemented, arguments: Arguments, key: str) -> Performance:
        operation = _operation(component)
        if not self.is_ready(component):
            return Performance("not_sent", self.why_not_ready(component))
        try:
            checked = checked_arguments(component.name, operation, arguments)
        except PlanError as error:
            return Performance("not_sent", str(error))
        return self._service(operation.api).perform(operation, checked, key)

    def drift(self, spec: Spec) -> Iterable[Finding]:
        if not (own := [c for c in spec.operations if c.implementation.kind == self.kind]):
            return ()
        described = Descriptions(self.folder, current_tools, only=self.kind)
        return changes(spec, own, described.catalog(spec, reserved=()))

    def describe(self, component: Implemented) -> list[str]:
        rules = [str(rule) for rule in _operation(component).ownership]
        return [*super().describe(component), *(rules or ["Every caller may call it."])]

    def _missing(self, operation: Operation) -> str:
        settings = self.folder.settings.apis.get(operation.api)
        if settings is None or settings.kind != self.kind:
            return "domain.yaml no longer has it. Build again."
        return self._service(operation.api).why_not_ready()

    def _service(self, api: str) -> Service:
        with self._lock:
            if api not in self._services:
                self._services[api] = open_service(self.folder, api)
            return self._services[api]


class OpenApiProvider(OperationProvider):
    kind = "openapi"


class McpProvider(OperationProvider):
    kind = "mcp"


class FunctionProvider(OperationProvider):
    kind = "function"


def _operation(component: Implemented) -> Operation:
    assert isinstance(component.implementation, Operation)
    return component.implementation
