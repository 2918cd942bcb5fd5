"""Keeping one agent for a folder, and replacing it when the files that it read have changed."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from specgen.engine.process import Child, end
from specgen.project.fingerprint import INPUTS, Stamps, stamps
from specgen.project.folder import Folder
from specgen.providers.worker import spawn_worker
from specgen.resources import SWIPL

if TYPE_CHECKING:
    from specgen.agent.agent import Agent

HeldAgent: TypeAlias = Callable[[], AbstractContextManager["Agent"]]
_BESIDES_DATA = (*(part for part in INPUTS if part != "data"), "spec", "library", "sampling")
_SECONDS_TO_RETRY = 5
_log = logging.getLogger("specgen")


class _Files(NamedTuple):
    data: Stamps
    others: Stamps


@dataclass
class _Kept:
    agent: "Agent"
    files: _Files
    holders: int = 0

    def is_current(self, files: _Files) -> bool:
        return files == self.files and self.agent.catalog.is_intact


class Keeper:
    """A request finishes on the agent that it began with, and the last to leave one closes it."""

    def __init__(self, folder: Folder, model: str | None) -> None:
        self._folder, self._model = folder, model
        self._kept: _Kept | None = None
        self._unclosed = 0
        self._spawned: Child | None = None
        self._lock = threading.Condition()
        self._opening = threading.Lock()
        self._renewal: threading.Thread | None = None
        self._failure: tuple[_Files, float] | None = None
        """The files that the last renewal could not open, and when to try them again."""

    @property
    def folder(self) -> Folder:
        """With the settings of the last agent that opened."""
        return self._folder

    @contextmanager
    def held(self, is_serving: bool = False) -> Iterator["Agent"]:
        """The agent for the files as they are now, which stays open until it is given back.

        With `is_serving`, the last good agent stands in while a new one opens, or if that fails.
        It never does once the data has changed, since its answers would then be wrong.
        """
        files = self._files()
        with self._lock:
            kept = self._kept
            if kept and not kept.is_current(files):
                if is_serving and files.data == kept.files.data:
                    self._renew_soon(files)
                else:
                    kept = None
            if kept:
                kept.holders += 1
        kept = kept or self._renewed(is_serving)
        try:
            yield kept.agent
        finally:
            self._release(kept)

    def spawn_ahead(self) -> None:
        """A cold start is mostly imports, so a worker does its own while this process goes on."""
        with self._lock:
            if not (self._kept or self._spawned or self._opening.locked()):
                self._spawned = _spawn(self._folder)

    def close(self) -> None:
        """Wait for the requests that have begun, and end every worker."""
        if renewal := self._renewal:
            renewal.join()
        with self._opening:
            self._replace_with(None)
        if spawned := self._take_spawned():
            end(spawned)
        self._wait_until_closed()

    def _files(self) -> _Files:
        return _Files(stamps(self._folder, "data"), stamps(self._folder, *_BESIDES_DATA))

    def _renewed(self, is_serving: bool) -> _Kept:
        """A current agent, with a hold on it. Of the threads that need one, the first opens it."""
        with self._opening:
            old, files = self._kept, self._files()
            if old and old.is_current(files):
                with self._lock:
                    old.holders += 1
                return old
            if old and not old.agent.catalog.is_intact and (files == old.files or not is_serving):
                # DuckDB will not write a file again while this process has the lost one open.
                self._replace_with(None)
                self._wait_until_closed()
            folder = Folder.open(self._folder.root).seen_by(self._folder.scope)
            worker = self._take_spawned() or _spawn(folder)
            new = _Kept(_open_agent(folder, self._model, worker, is_serving), files, holders=1)
            self._folder = folder
            self._replace_with(new)
            return new

    def _take_spawned(self) -> Child | None:
        with self._lock:
            spawned, self._spawned = self._spawned, None
            return spawned

    def _renew_soon(self, files: _Files) -> None:
        if self._failure and self._failure[0] == files and time.monotonic() < self._failure[1]:
            return
        if not (self._renewal and self._renewal.is_alive()):
            self._renewal = threading.Thread(target=self._renew, args=[files], daemon=True)
            self._renewal.start()

    def _renew(self, files: _Files) -> None:
        try:
            self._release(self._renewed(is_serving=True))
        except Exception as error:
            if not self._failure or self._failure[0] != files:
                _log.warning(
                    "The changed domain cannot be opened, so the old one answers: %s", error
                )
            self._failure = files, time.monotonic() + _SECONDS_TO_RETRY

    def _replace_with(self, new: _Kept | None) -> None:
        with self._lock:
            old, self._kept = self._kept, new
            self._unclosed += bool(new)
            if old:
                old.holders += 1
        if old:
            self._release(old)

    def _release(self, kept: _Kept) -> None:
        with self._lock:
            kept.holders -= 1
            if kept.holders or kept is self._kept:
                return
        try:
            kept.agent.close()
        finally:
            with self._lock:
                self._unclosed -= 1
                self._lock.notify_all()

    def _wait_until_closed(self) -> None:
        with self._lock:
            self._lock.wait_for(lambda: self._unclosed == bool(self._kept))


def _spawn(folder: Folder) -> Child | None:
    return spawn_worker() if SWIPL.path and folder.spec_file.exists() else None


def _open_agent(folder: Folder, model: str | None, worker: Child | None, warms_up: bool) -> "Agent":
    try:
        from specgen.agent.agent import Agent
        from specgen.llm.client import ModelClient
        from specgen.llm.usage import Meter

        client = ModelClient(model, meter=Meter(folder.settings.model)) if model else None
        agent = Agent(folder, client, worker)
    except BaseException:
        if worker:
            end(worker)
        raise
    if warms_up:
        try:
            agent.warm_up()
        except BaseException:
            agent.close()
            raise
    return agent
