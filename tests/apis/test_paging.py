"""Every way of paging gives the whole list, and a list that cannot be read whole is an error."""

import pytest
from support.fake_service import (
    INTEGER,
    TEXT,
    FakeService,
    Reply,
    description,
    list_of,
    operation,
    record,
)
from support.operations import Operations

from specgen.diagnostics import PlanError

ROWS = [{"id": number} for number in range(1, 26)]
SIZE = 10
BARE = list_of(record(id=INTEGER))
WRAPPED = record(items=BARE)
PAGE, OFFSET, CURSOR = {"page": INTEGER}, {"offset": INTEGER}, {"cursor": TEXT}
LIMIT = {"limit": INTEGER | {"maximum": 100}}
SETTINGS = "limits: {api_calls: 20}\napis:\n  api: {openapi: api.json, url_env: API_URL%s}"


@pytest.fixture
def read(tmp_path, monkeypatch):
    def ids(route, reply, parameters, settings="", **arguments):
        paths = {"GET /rows": operation("rows", reply, **parameters)}
        files = {"domain.yaml": SETTINGS % settings, "api.json": description(paths)}
        with FakeService(rows=lambda request: route(request.query)) as service:
            monkeypatch.setenv("API_URL", service.url)
            return Operations(tmp_path, files).read("rows", **arguments)

    return ids


def part(start):
    return ROWS[int(start) : int(start) + SIZE]


def by_page(query, first=1, key="page"):
    return part((int(query.get(key, first)) - first) * SIZE)


def following(query, key="offset"):
    start = int(query.get(key, 0)) + SIZE
    return start if start < len(ROWS) else None


def linked(prefix):
    def route(query):
        link = {"Link": f'<{prefix}?offset={following(query)}>; rel="next"'}
        return Reply(part(query.get("offset", 0)), headers=link if following(query) else {})

    return route


def wrapped(beside, key="offset"):
    return lambda query: {"items": part(query.get(key, 0)), **beside(following(query, key))}


WHOLE = {
    "link header": (linked("/rows"), BARE, {}),
    "link to another host": (linked("http://127.0.0.1:1/behind/a/proxy/rows"), BARE, {}),
    "link in the body": (wrapped(lambda n: {"next": n and f"/rows?offset={n}"}), WRAPPED, {}),
    "link in an object": (
        wrapped(lambda n: {"_links": {"next": {"href": f"?offset={n}"}} if n else {}}),
        WRAPPED,
        {},
    ),
    "pages, with the size capped": (by_page, BARE, PAGE | LIMIT),
    "pages from 0": (lambda query: by_page(query, first=0), BARE, PAGE),
    "pages, with a total": (lambda q: Reply(by_page(q), headers={"X-Total-Count": 25}), BARE, PAGE),
    "pages, counted": (lambda q: {"items": by_page(q), "total_pages": 3}, WRAPPED, PAGE),
    "pages that end in null": (lambda query: by_page(query) or None, BARE, PAGE),
    "the last page again": (lambda query: by_page(query) or part(20), BARE, PAGE),
    "all unless a page is named": (lambda q: by_page(q) if q else ROWS, BARE, PAGE),
    "a count of each page": (
        lambda q: {"items": by_page(q), "count": len(by_page(q))},
        WRAPPED,
        PAGE,
    ),
    "offsets": (lambda query: part(query.get("offset", 0)), BARE, OFFSET | LIMIT),
    "offsets, with a total": (wrapped(lambda n: {"total": 25}), WRAPPED, OFFSET),
    "cursors": (wrapped(lambda n: {"next_cursor": n and str(n)}, "cursor"), WRAPPED, CURSOR),
    "cursors in an object": (
        wrapped(lambda n: {"meta": {"nextPageToken": str(n or "")}}, "cursor"),
        WRAPPED,
        CURSOR,
    ),
    "cursors beside the request's own": (
        lambda q: {"cursor": q.get("cursor")} | WHOLE["cursors"][0](q),
        WRAPPED,
        CURSOR,
    ),
    "pages beside a cursor that is unused": (
        lambda q: {"items": by_page(q), "cursor": None},
        WRAPPED,
        PAGE,
    ),
    "the last id as the cursor": (
        wrapped(lambda n: {"has_more": bool(n)}, "starting_after"),
        WRAPPED,
        {"starting_after": TEXT},
    ),
    "rows that shift": (lambda q: part(max(int(q.get("offset", 0)) - 1, 0)), BARE, OFFSET),
}
CUT = {
    "a total and no way on": (lambda _: {"items": part(0), "total": 25}, WRAPPED, {}),
    "more and no way on": (lambda _: {"items": part(0), "has_more": True}, WRAPPED, {}),
    "a cursor and no parameter": (lambda _: {"items": part(0), "next_cursor": "x"}, WRAPPED, {}),
    "a full page and no way on": (lambda _: part(0), BARE, {"limit": INTEGER | {"default": SIZE}}),
    "the page is ignored": (lambda _: part(0), BARE, PAGE),
    "a circle of links": (lambda _: Reply(part(0), headers={"Link": "<?a>; rel=next"}), BARE, {}),
    "a link to another service": (linked("http://127.0.0.1:1/other"), BARE, {}),
    "fewer than the total": (lambda q: {"items": by_page(q), "total": 30}, WRAPPED, PAGE),
    "an error beside no rows": (lambda _: {"items": [], "ok": False}, WRAPPED, {}),
    "two lists, and a cursor": (
        lambda _: {"a": ROWS, "b": [], "next_cursor": "x"},
        record(a=BARE, b=BARE),
        {},
    ),
    "a nested list and its total": (
        lambda _: {"name": "Blue", "tracks": {"items": part(0), "total": 25}},
        record(name=TEXT, tracks=WRAPPED),
        {},
    ),
    "incomplete": (lambda _: {"items": ROWS, "incomplete_results": True}, WRAPPED, {}),
    "a part of a range": (lambda _: Reply(part(0), 206, {"Content-Range": "0-9/25"}), BARE, {}),
}


