"""What is sent to a REST service, and what becomes of each way in which it can fail."""

import json
import logging
import time

import pytest
from support.fake_service import (
    INTEGER,
    NUMBER,
    TEXT,
    FakeService,
    HangUp,
    Reply,
    description,
    list_of,
    operation,
    record,
)
from support.operations import Operations

from specgen.apis.arguments import checked_arguments
from specgen.diagnostics import PlanError

TOKEN = "s3cret-token-value"
ROW = record(["id"], id=INTEGER, price=NUMBER, note=TEXT, parts=list_of(record(id=INTEGER)))
PATHS = {
    "GET /rows": operation(
        "rows", list_of(ROW), tags=list_of(TEXT), q=TEXT, headers={"X-Shop": TEXT}
    ),
    "GET /rows/wrapped": operation("wrapped", record(items=list_of(ROW))),
    "GET /rows/new": operation("new", list_of(ROW), since=TEXT | {"format": "date-time"}),
    "POST /rows": operation("add", ROW, body=record(unitPrice=NUMBER)),
}
SETTINGS = """
limits: {api_seconds: 0.5, api_reply_mb: 1, api_retries: 1}
apis:
  api: {openapi: api.json, url_env: API_URL, token_env: API_TOKEN, auth: "%s"}
"""


@pytest.fixture
def service(monkeypatch):
    with FakeService(rows=lambda _: [{"id": 1}]) as server:
        monkeypatch.setenv("API_URL", server.url)
        monkeypatch.setenv("API_TOKEN", TOKEN)
        yield server


def opened(root, auth="bearer"):
    return Operations(root, {"domain.yaml": SETTINGS % auth, "api.json": description(PATHS)})


@pytest.fixture
def api(tmp_path):
    return opened(tmp_path)


def in_turn(service, *replies):
    waiting = list(replies)
    service.routes["rows"] = lambda _: waiting.pop(0) if waiting[1:] else waiting[0]


