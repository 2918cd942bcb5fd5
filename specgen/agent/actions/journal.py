"""The journal, for the team: what was confirmed, and what became of it."""

from specgen.agent.actions.ledger import JournalEntry, Ledger, moment
from specgen.diagnostics import SpecgenError


class Journal:
    """That of one scope, or with no scope that of every caller. Or only the user's own there."""

    def __init__(self, ledger: Ledger, scope: str | None, user: str, only_own: bool) -> None:
        self._ledger, self._scope, self._user = ledger, scope, user
        self._only_own = only_own

    def entries(self, proposal: str | None = None) -> list[JournalEntry]:
        """Each step of each confirmed proposal, or of one, oldest first."""
        entries, own = self._ledger.entries(proposal, self._scope), (self._user, self._scope)
        return [e for e in entries if not self._only_own or (e.user, e.scope) == own]

    def settle(self, proposal: str, *, done: bool, note: str = "") -> JournalEntry:
        """Record what a person has found out about the step whose outcome is unknown.

        Nothing is performed, and the steps after it stay not done.
        """
        entry = next((e for e in self.entries(proposal) if e.status == "unknown"), None)
        if entry and self._ledger.is_running(proposal):
            message = f"The proposal {proposal} is still being performed."
            raise SpecgenError("busy", message, hint="Try again in a few seconds.")
        if entry:
            settled = entry.but(
                status="done" if done else "not_done",
                message=note.encode(errors="replace").decode(),
                settled_by=self._user,
                ended_at=moment(),
            )
            if self._ledger.record(settled, "unknown"):
                return settled
        raise SpecgenError("not-unknown", f"No step of {proposal!r} has an unknown outcome.")
