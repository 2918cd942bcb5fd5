"""The worker's entry point, `python -m specgen.providers.worker FD`, and the engine that runs it.

It hands the providers to the engine, which is a layer below them and cannot import them. Its own
imports are few, so that a worker can start while its parent is still importing the rest.
"""

import gc
import subprocess
import sys
from multiprocessing.connection import Connection, Pipe
from typing import TYPE_CHECKING

from specgen.engine.process import Child

if TYPE_CHECKING:
    from specgen.data.catalog import Catalog
    from specgen.engine.client import Engine
    from specgen.project.folder import Folder

_STANDARD_ERROR = 2


def spawn_worker() -> Child:
    ours, theirs = Pipe()
    with theirs:
        # -P keeps the current folder's modules from shadowing ours.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=_STANDARD_ERROR,
        )
    return process, ours


def open_engine(folder: "Folder", catalog: "Catalog", spawned: Child | None = None) -> "Engine":
    from specgen.engine.client import Engine
    from specgen.providers.registry import open_providers

    return Engine(folder, catalog, open_providers(folder), spawn_worker, spawned)


if __name__ == "__main__":
    gc.disable()  # Starting makes no garbage worth looking for, and `serve` turns it on again.
    from specgen.engine.worker.serve import serve  # loads Prolog, which the parent must not
    from specgen.providers.registry import open_providers

    serve(Connection(int(sys.argv[1])), open_providers)
