"""Leases: one holder at a time for a name, on any host, for as long as the holder lives."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from specgen.diagnostics import SpecgenError
from specgen.project.state.database import Tables
from specgen.project.state.store import StateStore

LEASE_SECONDS = 5.0
"""A holder that has not renewed its lease for this long is taken to have died."""


@dataclass(frozen=True)
class Lease:
    """Every transaction on the leases of one name must have the same lock."""

    name: str
    holder: str

    def take(self, tables: Tables) -> bool:
        self._end_if_lapsed(tables)
        statement = (
            "INSERT INTO specgen_leases (name, holder, lapses_at) VALUES (?, ?, clock() + ?)"
            " ON CONFLICT DO NOTHING"
        )
        return tables.change(statement, self.name, self.holder, LEASE_SECONDS) == 1

    def renew(self, tables: Tables) -> bool:
        statement = (
            "UPDATE specgen_leases SET lapses_at = clock() + ? WHERE name = ? AND holder = ?"
        )
        return tables.change(statement, LEASE_SECONDS, self.name, self.holder) == 1

    def release(self, tables: Tables) -> bool:
        """False if it had been lost."""
        statement = "DELETE FROM specgen_leases WHERE name = ? AND holder = ?"
        return tables.change(statement, self.name, self.holder) == 1

    def is_held(self, tables: Tables) -> bool:
        """Once this is false, the lease cannot be renewed."""
        self._end_if_lapsed(tables)
        statement = "SELECT name FROM specgen_leases WHERE name = ? AND holder = ?"
        return bool(tables.rows(statement, self.name, self.holder))

    @contextmanager
    def kept_alive(self, store: StateStore, lock: str) -> Iterator[None]:
        is_over = threading.Event()

        def keep_renewing() -> None:
            while not is_over.wait(LEASE_SECONDS / 5):
                # The holder's own next write will report a failure.
                with suppress(SpecgenError), store.transaction(lock) as tables:
                    self.renew(tables)

        renewing = threading.Thread(target=keep_renewing, daemon=True)
        renewing.start()
        try:
            yield
        finally:
            is_over.set()
            renewing.join()

    def _end_if_lapsed(self, tables: Tables) -> None:
        statement = "DELETE FROM specgen_leases WHERE name = ? AND lapses_at < clock()"
        tables.change(statement, self.name)
