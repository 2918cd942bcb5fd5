"""An MCP server's tools as operations."""

import json
import sys

import pytest
from support import PROJECT, built, rows
from support.fake_service import FakeService, Reply, seeds
from support.operations import Operations
from support.processes import free_port, serving

from specgen.diagnostics import SpecgenError

pytestmark = pytest.mark.slow
SERVER = PROJECT / "tests/support/mcp_shop.py"
STDIO = f"apis:\n  shop:\n    mcp: {json.dumps([sys.executable, str(SERVER)])}\n"
HTTP = "apis:\n  shop: {mcp: {url_env: SHOP_URL}}\n"
PLAN = (
    "list_items([], T), call_for_each(T, stock_of([sku = col(sku)]), S),"
    " summarize(S, [], [items = count, worth = sum(price * result)], Answer)"
)


def test_a_server_on_stdio_is_paged_and_called_for_each_row(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-the-model")
    monkeypatch.setenv("SHOP_REGION", "north")
    plans = seeds(PLAN, "setting([name = x], Answer)")
    settings = STDIO + "limits: {api_seconds: 2, api_retries: 0}"
    with built(tmp_path, {"domain.yaml": settings, "questions.jsonl": plans}) as shop:
        assert rows(shop, PLAN) == [[7, 182]]
        assert rows(shop, "setting([name = 'SHOP_REGION'], Answer)") == [["north"]]
        assert rows(shop, "setting([name = 'OPENAI_API_KEY'], Answer)") == [["not set"]]
        for sku, said in {"x": "no such item", "crash": "no answer", "slow": "within 2 s"}.items():
            reply = shop.run(f"stock_of([sku = {sku}], Answer)")
            assert reply.status == "error" and said in reply.result
        assert rows(shop, "stock_of([sku = s4], Answer)") == [[8]]


def test_a_server_on_http_is_not_needed_for_a_later_build(tmp_path, monkeypatch):
    files, port = {"domain.yaml": HTTP, "questions.jsonl": seeds(PLAN)}, free_port()
    with serving([sys.executable, SERVER, port], port) as url:
        monkeypatch.setenv("SHOP_URL", f"{url}/mcp")
        with built(tmp_path, files) as shop:
            assert rows(shop, PLAN) == [[7, 182]]
    assert Operations(tmp_path, {}).perform("discontinue", sku="s1").status == "not_sent"
    monkeypatch.delenv("SHOP_URL")
    with built(tmp_path, files) as shop:
        assert "Set SHOP_URL" in shop.run(PLAN).result
    assert "status: typed" in (tmp_path / "spec.yaml").read_text()


def test_an_action_is_performed_once_and_its_outcomes_are_told_apart(tmp_path):
    shop = Operations(tmp_path, {"domain.yaml": STDIO})
    assert shop.catalog["discontinue"].operation.has_effect
    assert not shop.catalog["stock_of"].operation.has_effect
    outcomes = [
        shop.perform("discontinue", sku=sku).status for sku in ("s1", "unknown", "crash", 1)
    ]
    assert outcomes == ["done", "refused", "unknown", "not_sent"]
    assert (tmp_path / "ledger.txt").read_text() == "s1\ncrash\n"


@pytest.mark.parametrize(
    ("command", "said"),
    [(["no-such-program"], "Install the program"), ([sys.executable, "-c", "1/0"], "by zero")],
)
def test_a_server_that_does_not_start_is_reported(tmp_path, command, said):
    with pytest.raises(SpecgenError, match=said):
        Operations(tmp_path, {"domain.yaml": f"apis:\n  shop: {{mcp: {json.dumps(command)}}}"})


def test_the_token_goes_to_the_server_and_follows_no_redirect(tmp_path, monkeypatch):
    settings = "apis:\n  shop: {mcp: {url_env: SHOP_URL}, token_env: SHOP_TOKEN}"
    with FakeService() as other, FakeService() as server:
        server.routes["mcp"] = lambda _: Reply({}, 307, {"Location": f"{other.url}/mcp"})
        monkeypatch.setenv("SHOP_URL", f"{server.url}/mcp")
        monkeypatch.setenv("SHOP_TOKEN", "s3cret-token")
        with pytest.raises(SpecgenError, match="did not start a session") as caught:
            Operations(tmp_path, {"domain.yaml": settings})
    assert server.requests[0].headers["authorization"] == "Bearer s3cret-token"
    assert other.requests == [] and "s3cret" not in str(caught.value)
