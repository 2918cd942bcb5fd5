"""Who a plan is run for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from specgen.engine.cancellation import Cancellation

Fact: TypeAlias = tuple[str, str, str]
"""An edge of a graph: its subject, relation and object."""


@dataclass(frozen=True)
class Caller:
    user: str = ""
    scope: str | None = None
    """Whose rows of the scoped tables are read. With None, no one's are."""
    facts: Sequence[Fact] = ()
    """What is remembered for the user."""
    cancellation: Cancellation | None = field(default=None, compare=False, repr=False)
    """What can stop this request. It stays in the process that was asked."""
