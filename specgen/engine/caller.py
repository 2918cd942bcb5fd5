"""Who a plan is run for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

Fact: TypeAlias = tuple[str, str, str]
"""An edge of a graph: its subject, relation and object."""


@dataclass(frozen=True)
class Caller:
    user: str = ""
    scope: str | None = None
    """Whose rows of the scoped tables are read. With None, no one's are."""
    facts: Sequence[Fact] = ()
    """What is remembered for the user."""
