"""Plans that call a service's operations, from a seed's own plan to the answer."""

import json
import threading

import pytest
from support import built, rows, write_files
from support.fake_service import seeds
from support.shop_service import FILES, shop_service

import specgen

PLANS = [
    "list_orders([], T), count(T, Answer)",
    "get_order([order_id = 1], T), call_for_each(T, get_customer([customer = col(customer)]),"
    " Answer)",
    "quote([lines = [[sku = pen]]], Answer)",
]


@pytest.fixture(scope="module")
def running():
    with shop_service() as service, pytest.MonkeyPatch.context() as environment:
        environment.setenv("SHOP_URL", service.url)
        yield service


@pytest.fixture
def service(running):
    running.requests.clear()
    return running


@pytest.fixture(scope="module")
def shop(running, tmp_path_factory):
    with built(tmp_path_factory.mktemp("shop"), FILES | {"questions.jsonl": seeds(*PLANS)}) as made:
        yield made


def refusal(domain, plan):
    reply = domain.run(plan)
    assert reply.status == "error", reply.result
    return reply.result


def test_only_the_operations_that_plans_need_join_the_spec(shop, service):
    spec = (shop.path / "spec.yaml").read_text()
    assert "getCustomer" in spec and "trackParcel" not in spec
    assert shop.ask("What does plan 1 give?").rows == [[3]]
    service.requests.clear()
    assert "not a predicate" in refusal(shop, "track_parcel([order_id = 1], Answer)")
    plan = "call_for_each([[n], [1]], track_parcel([order_id = col(n)]), Answer)"
    assert "not an operation" in refusal(shop, plan)
    assert service.requests == []
    assert shop.check() == []


def test_a_record_is_one_row_with_its_objects_as_columns(shop):
    plan = (
        "get_order([orderId = 1], T),"
        " project(T, [ship_to_city, placed_at, n = length(items)], Answer)"
    )
    assert rows(shop, plan) == [["Lima", "2024-02-29T23:30:00", 2]]


@pytest.mark.parametrize(
    ("goals", "expected"),
    [
        ("unnest(T, items, I), summarize(I, [], [s = sum(items_price)], Answer)", [[40]]),
        (
            "unnest(T, payments, P), project(P, [payments_key, payments_amount], Answer)",
            [["2024-03-01", 5], ["2024-03-02", 25]],
        ),
        (
            "unnest(T, items, I), unnest(I, items_options, O),"
            " project(O, [items_position, items_options_key, items_options_value], Answer)",
            [[1, "colour", "red"], [1, "size", "S"]],
        ),
        ("project(T, [lines = items], P), unnest(P, lines, L), count(L, Answer)", [[3]]),
    ],
)
def test_unnest_reaches_nested_records(shop, goals, expected):
    assert rows(shop, f"list_orders([], T), {goals}") == expected


@pytest.mark.parametrize(
    "goals",
    [
        "unnest(T, items, I), summarize(I, [], [s = sum(total)], Answer)",
        "unnest(T, items, I), unnest(I, payments, P),"
        " summarize(P, [], [s = sum(payments_amount)], Answer)",
        "call_for_each(T, get_customer([customer = col(customer)]), C),"
        " summarize(C, [], [s = sum(credit)], Answer)",
        "project(T, [who = customer, paid = total], P),"
        " call_for_each(P, list_orders([customer = col(who)]), C),"
        " summarize(C, [], [s = sum(paid)], Answer)",
    ],
)
def test_a_sum_of_repeated_rows_is_refused(shop, goals):
    assert "repeat" in refusal(shop, f"list_orders([], T), {goals}")


def test_a_call_for_each_row_is_made_once_for_each_set_of_arguments(shop, service):
    plan = (
        "list_orders([], T), call_for_each(T, get_customer([customer = col(customer)]), C),"
        " summarize(C, [credit], [s = sum(total)], Answer)"
    )
    assert rows(shop, plan) == [[50, 7], [100, 40]]
    paths = sorted(r.path for r in service.requests if "customers" in r.path)
    assert paths == ["/customers/ann", "/customers/bob"]


def test_records_that_are_looked_up_by_different_keys_can_be_summed(shop):
    plan = (
        "get_customer([customer = ann], C), unnest(C, orders, O),"
        " call_for_each(O, get_order([order_id = col(orders) + 0]), T),"
        " summarize(T, [], [s = sum(total)], Answer)"
    )
    assert rows(shop, plan) == [[40]]


def test_a_row_with_no_argument_is_left_out_and_the_reply_says_so(shop):
    plan = "call_for_each([[n], [3], [null]], get_order([order_id = col(n)]), T), count(T, Answer)"
    reply = shop.run(plan)
    assert reply.rows == [[1]] and "no value" in " ".join(reply.findings)


