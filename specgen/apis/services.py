"""The service of each kind of API. Each is imported only by a domain that has one."""

from specgen.apis.service import Service
from specgen.project.folder import Folder


def open_service(folder: Folder, api: str) -> Service:
    match folder.settings.apis[api].kind:
        case "openapi":
            from specgen.apis.openapi.service import RestService

            return RestService(folder, api)
        case "mcp":
            from specgen.apis.mcp.service import McpService

            return McpService(folder, api)
        case "function":
            from specgen.apis.python.service import ModuleService

            return ModuleService(folder, api)