@pytest.mark.parametrize("way", WHOLE)
def test_a_list_is_read_to_its_last_page(read, way):
    assert read(*WHOLE[way]) == ROWS


@pytest.mark.parametrize("way", CUT)
def test_a_cut_list_is_an_error(read, way):
    with pytest.raises(PlanError) as caught:
        read(*CUT[way])
    assert caught.value.diagnostic.code == "cut-list"


def test_a_later_page_that_fails_fails_the_list(read):
    with pytest.raises(PlanError, match="404"):
        read(
            lambda query: Reply({}, 404) if query.get("page") == "2" else by_page(query), BARE, PAGE
        )


def test_a_list_with_no_end_meets_the_cap_on_calls(read):
    with pytest.raises(PlanError, match="over 20 calls"):
        read(lambda query: [{"id": int(query.get("offset", 0))}], BARE, OFFSET)


def test_a_size_that_a_plan_gives_bounds_only_a_list_that_has_no_pages(read):
    assert read(by_page, BARE, PAGE | LIMIT, limit=SIZE) == ROWS
    assert read(lambda _: {"items": part(0), "total": 25}, WRAPPED, LIMIT, limit=SIZE) == part(0)


def test_the_team_can_name_the_parameters(read):
    named = ", paging: {rows: {page: seite}}"
    assert read(lambda query: by_page(query, key="seite"), BARE, {"seite": INTEGER}, named) == ROWS


def test_a_list_inside_a_record_is_read_whole_too(read):
    page = wrapped(lambda n: {"next": n and f"/rows?offset={n}"})
    (album,) = read(
        lambda query: page(query) if query else {"name": "Blue", "tracks": page(query)},
        record(name=TEXT, tracks=record(items=BARE, next=TEXT)),
        {},
    )
    assert [track["id"] for track in album["tracks_items"]] == [row["id"] for row in ROWS]


def test_a_list_that_is_not_described_still_has_a_row_for_each_item(read):
    assert len(read(wrapped(lambda n: {"total": 25}), {}, OFFSET)) == 25


def test_a_record_is_not_taken_for_a_page(read):
    basket = record(items=BARE, total={"type": "number"})
    assert read(lambda _: {"items": ROWS, "total": 90.5}, basket, {})[0]["total"] == 90.5
    chapter = record(title=TEXT, tags=list_of(TEXT), next=TEXT)
    assert (
        len(read(lambda _: {"title": "One", "tags": ["a", "b"], "next": "two"}, chapter, {})) == 1
    )
