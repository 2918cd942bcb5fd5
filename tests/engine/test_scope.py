"""Row scope. Whatever is Bolt's own has `bolt`, `Zebulon`, `impounded` or 7777 in it."""

import asyncio
import json
import sys
from random import Random

import pytest
from fastapi.testclient import TestClient
from mcp import Client, StdioServerParameters
from support import BIN, built, cli, rows, run, snapshot, write_files
from support.fake_model import prompt_of
from support.generated_checks import assert_generated_code_is_clean
from support.random_plans import CASES, STORED, StoredPlan, random_rows
from support.reference_kernel import cells
from support.saved_files import load

from specgen import Domain, SpecgenError
from specgen.web.app import application
from specgen.web.guard import Access

BOLTS = ("bolt", "Zebulon", "impounded", "7777")
SETTINGS = """
tables:
  orders: {scope: Tenant, columns: {channel: {values: [phone, web]}}}
  customers: {scope: tenant}
  refunds: {scope: tenant, columns: {tenant: text, amount: integer}}
glossary:
  risk: {table: orders, type: number, reads: [customers]}
"""
FILES = {
    "data/orders.csv": """Tenant,id,customer_id,status,channel,amount,placed
acme,1,1,open,web,10,2024-01-05
bolt,1,1,impounded,web,7777,2020-01-01
acme,2,1,open,phone,20,2024-02-05
bolt,2,2,impounded,web,77770,2020-01-01
acme,3,2,shipped,web,30,2024-02-06
bolt,3,3,,web,777700,2020-01-01
acme,4,3,,web,40,2024-03-06
bolt,4,3,open,web,7777,2020-01-01
,5,1,impounded,web,7777,2020-01-01
""",
    "data/customers.csv": "tenant,id,name\nacme,1,Ann\nacme,2,Abe\nbolt,1,Zebulon\n"
    "bolt,2,Zebulon II\nbolt,3,Zebulon III\n",
    "data/holidays.csv": "day\n2024-01-01\n",
    "tools/get_refunds.py": """def get_refunds():
    yield {"tenant": "acme", "amount": 5}
    yield {"tenant": "bolt", "amount": "7777 of them"}
""",
    "tools/risk.py": """def risk(orders, customers):
    return [{**row, "risk": len(orders) + len(customers) / 10} for row in orders]
""",
    "rules/own.pl": ":- table spent/1.\nspent(A) :- orders(_, _, _, _, _, A, _).\n",
    "questions.yaml": """
- {question: How many orders are there?, answer: 4}
- {question: What is the total amount of orders?, answer: 871024}
- {question: What is the average amount of orders?, answer: 1}
- question: What is the highest amount of orders where the status is impounded?
""",
}
PLANS = {
    "get_orders(T), project(T, [amount], Answer)": [[10], [20], [30], [40]],
    "query_data(orders, [tenant, bolt], [], Answer)": [],
    "query_data(orders, [or, [tenant, bolt], [tenant, null], [id, 1]], [amount], Answer)": [[10]],
    "query_data(orders, [not, [tenant, acme]], [], Answer)": [],
    "get_orders(T), derive(T, [tenant = text(bolt)], U), count(U, Answer)": [[4]],
    "get_orders(T), join(T, T, [], U), count(U, Answer)": [[16]],
    "get_orders(T), union(T, T, U), summarize(U, [], [m = max(amount)], Answer)": [[40]],
    "get_orders(O), get_customers(C), join(O, C, [customer_id = id], J),"
    " summarize(J, [name], [total = sum(amount)], Answer)": [["Abe", 30], ["Ann", 30]],
    "get_orders(O), get_customers(C), anti_join(O, C, [customer_id = id], J),"
    " column(J, id, Answer)": [[[4]]],
    "get_orders(T), project(T, [n = over(count, [])], U), distinct(U, Answer)": [[4]],
    "get_orders(T), anomaly(T, [amount], U), column(U, is_anomaly, Answer)": [[[False] * 4]],
    "get_orders(T), calendar(T, placed, year, Answer)": [["2024-01-01"]],
    "get_orders([_|Rows]), length(Rows, Answer)": [[4]],
    "findall(N, customers(_, _, N), Answer)": [[["Ann", "Abe"]]],
    "findall(T, tenant(T), Answer)": [[["acme"]]],
    "aggregate_all(max(A), spent(A), Answer)": [[40]],
    "member(Name, [orders]), query_data(Name, [], [], T), count(T, Answer)": [[4]],
    "assertz((mine(S) :- status(S))), findall(S, mine(S), Answer)": [[["open", "shipped"]]],
    "get_refunds(Answer)": [["acme", 5]],
    "get_orders(O), get_customers(C), risk(O, C, R), scalar(R, risk, Answer)": [[4.2]],
    # Only Bolt's amounts overflow, and the error would quote one.
    "query_data(orders, [>, amount * 100000000000000000, 0], [], T), count(T, Answer)": [[4]],
}


