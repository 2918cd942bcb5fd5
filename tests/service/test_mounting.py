"""The app inside a team's own, which gives it a prefix and no lifespan."""

import json
import logging

import pytest
from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.testclient import TestClient
from support.replicas import SECRET, bearer, refusal
from support.tenant_domain import TOTAL, total_of
from support.traces import hosted

import specgen

pytestmark = pytest.mark.slow
CALL = {"name": "ask", "arguments": {"question": TOTAL}}


@pytest.fixture(scope="module")
def domain(tenants):
    with specgen.Domain(tenants) as opened:
        yield opened


def mounted(domain, framework=FastAPI, peer="127.0.0.1", **settings):
    app = framework()
    app.mount("/assistant", specgen.asgi_app(domain, **settings))
    return TestClient(app, "http://localhost/assistant", client=(peer, 1))


@pytest.mark.parametrize("framework", [FastAPI, Starlette])
def test_routes_and_mcp_work_under_a_prefix(domain, framework):
    client, expected = mounted(domain, framework, jwt_secret=SECRET), [[total_of("t001")]]
    assert client.get("/healthz").status_code == 200
    assert client.get("/openapi.json").json()["servers"] == [{"url": "/assistant"}]
    assert refusal(client.post("/v1/ask", json={"question": TOTAL})) == (401, "no-token")
    client.headers.update(bearer("t001"))
    assert client.post("/v1/ask", json={"question": TOTAL}).json()["rows"] == expected
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": CALL}
    result = client.post("/mcp", json=message).json()["result"]
    assert result["structuredContent"]["rows"] == expected


def test_with_no_key_a_mounted_app_refuses_the_network(domain):
    assert mounted(domain).get("/v1/tools").status_code == 200
    assert refusal(mounted(domain, peer="192.0.2.1").get("/v1/tools")) == (403, "loopback-only")


@pytest.mark.parametrize(
    ("scope", "settings", "said"),
    [
        ("t000", {"jwt_secret": SECRET}, "each token gives its own scope"),
        (None, {"jwt_secert": SECRET}, "Did you mean jwt_secret?"),
        (None, {"jwt_secret": SECRET, "jwks_url": "http://127.0.0.1"}, "not both"),
        (None, {"jwt_secret": "ssh-rsa AAAA"}, "not a shared secret"),
        (None, {"jwks_url": "keys.json"}, "jwks_url"),
        (None, {"threads": 0}, "threads: Input should be greater than 0"),
    ],
)
def test_bad_settings_are_refused_at_the_start(domain, scope, settings, said):
    with pytest.raises(specgen.SpecgenError, match=said):
        specgen.asgi_app(domain.for_caller("ann", scope), **settings)


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (specgen.SpecgenError("bad-table", "planted"), (503, "unavailable")),
        (KeyError("planted"), (500, "internal")),
    ],
)
def test_a_fault_of_the_service_is_not_quoted(domain, monkeypatch, caplog, fault, expected):
    def fail(*_):
        raise fault

    client = mounted(domain)
    monkeypatch.setattr(specgen.Domain, "tools", fail)
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": CALL}
    for response in (client.get("/v1/tools"), client.post("/mcp", json=message)):
        assert refusal(response) == expected and "planted" not in response.text
    assert expected[1] in caplog.text and "planted" not in caplog.text


def test_a_request_continues_its_callers_trace(domain, caplog):
    trace, parent = "ab" * 16, "cd" * 8
    caplog.set_level(logging.INFO, "specgen.requests")
    headers = bearer() | {"traceparent": f"00-{trace}-{parent}-01"}
    client = mounted(domain, Starlette, jwt_secret=SECRET)
    with hosted() as host:
        client.post("/v1/ask?planted", json={"question": TOTAL}, headers=headers)
    (request,) = host.spans("POST")
    assert request.name.endswith("/v1/ask") and f"{request.parent.span_id:x}" == parent
    assert any(span.parent == request.context for span in host.spans())
    assert {f"{span.context.trace_id:x}" for span in host.spans()} == {trace}
    assert "planted" not in host.everything()
    assert json.loads(caplog.messages[-1])["trace_id"] == trace
