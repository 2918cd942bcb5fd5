"""A progress report from a running build."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    activity: str
    seed: str
    done: int
    """How many seeds come before this one."""
    total: int
