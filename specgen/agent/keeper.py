"""Keeping one agent for a folder, and replacing it when the files that it read have changed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from specgen.project.folder import Folder
from specgen.project.manifest import LIBRARY

if TYPE_CHECKING:
    from specgen.agent.agent import Agent
    from specgen.agent.tools.toolbox import Toolbox


class Keeper:
    def __init__(self, folder: Folder, model: str | None) -> None:
        self._folder, self._model = folder, model
        self._agent: Agent | None = None
        self._stamps: object = None
        self._turn = threading.Condition()
        self._askers = 0

    def current(self) -> "Agent":
        from specgen.agent.agent import Agent  # a build that has nothing to do needs none of these
        from specgen.data.catalog import sampling_stamp
        from specgen.llm.client import ModelClient
        from specgen.llm.usage import Meter

        with self._turn:
            folder = self._folder
            watched = [
                folder.settings_file,
                folder.spec_file,
                folder.output / LIBRARY,
                sampling_stamp(folder),
                *folder.rules,
            ]
            watched += [f for n in ("data", "docs", "tools", "norms") for f in folder.files(n)]
            stamps = folder.stamps(watched)
            if self._agent is None or stamps != self._stamps:
                self.close()
                folder = self._folder = Folder.open(folder.root).seen_by(folder.scope)
                meter = Meter(folder.settings.model)
                client = ModelClient(self._model, meter=meter) if self._model else None
                self._agent, self._stamps = Agent(folder, client), stamps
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
