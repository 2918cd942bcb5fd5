"""Keeping one agent for a folder, and replacing it when the files that it read have changed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder

if TYPE_CHECKING:
    from specgen.agent.agent import Agent
    from specgen.agent.tools.toolbox import Toolbox


class Keeper:
    def __init__(self, folder: Folder, model: str | None) -> None:
        self._folder, self._model = folder, model
        self._agent: Agent | None = None
        self._fingerprint = ""
        self._turn = threading.Condition()
        self._askers = 0

    def current(self) -> "Agent":
        from specgen.agent.agent import Agent  # a build that has nothing to do needs none of these
        from specgen.llm.client import ModelClient
        from specgen.llm.usage import Meter

        with self._turn:
            folder = self._folder
            files = fingerprint(folder, *INPUTS, "spec", "library", "sampling")
            if self._agent is None or files != self._fingerprint:
                self.close()
                folder = self._folder = Folder.open(folder.root).seen_by(folder.scope)
                meter = Meter(folder.settings.model)
                client = ModelClient(self._model, meter=meter) if self._model else None
                self._agent, self._fingerprint = Agent(folder, client), files
            return self._agent

    @contextmanager
    def held(self) -> Iterator["Agent"]:
        """The current agent, which is neither closed nor replaced until it is given back."""
        with self._turn:
            agent = self.current()
            self._askers += 1
        try:
            yield agent
        finally:
            with self._turn:
                self._askers -= 1
                self._turn.notify_all()

    @cached_property
    def toolbox(self) -> "Toolbox":
        from specgen.agent.tools.toolbox import Toolbox

        return Toolbox(self.current, self.held, self._turn)

    def close(self) -> None:
        with self._turn:
            self._turn.wait_for(lambda: not self._askers)
            if self._agent:
                self._agent.close()
            self._agent = None
