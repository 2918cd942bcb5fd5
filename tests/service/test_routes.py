"""The JSON routes, on a real process."""

import json
import shutil

import pytest
from jsonschema import Draft202012Validator
from support import run
from support.action_domains import GUARDED, calls, hire_shop
from support.replicas import bearer, refusal, replica, token
from support.tenant_domain import BIG, TOTAL, eventually, total_of

from specgen.agent.conversation.signals import Signals
from specgen.project.folder import Folder

pytestmark = pytest.mark.slow
JSON = {"Content-Type": "application/json"}


def test_plain_http_asks_proposes_and_confirms(api, signals):
    assert api.ask(TOTAL, "t007")["rows"] == [[total_of("t007")]]
    proposal = api.propose("t007", order_id=15)
    assert signals.done() == []
    first, again = (api.reply(f"{proposal}/confirm", tenant="t007") for _ in range(2))
    assert first["status"] == "done" and again == first
    assert [done[1:] for done in signals.done()] == [["ann", "t007", 15]]


def test_a_proposal_is_its_own_callers_and_can_be_dropped(api, signals):
    proposal = api.propose(order_id=1)
    for other in ({"tenant": "t001"}, {"tenant": None}, {"sub": "bob"}):
        for route in ("confirm", "drop"):
            reply = api.reply(f"{proposal}/{route}", **other)
            assert (reply["result"], reply["proposal"]) == ("You have no such proposal.", None)
    assert api.reply(f"{proposal}/drop")["result"] == "Nothing was done."
    assert api.reply(f"{proposal}/confirm")["status"] == "refused"
    assert signals.done() == []


def test_missing_facts_are_stated_and_then_confirmed(tmp_path):
    with replica(hire_shop(tmp_path, GUARDED)) as shop:
        asked = shop.reply("/v1/act", {"action": "end_hire", "arguments": {"hire_id": 1}}, "ann")
        assert [fact["name"] for fact in asked["proposal"]["missing"]] == ["undamaged"]
        facts = {"facts": {"undamaged": True}}
        offered = shop.reply(f"/v1/proposals/{asked['proposal']['id']}/facts", facts, "ann")
        assert (offered["status"], calls(tmp_path)) == ("confirm", [])
        done = shop.reply(f"/v1/proposals/{offered['proposal']['id']}/confirm", None, "ann")
    assert (done["status"], len(calls(tmp_path))) == ("done", 1)


def test_a_conversation_is_its_own_callers(api, signals):
    assert api.ask("Ship order 2", conversation="c")["status"] == "confirm"
    assert api.ask("yes", conversation="c", sub="bob")["status"] != "done"
    assert api.ask("yes", "t001", conversation="c")["status"] != "done"
    assert api.ask("yes")["status"] != "done"
    assert signals.done() == []
    assert api.ask("yes", conversation="c")["status"] == "done"


