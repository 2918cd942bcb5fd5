"""The worker process: `python -m specgen.engine.worker FD`.

Prolog cannot be shared between threads, and no time limit inside it stops a Python tool or a huge
multiplication. A process can always be killed.
"""

import os
import resource
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path

from specgen.diagnostics import SpecgenError

OUT_OF_MEMORY = 86
_WATCH_SECONDS = 0.05


def serve(connection: Connection) -> None:
    from specgen.engine.worker.session import Session  # loads Prolog, which the parent must not

    # Ctrl-C reaches the whole process group. The parent decides what becomes of this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    catalog, tools, settings, documents, scope = connection.recv()
    limit = settings.limits.memory_mb * 2**20
    threading.Thread(target=_watch, args=(os.getppid(), limit), daemon=True).start()
    session = Session(catalog, tools, settings, documents, scope)
    connection.send(None)
    while True:
        method, arguments = connection.recv()
        try:
            connection.send(getattr(session, method)(*arguments))
        except SpecgenError as error:
            connection.send(error)


def _watch(parent: int, most_bytes: int) -> None:
    """End this process if it outgrows its limit or outlives its parent."""
    while os.getppid() == parent:
        if _resident_bytes() > most_bytes:
            os._exit(OUT_OF_MEMORY)
        time.sleep(_WATCH_SECONDS)
    os._exit(0)


def _resident_bytes() -> int:
    # On Linux, getrusage counts the parent's memory at the fork as this process's own.
    statm = Path("/proc/self/statm")
    if statm.exists():
        return int(statm.read_text().split()[1]) * resource.getpagesize()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    try:
        serve(Connection(int(sys.argv[1])))
    except (EOFError, ConnectionError):
        os._exit(0)
