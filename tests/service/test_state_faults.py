"""A fault of the state store is the service's own, wherever in a request it comes."""

import sqlite3
from contextlib import closing

import pytest
from starlette.testclient import TestClient
from support.action_domains import hire_shop
from support.replicas import SECRET, bearer, refusal

import specgen

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    root = hire_shop(tmp_path_factory.mktemp("hire"))
    with specgen.Domain(root) as domain:
        app = specgen.asgi_app(domain, jwt_secret=SECRET)
        with TestClient(app, headers=bearer("ann")) as client:
            assert client.post("/v1/tools/end_hire", json={"hire_id": 1}).status_code == 200
            with closing(sqlite3.connect(root / ".specgen/state.sqlite")) as database:
                database.execute("DROP TABLE specgen_proposals")
            yield client


def tool_call(name, **arguments):
    params = {"name": name, "arguments": arguments}
    return "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/v1/tools/end_hire", {"hire_id": 1}),
        ("/v1/tools/ask", {"question": "End hire 1"}),
        ("/v1/ask", {"question": "Reserve a saw for 2 days", "conversation": "c"}),
        tool_call("end_hire", hire_id=1),
        tool_call("confirm_proposal", proposal="0123456789abcdef"),
    ],
)
def test_it_is_a_503_that_names_no_file(client, route, body):
    response = client.post(route, json=body)
    assert refusal(response) == (503, "unavailable") and response.headers["retry-after"]
    assert "bad-state" in response.text and "sqlite" not in response.text


def test_the_callers_own_mistake_is_still_the_tools_result(client):
    result = client.post("/v1/tools/end_hire", json={"hire_id": "one"}).json()
    assert result["status"] == "error" and "hire_id" in result["result"]
