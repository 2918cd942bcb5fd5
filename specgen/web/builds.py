"""A build that runs beside the requests, so that a page can follow it."""

import threading

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.workflow.progress import Progress


class Builds:
    """Runs one build at a time. If the server stops, the next build resumes this one."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._running = threading.Lock()
        self.progress = Progress("Starting", "", 0, 0)
        self.error = ""
        self.warnings: list[str] = []

    @property
    def is_running(self) -> bool:
        return self._running.locked()

    def start(self, expand: int | None = None, one_round: bool | None = None) -> None:
        if self._running.acquire(blocking=False):
            self.progress, self.error, self.warnings = Progress("Starting", "", 0, 0), "", []
            threading.Thread(target=self._run, args=(expand, one_round), daemon=True).start()

    def _run(self, expand: int | None, one_round: bool | None) -> None:
        try:
            status = self._domain.build(expand=expand, one_round=one_round, progress=self._note)
            self.warnings = status.warnings
        except (SpecgenError, OSError) as error:
            self.error = str(error)
        except Exception:
            self.error = "The build failed. The server's own output says where."
            raise
        finally:
            self._running.release()

    def _note(self, progress: Progress) -> None:
        self.progress = progress
