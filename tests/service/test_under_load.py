"""Many callers at once, on a real process."""

import itertools
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import cli
from support.replicas import replica
from support.tenant_domain import TENANTS, TOTAL, eventually, order_of, tenants_in, total_of

pytestmark = pytest.mark.slow


def test_no_reply_to_200_tenants_holds_anothers_value(api, signals):
    """All have one user's name and one conversation's id. Each also tries for t000's things."""
    other = TENANTS[0]
    handle = api.reply("/v1/tools/run_plan", {"plan": "get_orders(T), limit(T, 9, Answer)"})[
        "table"
    ]
    proposal = api.propose(order_id=1, note=other)

    def tool(tenant, plan):
        return api.reply("/v1/tools/run_plan", {"plan": plan}, tenant)

    def its_own_rows(tenant):
        assert tenants_in(str(tool(tenant, "get_orders(Answer)")["rows"])) == {tenant}

    def a_suggestion(tenant):
        assert tool(tenant, "get_orders(T), filter(T, [item, 'anvil t'], Answer)")["rows"] == []
        assert (
            "You could ask" in api.ask("How many orders have the item anvil t?", tenant)["result"]
        )

    def a_gap(tenant):
        assert api.ask("Who forged the anvil?", tenant, "c")["status"] != "answered"

    def an_error(tenant):
        assert tool(tenant, "get_orders(T), column(T, item, [I|_]), Answer is I + 1")["status"] == (
            "error"
        )

    def anothers_handle(tenant):
        assert "is not the handle" in tool(tenant, f"count({handle}, Answer)")["result"]

    def anothers_proposal(tenant):
        assert api.reply(f"{proposal}/confirm", None, tenant)["status"] == "refused"

    def anothers_order(tenant):
        body = {"action": "ship", "arguments": {"order_id": 1}}
        assert api.reply("/v1/act", body, tenant)["status"] in ("refused", "error")

    def its_own_action(tenant):
        own = api.propose(tenant, order_id=order_of(tenant))
        assert api.reply(f"{own}/confirm", None, tenant)["status"] == "done"

    tries = [its_own_rows, a_suggestion, a_gap, an_error, its_own_action]
    tries += [anothers_handle, anothers_proposal, anothers_order]
    seen = {tenant: [] for tenant in TENANTS}
    current = threading.local()

    def visit(tenant, attempt):
        current.tenant = tenant
        assert api.ask(TOTAL, tenant, "c")["rows"] == [[total_of(tenant)]]
        attempt(tenant)

    api.http.event_hooks["response"] = [lambda r: seen[current.tenant].append(r.read().decode())]
    try:
        with ThreadPoolExecutor(32) as threads:
            list(threads.map(visit, TENANTS, itertools.cycle(tries)))
    finally:
        api.http.event_hooks["response"] = []
    assert [t for t, texts in seen.items() if not texts or tenants_in("".join(texts)) - {t}] == []
    acted = TENANTS[tries.index(its_own_action) :: len(tries)]
    assert sorted(done[2:] for done in signals.done()) == [[t, order_of(t)] for t in acted]


def test_a_rebuild_under_load_drops_no_request(tenants, tmp_path):
    shop = shutil.copytree(tenants, tmp_path / "shop")
    finished = threading.Event()

    def keep_asking(tenant):
        replies = []
        while not finished.wait(0.05):
            replies.append(api.ask(TOTAL, tenant))
        return replies

    with replica(shop) as api, ThreadPoolExecutor() as threads:
        assert api.post("/v1/tools/takings").status_code == 404
        asking = {tenant: threads.submit(keep_asking, tenant) for tenant in TENANTS[:4]}
        try:
            settings = (shop / "domain.yaml").read_text()
            term = "glossary:\n  takings: {table: orders, measure: sum(amount)}\n"
            (shop / "domain.yaml").write_text(settings.replace("glossary:\n", term))
            assert cli("build", shop, "--yes").returncode == 0
            eventually(lambda: api.post("/v1/tools/takings").status_code == 200)
        finally:
            finished.set()
        for tenant, replies in asking.items():
            assert {json.dumps(r["rows"]) for r in replies.result()} == {f"[[{total_of(tenant)}]]"}
