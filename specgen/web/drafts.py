"""The domain as the next build would begin it, for trying a change before anything is built."""

from collections.abc import Iterator
from contextlib import contextmanager

from specgen.data.catalog import open_catalog
from specgen.planning.bench import Bench
from specgen.project.added_seeds import seeds_so_far
from specgen.project.folder import Folder
from specgen.project.storage import read_spec
from specgen.spec.migrations import FORMAT
from specgen.spec.spec import Spec
from specgen.workflow.build_setup import open_bench
from specgen.workflow.inputs.reconcile import with_inputs


@contextmanager
def drafted(folder: Folder) -> Iterator[tuple[Spec, Bench]]:
    """Raises SpecgenError wherever a build would fail to read the team's files."""
    catalog, file = open_catalog(folder), folder.spec_file
    old = read_spec(file) if file.exists() else Spec(format=FORMAT, name="")
    with open_bench(folder, catalog) as bench:
        yield with_inputs(old, folder, seeds_so_far(folder), catalog, bench), bench


def require_readable(folder: Folder) -> None:
    """The tables must load, and the words and rules must still fit the files that they name."""
    open_catalog(folder)
    if folder.settings.glossary or folder.files("norms") or folder.files("guards"):
        with drafted(folder):
            pass
