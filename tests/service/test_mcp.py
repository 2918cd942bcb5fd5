"""The tools for other agents: through the official MCP client, from Python, and as schemas."""

import asyncio
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters
from support import BIN, built, cli, rows, run, write_files
from support.manual import blocks, shell

from specgen.emit.schemas import render_schemas
from specgen.spec.approval import Approval
from specgen.spec.columns import Parameter
from specgen.spec.components import Controller
from specgen.spec.implementations import Python
from specgen.spec.questions import Question
from specgen.spec.spec import Spec

LONG = "x" * 69
FILES = {
    "data/loans.csv": "loan_id,branch,days,reader\n"
    + "".join(f"{n},{'North' if n % 2 else 'South'},{n % 10},r{n % 3}\n" for n in range(1234)),
    "data/config.csv": "weight\n2\n",
    "questions.txt": "How many loans are there?\nWhat is the mean days by branch?",
    "domain.yaml": json.dumps(
        {
            "privacy": {"hide_values": ["loans.reader"]},
            "glossary": {
                "late": {"table": "loans", "filter": "[>, days, 7]"},
                "late rate": {"table": "loans", "measure": "where(count, [>, days, 7]) / count"},
                "risk": {"table": "loans", "type": "number", "reads": ["config"]},
                "fine": {"table": "loans", "type": "number"},
                "ask": {"table": "loans", "measure": "max(days)"},
                f"{LONG}a": {"table": "loans", "measure": "min(loan_id)"},
                f"{LONG}b": {"table": "loans", "measure": "max(loan_id)"},
            },
        }
    ),
    "tools/risk.py": "def risk(loans, config):\n    print('noise', flush=True)\n"
    "    return [{**r, 'risk': r['days'] * config[0]['weight']} for r in loans]\n",
}
LATE = sum(n % 10 > 7 for n in range(1234))


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("mcp"), FILES) as opened:
        yield opened


@pytest.fixture(scope="module")
def tools(domain):
    return {tool.name: tool.call for tool in domain.tools()}


def test_the_official_client_lists_and_calls_the_tools(domain):
    async def session():
        arguments = ["mcp", str(domain.path)]
        server = StdioServerParameters(command=str(BIN / "specgen"), args=arguments, env=os.environ)
        async with Client(server) as client:

            async def call(name, **arguments):
                result = await client.call_tool(name, arguments)
                assert json.loads(result.content[0].text) == result.structured_content
                assert result.is_error == (result.structured_content["status"] == "error")
                return result.structured_content

            listed = (await client.list_tools()).tools
            assert [
                {"name": t.name, "description": t.description, "input_schema": t.input_schema}
                for t in listed
            ] == json.loads((domain.output / "tools.anthropic.json").read_text())

            loans = await call("get_loans")
            assert (loans["rows"], loans["row_count"], loans["truncated"]) == ([], 1234, True)
            late = await call("late", loans=loans["table"])
            total = await call("run_plan", plan=f"count({late['table']}, Answer)")
            assert (late["rows"], total["rows"]) == ([], [[LATE]])

            none = await call("run_plan", plan=f"filter({loans['table']}, [>, days, 99], Answer)")
            rate = await call("late_rate", loans=none["table"], group_by=[])
            mean = await call(
                "run_plan", plan=f"summarize({none['table']}, [], [mean = avg(days)], Answer)"
            )
            assert (rate["rows"], mean["rows"]) == ([[None]], [[None]])
            assert "undefined" in rate["result"]

            assert (await call("ask", question="How many loans are there?"))["rows"] == [[1234]]
            assert "is a required property" in (await call("late"))["result"]
            assert "Did you mean get_loans?" in (await call("get_loan"))["result"]

            (resource,) = (await client.list_resources()).resources
            guide = (await client.read_resource(resource.uri)).contents[0].text
            assert guide == (await call("read_guide"))["result"]
            assert "summarize(+In" in guide and "late_rate(+Loans" in guide and "r1" not in guide

    asyncio.run(session())


@pytest.mark.slow
def test_standard_output_holds_only_the_protocol(domain):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    plan = "get_loans(L), get_config(C), risk(L, C, R), count(R, Answer)"
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {
            "id": 2,
            "method": "tools/call",
            "params": {"name": "run_plan", "arguments": {"plan": plan}},
        },
    ]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([BIN / "specgen", "mcp", domain.path], text=True, **pipes) as server:
        replies = []
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if "id" in message:
                replies.append(json.loads(server.stdout.readline()))
        rest, printed = server.communicate(timeout=60)
    assert replies[1]["result"]["structuredContent"]["rows"] == [[1234]]
    assert (rest, printed, server.returncode) == ("", "noise\n", 0)


