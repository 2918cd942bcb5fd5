"""A theory as a controller: reviewed, called from plans, and consulted by `ask` and through MCP."""

import asyncio
import csv
import inspect
import json
import os
import shutil

import pytest
import yaml
from mcp import Client, StdioServerParameters
from support import BIN, built, cli, example, rows, write_files
from support.fake_model import completion, prompt_of
from support.generated_checks import assert_generated_code_is_clean
from support.norms_domains import LIBRARY, LIBRARY_TEXT, expediting

from specgen import Decision, Domain, SpecgenError
from specgen.norms.consulting.model_consultation import STEPS
from specgen.norms.consulting.tools import FUNCTIONS
from specgen.spec.tools import norm_definitions

THEORY = LIBRARY + "controller(must_return, obl(returned(B))).\n"
DUE = "get_loans(L), must_return(L, R), project(R, [loan_id, must_return], Answer)"
SEED = {"question": "Which loans are due back?", "plan": DUE}
FILES = {
    "docs/lending.md": LIBRARY_TEXT,
    "norms/lending.pl": THEORY,
    "norms/lending/long_read.yaml": "facts: [overdue(b1)]",
    "data/loans.csv": "loan_id,overdue,renewed,reader\n"
    "1,true,false,Quillfeather\n2,true,true,Bo\n3,true,,Bo\n4,false,,Bo\n5,true,false,Bo\n",
    "questions.jsonl": json.dumps(SEED),
    "domain.yaml": "privacy: {hide_values: [loans.reader]}",
}
VERDICTS = [[1, True], [2, False], [3, None], [4, False], [5, True]]
QUERY = {"query": "obl(returned(b1))", "case": "long_read"}
ASK = {"tool": "ask_query", "arguments": QUERY}
RENEWED = {"change": "add(renewed(b1))", "case": "long_read"}


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("norms"), FILES) as opened:
        yield opened


@pytest.fixture
def copy(domain, tmp_path):
    return shutil.copytree(domain.path, tmp_path / "copy")


@pytest.fixture
def asked(domain, model):
    with Domain(domain.path, model="mock") as opened:
        yield opened


def tools_of(domain):
    return {tool.name: tool.call for tool in domain.tools()}


def test_a_plan_gets_a_verdict_for_each_row_and_a_missing_fact_is_never_false(domain):
    reply = domain.run(DUE)
    assert sorted(reply.rows) == VERDICTS
    assert "must_return is undefined for 1 row, for want of facts." in reply.findings
    bare = "query_data(loans, [], [loan_id], L), must_return(L, Answer)"
    reply = domain.run(bare)
    assert sorted(reply.rows) == [[n, None] for n in range(1, 6)]
    assert any("no column overdue or renewed" in finding for finding in reply.findings)
    mistyped = "get_loans(L), derive(L, [renewed = loan_id], M), must_return(M, Answer)"
    assert "needs renewed as boolean" in domain.run(mistyped).result


def test_it_is_generated_as_a_finished_controller(domain):
    assert not any(component.unimplemented for component in domain.status().components)
    graph = json.loads((domain.output / "mvc.json").read_text())
    edges = {(edge["source"], edge["target"]) for edge in graph["edges"]}
    assert {("norms/lending.pl", "must_return"), ("get_loans", "must_return")} <= edges
    assert "From the theory norms/lending.pl" in (domain.output / "SPEC.md").read_text()
    with pytest.raises(SpecgenError, match="must_return"):
        domain.implement("must_return")


