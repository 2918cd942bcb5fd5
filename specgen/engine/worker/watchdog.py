"""Ending the worker when it outgrows its memory limit or outlives its parent."""

import os
import resource
import threading
import time
from pathlib import Path

OUT_OF_MEMORY = 86
"""The worker's exit status when it is over its limit."""
_WATCH_SECONDS = 0.05


def start_watchdog(most_bytes: int) -> None:
    threading.Thread(target=_watch, args=(os.getppid(), most_bytes), daemon=True).start()


def _watch(parent: int, most_bytes: int) -> None:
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
