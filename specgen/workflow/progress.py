"""What a build says of itself as it goes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    activity: str
    seed: str
    done: int
    """How many seeds come before this one."""
    total: int
