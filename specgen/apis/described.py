"""Making an operation from what any kind of description says of its arguments and its reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from specgen.apis.conventions import paging_of, path_to_list
from specgen.apis.json_schemas import Schema, Schemas, shape_of
from specgen.spec.implementations import Operation
from specgen.spec.operations import Argument, Paging
from specgen.text.names import distinct_names

_MOST_CHARACTERS = 240
# A terminal's colour codes, and the control characters that are not white space.
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")


@dataclass(frozen=True)
class Described:
    operation: Operation
    summary: str
    keywords: str = ""
    """Further text by which a search finds it."""


def make_operation(arguments: Sequence[Argument], reply: Schema, **fields: Any) -> Operation:
    """`arguments` have their names as the service spells them, and `reply` is a plain schema."""
    names = distinct_names([argument.name for argument in arguments])
    arguments = [
        argument.but(name=name, label="" if name == argument.name else argument.name)
        for name, argument in zip(names, arguments, strict=True)
    ]
    paging = paging_of(arguments)
    path = path_to_list(reply, is_paged=bool(paging.positions))
    for key in path or ():
        reply = reply["properties"][key]
    record = reply if path is None else reply.get("items", {})
    known = record.get("properties", {})
    return Operation(
        arguments=arguments,
        result=shape_of(reply),
        rows_at=list(path or ()),
        required=[
            n for n in record.get("required", []) if n in known and "writeOnly" not in known[n]
        ],
        paging=paging if path is not None or not reply else Paging(),
        **fields,
    )


def fields_as_arguments(schemas: Schemas, node: Any, **fields: Any) -> list[Argument]:
    """An argument for each field of an object's schema."""
    plain = schemas.plain(node)
    written = schemas.resolved(node).get("properties", {}) if plain else {}
    return [
        Argument(
            name=name,
            accepts=field,
            required=name in plain.get("required", []),
            description=brief(about.get("description")) if isinstance(about, dict) else "",
            **fields,
        )
        for name, field in plain.get("properties", {}).items()
        for about in [written.get(name)]
        if not field.get("readOnly")
    ]


def brief(text: Any) -> str:
    """A text's first paragraph on one line, with no links' addresses, and cut if it is long.

    >>> brief("Get an [order](/docs/orders).\\n\\nIt is slow.")
    'Get an order.'
    >>> brief("\\x1b[32mList tags\\x1b[0m\\x00")
    'List tags'
    """
    first = re.split(r"\n\s*\n", text.strip()[:2000])[0] if isinstance(text, str) else ""
    first = _CONTROLS.sub("", first)
    line = " ".join(re.sub(r"\[([^\[\]]*)\]\([^()]*\)|<br ?/?>", r"\1", first).split())
    return line if len(line) <= _MOST_CHARACTERS else f"{line[: _MOST_CHARACTERS - 3]}..."


def sentence(text: str) -> str:
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."
