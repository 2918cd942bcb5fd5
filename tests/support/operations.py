"""A domain's operations, called through their providers with no build and no worker."""

from support import write_files

from specgen.apis.catalog import Descriptions
from specgen.apis.service import Budget
from specgen.apis.tool_lists import refresh_tool_lists
from specgen.project.folder import Folder
from specgen.providers.registry import open_providers
from specgen.spec.migrations import FORMAT
from specgen.spec.spec import Spec


class Operations:
    def __init__(self, root, files):
        self.folder = Folder.open(write_files(root, files))
        descriptions = Descriptions(self.folder)
        self.warnings = [*refresh_tool_lists(self.folder), *map(str, descriptions.warnings)]
        self.catalog = descriptions.catalog(Spec(format=FORMAT, name="test"), reserved={"length"})
        self._providers = open_providers(self.folder)

    def read(self, name, /, **arguments):
        component, budget = self.catalog[name], Budget(self.folder.settings.limits)
        return self._providers.of(component).read(component, arguments, budget)

    def perform(self, name, /, **arguments):
        component = self.catalog[name]
        return self._providers.of(component).perform(component, arguments, "key-1")
