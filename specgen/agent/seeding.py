"""Turning the questions that users got no answer to into seeds for the next build."""

from specgen.agent.memory import unanswered
from specgen.spec.added_seeds import add_seeds
from specgen.spec.folder import Folder
from specgen.spec.names import wording
from specgen.spec.seeds import Seed


def seed_gaps(folder: Folder) -> list[str]:
    gaps = [Seed(question=question) for question in unanswered(folder) if wording(question)]
    return [seed.question for seed in add_seeds(folder, gaps)]
