"""Reading OpenAPI descriptions as they really come, and following them as they change."""

import json
import sys

import httpx
import pytest
import yaml
from support import built, cli, rows, shared, write_files
from support.fake_service import INTEGER, TEXT, description, list_of, operation, record, seeds
from support.operations import Operations
from support.processes import free_port, serving
from support.shop_service import FILES, PATHS

import specgen
from specgen.apis.catalog import Descriptions
from specgen.data.catalog import open_catalog
from specgen.project.folder import Folder
from specgen.spec.migrations import FORMAT
from specgen.spec.questions import Question
from specgen.spec.spec import Spec

SETTINGS = "apis:\n  api: {openapi: api.json, url_env: API_URL}"
SWAGGER = """
swagger: "2.0"
paths:
  /pets/{petId}:
    parameters: [{name: petId, in: path, type: integer}]
    get:
      operationId: getPetById
      summary: Find a pet
      parameters: [{name: kinds, in: query, type: array, items: {type: string, enum: [cat, dog]}}]
      responses:
        200: {schema: {$ref: "#/definitions/Pet"}}
    put:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/Pet"}}]
      responses: {204: {description: Done}}
definitions:
  Pet:
    required: [name]
    properties:
      id: {type: integer, readOnly: true}
      name: {type: string}
      mother: {$ref: "#/definitions/Pet"}
"""


def described(root, text):
    return Operations(root, {"domain.yaml": SETTINGS, "api.json": text})


@pytest.mark.parametrize(
    "text", [SWAGGER, json.dumps(yaml.safe_load(SWAGGER))], ids=["yaml", "json"]
)
def test_swagger_gives_typed_signatures(tmp_path, text):
    catalog = described(tmp_path, text).catalog
    assert [catalog.signature(name) for name in catalog] == [
        "get_pet_by_id([pet_id: integer, kinds?: list of cat|dog], -Table):"
        " one row with id: integer, name, mother. Find a pet.",
        "put_pets_pet_id([pet_id: integer, name: text, mother?: any], -Table):"
        " an action with result.",
    ]
    assert [found.name for found in catalog.nearest("Find my pets", 1)] == ["get_pet_by_id"]


def test_the_forms_of_openapi_3_1_are_read(tmp_path):
    reply = {
        "allOf": [
            record(id={"type": ["integer", "null"]}),
            {"oneOf": [record(a={"anyOf": [INTEGER, {"type": "null"}]}), record(b=TEXT)]},
        ]
    }
    text = description({"GET /a": operation("length", list_of(reply))}, openapi="3.1.0")
    assert described(tmp_path, text).catalog.signature("api_length") == (
        "api_length([], -Table): rows with id: integer, a: integer, b."
    )


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (operation("b", {"$ref": "other.json#/Row"}), "another document"),
        (operation("b", {"$ref": "#/nothing"}), "not there"),
        ({"parameters": [{"in": "query"}]}, "not laid out"),
        ({"parameters": [{"name": "a", "in": "Query"}]}, "unknown place"),
        ({"parameters": 7}, "not laid out"),
        ("text", "not a mapping"),
    ],
)
def test_a_bad_operation_costs_a_warning_and_not_the_rest(tmp_path, bad, said):
    api = described(tmp_path, description({"GET /b": bad, "GET /a": operation("a", TEXT)}))
    assert list(api.catalog) == ["a"]
    (warning,) = api.warnings
    assert "GET /b is left out" in warning and said in warning


def test_schemas_that_all_refer_to_each_other_are_cut_short(tmp_path):
    links = {f"to_{n}": {"$ref": f"#/types/{n}"} for n in range(30)}
    types = [record(id=INTEGER, **links)] * 30
    api = described(tmp_path, description({"GET /a": operation("a", types[0])}, types=types))
    assert "to_29_id" in [slot.name for slot in api.catalog["a"].operation.slots]


def test_an_example_stands_in_for_a_schema(tmp_path):
    shown = {"example": [{"id": 1, "price": 2, "days": {"2024-05-01": {"seats": 3}}}]}
    text = description({"GET /a": {"responses": {"200": {"content": {"application/json": shown}}}}})
    assert described(tmp_path, text).catalog.signature("get_a") == (
        "get_a([], -Table): rows with id: integer, price: number, days[key, seats: number]."
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [("[]", "not an OpenAPI"), ('{"openapi": "3.0.0"}', "no `paths`"), ('{"openapi"', "not JSON")],
)
def test_a_file_that_is_no_description_is_refused(tmp_path, text, said):
    with pytest.raises(specgen.SpecgenError, match=said):
        described(tmp_path, text)


