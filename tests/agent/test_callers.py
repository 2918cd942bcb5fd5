"""Views of one domain for many callers."""

import pytest
from support import built

from specgen import Cancellation, SpecgenError

TENANTS = [f"t{n}" for n in range(200)]
ROWS = (f"{t},{n * 10 + k},town_{t}_{k},{n + 1}\n" for n, t in enumerate(TENANTS) for k in range(2))
FILES = {
    "domain.yaml": "seed_scope: t0\ntables:\n  orders: {scope: tenant}\n",
    "data/orders.csv": "tenant,id,town,amount\n" + "".join(ROWS),
    "questions.txt": "What is the total amount of orders?",
}


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("callers"), FILES) as domain:
        yield domain


def call(view, tool, **arguments):
    return next(t for t in view.tools() if t.name == tool).call(**arguments)


def test_a_view_answers_in_its_scope_and_closes_nothing(domain):
    agent = domain._keeper.current()
    with domain.for_caller("ann", "t4") as view:
        assert view.ask("What is the total amount of orders?").rows == [[10]]
        assert view.conversation().ask("What is the total amount of orders?").rows == [[10]]
    assert domain._keeper.current() is agent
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