@pytest.mark.slow
def test_an_unbuilt_domain_is_refused_at_the_start(tmp_path):
    done = cli("mcp", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "specgen build" in done.stderr


def test_a_cut_is_flagged_and_its_handle_stands_for_every_row(tools):
    listed = tools["run_plan"](plan="get_loans(Answer)")
    assert (len(listed["rows"]), listed["row_count"], listed["truncated"]) == (100, 1234, True)
    assert "Only the first 100 of 1,234 rows are listed." in listed["findings"]
    assert tools["run_plan"](plan=f"count({listed['table']}, Answer)")["rows"] == [[1234]]

    asked = tools["ask"](question="List all loans")
    assert (len(asked["rows"]), asked["row_count"], asked["truncated"]) == (100, 1234, True)

    wide = tools["run_plan"](plan=f"get_loans(L), derive(L, [t = text({'a' * 9000})], Answer)")
    assert (len(wide["rows"]), wide["row_count"], wide["action"][-1]) == (2, 1234, "[cut]")
    assert [f for f in wide["findings"] if "Only" in f] == [
        "Only the first 2 of 1,234 rows are listed."
    ]
    assert len(json.dumps(wide)) < 30_000


def test_plans_with_the_same_variables_compose(domain, tools):
    def kept(test):
        plan = f"get_loans(L), filter(L, {test}, F), project(F, [branch], Answer)"
        return tools["run_plan"](plan=plan)["table"]

    north, late = kept("[branch, 'North']"), kept(r"[and, [>, days, 7], [\=, branch, 'L\x7\']]")
    both = tools["run_plan"](plan=f"union({north}, {late}, L), count(L, Answer)")
    assert both["rows"] == [[617 + LATE]] == rows(domain, both["action"])
    assert tools["run_plan"](plan=", ".join(both["action"]))["rows"] == both["rows"]


def test_a_syntax_error_is_placed_in_the_plan_as_it_was_written(domain, tools):
    plan = f"filter({tools['get_loans']()['table']}, [days, 1, Answer)"
    assert tools["run_plan"](plan=plan)["result"] == domain.run(plan).result
    assert "line 1, column" in domain.run(plan).result


def test_a_view_gives_its_chart_once(tools):
    rates = tools["late_rate"](loans=tools["get_loans"]()["table"], group_by=["branch"])
    shown = tools["display_bar"](rows=rates["table"], category="branch", value="late_rate")
    assert shown["charts"] == [{"chart": "bar", "columns": ["branch", "late_rate"]}]
    assert shown["rows"] == rates["rows"] and len(rates["rows"]) == 2
    assert "charts" not in tools["run_plan"](plan=f"count({shown['table']}, Answer)")


@pytest.mark.parametrize(
    "plan",
    ["member(Answer, [1, 2])", "assertz(d(8)), d(D), get_loans(L), filter(L, [days, D], Answer)"],
)
def test_what_would_not_compose_gets_no_handle(tools, plan):
    result = tools["run_plan"](plan=plan)
    assert result["status"] == "answered" and "table" not in result


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"group_by": "branch"}, "group_by: 'branch' is not of type 'array'"),
        ({"group_by": [None]}, "not of type 'string'"),
        ({"group_by": ["brunch"]}, "Did you mean branch?"),
        ({"group_by": ["branch], X), halt, f(["]}, "no column"),
        ({"spare": 1}, "It takes (loans, group_by)."),
        ({"loans": [{"days": 1}] * 9999}, "loans: "),
        ({"loans": "loans"}, "not the handle of a table"),
        ({"loans": "Table_00000000"}, "not the handle of a table"),
    ],
)
def test_bad_arguments_are_named(tools, changes, said):
    good = {"loans": tools["get_loans"]()["table"], "group_by": []}
    result = tools["late_rate"](**good | changes)
    assert result["status"] == "error" and said in result["result"]
    assert len(result["result"]) < 1000


def test_a_skeleton_is_a_gap_until_it_is_written(domain, tools):
    loans = tools["get_loans"]()["table"]
    result = tools["fine"](loans=loans)
    assert (result["status"], "fine is a skeleton" in result["result"]) == ("gap", True)
    body = "def fine(loans):\n    return [{**r, 'fine': 1} for r in loans]\n"
    write_files(domain.path, {"tools/fine.py": body})
    assert tools["fine"](loans=loans)["row_count"] == 1234