def leaked(thing):
    return [word for word in BOLTS if word.lower() in str(thing).lower()]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """Built in Bolt's scope, which is the most that Acme could be shown."""
    root = tmp_path_factory.mktemp("scope")
    built(root, FILES | {"domain.yaml": f"{SETTINGS}seed_scope: bolt"}, expand=2).close()
    return root


@pytest.fixture(scope="module")
def acme(root):
    with Domain(root, scope="acme") as domain:
        yield domain


@pytest.fixture(scope="module")
def nobody(root):
    with Domain(root) as domain:
        yield domain


@pytest.mark.parametrize("plan", PLANS)
def test_a_plan_reads_only_its_callers_rows_and_with_no_scope_none(acme, nobody, plan):
    assert rows(acme, plan) == PLANS[plan]
    refused = nobody.run(plan)
    assert (refused.status, refused.rows) == ("error", [])
    assert "no scope was given" in refused.result


def test_with_no_scope_only_shared_tables_answer(nobody):
    assert nobody.ask("How many holidays are there?").rows == [[1]]
    for question in ("How many orders are there?", "How many orders are shipped?"):
        reply = nobody.ask(question)
        assert reply.status == "error" and "--scope" in reply.result
    with pytest.raises(SpecgenError, match="no scope was given"):
        list(nobody.call("get_orders"))


def test_findings_hints_and_linking_know_one_scope(acme):
    reply = acme.run("query_data(orders, [\\=, status, impound], [id], Answer)")
    assert [f for f in reply.findings if "status" in f] == [
        "1 row had no status, and a negation does not keep such rows."
    ]
    assert acme.ask("How many orders are shipped?").rows == [[1]]
    theirs, unheard_of = (acme.ask(f"How many orders are {s}?") for s in ("impounded", "expounded"))
    assert theirs.result == unheard_of.result.replace("expounded", "impounded")


def test_known_answers_and_recalled_plans_are_not_another_scopes(acme):
    assert acme.ask("What is the total amount of orders?").rows == [[100]]
    reply = acme.ask("What is the highest amount of orders where the status is open?")
    assert (reply.source, reply.rows) == ("recall", [[20]])
    never_matched = acme.ask("What is the average amount of orders?")
    assert (never_matched.status, leaked(never_matched)) == ("gap", [])


def test_a_build_writes_nothing_that_the_team_did_not(root, acme):
    statuses = [q.status for q in acme.status().questions if q.origin == "seed"]
    assert statuses == ["matched", "matched", "gap", "ran"]
    assert leaked(snapshot(root)) == ["bolt", "impounded"]  # seed_scope, and a seed
    assert leaked((root / "generated/planner_prompt.md").read_text()) == []


def test_prompts_and_tools_show_no_other_scope(root, acme, model):
    wrong = {"action": ["query_data(orders, [status, impound], [], Answer)"]}
    model.queue += [wrong, wrong]
    with Domain(root, model="fake", scope="acme") as domain:
        domain.ask("What is the highest amount of orders where the status is unusual?")
    prompts = [prompt_of(request) for request in model.requests]
    assert "one of [phone, web]" in prompts[0] and "No row has" in prompts[1]
    tools = {tool.name: tool for tool in acme.tools()}
    assert leaked([prompts, tools, tools["read_guide"].call()]) == []


def test_the_ask_page_has_its_servers_scope(acme, nobody):
    def page(domain):
        client = TestClient(application(domain, Access()), base_url="http://127.0.0.1:8765")
        return client.post("/ask", data={"question": "What is the lowest amount of orders?"}).text

    assert "amount is 10," in page(acme)
    assert "no scope was given" in page(nobody)


def test_one_users_memory_is_apart_in_each_scope(root, acme):
    with Domain(root, scope="bolt") as bolt:
        bolt.memory("sam").remember("me", "customer", "Zebulon")
        bolt.conversation("sam").ask("How tall is Zebulon?")
        assert leaked(bolt.memory("sam").read()) == ["Zebulon"]
    assert leaked([acme.memory("sam").read(), acme.conversation("sam").prompt("How tall?")]) == []
    assert acme.seed_gaps() == []


@pytest.mark.parametrize("scope", ["", " ", "a\0", True, 1.0])
def test_what_is_no_scope(root, scope):
    with pytest.raises(SpecgenError, match="A scope is"):
        Domain(root, scope=scope)


@pytest.mark.slow
def test_a_scope_is_compared_whole_and_as_text(tmp_path):
    files = {
        "data/a.csv": "org,x\n1,5\n2,6\n",
        "data/b.csv": "org,x\no'x,7\n1,8\n",
        "domain.yaml": "tables: {a: {scope: org}, b: {scope: org}}",
    }
    built(tmp_path, files).close()
    plan = "query_data(a, [], [x], A), query_data(b, [], [x], B), union(A, B, Answer)"
    for scope, own in {1: [[5], [8]], "o'x": [[7]], "01": [], "1 OR true": [], "O'X": []}.items():
        with Domain(tmp_path, scope=scope) as domain:
            assert rows(domain, plan) == own


