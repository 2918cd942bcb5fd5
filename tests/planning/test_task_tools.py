"""Approved plans as task tools, and recall of the values that only a service holds."""

import asyncio
import json
import sys

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client
from support import BIN, built, cli, run
from support.fake_service import TEXT, description, list_of, operation, record
from support.generated_checks import assert_generated_code_is_clean
from support.shop_service import FILES, PATHS, shop_service

import specgen

pytestmark = pytest.mark.slow
TICKET = record(topic=TEXT, state=TEXT)
STATE = TEXT | {"enum": ["waiting", "solved"]}
TICKETS = {"GET /tickets": operation("listTickets", list_of(TICKET), state=STATE, topic=TEXT)}
SEEDS = {
    "Cancel order 1.": "cancel_order([order_id = 1], Answer)",
    "What is the total of order 1?": "get_order([order_id = 1], T), project(T, [total], Answer)",
    "What is the total of order 2?": "get_order([order_id = 2], O), project(O, [total], Answer)",
    "How much credit does ann have?": (
        "get_customer([customer = ann], T), project(T, [credit], Answer)"
    ),
    "Where is order 1, and who ordered it?": (
        "get_order([order_id = 1], O), track_parcel([order_id = 1], P), join(O, P, [], J),"
        " project(J, [place, customer], Answer)"
    ),
    "How many waiting tickets are there on the topic billing?": (
        "list_tickets([state = waiting, topic = billing], T), count(T, Answer)"
    ),
    "How many billing tickets are there?": "list_tickets([topic = billing], T), count(T, Answer)",
    "How many Lima visits lasted over 4 minutes in March 2024?": (
        "query_data(visits, [and, [city, 'Lima'], [>, minutes, 4], [day, '2024-03']], [], T),"
        " count(T, Answer)"
    ),
}
VISITS = (
    "visit_id,city,minutes,day\n1,Lima,5,2024-03-02\n2,Oslo,7,2024-04-02\n3,Lima,2,2024-03-09\n"
)


def _seeds(plans):
    return "\n".join(json.dumps({"question": q, "plan": plan}) for q, plan in plans.items())


@pytest.fixture(scope="module")
def service():
    with shop_service() as service, pytest.MonkeyPatch.context() as environment:
        service.routes["tickets"] = lambda request: [request.query]
        environment.setenv("SHOP_URL", service.url)
        yield service


@pytest.fixture(scope="module")
def shop(service, tmp_path_factory):
    files = FILES | {
        "apis/shop.json": description(PATHS | TICKETS),
        "data/visits.csv": VISITS,
        "questions.jsonl": _seeds(SEEDS),
    }
    with built(tmp_path_factory.mktemp("shop"), files) as domain:
        yield domain


@pytest.fixture(scope="module")
def tasks(shop):
    return {tool.name: tool for tool in shop.tools(toolset="tasks")}


def test_each_different_plan_is_one_tool_named_for_its_question(shop, tasks):
    assert shop.status().tasks == [
        "cancel_order(order_id)",
        "count_tickets(topic)",
        "count_tickets_topic(state, topic)",
        "count_visits_lasted_minutes(city, minutes_above, month)",
        "customer_credit(customer)",
        "order_total(order_id)",
        "where_order_ordered(order_id)",
    ]
    total = tasks["order_total"]
    assert total.description == "Answers: What is the total of order {order_id}?"
    assert total.schema["properties"]["order_id"]["type"] == "integer"
    assert tasks["count_tickets_topic"].schema["properties"]["state"]["enum"] == STATE["enum"]


def test_a_task_answers_for_other_values(tasks):
    assert tasks["order_total"].call(order_id=3.0)["rows"] == [[7]]
    assert tasks["customer_credit"].call(customer="bob")["rows"] == [[50]]
    assert tasks["where_order_ordered"].call(order_id=3)["rows"] == [["depot 3", "bob"]]
    visits = tasks["count_visits_lasted_minutes"].call
    assert visits(city="oslo", minutes_above=6.5, month="2024-04")["rows"] == [[1]]
    assert "No row has" in str(visits(city="Olso", minutes_above=1, month="2024-04"))
    assert tasks["order_total"].call(order_id=99)["status"] == "error"


def test_a_task_with_an_action_only_proposes(tasks, service):
    service.requests.clear()
    result = tasks["cancel_order"].call(order_id=3)
    assert result["status"] == "confirm" and "3" in result["result"] and not service.requests
    assert tasks["cancel_order"].description.startswith("Proposes")


@pytest.mark.parametrize(
    "text", ["a'), halt, x('", "Answer", "null", "col(state)", "a&state=x", "東"]
)
def test_values_stay_values(tasks, service, text):
    assert tasks["count_tickets"].call(topic=text)["rows"] == [[1]]
    assert service.requests[-1].query == {"topic": text}


def test_arguments_that_do_not_fit_reach_no_service(tasks, service):
    service.requests.clear()
    results = [
        tasks["order_total"].call(order_id="1"),
        tasks["order_total"].call(),
        tasks["customer_credit"].call(customer="../orders"),
        tasks["count_tickets_topic"].call(state="lost", topic="x"),
        tasks["count_visits_lasted_minutes"].call(city="Lima", minutes_above=1, month="March"),
        tasks["count_visits_lasted_minutes"].call(city="x", minutes_above=1e999, month="2024-03"),
    ]
    assert {result["status"] for result in results} == {"error"} and not service.requests


