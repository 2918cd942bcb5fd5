"""The worker's main loop.

Prolog cannot be shared between threads, and no time limit inside it stops a Python tool or a huge
multiplication. A process can always be killed.
"""

import gc
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection

from specgen.diagnostics import SpecgenError
from specgen.engine.messages import Start, Stop
from specgen.engine.provider import Providers
from specgen.engine.worker.prolog import Bridge
from specgen.engine.worker.session import Session
from specgen.engine.worker.watchdog import Watchdog
from specgen.project.folder import Folder


def serve(connection: Connection, open_providers: Callable[[Folder], Providers]) -> None:
    """Answer requests until the parent closes the connection."""
    # Ctrl-C reaches the whole process group, and the parent decides whether this process ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    bridge = Bridge()  # Prolog starts while the parent is still reading the spec.
    try:
        start: Start = connection.recv()
        watchdog = Watchdog(connection, start.folder.settings.limits.memory_mb * 2**20)
        session = Session(start.folder, start.catalog, open_providers(start.folder), bridge)
        gc.freeze()
        gc.enable()
        connection.send(None)
        while True:
            if isinstance(request := connection.recv(), Stop):
                continue
            try:
                with watchdog.stopping_with(session.interrupt):
                    reply = session.handle(request)
                connection.send(reply)
            except SpecgenError as error:
                connection.send(error)
    except (EOFError, ConnectionError):
        os._exit(0)
