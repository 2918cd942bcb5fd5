"""A service as they are commonly written: an envelope, `id` beside `{hireId}`, and free JSON."""

import json

import pytest
from support import built, rows
from support.fake_service import (
    NUMBER,
    TEXT,
    FakeService,
    Reply,
    description,
    list_of,
    operation,
    record,
    seeds,
)
from support.operations import Operations

import specgen

HIRES = {"h1": "ann", "h2": "bob"}
WORDS = ["public", "table", "dynamic", "initialization", "mod", "as", "is", "div"]
HIRE = record(data=record(id=TEXT, member=TEXT))
PATHS = {
    "GET /hires/{hireId}": operation("getHire", HIRE, path={"hireId": TEXT}),
    "GET /hires/{hireId}/{day}": operation("getDay", HIRE, path={"hireId": TEXT, "day": TEXT}),
    "GET /bikes": operation(
        "listBikes", list_of(record(public=TEXT)), **dict.fromkeys(WORDS, TEXT)
    ),
    "GET /files/{name}": operation("getFile", record(size=NUMBER), path={"name": TEXT}),
    "GET /files/raw/{name}": operation(
        "getRaw", record(size=NUMBER), path={"name": TEXT | {"format": "path"}}
    ),
    "POST /refunds/{hireId}": operation(
        "refund", record(id=TEXT), path={"hireId": TEXT}, body=record(amount=NUMBER, extra={})
    ),
    "POST /extensions": operation("extend", record(id=TEXT), body=record(hireId=TEXT)),
}
SETTINGS = """
seed_scope: ann
apis:
  hire:
    openapi: apis/hire.json
    url_env: HIRE_URL
    slashes: [get_file.name]
    ownership:
      get_hire: {field: data_member}
      get_day: {field: data_member}
      refund: {argument: hire_id, row_of: get_hire.data_id}
      extend: {argument: hire_id, row_of: get_day.data_id}
"""
FILES = {"domain.yaml": SETTINGS, "apis/hire.json": description(PATHS)}
PLANS = seeds(
    "list_bikes([public = yes], Answer)",
    "get_file([name = a], Answer)",
    "get_raw([name = a], Answer)",
    "refund([hire_id = h1, amount = 1], Answer)",
    "extend([hire_id = h1], Answer)",
)


def hire(request):
    key = request.path.split("/")[2]
    return {"data": {"id": key, "member": HIRES[key]}} if key in HIRES else Reply({}, 404)


@pytest.fixture(scope="module")
def running():
    routes = {
        "hires": hire,
        "bikes": lambda request: [{"public": "yes"}, {"public": "no"}],
        "files": lambda request: {"size": 3},
        "refunds": lambda request: {"id": "r1"},
    }
    with FakeService(**routes) as service, pytest.MonkeyPatch.context() as environment:
        environment.setenv("HIRE_URL", service.url)
        yield service


@pytest.fixture
def service(running):
    running.requests.clear()
    return running


@pytest.fixture(scope="module")
def ann(running, tmp_path_factory):
    root = tmp_path_factory.mktemp("hire")
    built(root, FILES | {"questions.jsonl": PLANS}).close()
    with specgen.Domain(root, scope="ann") as domain:
        yield domain


@pytest.mark.parametrize("word", WORDS)
def test_a_name_may_be_an_operator_of_prolog(ann, service, word):
    plan = f"list_bikes([{word} = {word}], T), project(T, [{word} = public], Answer)"
    assert rows(ann, plan) == [["yes"], ["no"]]
    assert service.requests[0].query == {word: word}


def test_a_syntax_error_after_such_a_name_is_shown_where_it_is(ann):
    assert "line 2" in ann.run("list_bikes([public = yes], T),\ncount(T Answer)").result


@pytest.mark.parametrize("key", ["h1/days", "h1\\days"])
def test_a_slash_in_a_path_is_refused_before_any_request(ann, service, key):
    assert "have no slash" in ann.act("refund", {"hire_id": key}).result
    with pytest.raises(specgen.SpecgenError, match="have no slash"):
        list(ann.call("get_hire", {"hire_id": key}))
    assert service.requests == []


@pytest.mark.parametrize("name", ["get_file", "get_raw"])
def test_a_setting_or_the_description_allows_a_slash(ann, service, name):
    assert rows(ann, f"{name}([name = 'a/b'], Answer)") == [[3]]
    assert ann.run(f"{name}([name = 'a/../b'], Answer)").status == "error"
    assert [request.target.rpartition("/")[2] for request in service.requests] == ["a%2Fb"]


def test_a_setting_for_slashes_must_name_a_parameter(tmp_path):
    settings = SETTINGS.replace("get_file.name", "get_file.nam")
    with pytest.raises(specgen.SpecgenError, match=r"no path parameter get_file\.nam"):
        Operations(tmp_path, FILES | {"domain.yaml": settings})


def test_ownership_asks_a_lookup_whose_key_has_another_name(ann):
    assert ann.act("refund", {"hire_id": "h1"}).status == "confirm"
    for key in ("h2", "h9"):
        assert "not the caller's own" in ann.act("refund", {"hire_id": key}).result


def test_a_lookup_by_two_keys_cannot_show_ownership(ann):
    assert "get_day cannot say whose a value is" in (ann.output / "SPEC.md").read_text()


def test_the_read_that_shows_ownership_feeds_the_action_and_not_the_reverse(ann):
    edges = json.loads((ann.output / "mvc.json").read_text())["edges"]
    pairs = {(edge["source"], edge["target"]) for edge in edges}
    assert ("get_hire", "refund") in pairs and ("refund", "get_hire") not in pairs


@pytest.mark.parametrize("extra", [{}, [], [{}], [{}, []], {"a": {}, "b": [], "c": [{"d": {}}]}])
def test_untyped_json_is_sent_as_it_was_given(ann, service, extra):
    reply = ann.act("refund", {"hire_id": "h1", "extra": extra})
    assert reply.status == "confirm", reply.result
    assert ann.confirm(reply.proposal.id).status == "done"
    assert json.loads(service.requests[-1].body) == {"extra": extra}


def test_an_empty_object_is_summarized_in_a_word(ann):
    assert "extra: empty" in ann.act("refund", {"hire_id": "h1", "extra": {}}).result


def test_an_empty_object_is_no_number(ann):
    assert "should be number" in ann.act("refund", {"hire_id": "h1", "amount": {}}).result


def test_a_call_in_doubt_is_known_however_its_number_is_written(ann, service, monkeypatch):
    def refund(amount):
        return ann.act("refund", {"hire_id": "h1", "amount": amount})

    monkeypatch.setitem(service.routes, "refunds", lambda request: Reply({}, 500))
    assert ann.confirm(refund(5).proposal.id).status == "unknown"
    assert "tried before" in refund(5.0).result
    assert "tried before" not in refund(5.5).result