def hang_up(_):
    raise HangUp


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply({"detail": "No such shop"}, 404), "404 Not Found: No such shop"),
        (Reply([], 500), "500 Internal Server Error"),
        (Reply([], 202), "not whole"),
        (Reply([], 401), "Check API_TOKEN"),
        (Reply(b"<html>Sign in</html>"), "not whole JSON"),
        (Reply(b'[{"id": 1}, {"id'), "not whole JSON"),
        (Reply(b""), "empty"),
        (Reply({"error": "busy"}), "should be a list"),
        (Reply(None), "should be a list"),
        (Reply([{"price": 1}]), "has no id"),
        (Reply([{"id": "one"}]), "cannot be read as integer"),
        (Reply([{"id": 1.5}]), "cannot be read as integer"),
        (Reply(b'[{"id": 1, "price": NaN}]'), "cannot be read as number"),
        (Reply([{"id": 1, "parts": "none"}]), "should be a list"),
        (Reply([{"id": 1, "note": "x" * 2**20}]), "over 1 MB"),
        (Reply([], 429, {"Retry-After": "3600"}), "a wait of 3,600 s"),
        (Reply([], 302, {"Location": "/rows"}), "302"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_never_no_rows(api, service, reply, said):
    in_turn(service, reply)
    with pytest.raises(PlanError, match=said):
        api.read("rows")


@pytest.mark.parametrize("body", [{}, {"error": "busy"}, {"items": None}, []])
def test_a_wrapper_with_no_list_is_an_error(api, service, body):
    in_turn(service, body)
    with pytest.raises(PlanError, match=r"does not fit|says that it failed"):
        api.read("wrapped")


def test_a_read_is_tried_again_as_late_as_the_service_asks(api, service):
    times = []
    replies = [Reply([], 429, {"Retry-After": "1"}), [{"id": 7}]]
    service.routes["rows"] = lambda _: times.append(time.monotonic()) or replies.pop(0)
    assert api.read("rows")[0]["id"] == 7
    assert times[1] - times[0] >= 1


def test_a_slow_or_broken_service_is_an_error(api, service):
    service.routes["rows"] = hang_up
    with pytest.raises(PlanError, match="broke off"):
        api.read("rows")
    assert len(service.requests) == 2
    service.routes["rows"] = lambda _: time.sleep(2)
    with pytest.raises(PlanError, match=r"within 0\.5 s"):
        api.read("rows")


def test_values_stay_values(api, service):
    api.read("rows", q="a&b=c #é", tags=["x", "y"], x_shop="north")
    (request,) = service.requests
    assert request.target == "/rows?tags=x&tags=y&q=a%26b%3Dc%20%23%C3%A9"
    assert request.headers["x-shop"] == "north"
    with pytest.raises(PlanError, match="goes in a header"):
        checked_arguments("rows", api.catalog["rows"].operation, {"x_shop": "a\r\nX-Admin: 1"})


@pytest.mark.parametrize(
    ("auth", "name", "sent"),
    [
        ("bearer", "authorization", f"Bearer {TOKEN}"),
        ("scheme:token", "authorization", f"token {TOKEN}"),
        ("basic", "authorization", "Basic czNjcmV0LXRva2VuLXZhbHVl"),
        ("header:X-API-Key", "x-api-key", TOKEN),
        ("query:key", "key", TOKEN),
    ],
)
def test_the_token_is_sent_as_told_and_is_in_no_row_error_or_log(
    tmp_path, service, caplog, auth, name, sent
):
    caplog.set_level(logging.DEBUG)
    api = opened(tmp_path, auth)
    in_turn(service, [{"id": 1, "note": sent}], Reply({"message": f"Bad key {sent}"}, 403))
    (row,) = api.read("rows")
    with pytest.raises(PlanError) as caught:
        api.read("rows")
    assert (service.requests[0].headers | service.requests[0].query)[name] == sent
    assert "[hidden]" in row["note"] and "[hidden]" in str(caught.value)
    assert "HTTP Request" in caplog.text and TOKEN not in caplog.text


def test_nothing_is_sent_to_another_origin(api, service):
    with FakeService(rows=lambda _: []) as other:
        in_turn(service, Reply([], 307, {"Location": f"{other.url}/rows"}))
        with pytest.raises(PlanError, match="another origin"):
            api.read("rows")
        link = {"Link": f'<{other.url}/rows?page=2>; rel="next"'}
        in_turn(service, Reply([{"id": 1}], headers=link), [{"id": 2}])
        assert [row["id"] for row in api.read("rows")] == [1, 2]
        assert other.requests == []


def test_a_redirect_within_the_origin_is_followed_and_no_cookie_is_kept(api, service):
    in_turn(service, Reply([], 307, {"Location": "/rows/", "Set-Cookie": "user=ann"}), [{"id": 1}])
    assert len(api.read("rows")) == len(api.read("rows")) == 1
    assert not any("cookie" in request.headers for request in service.requests)


@pytest.mark.parametrize(
    ("route", "status"),
    [
        (lambda _: {"id": 1}, "done"),
        (lambda _: Reply(b"", 204), "done"),
        (lambda _: Reply({"message": "Too late"}, 409), "refused"),
        (lambda _: Reply({}, 429, {"Retry-After": "0"}), "refused"),
        (lambda _: Reply({}, 503), "unknown"),
        (lambda _: Reply({}, 307, {"Location": "/rows"}), "unknown"),
        (lambda _: time.sleep(2), "unknown"),
        (hang_up, "unknown"),
    ],
)
def test_an_action_is_sent_once_with_its_key(api, service, route, status):
    service.routes["rows"] = route
    assert api.perform("add", unit_price=2.5).status == status
    (request,) = service.requests
    assert request.headers["idempotency-key"] == "key-1"
    assert json.loads(request.body) == {"unitPrice": 2.5}


def test_an_action_that_never_left_is_told_apart(api, monkeypatch):
    with FakeService() as stopped:
        monkeypatch.setenv("API_URL", stopped.url)
    assert api.perform("add").status == "not_sent"
    monkeypatch.setenv("API_URL", "")
    assert api.perform("add").status == "not_sent"


def test_a_timestamp_is_sent_with_its_zone(api, service):
    for since in ("2024-03-01", "2024-03-01 08:00+08:00"):
        api.read("new", **checked_arguments("new", api.catalog["new"].operation, {"since": since}))
    sent = [request.query["since"] for request in service.requests]
    assert sent == ["2024-03-01T00:00:00Z", "2024-03-01T08:00:00+08:00"]