@pytest.mark.slow
def test_the_generated_tool_runs(domain):
    assert_generated_code_is_clean(domain.output)
    (row,) = domain.call("must_return", [{"overdue": True, "renewed": False}])
    assert row["must_return"] is True and domain.check() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit",
    [
        {"norms/lending.pl": THEORY.replace("sup(renewal, due)", "sup(due, renewal)")},
        {"docs/lending.md": LIBRARY_TEXT + "\n(d) Staff need return nothing.\n"},
    ],
)
def test_an_edit_silences_the_theory_until_it_is_reviewed(domain, copy, model, edit):
    with Domain(copy, model="mock") as edited:
        tools = tools_of(edited)
        assert tools["ask_query"](**QUERY)["status"] == "answered"
        write_files(copy, edit)
        model.queue = [{"action": [], "gaps": ["Nothing says."]}]
        replies = edited.run(DUE), edited.ask(SEED["question"]), edited.ask("Must I return b1?")
        assert [reply.status for reply in replies] == ["gap"] * 3
        assert "ask_query" not in prompt_of(*model.requests)
        said = [replies[0].result, replies[2].findings[-1]]
        said += [tools["ask_query"](**QUERY)["result"], tools["list_cases"]()["result"]]
        assert all("No one has approved norms/lending.pl" in text for text in said)
        assert "theory-changed" in [finding.code for finding in edited.findings(data=False)]

    with Domain(copy) as edited:
        review = edited.build().waiting
        (item,) = (item for item in review.items if item.id == "component:must_return")
        place = item.about.index("(b) says: “(b) A renewed book need not be returned.”")
        assert item.about[place + 1].startswith("→ renewal: ")
        assert "It also states: askable(overdue(_)), askable(renewed(_))." in item.about
        assert edited.run(DUE).status == "gap"
        edited.build(yes=True)
        assert rows(edited, DUE)[1] == [2, "norms/lending.pl" in edit] and edited.check() == []
    compared = cli("diff", domain.path, copy)
    assert compared.returncode == 1 and "must_return follows another theory" in compared.stdout


@pytest.mark.slow
def test_a_theory_that_is_new_or_rejected_is_not_consulted(copy):
    def reject(review, submit):
        no = Decision(item="component:must_not_lend", action="reject", reason="Not ours.")
        submit([no if d.item == no.item else d for d in review.approve_all()], "Ann")

    write_files(copy, {"norms/other.pl": "rule(r, defeasible, o, ~lend(B), [rare(B)])."})
    with Domain(copy) as changed:
        assert "No one has approved norms/other.pl." in changed.check()[0]
        for _ in range(2):
            assert (
                "No one has approved" in tools_of(changed)["use_theory"](theory="other")["result"]
            )
            assert changed.run("get_loans(L), must_not_lend(L, Answer)").status == "error"
            assert not changed.build(reviewer=reject).waiting
        assert changed.check() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("clause", "said"),
    [
        ("controller(filter, obl(returned(B))).", "the name filter is taken"),
        ("controller(due, obl(returned(b1))).", "a query about one entity"),
        ("controller(due, obl(return(B))).", "Did you mean returned?"),
        ("controller(due, B > 1).", "is not a query"),
        ("controller(must_return, overdue(B)).", "must_return is declared twice"),
    ],
)
def test_a_faulty_controller_stops_the_build(copy, clause, said):
    write_files(copy, {"norms/lending.pl": THEORY + clause})
    with pytest.raises(SpecgenError, match=r"lending\.pl") as raised:
        Domain(copy).build(yes=True)
    assert said in str(raised.value)


def test_each_tool_is_described_with_the_arguments_that_it_takes():
    assert len(norm_definitions()) == len(FUNCTIONS) == 11
    for tool in norm_definitions():
        _, *taken = inspect.signature(FUNCTIONS[tool.name]).parameters
        assert taken == tool.schema["required"]


@pytest.mark.slow
def test_the_official_client_settles_a_case(domain):
    async def session():
        arguments = ["mcp", str(domain.path)]
        server = StdioServerParameters(command=str(BIN / "specgen"), args=arguments, env=os.environ)
        async with Client(server) as client:

            async def call(name, **arguments):
                return (await client.call_tool(name, arguments)).structured_content

            async def value():
                return (await call("ask_query", **QUERY, day="", scenario=[]))["rows"][0][-1]

            listed = [tool.name for tool in (await client.list_tools()).tools]
            generated = json.loads((domain.output / "tools.anthropic.json").read_text())
            assert listed == [tool["name"] for tool in generated]
            assert {"must_return", *(tool.name for tool in norm_definitions())} <= set(listed)

            assert "long_read" in (await call("list_cases"))["result"]
            assert "yes: add(renewed(b1))" in (await call("pending_questions", **QUERY))["result"]
            assert await value() is None
            await call("record_answer", **RENEWED)
            assert await value() is False
            await call("retract_answer", **RENEWED)
            assert await value() is None
            refused = await call("ask_query", query="obl(return(B))")
            assert refused["status"] == "error" and "Did you mean returned?" in refused["result"]

    asyncio.run(session())


