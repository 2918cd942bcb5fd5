"""Caps that hold however a service reports its costs, and failures named by their true cause."""

import time

import pytest
from support import cli, write_files
from support.fake_model import Response, completion

from specgen.llm.client import CutShort, ModelClient, ModelError
from specgen.llm.replies import parse_reply
from specgen.llm.usage import CapReached, Meter
from specgen.planning.model.gate import Answer
from specgen.project.settings import ModelSettings

TOKENS = {"prompt_tokens": 1000, "completion_tokens": 100}
PRICES = {"mock": {"input": 1000, "cached_input": 100, "output": 2000}}


def client(**settings):
    return ModelClient("mock", None, Meter(ModelSettings(**settings)))


def ask(asker):
    return asker.complete("s" * 300, "q", Answer)


@pytest.mark.parametrize(
    ("usage", "cost"),
    [
        ({"cost": 0, "cost_details": {"upstream_inference_cost": 0.06}}, 0.06),
        ({"cost": 0.01, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.2}}, 0.21),
        ({"cost": 0.2, "is_byok": False, "cost_details": {"upstream_inference_cost": 0.2}}, 0.2),
        ({"cost": 0.3, "cost_details": {"upstream_inference_cost": None}}, 0.3),
        ({"total_tokens": 1600}, 1 + 1.2),
        ({"prompt_tokens_details": {"cached_tokens": 800}}, 0.2 + 0.08 + 0.2),
        ({"prompt_tokens_details": None, "cost_details": None}, 1.2),
    ],
)
def test_the_whole_cost_counts_towards_the_cap(model, usage, cost):
    model.reply_to = lambda _: completion("{}", usage=TOKENS | usage)
    asker = client(prices=PRICES, max_cost=cost + 0.05)
    ask(asker)
    assert asker.usage.cost == pytest.approx(cost)
    with pytest.raises(CapReached):
        ask(asker)


def test_a_request_that_times_out_counts(model):
    model.reply_to = lambda _: time.sleep(0.3) or "{}"
    asker = client(seconds=0.1, max_tokens=150)
    with pytest.raises(CapReached):
        ask(asker)
    assert (asker.usage.calls, asker.usage.input_tokens) == (1, 101)


@pytest.mark.parametrize(
    ("status", "error", "code"),
    [
        (429, {"code": "insufficient_quota", "message": "Check your plan."}, "no-credit"),
        (402, {"message": "Pay up."}, "no-credit"),
        (400, {"code": "content_filter", "message": "Filtered."}, "content-filter"),
        (400, {"message": "This model's maximum context length is 8192."}, "context-overflow"),
    ],
)
def test_a_lasting_cause_is_named_and_not_retried(model, status, error, code):
    model.reply_to = lambda _: Response({"error": error}, status)
    with pytest.raises(ModelError) as raised:
        ask(client())
    assert (raised.value.diagnostic.code, len(model.requests)) == (code, 1)


def test_a_model_that_has_only_the_responses_api(model):
    def reply(request):
        if "messages" in request:
            return Response({"error": {"message": "Only supported in v1/responses."}}, 404)
        said = {"type": "message", "content": [{"type": "output_text", "text": "{}"}]}
        cut = {"reason": "max_output_tokens"} if len(model.requests) > 2 else None
        usage = {"input_tokens": 7, "output_tokens": 3}
        output = [{"type": "reasoning", "content": [{"text": "Hm."}]}, said]
        return Response({"output": output, "incomplete_details": cut, "usage": usage})

    model.reply_to, asker = reply, client()
    assert (ask(asker), asker.usage.tokens) == ("{}", 10)
    with pytest.raises(CutShort):
        ask(asker)
    assert [path for path, _ in model.addressed] == ["/v1/chat/completions", *["/v1/responses"] * 2]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ('Perhaps {"action": ["draft"]} or {"oops</think>\n{"action": ["a"]}', ["a"]),
        ('{"action": ["x = \'</think>\'"]}', ["x = '</think>'"]),
    ],
)
def test_reasoning_that_is_only_closed_is_left_out(text, action):
    assert parse_reply(text, Answer).action == action


@pytest.mark.slow
def test_a_build_ends_with_its_usage(model, tmp_path):
    model.reply_to = lambda _: completion({"plans": []}, usage=TOKENS | {"cost": 0.5})
    files = {"data/t.csv": "a\n1\n", "questions.txt": "Why?", "domain.yaml": "model: {tries: 1}"}
    done = cli("build", write_files(tmp_path, files), "--yes", "--expand", "0", "--model", "mock")
    last = "1 model call: 1,000 tokens in and 100 out, costing 0.5000."
    assert done.stdout.splitlines()[-1] == last
