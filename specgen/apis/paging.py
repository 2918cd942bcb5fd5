"""Reading a list to its last page, or failing. A first page never passes for the whole."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from specgen.apis.arguments import Arguments
from specgen.apis.conventions import CURSOR, bare, is_about_a_list, path_to_list
from specgen.apis.json_schemas import schema_of_example
from specgen.apis.page_marks import Marks
from specgen.apis.replies import kind_of, misfit
from specgen.apis.service import Page
from specgen.diagnostics import PlanError
from specgen.spec.implementations import Operation
from specgen.spec.operations import Paging
from specgen.spec.shapes import UNDESCRIBED, Shape, is_object

Fetch: TypeAlias = Callable[[Arguments, str], Page]
"""Takes the arguments, and the link to follow if there is one."""


def read_whole(operation: Operation, arguments: Arguments, fetch: Fetch) -> Any:
    """The operation's record, or every item of its list."""
    sent = _first_request(operation, arguments)
    page = fetch(sent, "")
    path: Sequence[str] | None = operation.rows_at if isinstance(operation.result, list) else None
    if operation.result == UNDESCRIBED:
        path = _undescribed_list(page.body, bool(operation.paging.positions))
    if path is not None:
        is_bounded = operation.paging.size in arguments
        return _List(operation, operation.paging, path, sent, fetch, is_bounded).read(page)
    if page.next_link:
        raise _cut(operation, "its reply has a next page, and is not described as a list")
    for path in _lists_in(operation, page.body, operation.result):
        # A record may hold the first page of a list.
        first = Page(_at(page.body, path[:-1]))
        whole = _List(operation, Paging(), path, sent, fetch, False).read(first)
        _at(page.body, path[:-1])[path[-1]] = whole
    return page.body


class _List:
    """One reading of one list. A short page proves nothing, since a server may cap the size."""

    def __init__(
        self,
        operation: Operation,
        paging: Paging,
        path: Sequence[str],
        arguments: Arguments,
        fetch: Fetch,
        is_bounded: bool,
    ) -> None:
        self._operation, self._paging, self._path = operation, paging, path
        self._arguments, self._fetch = arguments, fetch
        # Where an operation has no pages, a plan that gives a size asks for no more than that.
        self._is_bounded = is_bounded and not paging.positions
        self._pages: list[list[Any]] = []
        self._seen: set[str] = set()
        self._count = 0
        self._is_led = False
        self._number: int | None = arguments.get(paging.page)

    def read(self, page: Page) -> list[Any]:
        total = 0
        while True:
            path = self._path_in(page)
            marks = Marks.of(page, path)
            if marks.is_incomplete:
                raise _cut(self._operation, "the service says that it failed or is incomplete")
            items = self._items(page, path, marks)
            total = max(marks.total or 0, marks.at_least) if items or not self._pages else total
            if not self._add(items) or not (request := self._next(items, marks)):
                break
            page = self._fetch(*request)
        rows = _without_repeats(self._pages)
        if len(rows) < total and not self._is_bounded:
            raise _cut(self._operation, f"it has {total:,} rows, and {len(rows):,} could be read")
        return rows

    def _path_in(self, page: Page) -> Sequence[str]:
        """The page of a nested list may come with or without the record around it."""
        paths = (self._path[start:] for start in range(len(self._path)))
        return next((p for p in paths if isinstance(_at(page.body, p), list)), self._path)

    def _items(self, page: Page, path: Sequence[str], marks: Marks) -> list[Any]:
        if isinstance(found := _at(page.body, path), list):
            return found
        # Go writes an empty list as null, and protobuf leaves it out.
        is_null = page.body in (None, {}) or _at(page.body, path, missing=False) is None
        if (is_null and self._pages) or (found is None and marks.total == 0):
            return []
        if found is None and path:
            raise misfit(self._operation, f"it has no list {'.'.join(path)}")
        problem = f"{'.'.join(path) or 'it'} is {kind_of(found)}, and should be a list"
        raise misfit(self._operation, problem)

    def _add(self, items: list[Any]) -> bool:
        """False if the service has answered a page past the end with its last page again."""
        if (
            len(self._pages) == self._number == 1
            and items[:1] == self._pages[0][:1]
            and not self._is_led
        ):
            # The request that had no number gave page 1, so the pages are not counted from 0.
            self._pages, self._count = [], 0
        elif items and self._pages and items == self._pages[-1]:
            if self._is_led or len(items) >= len(self._pages[0]):
                raise _cut(self._operation, "the service gave the same page twice")
            return False
        self._pages.append(items)
        self._count += len(items)
        return True

    def _next(self, items: list[Any], marks: Marks) -> tuple[Arguments, str] | None:
        paging = self._paging
        if marks.has_more is False and self._count >= (marks.total or 0):
            return None
        parameter = paging.cursor or (paging.page or paging.offset) * (type(marks.token) is int)
        if marks.link or (marks.token and parameter):
            if (step := marks.link or str(marks.token)) in self._seen:
                raise _cut(self._operation, "its pages lead round in a circle")
            self._seen.add(step)
            self._is_led = True
            return self._arguments | ({} if marks.link else {parameter: marks.token}), marks.link
        is_promised = marks.has_more or self._count < max(marks.total or 0, marks.at_least)
        is_counted = marks.total is not None or (marks.pages or 2**63) <= len(self._pages)
        if not is_promised and (self._is_led or is_counted or not items):
            return None
        if items and not self._is_led and (position := self._position(items, marks)):
            return self._arguments | position, ""
        if not self._is_bounded and (marks.has_more or marks.token or self._is_full(items)):
            raise _cut(self._operation, "there may be more rows, and no way to ask for them")
        return None

    def _position(self, items: list[Any], marks: Marks) -> Arguments:
        """The next page's place, for a service that does not name it."""
        paging = self._paging
        if paging.offset:
            return {paging.offset: self._count}
        if paging.page:
            self._number = 1 if self._number is None else self._number + 1
            return {paging.page: self._number}
        last = items[-1].get("id") if isinstance(items[-1], dict) else None
        is_by_id = "after" in paging.cursor or paging.cursor == "marker" or marks.has_more
        return {paging.cursor: last} if paging.cursor and last and is_by_id else {}

    def _is_full(self, items: list[Any]) -> bool:
        size = self._operation.argument(self._paging.size)
        most = size and self._arguments.get(size.name, size.accepts.get("default"))
        return type(most) is int and 0 < most == len(items)


