"""A caller reaches only the arguments and the rows of a service that are their own."""

import pytest
from support import built, rows, write_files
from support.fake_service import seeds
from support.operations import Operations
from support.shop_service import FILES, SETTINGS, shop_service

import specgen

OWNED = SETTINGS + "    scope: customer\n    ownership:\n      track_parcel: %s\n"
RULE = "{argument: order_id, row_of: %s}"
PLANS = seeds(
    "list_orders([], T), count(T, Answer)",
    "get_order([order_id = 1], Answer)",
    "track_parcel([order_id = 1], Answer)",
)


@pytest.fixture(scope="module")
def service():
    with shop_service() as running, pytest.MonkeyPatch.context() as environment:
        environment.setenv("SHOP_URL", running.url)
        yield running


def owned_shop(root, source):
    files = {
        "domain.yaml": OWNED % (RULE % source)
        + "seed_scope: ann\ntables: {sales: {scope: customer}}",
        "data/sales.csv": "id,customer\n1,ann\n2,ann\n3,bob\n",
        "questions.jsonl": PLANS,
    }
    built(root, FILES | files).close()
    return specgen.Domain(root, scope="bob")


@pytest.fixture(scope="module")
def bob(service, tmp_path_factory):
    with owned_shop(tmp_path_factory.mktemp("shop"), "get_customer.orders") as domain:
        yield domain


def test_the_scope_is_filled_in_and_no_other_can_be_given(bob, service):
    assert rows(bob, "list_orders([], T), count(T, Answer)") == [[1]]
    assert bob.ask("What does plan 1 give?").rows == [[1]]
    service.requests.clear()
    for plan in (
        "list_orders([customer = ann], Answer)",
        "call_for_each([[who], [bob], [ann]], get_customer([customer = col(who)]), Answer)",
        "atom_concat(an, n, Who), get_customer([customer = Who], Answer)",
    ):
        assert "not the caller's own" in bob.run(plan).result
    assert service.requests == []


def test_a_service_that_ignores_the_filter_shows_no_other_rows(bob, service, monkeypatch):
    everyone = [
        {"orderId": 1, "customer": "ann"},
        {"orderId": 3, "customer": "bob"},
        {"orderId": 4},
    ]
    monkeypatch.setitem(service.routes, "orders", lambda r: [] if "page" in r.query else everyone)
    assert rows(bob, "list_orders([], T), project(T, [order_id], Answer)") == [[3]]


def test_the_record_of_another_is_as_one_that_is_not_there(bob):
    other, missing = (bob.run(f"get_order([order_id = {n}], Answer)") for n in (1, 99))
    assert other.status == "error" and other.result == missing.result
    assert len(rows(bob, "get_order([order_id = 3], Answer)")) == 1


def assert_only_own_parcels(domain, service):
    assert rows(domain, "track_parcel([order_id = 3], Answer)") == [["depot 3"]]
    service.requests.clear()
    for given in ("order_id = 1", "order_id = 99", ""):
        assert "not the caller's own" in domain.run(f"track_parcel([{given}], Answer)").result
    assert not any("parcels" in request.path for request in service.requests)


def test_an_argument_must_name_a_row_of_the_caller(bob, service):
    assert_only_own_parcels(bob, service)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["get_order.order_id", "list_orders.order_id", "sales.id"])
def test_those_rows_can_come_from_a_lookup_a_list_or_a_table(tmp_path, service, source):
    with owned_shop(tmp_path, source) as domain:
        assert_only_own_parcels(domain, service)


def test_with_no_scope_nothing_is_sent(bob, service):
    service.requests.clear()
    with specgen.Domain(bob.path) as nobody:
        assert "no scope was given" in nobody.run("list_orders([], Answer)").result
    assert service.requests == []


def test_the_rules_are_in_the_spec_and_no_row_is(bob):
    stored = (bob.path / "spec.yaml").read_text() + (bob.path / "reviews.jsonl").read_text()
    assert "row_of: get_customer.orders" in stored and "Lima" not in stored


def test_a_rule_that_was_changed_and_not_reviewed_stops_the_answers(bob):
    settings = (bob.path / "domain.yaml").read_text()
    write_files(bob.path, {"domain.yaml": settings.replace("    scope: customer\n", "")})
    try:
        with pytest.raises(specgen.SpecgenError, match="not the one that was approved"):
            bob.run("list_orders([], Answer)")
    finally:
        write_files(bob.path, {"domain.yaml": settings})


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (OWNED % "{argument: order}", "has no argument order"),
        (OWNED % "{field: order_id}", "has no field order_id"),
        (OWNED % "{argument: a, field: b}", "either `argument` or `field`"),
        (OWNED % (RULE % "track_parcel.place"), "rests on itself"),
        (OWNED.replace("track_parcel", "track") % "{field: place}", "has no operation track"),
        (SETTINGS + "    scope: tenant", "no operation of shop has"),
    ],
)
def test_a_rule_that_would_protect_nothing_is_refused(tmp_path, settings, said):
    with pytest.raises(specgen.SpecgenError, match=said):
        Operations(tmp_path, FILES | {"domain.yaml": settings})