@pytest.mark.parametrize(
    ("question", "target"),
    [
        ("What is the total of order 3?", "/orders/3"),
        ("How much credit does bob have?", "/customers/bob"),
        ("How much credit does j.o_e-2 have?", "/customers/j.o_e-2"),
        ("How many solved tickets are there on the topic refunds?", "solved&topic=refunds"),
        ('How many "Help!" tickets are there?', "/tickets?topic=Help%21"),
    ],
)
def test_recall_fills_an_operations_arguments(shop, service, question, target):
    assert shop.ask(question).source == "recall"
    assert service.requests[-1].target.endswith(target)


@pytest.mark.parametrize(
    "question",
    [
        "How many urgent tickets are there?",
        "How many lost tickets are there on the topic refunds?",
        "How many solved tickets are there on the topic refunds or billing?",
        "How many solved tickets are there on the topic refunds,billing?",
        "How many solved tickets are there on the topic refunds since May?",
        "How much credit does everyone have?",
        "How much credit does bob's wife have?",
        "How much credit does .bob have?",
    ],
)
def test_recall_takes_no_other_words_for_a_value(shop, service, question):
    service.requests.clear()
    assert shop.ask(question).status == "gap" and not service.requests


def test_the_default_toolset_has_the_operations_with_their_own_parameters(shop):
    tools = {tool.name: tool for tool in shop.tools()}
    assert "ask" in tools and "order_total" not in tools
    assert tools["list_tickets"].call(topic="a", state=None)["rows"] == [["a", None]]
    assert tools["list_tickets"].call(state="solved")["rows"] == [[None, "solved"]]
    with pytest.raises(specgen.SpecgenError, match="components or tasks"):
        shop.tools(toolset="task")


def test_the_providers_json_has_the_same_definitions(shop, tasks):
    anthropic = json.loads((shop.output / "tasks.anthropic.json").read_text())
    openai = json.loads((shop.output / "tasks.openai.json").read_text())
    schemas = {name: tool.schema for name, tool in tasks.items()}
    assert {tool["name"]: tool["input_schema"] for tool in anthropic} == schemas
    assert {t["function"]["name"]: t["function"]["parameters"] for t in openai} == schemas


def test_an_mcp_client_gets_the_tasks_alone(shop, service, tasks):
    async def talk():
        arguments = ["mcp", str(shop.path), "--toolset", "tasks"]
        server = StdioServerParameters(
            command=str(BIN / "specgen"), args=arguments, env={"SHOP_URL": service.url}
        )
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            listed = await session.list_tools()
            calls = [("order_total", {"order_id": 2}), ("run_plan", {"plan": "Answer = 1"})]
            return listed.tools, [await session.call_tool(*call) for call in calls]

    listed, (total, plan) = asyncio.run(talk())
    # One task proposes, and this client cannot be asked to confirm.
    assert [tool.name for tool in listed] == [*tasks, "confirm_proposal"]
    assert total.structured_content["rows"] == [[10]] and plan.is_error


def test_coverage_is_in_the_report_the_status_and_the_graph(shop):
    needed = "The questions need 5 of the 7 operations of shop, and none needs the other 2."
    assert f"cover 8 of 8 questions. {needed}" in (shop.output / "SPEC.md").read_text()
    assert needed in " ".join(cli("status", shop.path).stdout.split())
    assert shop.status().model_dump()["coverage"]["apis"][0]["unneeded"] == 2
    graph = json.loads((shop.output / "mvc.json").read_text())
    assert [node["unneeded"] for node in graph["nodes"] if "unneeded" in node] == [2]
    assert "5 of 7 operations needed" in (shop.output / "mvc.dot").read_text()


def test_no_definition_shows_a_value_of_one_scope(tmp_path):
    notes = "query_data(notes, [author, 'Zoltan'], [], T)"
    plans = {
        "How many notes did Zoltan write?": f"{notes}, count(T, Answer)",
        "Did Zoltan write as Zoltan?": f"{notes}, exists(T, Answer)",
    }
    files = {
        "domain.yaml": "tables:\n  notes: {scope: team}\nseed_scope: a\n",
        "data/notes.csv": "team,author\na,Zoltan\nb,Yara\nb,Yara\n",
        "questions.jsonl": _seeds(plans),
    }
    built(tmp_path, files).close()
    assert "Zoltan" not in (tmp_path / "generated/tasks.openai.json").read_text()
    with specgen.Domain(tmp_path, scope="b") as domain:
        (tool,) = domain.tools("tasks")
        assert [tool.call(author=name)["rows"] for name in ("Yara", "Zoltan")] == [[[2]], [[0]]]


def test_the_generated_package_calls_operations_by_keyword(shop):
    assert_generated_code_is_clean(shop.output)
    program = (
        "import tools; print(tools.list_tickets(topic='a')[0], tools.get_order(order_id=2)[0])"
    )
    printed = run(sys.executable, "-B", "-c", program, cwd=shop.output).stdout
    assert printed.startswith("{'topic': 'a', 'state': None} {'order_id': 2,")
