"""Turning the questions that users got no answer to into seeds for the next build."""

import json

from filelock import FileLock

from specgen.agent.memory import unanswered
from specgen.spec.files import read_text, write_atomically
from specgen.spec.folder import Folder
from specgen.spec.names import wording
from specgen.spec.seeds import read_seeds


def seed_gaps(folder: Folder) -> list[str]:
    path = folder.root / "questions.added.jsonl"
    with FileLock(folder.make_state() / "memory.lock"):
        known = {"", *(wording(seed.question) for seed in read_seeds(folder.root))}
        gaps = {wording(question): question for question in unanswered(folder)}
        new = [question for key, question in gaps.items() if key not in known]
        if new:
            lines = read_text(path).rstrip("\n").split("\n") if path.exists() else []
            lines += [json.dumps({"question": question}, ensure_ascii=False) for question in new]
            write_atomically(path, "\n".join(lines) + "\n")
    return new
