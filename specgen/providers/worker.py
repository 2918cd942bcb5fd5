"""The worker's entry point, `python -m specgen.providers.worker FD`, and the engine that runs it.

It hands the providers to the engine, which is a layer below them and cannot import them.
"""

import sys
from multiprocessing.connection import Connection

from specgen.data.catalog import Catalog
from specgen.engine.client import Engine
from specgen.project.folder import Folder
from specgen.providers.registry import open_providers


def open_engine(folder: Folder, catalog: Catalog) -> Engine:
    return Engine(folder, catalog, open_providers(folder), entry_point=__name__)


if __name__ == "__main__":
    from specgen.engine.worker.serve import serve  # loads Prolog, which the parent must not

    serve(Connection(int(sys.argv[1])), open_providers)