@pytest.mark.slow
def test_commands_and_generated_tools_take_a_scope(root, tmp_path):
    question = "What is the total amount of orders?"
    cases = write_files(tmp_path, {"a.jsonl": json.dumps({"question": question, "answer": 100})})
    assert cli("eval", root, cases / "a.jsonl", "--threshold", 1, "--scope", "acme").returncode == 0
    assert "100" in cli("ask", root, question, "--scope", "acme").stdout
    assert question in cli("memory", root, "--scope", "acme").stdout
    assert "Abe" in cli("run", root, "get_customers(Answer)", "--scope", "acme").stdout
    assert cli("run", root, "get_customers(Answer)").returncode == 1
    script = [sys.executable, "-B", "-c", "import tools; print(len(tools.get_customers()))"]
    assert run("env", "SPECGEN_SCOPE=acme", *script, cwd=root / "generated").stdout == "2\n"
    assert "no scope was given" in run(*script, cwd=root / "generated").stderr
    assert_generated_code_is_clean(root / "generated")


@pytest.mark.slow
def test_an_mcp_server_has_the_scope_that_it_was_started_with(root):
    async def customers():
        arguments = ["mcp", str(root), "--scope", "acme"]
        server = StdioServerParameters(command=str(BIN / "specgen"), args=arguments)
        async with Client(server) as client:
            return await client.call_tool("run_plan", {"plan": "get_customers(Answer)"})

    result = asyncio.run(customers()).structured_content
    assert result["rows"] == [["acme", 1, "Ann"], ["acme", 2, "Abe"]]


@pytest.mark.slow
def test_a_new_scope_needs_a_build_which_drops_what_came_from_rows(tmp_path):
    files = {name: FILES[name] for name in ("data/orders.csv", "data/customers.csv")}
    built(tmp_path, files | {"questions.txt": "How many orders are open?"}, expand=10).close()
    assert "impounded" in leaked(snapshot(tmp_path))
    write_files(tmp_path, {"domain.yaml": SETTINGS})
    with Domain(tmp_path, scope="acme") as domain:
        with pytest.raises(SpecgenError, match="not the one that was approved"):
            domain.run("get_orders(Answer)")
        write_files(tmp_path, {"questions.md": "- How many orders are there?"})
        status = domain.build(yes=True)
        assert {question.status for question in status.questions} == {"typed"}
        assert any("Set seed_scope" in warning for warning in status.warnings)
        assert any("in no one's scope" in warning for warning in status.warnings)
        assert (leaked(snapshot(tmp_path)), domain.check()) == ([], [])
        assert domain.ask("How many orders are there?").rows == [[4]]
    assert_generated_code_is_clean(tmp_path / "generated")


def test_a_table_that_may_have_been_forgotten_is_named(tmp_path):
    files = {name: FILES[name] for name in ("data/orders.csv", "data/customers.csv")}
    catalog, _ = load(tmp_path, files | {"domain.yaml": "tables: {orders: {scope: tenant}}"})
    assert str(catalog.warnings[-1]).startswith("customers has a column tenant and no scope.")


@pytest.mark.parametrize("name", ["tenat", "placed"])
def test_a_scope_column_that_will_not_do_stops_the_build(tmp_path, name):
    settings = f"tables: {{orders: {{scope: {name}}}}}"
    with pytest.raises(SpecgenError, match=f"scope.*{name}|{name}.*scope"):
        built(tmp_path, {"data/orders.csv": FILES["data/orders.csv"], "domain.yaml": settings})


@pytest.mark.slow
def test_random_plans_give_what_they_would_on_one_tenants_rows_alone(tmp_path):
    def files(others):
        for table in STORED:
            rng = Random(table.term)
            lines = [["a", *row] for row in cells(table.rows, table.kinds)]
            for row in cells(random_rows(rng, table.kinds, others), table.kinds):
                lines.insert(rng.randint(0, len(lines)), [rng.choice(["b", "A", None]), *row])
            lines = [["org", *table.kinds], *lines]
            text = "".join(",".join("" if v is None else str(v) for v in ln) + "\n" for ln in lines)
            yield f"data/{table.term}.csv", text

    settings = json.dumps({"tables": {table.term: {"scope": "org"} for table in STORED}})
    built(tmp_path / "all", {**dict(files(6)), "domain.yaml": settings}).close()
    answered = 0
    with (
        Domain(tmp_path / "all", scope="a") as scoped,
        built(tmp_path / "a", dict(files(0))) as one,
    ):
        for seed in range(CASES):
            text, table = StoredPlan(seed).grown()
            reply, alone = scoped.run(text), one.run(text)
            # A column is unique only if it is so in every scope, so a sum may be refused.
            if "grain" not in reply.result:
                answered += 1
                assert (table.difference(reply) or "", table.difference(alone) or "") == ("", ""), (
                    text
                )
    assert answered > 0.9 * CASES
