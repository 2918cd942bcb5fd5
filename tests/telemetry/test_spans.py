"""What a host application's providers are given. Each private value here starts with `zq`."""

import pytest
from opentelemetry.trace import SpanKind, StatusCode
from pydantic import BaseModel
from support import built, write_files
from support.action_domains import FILES, GUARDED
from support.fake_model import completion
from support.shop_service import FILES as SHOP
from support.shop_service import shop_service
from support.traces import hosted

import specgen
from specgen.llm.client import ModelClient, ModelError
from specgen.llm.usage import Meter
from specgen.project.settings import ModelSettings

HIRES = "hire_id,member,tool,state,remark\n1,ann,drill,out,\n2,zqscope,zqtool,out,zqremark\n"


@pytest.fixture
def host():
    with hosted() as host:
        yield host
        assert host.spans()
        assert "zq" not in host.everything().lower()


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("hire"), FILES | GUARDED | {"data/hires.csv": HIRES})
    with hosted() as host, specgen.Domain(root) as domain:
        domain.build(yes=True, expand=0)
    return root, host


@pytest.fixture(scope="module")
def shop(build):
    with specgen.Domain(build[0], scope="zqscope") as domain:
        yield domain


@pytest.mark.slow
def test_a_build_has_a_span_for_each_step(build):
    _, host = build
    steps = host.spans("step ")
    assert (steps[0].name, steps[-1].name) == ("step load", "step emit")
    assert {host.parent(step).name for step in steps} == {"invoke_workflow specgen_build"}
    assert "step plan" in {host.parent(plan).name for plan in host.spans("run_plan")}
    assert "hires are there" not in host.everything()


@pytest.mark.slow
def test_an_answer_is_under_the_hosts_span_with_its_plan_and_query(shop, host):
    with host.traces.get_tracer("host").start_as_current_span("request"):
        reply = shop.conversation("zquser").ask("How many hires of a zqtool are there?")
    assert reply.rows == [[1]] and "zqtool" in reply.sql[0]
    (answer,) = host.spans("invoke_agent")
    query = host.spans("query")[-1]
    plan = host.parent(query)
    assert (plan.name, host.parent(plan), host.parent(answer).name) == (
        "run_plan",
        answer,
        "request",
    )
    assert plan.start_time <= query.start_time < query.end_time <= plan.end_time
    assert "get_hires" in plan.attributes["specgen.plan.components"]
    (point,) = host.points("specgen.reply.duration")
    assert (point.count, point.attributes["specgen.reply.status"]) == (1, "answered")


@pytest.mark.slow
def test_a_failure_gives_its_code_and_not_its_message(shop, host):
    assert "zqcolumn" in shop.run("get_hires(T), filter(T, [zqcolumn, 1], Answer).").result
    assert shop.ask("What is the zqword?").status == "gap"
    failed = host.spans("run_plan")[0]
    assert failed.attributes["error.type"] == "unknown-column"
    assert (failed.status.status_code, failed.status.description) == (StatusCode.ERROR, None)


@pytest.mark.slow
@pytest.mark.parametrize(("note", "status"), [("zqnote", "done"), ("raise", "unknown")])
def test_an_action_is_a_tool_span_under_its_confirmation(shop, host, note, status):
    arguments, stated = {"hire_id": 2, "note": note}, {"undamaged": True}
    proposal = shop.act("end_hire", arguments, stated=stated, user="zquser").proposal
    assert not host.spans("execute_tool")
    for _ in range(2):
        assert shop.confirm(proposal.id, user="zquser").status == status
    (action,) = host.spans("execute_tool end_hire")
    assert action.attributes["specgen.action.status"] == status
    assert action.status.is_ok == (status == "done")
    assert host.parent(action).attributes["specgen.request"] == "confirm"
    assert "went dead" not in host.everything() and proposal.id not in host.everything()


@pytest.mark.slow
def test_each_call_to_a_service_has_a_span(tmp_path, monkeypatch, host):
    with shop_service() as service:
        monkeypatch.setenv("SHOP_URL", service.url)
        monkeypatch.setenv("SHOP_TOKEN", "zqtoken")
        seeds = "- {question: Who is ann, plan: 'get_customer([customer = ann], Answer).'}"
        with built(tmp_path, SHOP | {"questions.yaml": seeds}) as domain:
            assert domain.run("get_customer([customer = zqname], Answer).").status == "error"
    found, *_, missing = host.spans("call get_customer")
    assert (found.kind, host.parent(found).name) == (SpanKind.CLIENT, "run_plan")
    assert found.status.is_ok and missing.attributes["error.type"] == "not-found"


class Shape(BaseModel):
    word: str


def test_each_request_to_a_model_has_its_tokens_and_cost(model, monkeypatch, host):
    monkeypatch.setenv("OPENAI_API_KEY", "zqkey")
    settings = ModelSettings(prices={"small": {"input": 2, "output": 10}})
    client = ModelClient("small", meter=Meter(settings))
    model.queue = [
        503,
        completion("zqreply", usage={"prompt_tokens": 900, "completion_tokens": 20}),
    ]
    client.complete("zqsystem", "zqquestion", Shape)
    failed, answered = host.spans("chat small")
    assert failed.attributes["error.type"] == "model-failed"
    assert dict(answered.attributes) == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "small",
        "gen_ai.output.type": "json",
        "gen_ai.usage.input_tokens": 900,
        "gen_ai.usage.output_tokens": 20,
        "specgen.usage.cost": 0.002,
    }
    tokens = host.points("gen_ai.client.token.usage")
    assert {p.attributes["gen_ai.token.type"]: p.sum for p in tokens} == {
        "input": 900,
        "output": 20,
    }


def test_what_a_model_says_of_a_failure_is_left_out(model, host):
    model.queue = [completion("", error={"message": "zqreason"}, choices=[])]
    with pytest.raises(ModelError, match="zqreason"):
        ModelClient("small").complete("", "", Shape)
    assert host.spans("chat")[0].attributes["error.type"] == "no-reply"
