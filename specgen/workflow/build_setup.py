"""What a build, a decision and a check all start from: the approved spec and a bench."""

from contextlib import closing

from specgen.data.catalog import Catalog
from specgen.emit.library import render_library
from specgen.planning.bench import Bench
from specgen.project.folder import Folder
from specgen.project.storage import read_spec
from specgen.project.templates import Templates
from specgen.spec.migrations import FORMAT
from specgen.spec.spec import Spec


def approved_spec(folder: Folder) -> Spec:
    """The spec of the last finished build, or an empty one before the first."""
    if folder.spec_file.exists():
        return read_spec(folder.spec_file)
    return Spec(format=FORMAT, name=folder.root.resolve().name)


def open_bench(folder: Folder, catalog: Catalog) -> closing[Bench]:
    """Plans are checked against the very text that will be written as library.pl."""
    templates = Templates(folder.templates)
    return closing(Bench(folder, catalog, lambda spec: render_library(spec, templates)))
