"""The client against a mock endpoint that is compatible in name only."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.fake_model import Response, completion

from specgen.llm.client import CutShort, ModelClient, ModelError
from specgen.llm.replies import parse_reply
from specgen.llm.usage import CapReached, Meter
from specgen.planning.model.gate import Answer
from specgen.project.settings import ModelSettings

USED = {"prompt_tokens": 100, "completion_tokens": 20}


def client(cache=None, **settings):
    return ModelClient("mock", cache, Meter(ModelSettings(**settings)))


def ask(asker, text="q"):
    return asker.complete("s", text, Answer)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ('First:\n```prolog\nfoo.\n```\nThen:\n```json\n{"action": ["a", "b"]}\n```', ["a", "b"]),
        (json.dumps({"action": ["x = '```'"], "plan": ["```json\n{}\n```"]}), ["x = '```'"]),
        ('<think>{"action": ["draft"]}</think>{"action": ["a"]}', ["a"]),
        ('{"action": "a, b", "gaps": null, "result": null}', ["a, b"]),
        ('```json\n{"action": ["a"]}\n```\n```json\n{"action": ["b"]}\n```', None),
        ('{"action": ["draft"]} No, better: {"action": ["a", "b', None),
        ('{"note": oops, "inner": {"action": ["a"]}}', None),
        ('<think>{"action": ["draft"]}', None),
        ('{"action": ["\\ud800"]}', None),
        pytest.param('{"a":' * 100_000, None, id="deep"),
    ],
)
def test_a_reply_is_one_whole_plan_or_none(text, action):
    assert getattr(parse_reply(text, Answer), "action", None) == action


def test_a_refused_schema_is_dropped_once_and_for_all(model):
    model.reply_to = lambda request: 400 if "response_format" in request else "fine"
    asker = client()
    assert [ask(asker), ask(asker)] == ["fine", "fine"]
    assert len(model.requests) == 3


def test_a_400_about_something_else_ends_clearly_and_keeps_the_schema(model):
    model.queue = [Response({"error": {"message": "no such option"}}, 400)] * 2 + ["fine"]
    asker = client()
    with pytest.raises(ModelError, match=r"no such option.*refused the request"):
        ask(asker)
    assert ask(asker) == "fine" and "response_format" in model.requests[-1]


def test_the_length_limit_takes_the_name_that_the_server_wants(model):
    model.queue = [Response({"error": {"message": "Use 'max_completion_tokens'."}}, 400), "fine"]
    ask(client(reply_tokens=50))
    assert model.requests[0]["max_tokens"] == model.requests[1]["max_completion_tokens"] == 50
    assert "max_tokens" not in model.requests[1] and "response_format" in model.requests[1]


def test_retry_after_is_honoured_and_retries_end(model):
    times = []
    model.queue = [Response({}, 429, {"Retry-After": "1"}), "fine", *[429] * 9]
    model.reply_to = lambda _: times.append(time.monotonic()) or model.queue.pop(0)
    assert ask(client()) == "fine"
    assert times[1] - times[0] >= 1
    with pytest.raises(ModelError, match="429"):
        ask(client())
    assert len(model.requests) == 2 + 5


@pytest.mark.parametrize(
    ("response", "said"),
    [
        (Response({"error": {"code": 502, "message": "provider is down"}}), "provider is down"),
        (Response("<html>"), "not a chat completion"),
        (Response({"choices": [{"message": {"refusal": "I will not"}}]}), "I will not"),
        (completion("", "content_filter"), "content_filter"),
    ],
)
def test_a_200_that_holds_no_reply(model, response, said):
    model.queue = [response]
    with pytest.raises(ModelError, match=said):
        ask(client())


def test_a_cut_reply_is_counted_but_neither_used_nor_kept(model, tmp_path):
    model.queue = [completion({"action": ["draft"]}, "length", usage=USED)]
    asker = client(tmp_path)
    with pytest.raises(CutShort):
        ask(asker)
    assert (asker.usage.tokens, list(tmp_path.iterdir())) == (120, [])


def test_usage_is_reported_or_else_estimated(model):
    model.queue = [
        completion("a", usage=USED),
        completion("a", usage=USED | {"cost": 0.5}),
        "abcdef",
    ]
    priced = client(prices={"mock": {"input": 1e4, "output": 1e5}})
    ask(priced), ask(priced)
    assert (priced.usage.tokens, priced.usage.cost) == (240, 3.5)
    ask(silent := client(), "x" * 29)
    assert (silent.usage.input_tokens, silent.usage.output_tokens) == (10, 2)
    assert silent.usage.cost is None


@pytest.mark.parametrize("cap", [{"max_tokens": 200}, {"max_cost": 0.9}])
def test_a_cap_stops_a_run_and_the_next_goes_on(model, tmp_path, cap):
    model.reply_to = lambda _: completion("a", usage=USED | {"cost": 0.5})
    first = client(tmp_path, **cap)
    with pytest.raises(CapReached, match="Run the command again"):
        [ask(first, question) for question in "abc"]
    second = client(tmp_path, **cap)
    assert [ask(second, question) for question in "abc"] == ["a"] * 3
    assert (len(model.requests), second.usage.cached) == (3, 2)


def test_a_cap_on_cost_needs_a_price(model):
    model.queue, asker = ["a"], client(max_cost=1)
    ask(asker)
    with pytest.raises(CapReached, match=r"model\.prices"):
        ask(asker)


def test_calls_overlap_but_only_so_many(model):
    pair, busy, most = threading.Barrier(2, timeout=30), [], []

    def reply(request):
        busy.append(request)
        pair.wait()
        time.sleep(0.05)
        most.append(len(busy))
        busy.pop()
        return "a"

    model.reply_to, asker = reply, client(concurrency=2)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda question: ask(asker.fork(None), question), "abcdef"))
    assert (max(most), asker.meter.spent.calls) == (2, 6)


def test_azure_is_addressed_by_deployment(model, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", model.url.removesuffix("/v1"))
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "made-up")
    with pytest.raises(ModelError, match="OPENAI_API_VERSION"):
        ask(client())
    monkeypatch.setenv("OPENAI_API_VERSION", "2024-10-21")
    model.queue = ["fine"]
    ask(client())
    ((path, headers),) = model.addressed
    assert path == "/openai/deployments/mock/chat/completions?api-version=2024-10-21"
    assert headers["api-key"] == "made-up"
