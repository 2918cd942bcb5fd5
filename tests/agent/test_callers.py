"""Views of one domain for many callers."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import built

from specgen import Cancellation, Domain, SpecgenError

TENANTS = [f"t{n}" for n in range(200)]
ROWS = (f"{t},{n * 10 + k},town_{t}_{k},{n + 1}\n" for n, t in enumerate(TENANTS) for k in range(2))
FILES = {
    "domain.yaml": "seed_scope: t0\ntables:\n  orders: {scope: tenant}\n",
    "data/orders.csv": "tenant,id,town,amount\n" + "".join(ROWS),
    "questions.txt": "What is the total amount of orders where the town is town_t0_0?",
}


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("callers"), FILES) as domain:
        yield domain


def current(domain):
    with domain._held() as agent:
        return agent


def call(view, tool, **arguments):
    return next(t for t in view.tools() if t.name == tool).call(**arguments)


def test_a_view_answers_in_its_scope_and_closes_nothing(domain):
    agent = current(domain)
    with domain.for_caller("ann", "t4") as view:
        assert view.ask("What is the total amount of orders?").rows == [[10]]
        assert view.conversation().ask("What is the total amount of orders?").rows == [[10]]
    assert current(domain) is agent
    assert len(domain.for_caller("ann", "t4").memory().read().turns) == 1
    assert not domain.for_caller("ann", "t5").memory().read().turns
    assert not domain.for_caller("bob", "t4").memory().read().turns


def test_a_view_cannot_become_another_caller(domain):
    view = domain.for_caller("ann")
    for attempt in (
        lambda: view.memory("bob"),
        lambda: view.conversation(scope="t1"),
        lambda: view.confirm("p", user="bob"),
        lambda: view.for_caller("ann", "t1"),
        lambda: domain.for_caller(""),
    ):
        with pytest.raises(SpecgenError):
            attempt()


def test_a_handle_outlives_its_view_and_is_unknown_to_other_callers(domain):
    handle = call(domain.for_caller("ann", "t1"), "get_orders")["table"]
    plan = f"count({handle}, Answer)."
    assert call(domain.for_caller("ann", "t1"), "run_plan", plan=plan)["rows"] == [[2]]
    for other in (("bob", "t1"), ("ann", "t2")):
        assert "not the handle" in call(domain.for_caller(*other), "run_plan", plan=plan)["result"]


def test_a_cancelled_request_starts_no_plan(domain):
    cancellation = Cancellation()
    view = domain.for_caller("ann", "t1", cancellation=cancellation)
    cancellation.cancel()
    for ask in (view.ask, view.conversation().ask):
        with pytest.raises(SpecgenError, match="cancelled"):
            ask("What is the total amount of orders?")


@pytest.mark.slow
def test_no_reply_holds_a_value_of_another_of_200_scopes(domain):
    def check(number):
        own, other = TENANTS[number], TENANTS[number - 1]
        view = domain.for_caller(f"user{number % 3}", own)
        source, wording = "recall", "What is the total amount of orders where the town is {}?"
        if number % 4 == 0:
            source, wording = "builtin", "What is the highest amount of orders in {}?"
        reply = view.ask(wording.format(f"town_{own}_1"))
        assert (reply.source, reply.rows) == (source, [[number + 1]])
        if number % 5 == 0:  # A gap takes the longest, since it tries out its suggestions.
            reply = view.ask(wording.format(f"town_{other}_1"))
            assert reply.status == "gap"
            assert set(re.findall(r"town_(t\d+)_0", reply.model_dump_json())) <= {own}
        table = call(view, "get_orders")["table"]
        towns = call(view, "run_plan", plan=f"project({table}, [town], Answer).")["rows"]
        assert sorted(towns) == [[f"town_{own}_0"], [f"town_{own}_1"]]

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(check, range(len(TENANTS))))


@pytest.mark.slow
@pytest.mark.parametrize("reply", [503, {"action": ["no_such_goal(Answer)"]}])
def test_a_cancelled_request_makes_no_further_model_call(domain, model, reply):
    cancellation = Cancellation()
    model.reply_to = lambda _: cancellation.cancel() or reply
    with Domain(domain.path, model="any") as with_model:
        view = with_model.for_caller("ann", "t1", cancellation=cancellation)
        with pytest.raises(SpecgenError, match="cancelled"):
            view.ask("Which town is best?")
    assert len(model.requests) == 1