def _first_request(operation: Operation, arguments: Arguments) -> Arguments:
    """The largest page that is allowed, and the first page's place where that is known."""
    paging, first = operation.paging, dict[str, Any]()
    if size := operation.argument(paging.size):
        most = size.accepts.get("maximum", size.accepts.get("default", 50) if size.required else 0)
        first |= {size.name: int(most)} if most else {}
    if page := operation.argument(paging.page):
        number = page.accepts.get("default", 1 if page.accepts.get("minimum") == 1 else None)
        if page.required and number is None:
            number = page.accepts.get("minimum", 1)
        first |= {page.name: number} if number in (0, 1) and not paging.offset else {}
    if (offset := operation.argument(paging.offset)) and offset.required:
        first[offset.name] = 0
    return first | arguments


def _without_repeats(pages: list[list[Any]]) -> list[Any]:
    """A row that is added during the reading pushes another onto the next page as well."""
    if len(pages) == 1:
        return pages[0]
    rows, earlier = [], set[str]()
    for page in pages:
        keys = [json.dumps(r) if isinstance(r, dict) and "id" in r else "" for r in page]
        rows += [row for row, key in zip(page, keys, strict=True) if key not in earlier]
        earlier |= set(keys) - {""}
    return rows


def _lists_in(operation: Operation, value: Any, shape: Shape) -> Iterator[tuple[str, ...]]:
    """The path to each list in a record that stands beside a sign of further pages."""
    if not (isinstance(value, dict) and isinstance(shape, dict) and is_object(shape)):
        return
    lists = [key for key in shape if isinstance(value.get(key), list)]
    marks = Marks.of(Page(value), lists[:1])
    is_wrapper = all(key in lists or is_about_a_list(key) for key in value)
    has_cursor = marks.token and any(bare(key) in CURSOR - {"after"} for key in value)
    leads_on = marks.link or marks.has_more or has_cursor
    if leads_on and len(lists) > 1:
        raise _cut(operation, "its reply has further pages, and holds several lists")
    if lists and (leads_on or (is_wrapper and len(lists) == 1)):
        yield (lists[0],)
    for key, inner in shape.items():
        yield from ((key, *path) for path in _lists_in(operation, value.get(key), inner))


def _undescribed_list(body: Any, is_paged: bool) -> Sequence[str] | None:
    is_counted = isinstance(body, dict) and len(body) == 2 and type(body.get("total")) is int
    return path_to_list(schema_of_example(body), is_paged or is_counted)


def _at(value: Any, path: Sequence[str], missing: Any = None) -> Any:
    for key in path:
        if not isinstance(value, dict) or key not in value:
            return missing
        value = value[key]
    return value


def _cut(operation: Operation, reason: str) -> PlanError:
    return PlanError("cut-list", f"The list of {operation.title} cannot be read whole: {reason}.")
