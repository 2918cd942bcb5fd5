"""questions.added.jsonl: the one question file that specgen writes."""

import json
from collections.abc import Iterable

from filelock import FileLock

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import read_text, write_atomically
from specgen.project.folder import Folder
from specgen.project.seeds import Seed, read_seeds
from specgen.text.names import question_id, wording


def seeds_so_far(folder: Folder) -> list[Seed]:
    """The domain's seeds, or an empty list if it has no questions yet."""
    try:
        return read_seeds(folder.root)
    except SpecgenError as error:
        if error.diagnostic.code != "no-questions":
            raise
        return []


def add_seeds(folder: Folder, seeds: Iterable[Seed]) -> list[Seed]:
    """Append the seeds that the domain does not have yet, and return those."""
    path = folder.root / "questions.added.jsonl"
    with FileLock(folder.make_state() / "seeds.lock"):
        known = seeds_so_far(folder)
        ids, wordings = {seed.id for seed in known}, {wording(seed.question) for seed in known}
        new = {wording(s.question): s for s in seeds if wording(s.question) not in wordings}
        lines = [read_text(path).rstrip("\n")] if path.exists() else []
        for seed in new.values():
            has_own_id = seed.id not in (*ids, question_id(seed.question))
            fields = seed.model_dump(exclude_defaults=True, exclude=set() if has_own_id else {"id"})
            lines.append(json.dumps(fields, ensure_ascii=False))
        if new:
            write_atomically(path, "\n".join(lines) + "\n")
    return list(new.values())