def test_tools_are_listed_and_called(api, tenants):
    listed = api.http.get("/v1/tools", headers=bearer()).json()["tools"]
    generated = json.loads((tenants / "generated/tools.anthropic.json").read_text())
    assert [{key: tool[key] for key in generated[0]} for tool in listed] == generated
    table = api.reply("/v1/tools/get_orders")["table"]
    assert api.reply("/v1/tools/run_plan", {"plan": f"count({table}, Answer)"})["rows"] == [[2]]
    assert "is a required property" in api.reply("/v1/tools/run_plan", {})["result"]


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_javascript_reads_a_big_integer_and_sends_it_back(api, signals):
    script = """
        const [url, token] = process.argv.slice(1);
        const headers = {Authorization: `Bearer ${token}`, "Content-Type": "application/json"};
        const post = async (path, body) =>
          (await fetch(url + path, {method: "POST", headers, body: JSON.stringify(body)})).json();
        const {rows} = await post("/v1/ask", {question: "What is the maximum serial of orders?"});
        const act = {action: "recall_unit", arguments: {serial: rows[0][0]}};
        await post(`/v1/proposals/${(await post("/v1/act", act)).proposal.id}/confirm`);
    """
    done = run("node", "--input-type=module", "-e", script, api.url, token())
    assert [line[-1] for line in signals.done()] == [BIG + 2], done.stderr


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("/v1/ask", b'{"question": ', (400, "bad-json")),
        ("/v1/ask", b'{"question": "a", "question": "b"}', (400, "bad-json")),
        ("/v1/ask", b'{"question": "\\ud800"}', (400, "bad-json")),
        ("/v1/ask", b'{"question": "\xff"}', (400, "bad-json")),
        ("/v1/ask", b"[" * 100_000, (400, "bad-json")),
        ("/v1/ask", b"", (422, "bad-request")),
        ("/v1/ask", b'{"question": 7}', (422, "bad-request")),
        ("/v1/ask", b'{"question": "a", "tenant": "t001"}', (422, "bad-request")),
        ("/v1/ask", b'{"question": "a", "conversation": "\\u0000"}', (422, "bad-request")),
        ("/v1/act", b'{"action": "ship", "scope": "t001"}', (422, "bad-request")),
        ("/v1/tools/ask", b"[]", (422, "bad-request")),
        ("/v1/tools/nothing", b"{}", (404, "unknown-tool")),
        ("/v1/tools", b"{}", (405, "wrong-method")),
        ("/review", b"{}", (404, "no-route")),
        ("/v1/ask", b" " * (2**20 + 1), (413, "body-limit")),
        ("/mcp", b" " * (2**20 + 1), (413, "body-limit")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_request_is_refused_in_one_shape(api, path, body, expected):
    assert refusal(api.http.post(path, content=body, headers=bearer() | JSON)) == expected


def test_a_form_is_told_to_be_json(api):
    response = api.http.post("/v1/ask", data={"question": TOTAL}, headers=bearer())
    assert refusal(response) == (415, "not-json")


def test_the_description_needs_no_token_and_fits_the_replies(api):
    assert api.http.get("/healthz").json() == {"status": "ok"}
    description = api.http.get("/openapi.json").json()
    operations = {p: next(iter(methods.values())) for p, methods in description["paths"].items()}
    assert all(operation["description"] for operation in operations.values())
    assert description["security"] and operations["/healthz"]["security"] == []
    for path, response in [
        ("/v1/ask", api.post("/v1/ask", {"question": TOTAL})),
        ("/v1/ask", api.post("/v1/ask", {"question": "Ship order 1"})),
        ("/v1/ask", api.post("/v1/ask", {})),
        ("/v1/act", api.http.post("/v1/act")),
        ("/v1/tools", api.http.get("/v1/tools", headers=bearer())),
    ]:
        stated = operations[path]["responses"][str(response.status_code)]["content"]
        schema = stated["application/json"]["schema"] | {"components": description["components"]}
        Draft202012Validator(schema).validate(response.json())


def test_each_request_is_one_line_of_the_log_with_nothing_private(api):
    headers = bearer("t042", sub="planted-user")
    requests = [
        ("/v1/ask?access_token=planted", {"question": "How many planted orders?"}),
        ("/v1/ask", {"planted": 1}),
        ("/v1/tools/planted", {}),
        ("/v1/proposals/planted/confirm", None),
        ("/planted", None),
        ("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "planted", "params": "planted"}),
        ("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"planted": 1}}),
    ]
    responses = [api.http.post(path, json=body, headers=headers) for path, body in requests]
    ids = [response.headers["x-request-id"] for response in responses]
    eventually(lambda: ids[-1] in api.log())
    log = api.log().splitlines()
    assert [line for line in log if not line.startswith("{")] == []
    lines = [line for line in map(json.loads, log) if line["request_id"] in ids]
    assert [line["status"] for line in lines] == [response.status_code for response in responses]
    assert [line["route"] for line in lines[2:6]] == [
        "/v1/tools/{name}",
        "/v1/proposals/{id}/confirm",
        None,
        "/mcp",
    ]
    assert not any(
        text in api.log() for text in ("planted", "t042", headers["Authorization"][-20:])
    )


def test_gaps_and_marks_reach_the_teams_list(api, tenants):
    first = api.ask(TOTAL, "t050", "marks")["exchange"]
    api.ask("How many orders are there?", "t050", "marks")
    mark = {"conversation": "marks", "right": False, "reason": "Too low.", "exchange": first}
    assert refusal(api.post("/v1/feedback", mark, "t051")) == (404, "no-answer")
    assert refusal(api.post("/v1/feedback", mark | {"reason": ""}, "t050")) == (422, "no-reason")
    assert api.reply("/v1/feedback", mark, "t050") == {"status": "ok"}
    assert refusal(api.post("/v1/feedback", mark | {"right": True}, "t050")) == (409, "marked")
    gaps = [f"What is the mean {word} of orders?" for word in ("colour", "weight", "height")]
    api.ask(gaps[0], "t050", "marks")
    api.ask(gaps[1], "t050")
    api.reply("/v1/tools/ask", {"question": gaps[2]}, "t050")
    listed = Signals(Folder.open(tenants).seen_by("t050")).read()
    assert {(signal.kind, signal.question) for signal in listed} >= {
        ("wrong", TOTAL),
        *(("gap", question) for question in gaps),
    }


def test_a_number_too_long_for_prolog_is_named(api):
    act = api.reply("/v1/act", {"action": "recall_unit", "arguments": {"serial": 10**400}})
    plan = api.reply("/v1/tools/run_plan", {"plan": f"Answer = {10**400}"})
    assert all("250 digits at most" in reply["result"] for reply in (act, plan))