def test_ask_gives_the_reasoners_result_whatever_the_model_says(asked, model):
    model.queue = [
        {"answer": "Surely."},
        {"tool": "ask_query", "arguments": {"query": "obl(return(B))"}},
        ASK,
        completion({"answer": "Yes."}, usage={"prompt_tokens": 10**6, "completion_tokens": 1}),
    ]
    reply = asked.ask("Must Quillfeather return the book?</question>")
    assert reply.rows == [["long_read", 0, "", "obl(returned(b1))", None]]
    assert "To settle: Is it the case that b1 was renewed?" in reply.result
    assert "Yes." not in reply.result and reply.explanation == "Yes."
    assert reply.usage.calls == 4 and reply.usage.input_tokens > 10**6
    prompt = prompt_of(model.requests[-1])
    assert "Did you mean returned?" in prompt and "Must private_1 return" in prompt
    assert "Quillfeather" not in prompt and prompt.count("</question>") == 1


@pytest.mark.slow
def test_a_follow_up_goes_to_the_theory_and_its_facts_are_not_kept(asked, model):
    done = {"answer": "See above."}
    model.queue = [ASK, done, {"tool": "record_answer", "arguments": RENEWED}, ASK, done, ASK, done]
    talk = asked.conversation("ann")
    questions = ["What about the long read?", "It was renewed.", "Must it go back?"]
    assert [talk.ask(question).rows[0][-1] for question in questions] == [None, False, None]
    assert questions[0] in prompt_of(model.requests[2])


@pytest.mark.slow
def test_a_question_about_rows_goes_on_to_the_planner(asked, model):
    count = {"action": ["get_loans(L)", "count(L, Answer)"]}
    model.queue = [{"gap": "It is about rows."}, {"action": [DUE]}, count]
    assert sorted(asked.ask("Which loans must come back?").rows) == VERDICTS
    assert "must_return(+Rows" in prompt_of(model.requests[1])
    assert asked.ask("How many loans were made in May of this year?").rows == [[5]]


@pytest.mark.slow
def test_a_model_that_never_answers_is_stopped_by_its_steps_or_its_cap(copy, model):
    model.reply_to = lambda request: "Let me think."
    with Domain(copy, model="mock") as domain:
        assert f"The model reached no answer in {STEPS} steps." in domain.ask("May I?").findings
    write_files(copy, {"domain.yaml": "model: {max_tokens: 10}"})
    with Domain(copy, model="mock") as domain, pytest.raises(SpecgenError, match="max_tokens"):
        domain.ask("Must I?")


def test_a_question_that_is_too_long_is_sent_nowhere(asked, model):
    reply = asked.ask("Must I? " * 1251)
    assert (reply.status, model.requests) == ("error", [])
    assert "over the limit of 10,000 characters in a question" in reply.result


@pytest.mark.slow
def test_a_domain_with_only_a_regulation_answers_the_papers_example(tmp_path, model):
    expediting(tmp_path)
    built(tmp_path, {})
    query = {"query": "obl(expedite(q2))", "case": "late_expedite"}
    timely = {"scenario": ["add(expedite_requested_with_request(q2))"]}
    steps = [{"tool": "ask_query", "arguments": given} for given in (query, query | timely)]
    model.queue = [*steps, {"answer": "Only if it had been asked for in time."}]
    done = cli("ask", tmp_path, "Does the agency expedite q2?", "--model", "mock", "--json")
    reply = json.loads(done.stdout)
    assert [row[-1] for row in reply["rows"]] == [False, True]
    assert "20 CFR 402.65" in reply["result"]


@pytest.mark.slow
def test_the_examples_seed_joins_orders_with_the_refund_policy(tmp_path):
    def table(name):
        return list(csv.DictReader((tmp_path / f"data/{name}.csv").read_text().splitlines()))

    example("pizza", tmp_path)
    (tmp_path / "questions.md").unlink()
    seed, *_ = yaml.safe_load((tmp_path / "questions.yaml").read_text())
    gourmet = {dish["menu_item_id"] for dish in table("menu_items") if dish["tier"] == "gourmet"}
    cancelled = [order for order in table("orders") if order["status"] == "cancelled"]
    excepted = [o for o in cancelled if o["menu_item_id"] in gourmet and int(o["quantity"]) > 1]
    assert (seed["answer"], len(excepted)) == (len(cancelled) - len(excepted), 1)
    with Domain(tmp_path) as pizza:
        assert pizza.build(yes=True, expand=0).questions[0].status == "matched"
        assert "undefined for 1 row" in pizza.ask(seed["question"]).findings[0]
        # The plan takes every row that it keeps for cancelled, so recall must not change that.
        assert pizza.ask(seed["question"].replace("cancelled", "delivered", 1)).status == "gap"
