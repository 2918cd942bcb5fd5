"""Changing a team's YAML file, and keeping its comments, order and quotes."""

import io
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import read_text
from specgen.project.edits import Changes, saved_like
from specgen.project.folder import Folder

_UNFOLDED = 4096


def edited_yaml(path: Path, change: Callable[[Any], None]) -> bytes:
    """The file's content once `change` has altered its data in place."""
    from ruamel.yaml import YAML  # only edits need it
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.util import load_yaml_guess_indent

    text = read_text(path) if path.exists() else ""
    yaml, output = YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, _UNFOLDED
    try:
        data, indent, offset = load_yaml_guess_indent(text, yaml=yaml)
    except YAMLError:
        message = "this file cannot be edited here. Change it in an editor."
        raise SpecgenError("bad-yaml", message, path.name) from None
    if data is None:  # The library keeps no comments of a file that has nothing else.
        data = _node({})
        output.write(f"{text.rstrip()}\n\n".lstrip())
    if offset:
        yaml.indent(mapping=max(offset, 2), sequence=indent, offset=offset)
    change(data)
    yaml.dump(data, output)
    return saved_like(path, output.getvalue().removesuffix("{}\n" if data == {} else ""))


def with_entries(folder: Folder, section: str, entries: Mapping[str, Any]) -> Changes:
    """Set entries of one section of domain.yaml. None removes an entry."""

    def change(settings: Any) -> None:
        if not settings.get(section):
            set_entry(settings, section, {})
        for name, value in entries.items():
            if value is None:
                remove_entry(settings[section], name)
            else:
                set_entry(settings[section], name, value)
        if not settings[section]:
            remove_entry(settings, section)

    return {"domain.yaml": edited_yaml(folder.settings_file, change)} if entries else {}


def set_entry(parent: Any, key: str, value: Any) -> None:
    """Set a mapping's entry. A new one goes above the comment lines that follow the mapping."""
    if not hasattr(parent, "ca"):  # It was not read from YAML.
        parent[key] = value
    elif isinstance(old := parent.get(key), dict) and isinstance(value, dict):
        for name, inner in value.items():
            set_entry(old, name, inner)
        for name in [name for name in old if name not in value]:
            remove_entry(old, name)
    elif key not in parent or old != value:
        last = key if key in parent else next(reversed(parent), None)
        below = "" if last is None else _take_comments_below(parent, last)
        parent[key] = _node(value)
        _put_comments_below(parent, key, below)


def remove_entry(parent: Any, key: str | int) -> None:
    """Remove an entry, and keep the comment lines after it, which are about what follows."""
    keys = list(parent) if isinstance(parent, dict) else list(range(len(parent)))
    if key in keys:
        place, below = keys.index(key), _take_comments_below(parent, key)
        del parent[key]
        _put_comments_below(parent, keys[place - 1] if place else None, below)


def _node(value: Any) -> Any:
    from ruamel.yaml.comments import CommentedMap, CommentedSeq

    if isinstance(value, dict):
        return CommentedMap({key: _node(inner) for key, inner in value.items()})
    if isinstance(value, list):
        value = CommentedSeq(value)
        value.fa.set_flow_style()
    return value


def _take_comments_below(parent: Any, key: str | int) -> str:
    comments, slot = _last_comments(parent, key)
    if not comments[slot]:
        return ""
    beside, _, below = str(comments[slot].value).partition("\n")
    comments[slot].value = f"{beside}\n"
    comments[slot] = comments[slot] if beside else None
    return below


def _put_comments_below(parent: Any, key: str | int | None, lines: str) -> None:
    """With no key, they go above the first entry."""
    from ruamel.yaml.error import CommentMark
    from ruamel.yaml.tokens import CommentToken

    if lines and key is None:
        parent.ca.comment = parent.ca.comment or [None, []]
        parent.ca.comment[1] = [*(parent.ca.comment[1] or []), CommentToken(lines, CommentMark(0))]
    elif lines:
        comments, slot = _last_comments(parent, key)
        comments[slot] = comments[slot] or CommentToken("\n", CommentMark(0))
        comments[slot].value += lines


def _last_comments(parent: Any, key: Any) -> tuple[list[Any], int]:
    """Where the library keeps the comments that follow an entry's last line."""
    while hasattr(value := parent[key], "fa") and value and not value.fa.flow_style():
        parent, key = value, list(value)[-1] if isinstance(value, dict) else len(value) - 1
    comments = parent.ca.items.setdefault(key, [None] * 4) if hasattr(parent, "ca") else [None] * 4
    return comments, 2 if isinstance(parent, dict) else 0
