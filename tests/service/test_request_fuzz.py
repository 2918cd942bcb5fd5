"""Seeded, damaged requests end only in a result or a refusal that is the caller's to mend."""

import json
import os
import random
from urllib.parse import quote

import pytest
from support.replicas import bearer, refusal, token
from support.tenant_domain import TOTAL

pytestmark = pytest.mark.slow
CASES = int(os.environ.get("FUZZ_CASES", "400"))
ODD = [
    *(None, True, 0, -1, 1.5, 10**30, 10**400, 1e308, float("nan"), float("inf"), str(10**30)),
    *("", " ", "\x00", "\ud800", "é🙂\u202e", "'; --", "{0}", "%s", "../..", "x" * 5000, "yes"),
    *([], {}, [[None]], {"": {}}, {"\x00": 1}, ["a", 1], {"self": 1}, "Table_00000000", "halt."),
]


def call(name, **arguments):
    params = {"name": name, "arguments": arguments}
    return ["mcp"], {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


REQUESTS = [
    (["v1", "ask"], {"question": TOTAL}),
    (["v1", "ask"], {"question": "Ship order 1", "conversation": "fuzz"}),
    (["v1", "act"], {"action": "ship", "arguments": {"order_id": 1, "note": "a"}, "stated": {}}),
    (["v1", "act"], {"action": "recall_unit", "arguments": {"serial": 1}}),
    (["v1", "feedback"], {"conversation": "fuzz", "right": False, "reason": "a", "exchange": "b"}),
    (["v1", "proposals", "0", "confirm"], {}),
    (["v1", "proposals", "0", "drop"], {}),
    (["v1", "proposals", "0", "facts"], {"facts": {"a": True}}),
    (["v1", "tools", "run_plan"], {"plan": "get_orders(T), filter(T, [amount, 3], Answer)"}),
    (["v1", "tools", "patience"], {"orders": "Table_00000000"}),
    (["v1", "tools", "ship"], {"order_id": 1, "note": None}),
    (["v1", "tools", "ask_query"], {"query": "obl(returned(book1))", "day": 1, "scenario": ["a"]}),
    (["v1", "tools", "record_answer"], {"change": "add(overdue(book1))", "case": "blank"}),
    call("ask", question=TOTAL),
    call("confirm_proposal", proposal="0", stated={"a": 1}),
]


def varied(value, chance):
    """One part, at any depth, is replaced, added or left out."""
    if not isinstance(value, dict) or not value or chance.random() < 0.1:
        return chance.choice(ODD)
    key, kind = chance.choice([*value]), chance.random()
    if kind < 0.1:
        return {name: item for name, item in value.items() if name != key}
    if kind < 0.2:
        return value | {str(chance.choice(ODD)): value[key]}
    return value | {key: varied(value[key], chance)}


def damaged(data, chance):
    place = chance.randrange(len(data))
    return (
        data[:place] + chance.randbytes(chance.randrange(3)) + data[place + chance.randrange(3) :]
    )


def request(chance):
    parts, body = chance.choice(REQUESTS)
    parts, kind = [*parts], chance.random()
    headers = bearer("t199") | {"Content-Type": "application/json"}
    content = json.dumps(varied(body, chance) if kind < 0.65 else body).encode()
    if 0.65 <= kind < 0.8:
        content = damaged(content, chance)
    elif 0.8 <= kind < 0.9:
        parts[min(2, len(parts) - 1)] = quote(str(chance.choice(ODD)), errors="surrogatepass")
    elif 0.9 <= kind < 0.95:
        claims = {chance.choice(["sub", "tenant", "exp", "nbf", "aud"]): chance.choice(ODD)}
        headers["Authorization"] = f"Bearer {token(**claims)}"
    elif kind >= 0.95:
        name = chance.choice([*headers, "Accept", "MCP-Protocol-Version", "traceparent"])
        value = damaged(headers.get(name, "2026-07-28").encode(), chance)
        headers[name] = bytes(byte for byte in value if byte >= 32 and byte != 127).strip()
    return "/" + "/".join(parts), content, headers


def test_damaged_requests_get_results_or_diagnostics(api, signals):
    statuses = set()
    for seed in range(CASES):
        path, content, headers = request(random.Random(seed))
        response = api.http.post(path, content=content, headers=headers)
        case = f"seed {seed}: {path[:80]} {content[:300]} {response.text} {api.log()[-900:]}"
        statuses.add(response.status_code)
        assert response.status_code < 500, case
        assert "The worker ended" not in response.text, case
        if path == "/mcp":
            assert "-32603" not in response.text and '"code":0' not in response.text, case
        elif response.status_code == 200:
            assert response.json()["status"], case
        else:
            refusal(response)
    assert statuses >= {200, 400, 401, 404, 422}