def test_long_and_reserved_names_reach_their_own_components(tools):
    loans = tools["get_loans"]()["table"]
    renamed = [name for name in tools if name.startswith(("ask_", "xxx"))]
    assert all(len(f"mcp__specgen__{name}") <= 64 for name in renamed)
    found = {name: tools[name](loans=loans, group_by=[])["rows"] for name in renamed}
    # Pinned: a client's saved permissions go by these names.
    assert found == {
        "ask_3c30bd19": [[9]],
        f"{LONG[:39]}_23f5fea9": [[0]],
        f"{LONG[:39]}_3dd56890": [[1233]],
    }


def test_calls_from_many_threads_keep_their_own_answers(tools):
    def count(days):
        table = tools["run_plan"](plan=f"get_loans(L), filter(L, [<, loan_id, {days}], Answer)")
        return tools["run_plan"](plan=f"count({table['table']}, Answer)")["rows"][0][0]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(count, range(8))) == list(range(8))


def test_a_langgraph_agent_calls_them(domain):
    from langchain_core.messages import AIMessage
    from langchain_core.tools import StructuredTool
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode

    tools = {
        t.name: StructuredTool(
            name=t.name, description=t.description, args_schema=t.schema, func=t.call
        )
        for t in domain.tools()
    }
    graph = StateGraph(MessagesState).add_node("tools", ToolNode(list(tools.values())))
    graph = graph.add_edge(START, "tools").compile()

    def call(name, *values):
        arguments = dict(zip(tools[name].args, values, strict=True))
        request = AIMessage("", tool_calls=[{"id": "1", "name": name, "args": arguments}])
        return json.loads(graph.invoke({"messages": [request]})["messages"][-1].content)

    risky = call("risk", call("get_loans")["table"], call("get_config")["table"])["table"]
    assert call("run_plan", f"summarize({risky}, [], [r = max(risk)], Answer)")["rows"] == [[18]]


def test_the_schemas_keep_to_both_apis_limits():
    def controller(name):
        kinds = ["table", "columns", "date", "list[integer]", "boolean"]
        made = Controller(
            kind="controller",
            implementation=Python(),
            name=name,
            definition="Long. " * 400,
            inputs=[Parameter(name=f"{LONG}{n}", type=kind) for n, kind in enumerate(kinds)],
            output=Parameter(name="result", type="number"),
        )
        return made.but(approval=Approval(by="me", hash=made.content_hash))

    needed = Question(id="q", text="?", origin="seed", status="ran", uses=["needed", "edited"])
    components = [controller(f"{LONG}{n}") for n in range(200)]
    components += [controller("needed"), controller("edited").but(definition="Changed.")]
    files = render_schemas(Spec(format=1, name="big", components=components, questions=[needed]))
    tools = json.loads(files["tools.anthropic.json"])
    assert [list(tool.values()) for tool in tools] == [
        list(tool["function"].values()) for tool in json.loads(files["tools.openai.json"])
    ]
    names = [tool["name"] for tool in tools]
    assert len(set(names)) == len(names) <= 128
    assert "needed" in names and "edited" not in names
    for tool in tools:
        schema = tool["input_schema"]
        Draft202012Validator.check_schema(schema)
        assert len(tool["description"]) <= 1024
        assert all(re.fullmatch(r"\w{1,48}", name) for name in [tool["name"], *schema["required"]])
        assert schema["required"] == list(schema["properties"])
        assert schema["additionalProperties"] is False
        for argument in schema["properties"].values():
            assert set(argument) <= {"type", "items", "description"}
            assert "object" not in (argument["type"], argument.get("items", {}).get("type"))
    assert not any(tool["description"].endswith("[cut]") for tool in tools[:3])


@pytest.mark.slow
def test_the_examples_of_the_manual(tmp_path):
    examples = blocks("docs/integration.md")
    for transcript in (text for kind, text in examples if kind == "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE):
            done = shell(command, tmp_path)
            assert done.returncode == (1 if re.search(r"^\[|^BREAKING", shown) else 0), done.stderr
            assert set(shown.splitlines()) <= set(done.stdout.splitlines())
    (python,) = [text for kind, text in examples if kind == "python"]
    use = "print(tool_node.tools_by_name['get_orders'].invoke({})['row_count'])"
    assert run(sys.executable, "-c", python + use, cwd=tmp_path).stdout == "150\n"
