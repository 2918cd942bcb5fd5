"""Keeping one agent for a folder, and replacing it when the files that it read have changed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from specgen.engine.process import end
from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder
from specgen.providers.worker import spawn_worker
from specgen.resources import SWIPL

if TYPE_CHECKING:
    from specgen.agent.agent import Agent


class Keeper:
    def __init__(self, folder: Folder, model: str | None) -> None:
        self._folder, self._model = folder, model
        self._agent: Agent | None = None
        self._fingerprint = ""
        self.lock = threading.Condition()
        """While a thread holds it, no other replaces or closes the agent."""
        self._holders = 0

    def current(self) -> "Agent":
        with self.lock:
            folder = self._folder
            files = fingerprint(folder, *INPUTS, "spec", "library", "sampling")
            if not (self._agent and self._agent.catalog.is_intact) or files != self._fingerprint:
                self.close()
                self._folder = Folder.open(folder.root).seen_by(folder.scope)
                self._agent, self._fingerprint = _open_agent(self._folder, self._model), files
            return self._agent

    @contextmanager
    def held(self) -> Iterator["Agent"]:
        """The current agent, which is neither closed nor replaced until it is given back."""
        with self.lock:
            agent = self.current()
            self._holders += 1
        try:
            yield agent
        finally:
            with self.lock:
                self._holders -= 1
                self.lock.notify_all()

    def close(self) -> None:
        with self.lock:
            self.lock.wait_for(lambda: not self._holders)
            if self._agent:
                self._agent.close()
            self._agent = None


def _open_agent(folder: Folder, model: str | None) -> "Agent":
    """A cold start is mostly imports, so the worker does its own while this process does these."""
    worker = spawn_worker() if SWIPL.path and folder.spec_file.exists() else None
    try:
        from specgen.agent.agent import Agent
        from specgen.llm.client import ModelClient
        from specgen.llm.usage import Meter

        client = ModelClient(model, meter=Meter(folder.settings.model)) if model else None
        return Agent(folder, client, worker)
    except BaseException:
        if worker:
            end(worker)
        raise
