"""Turning the questions that users got no answer to into seeds for the next build."""

from specgen.agent.conversation.memory import unanswered
from specgen.project.added_seeds import add_seeds
from specgen.project.folder import Folder
from specgen.project.seeds import Seed
from specgen.text.names import wording


def seed_gaps(folder: Folder) -> list[str]:
    gaps = [Seed(question=question) for question in unanswered(folder) if wording(question)]
    return [seed.question for seed in add_seeds(folder, gaps)]