def test_a_table_can_stand_for_a_list_of_objects(shop, service):
    plan = (
        "list_orders([], T), unnest(T, items, I), project(I, [sku = items_sku, how_many = 2], L),"
        " quote([lines = L], Answer)"
    )
    assert rows(shop, plan) == [[3]]
    assert json.loads(service.requests[-1].body)["lines"][0] == {"sku": "pen", "howMany": 2}


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ("get_order([order_id = one], Answer)", "should be integer"),
        ("get_order([], Answer)", "needs a value for order_id"),
        ("get_order([order = 1], Answer)", "Did you mean order_id?"),
        ("get_order(1, Answer)", "arguments"),
        ("list_orders([customer = null], Answer)", "is null"),
        ("list_orders([page = 2], Answer)", "read to its last page"),
        ("quote([lines = [[sku = pen, how_many = 0]]], Answer)", "at least 1"),
        ("get_customer([customer = '..'], Answer)", "stand in a path"),
        ("get_customer([customer = 'a/../b'], Answer)", "stand in a path"),
        ("get_customer([customer = ''], Answer)", "stand in a path"),
        (
            "list_orders([], T), call_for_each(T, get_order([order_id = col(customer)]), Answer)",
            "should be integer, and is text",
        ),
        (
            "get_order([order_id = 1], T), scalar(T, customer, C), get_customer([who = C], Answer)",
            "no parameter who",
        ),
    ],
)
def test_a_bad_argument_is_refused_before_any_request(shop, service, plan, said):
    assert said in refusal(shop, plan)
    assert service.requests == []


def test_a_value_cannot_change_the_path(shop, service):
    assert "404" in refusal(shop, "get_customer([customer = 'ab?c=d#e%2F'], Answer)")
    assert [r.target for r in service.requests] == ["/customers/ab%3Fc%3Dd%23e%252F"]


def test_with_no_url_plans_are_typed_and_nothing_is_sent(tmp_path, service, monkeypatch):
    monkeypatch.delenv("SHOP_URL")
    described = json.loads(FILES["apis/shop.json"]) | {"servers": [{"url": service.url}]}
    files = {"apis/shop.json": json.dumps(described), "questions.jsonl": seeds(PLANS[0])}
    with built(tmp_path, FILES | files) as domain:
        assert "status: typed" in (tmp_path / "spec.yaml").read_text()
        assert "SHOP_URL" in domain.run(PLANS[0]).result
    assert service.requests == []


def test_an_operation_is_reviewed_and_one_that_is_rejected_stays_out(tmp_path, service):
    write_files(tmp_path, FILES | {"questions.jsonl": seeds(PLANS[0])})
    shown = []

    def reviewer(review, submit):
        shown.extend(line for item in review.items for line in item.about)
        verdicts = {"component": {"action": "reject", "reason": "Too slow."}}
        decisions = [
            specgen.Decision(item=item.id, **verdicts.get(item.kind, {"action": "approve"}))
            for item in review.items
        ]
        submit(decisions, "ann")

    with specgen.Domain(tmp_path) as domain:
        domain.build(expand=0, reviewer=reviewer)
        domain.build(yes=True)
        assert "It calls GET /orders of shop, and only reads." in shown
        assert domain.run(PLANS[0]).status == "error"


@pytest.mark.slow
def test_an_operation_that_a_reviewer_writes_into_a_plan_is_reviewed_too(tmp_path, service):
    write_files(tmp_path, FILES | {"questions.jsonl": seeds(PLANS[0])})
    edit = {"plan": ["track_parcel([order_id = 1], Answer)"]}
    seen = []

    def reviewer(review, submit):
        is_first = not seen
        seen.extend(item.id for item in review.items)
        decisions = [
            d.but(changes=edit) if is_first and d.item.startswith("plan:") else d
            for d in review.approve_all()
        ]
        submit(decisions, "ann")

    with specgen.Domain(tmp_path) as domain:
        domain.build(expand=0, reviewer=reviewer)
        assert "component:track_parcel" in seen
        assert domain.ask("What does plan 1 give?").rows == [["depot 1"]]
        assert domain.check() == []


def test_calls_for_each_row_overlap_up_to_the_limit_and_stop_at_the_cap(
    tmp_path, service, monkeypatch
):
    def plan(count):
        table = [["n"], *([n] for n in range(count))]
        return f"call_for_each({table}, track_parcel([order_id = col(n)]), T), count(T, Answer)"

    together, most, lock = threading.Barrier(3, timeout=20), [], threading.Semaphore(3)

    def parcel(_):
        most.append(lock.acquire(blocking=False))
        together.wait()
        lock.release()
        return {"place": "depot"}

    monkeypatch.setitem(service.routes, "parcels", parcel)
    settings = FILES["domain.yaml"] + "limits: {api_calls: 9, api_parallel: 3}"
    files = FILES | {"domain.yaml": settings, "questions.jsonl": seeds(plan(3))}
    with built(tmp_path, files) as domain:
        assert rows(domain, plan(9)) == [[9]] and all(most)
        service.requests.clear()
        assert "over 9 calls" in refusal(domain, plan(10))
        assert service.requests == []


def test_one_call_that_fails_fails_the_plan(shop):
    plan = "call_for_each([[n], [1], [99]], get_order([order_id = col(n)]), T), count(T, Answer)"
    assert "404" in refusal(shop, plan)
