"""What one page says of the rest of its list, in its headers or beside the list in its body."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from specgen.apis import conventions
from specgen.apis.service import Page


@dataclass(frozen=True)
class Marks:
    link: str
    token: str | int | None
    """The cursor, page number or offset of the next page."""
    has_more: bool | None
    """None where the page does not say."""
    total: int | None
    at_least: int
    pages: int | None
    is_incomplete: bool
    """The service reports an error beside the list, or gave up before it had every row."""

    @classmethod
    def of(cls, page: Page, path: Sequence[str]) -> Self:
        fields = _fields(page, path)

        def first(names: frozenset[str], *kinds: type) -> Any:
            found = (value for key, value in fields.items() if key in names)
            return next((value for value in found if type(value) in kinds and value != ""), None)

        following = first(conventions.NEXT, str, int)
        link = page.next_link or (following if is_link(following) else "")
        token = first(conventions.CURSOR, str, int) or first(conventions.NEXT_OFFSET, int)
        has_more = first(conventions.MORE | conventions.NEXT, bool)
        if has_more is None and (is_last := first(conventions.LAST, bool)) is not None:
            has_more = not is_last
        if not is_link(following):
            token = token or following
        if (conventions.NEXT | conventions.CURSOR | conventions.NEXT_OFFSET).isdisjoint(fields):
            token = first(conventions.OWN_CURSOR, str, int)
        elif has_more is None and not link and not token:
            has_more = False
        errors = (value for key, value in fields.items() if key in conventions.ERROR)
        has_failed = first(conventions.SUCCESS, bool) is False or any(errors)
        return cls(
            link,
            token or None,
            has_more,
            first(conventions.TOTAL, int),
            first(conventions.AT_LEAST, int) or 0,
            first(conventions.PAGES, int),
            has_failed or bool(first(conventions.INCOMPLETE, bool)),
        )


def is_link(value: Any) -> bool:
    return isinstance(value, str) and bool(re.match(r"https?://|/|\?|[\w./-]+\?\w", value))


def _fields(page: Page, path: Sequence[str]) -> dict[str, Any]:
    """The headers, then the fields of each object on the way to the list, by their bare names."""
    fields: dict[str, Any] = {}
    for name, text in page.headers.items():
        if name.lower().startswith("x-"):
            key = conventions.bare(name[2:]).removeprefix("pagination")
            flags: dict[str, Any] = {"true": True, "false": False}
            fields[key] = int(text) if re.fullmatch(r"[0-9]{1,18}", text) else flags.get(text, text)
    if total := re.search(r"/([0-9]{1,18})$", page.headers.get("content-range", "")):
        fields["total"] = int(total[1])
    holder = page.body
    for key in path:
        fields |= _beside(holder, key)
        holder = holder.get(key) if isinstance(holder, dict) else None
    return fields


def _beside(holder: Any, skipped: str = "") -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in holder.items() if isinstance(holder, dict) else ():
        name = conventions.bare(key)
        if key == skipped:
            continue
        if isinstance(value, dict) and name in conventions.WRAPPERS:
            fields |= _beside(value)
        elif isinstance(value, dict) and name in conventions.NEXT:
            fields |= _beside(value) | {name: value.get("href") or value.get("link")}
        else:
            fields[name] = value
    return fields
