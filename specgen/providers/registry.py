"""The providers that specgen has. A new kind of implementation is added to this list."""

from specgen.engine.provider import Provider, Providers
from specgen.project.folder import Folder
from specgen.providers.action.provider import ActionProvider
from specgen.providers.clause import ClauseProvider
from specgen.providers.norm.provider import NormProvider
from specgen.providers.operation.provider import FunctionProvider, McpProvider, OpenApiProvider
from specgen.providers.python.provider import PythonProvider
from specgen.providers.table import TableProvider

PROVIDERS: list[type[Provider]] = [
    TableProvider,
    ClauseProvider,
    PythonProvider,
    ActionProvider,
    NormProvider,
    OpenApiProvider,
    McpProvider,
    FunctionProvider,
]


def open_providers(folder: Folder) -> Providers:
    return Providers(provider(folder) for provider in PROVIDERS)