def test_init_starts_a_domain_from_a_description(tmp_path):
    write_files(tmp_path, {"openapi.yaml": SWAGGER})
    assert cli("init", tmp_path / "pets", "--openapi", tmp_path / "openapi.yaml").returncode == 0
    pets = Operations(tmp_path / "pets", {})
    assert pets.folder.settings.apis["pets"].url_env == "PETS_URL"
    assert "get_pet_by_id" in pets.catalog


@pytest.mark.slow
def test_check_reports_a_change_and_a_build_reviews_it_or_prunes(tmp_path):
    plans = seeds("get_order([order_id = 1], Answer)", "track_parcel([order_id = 1], Answer)")
    with built(tmp_path, FILES | {"questions.jsonl": plans}) as shop:
        moved = {
            k: v for k, v in PATHS.items() if not k.startswith(("GET /parcels", "GET /orders/"))
        }
        moved["GET /v2/orders/{orderId}"] = PATHS["GET /orders/{orderId}"]
        write_files(tmp_path, {"apis/shop.json": description(moved)})
        found = {finding.code: finding for finding in shop.findings()}
        assert "another path" in found["operation-changed"].message
        assert found["operation-removed"].questions[0].text == "What does plan 2 give?"
        assert "component:get_order" in [item.id for item in shop.build().waiting.items]
        shop.build(yes=True)
        assert "trackParcel" not in (tmp_path / "spec.yaml").read_text()
        write_files(tmp_path, FILES)
        shop.build(yes=True)
        assert "trackParcel" in (tmp_path / "spec.yaml").read_text()
        assert shop.check() == []


def test_the_description_of_a_public_service_loads_whole(tmp_path):
    api = described(tmp_path, shared("data/restbench_spotify/openapi.json").read_text())
    assert (len(api.catalog), api.warnings) == (40, [])
    assert api.catalog["get_followed"].operation.rows_at == ["artists", "items"]


@pytest.mark.slow
def test_plans_answer_against_a_service_with_nested_records(tmp_path, monkeypatch):
    port = free_port()
    products = json.loads(shared("data/tau_retail/db/products.json").read_text()).values()
    users = json.loads(shared("data/tau_retail/db/users.json").read_text())
    orders = json.loads(shared("data/tau_retail/db/orders.json").read_text())
    user = next(iter(users))
    variants = (
        "list_products([], P), project(P, [product_id], Ids),"
        " call_for_each(Ids, get_product([product_id = col(product_id)]), T),"
        " unnest(T, variants, V), unnest(V, variants_options, O), count(O, Answer)"
    )
    spent = (
        f"get_user([user_id = {user}], U), project(U, [order_id = orders], L),"
        " unnest(L, order_id, O),"
        " call_for_each(O, get_order([order_id = col(order_id)]), T), unnest(T, items, I),"
        " summarize(I, [], [spent = sum(items_price)], Answer)"
    )
    with serving([sys.executable, shared("tools/tau_service.py"), "retail", port], port) as url:
        monkeypatch.setenv("API_URL", url)
        files = {"domain.yaml": SETTINGS, "api.json": httpx.get(f"{url}/openapi.json").text}
        with built(tmp_path, files | {"questions.jsonl": seeds(variants, spent)}) as shop:
            options = sum(len(v["options"]) for p in products for v in p["variants"].values())
            assert rows(shop, variants) == [[options]]
            prices = (i["price"] for key in users[user]["orders"] for i in orders[key]["items"])
            assert rows(shop, spent) == [[pytest.approx(sum(prices))]]


@pytest.mark.parametrize(("name", "text"), [("shop.json", description(PATHS)), ("a.yaml", SWAGGER)])
def test_a_description_among_the_tables_gets_a_message_that_says_what_to_do(tmp_path, name, text):
    write_files(tmp_path, {f"data/{name}": text, "data/kinds.json": '[{"openapi": "3.0"}]'})
    catalog = open_catalog(Folder.open(tmp_path))
    assert [model.table for model in catalog.models] == ["kinds"]
    assert f"openapi: apis/{name}" in " ".join(map(str, catalog.warnings))


def test_two_operations_with_one_id_stay_apart(tmp_path):
    text = description({"GET /a": operation("same", TEXT), "GET /b": operation("same", TEXT)})
    assert list(described(tmp_path, text).catalog) == ["same", "get_b"]


def test_an_operation_keeps_its_name_when_its_api_is_renamed_or_it_comes_back(tmp_path):
    old = Operations(tmp_path, FILES).catalog["get_order"]
    asked = Question(id="q", text="Where is it?", origin="seed", status="gap", uses=["quote"])
    spec = Spec(format=FORMAT, name="shop", components=[old], questions=[asked])
    renamed = {"domain.yaml": FILES["domain.yaml"].replace("  shop:", "  store:")}
    catalog = Descriptions(Operations(tmp_path, renamed).folder).catalog(spec, reserved=())
    found = {c.name: c.operation.api for c in catalog.refreshed(spec).operations}
    assert found == {"get_order": "store", "quote": "store"}
