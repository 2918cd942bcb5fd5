"""Adding, changing and removing seeds, in whichever question file holds them."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Delimited
from specgen.files.text_files import read_text
from specgen.project.added_seeds import seeds_so_far
from specgen.project.edits import Changes, saved_like, trial
from specgen.project.folder import Folder
from specgen.project.question_files import READERS, with_known_keys
from specgen.project.seeds import Seed
from specgen.project.yaml_edits import edited_yaml, remove_entry, set_entry
from specgen.text.names import question_id, wording

_ADDED = "questions.added.jsonl"


def with_seeds(folder: Folder, seeds: Sequence[Seed]) -> tuple[Changes, int, int]:
    """Add the new seeds, and give those that exist whatever more is now said of them.

    Returns the changes, and how many seeds are new and how many are updated.
    """
    known = {wording(seed.question): seed for seed in seeds_so_far(folder)}
    ids, new, updated = {seed.id for seed in known.values()}, [], 0
    changes: dict[str, bytes | None] = {}
    for seed in seeds:
        if (old := known.get(wording(seed.question))) is None:
            new.append(seed.model_copy(update={"id": ""}) if seed.id in ids else seed)
            continue
        given = seed.model_dump(exclude_defaults=True, exclude={"id", "question"})
        if (merged := old.model_copy(update=given)) != old:
            with trial(folder, changes) as so_far:
                changes |= with_seed_replaced(so_far, old, merged)
            updated += 1
    if new:
        with trial(folder, changes) as so_far:
            changes |= _appended(so_far, new)
    with trial(folder, changes) as after:
        seeds_so_far(after)
    return changes, len(new), updated


def with_seed_replaced(folder: Folder, old: Seed, new: Seed | None) -> Changes:
    """Change a seed where it stands, or remove it. If its file cannot hold the change, it moves."""
    others = [seed for seed in seeds_so_far(folder) if seed.id != old.id]
    if new and any(wording(seed.question) == wording(new.question) for seed in others):
        raise SpecgenError("twin-question", "Another seed already asks that.")
    wanted = _contents([*others, new] if new else others)
    for changes in _ways(folder, old, new):
        with trial(folder, changes) as after:
            try:
                if _contents(seeds_so_far(after)) == wanted:
                    return changes
            except SpecgenError:
                continue  # This way has broken the file, and the next may not.
    files = ", ".join(dict.fromkeys(path.name for path, _ in _places(folder, old)))
    raise SpecgenError("not-editable", f"This seed can only be changed in its file, {files}.")


def _ways(folder: Folder, old: Seed, new: Seed | None) -> Iterator[Changes]:
    for stays in (new, None) if new else (None,):
        changes: dict[str, bytes | None] = {}
        # A question may be given several times. The last goes first, so that lines keep numbers.
        for path, where in reversed(list(_places(folder, old))):
            with trial(folder, changes) as so_far:
                changes[path.name] = _edited(so_far.root / path.name, where, old, stays)
        if new and not stays:
            with trial(folder, changes) as so_far:
                changes |= _appended(so_far, [new])
        yield changes


def _places(folder: Folder, seed: Seed) -> Iterator[tuple[Path, tuple[int, int]]]:
    """Each file that holds the seed, with the entry's index and its line (0 if it has none)."""
    for path in sorted(folder.root.iterdir()):
        reader = READERS.get(path.suffix.lower())
        if reader and path.stem.lower() in ("questions", "questions.added"):
            for index, (where, entry) in enumerate(reader(path, lambda _: None)):
                found = Seed.model_validate(with_known_keys(entry))
                if wording(found.question) == wording(seed.question):
                    line = re.search(r":(\d+)$", where)
                    yield path, (index, int(line[1]) if line else 0)


def _edited(path: Path, where: tuple[int, int], old: Seed, new: Seed | None) -> bytes:
    (index, line), suffix = where, path.suffix.lower()

    def change(data: Any) -> None:
        entries = data["questions"] if isinstance(data, dict) else data
        if new:
            entries[index] = _entry(entries[index], old, new)
        else:
            remove_entry(entries, index)

    if suffix in (".yaml", ".yml"):
        return edited_yaml(path, change)
    if suffix == ".xlsx":  # Saving a workbook would lose what its formulas have computed.
        return path.read_bytes()
    text = read_text(path)
    if not line:
        change(data := json.loads(text))
        return saved_like(path, json.dumps(data, ensure_ascii=False, indent=2) + "\n")
    lines, first = text.split("\n"), line - 1
    if suffix in (".csv", ".tsv"):
        count, written = _row(path, lines, line, old, new)
    elif suffix in (".json", ".jsonl"):
        entry = new and _entry(json.loads(lines[first]), old, new)
        count, written = 1, json.dumps(entry, ensure_ascii=False)
    else:
        count = 1
        while re.match(r"\s+[^\s*+-]", "".join(lines[first + count : first + count + 1])):
            count += 1  # An indented line continues the item.
        item = " ".join(part.strip() for part in lines[first : first + count])
        written = item.replace(old.question, new.question, 1) if new else ""
    lines[first : first + count] = [written] if new else []
    return saved_like(path, "\n".join(lines))


def _row(path: Path, lines: list[str], line: int, old: Seed, new: Seed | None) -> tuple[int, str]:
    """How many lines the seed's row takes, and the row with its changed cells."""
    file = Delimited.open(path)
    reader = csv.reader((f"{text}\n" for text in lines[line - 1 :]), delimiter=file.separator)
    cells, output = next(reader), io.StringIO()
    headers = (with_known_keys({cell: n for n, cell in enumerate(row)}) for _, row in file.rows())
    places = next(header for header in headers if "question" in header)
    for key, value in _differences(old, new or old).items():
        if key in places:
            cells += [""] * (places[key] + 1 - len(cells))
            is_text = value is None or isinstance(value, str)
            cells[places[key]] = (value or "") if is_text else json.dumps(value, ensure_ascii=False)
    csv.writer(output, delimiter=file.separator, lineterminator="\n").writerow(cells)
    return reader.line_num, output.getvalue().removesuffix("\n")


def _entry(entry: Any, old: Seed, new: Seed) -> Any:
    """The entry with the seed's changed fields, under the team's own spelling of each key."""
    differences = _differences(old, new)
    if isinstance(entry, str):
        return new.question if differences.keys() <= {"question"} else _fields(new)
    spelled = with_known_keys({key: key for key in entry})
    for key, value in differences.items():
        if value in (None, ""):
            remove_entry(entry, spelled.get(key, key))
        else:
            set_entry(entry, spelled.get(key, key), value)
    return entry


def _appended(folder: Folder, seeds: Sequence[Seed]) -> Changes:
    path = folder.root / _ADDED
    kept = read_text(path).rstrip("\n") if path.exists() else ""
    added = [json.dumps(_fields(seed), ensure_ascii=False) for seed in seeds]
    return {_ADDED: saved_like(path, "\n".join(filter(None, [kept, *added])) + "\n")}


def _fields(seed: Seed) -> dict[str, Any]:
    has_own_id = seed.id != question_id(seed.question)
    return seed.model_dump(exclude_defaults=True, exclude=set() if has_own_id else {"id"})


def _differences(old: Seed, new: Seed) -> dict[str, Any]:
    return {key: value for key, value in new if key != "id" and value != getattr(old, key)}


def _contents(seeds: Sequence[Seed]) -> list[str]:
    return sorted(seed.model_dump_json(exclude={"id"}) for seed in seeds)
