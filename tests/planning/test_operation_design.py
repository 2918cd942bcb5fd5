"""Designing plans over a catalog of operations. The model's replies are scripted."""

import json
import re

import pytest
import yaml
from support import built, write_files
from support.fake_model import prompt_of
from support.fake_service import INTEGER, TEXT, description, operation, record
from support.operations import Operations
from support.shop_service import FILES, PATHS, SETTINGS

from specgen import Domain
from specgen.llm.usage import estimated_tokens
from specgen.text.names import question_id

pytestmark = pytest.mark.slow
QUESTION = "What is the total of order 1?"
TOTAL = ["get_order([order_id = 1], Order)", "project(Order, [total], Answer)"]
FILLERS = {
    f"GET /widgets{n}/{{key}}": operation(
        f"fetchWidget{n}", record(**{f"part{m}": TEXT for m in range(30)}), path={"key": TEXT}
    )
    for n in range(400)
}
BALANCE = {"GET /ledger/{n}": operation("zzLedger", record(owed=INTEGER), path={"n": INTEGER})}
LARGE = FILES | {"apis/shop.json": description(PATHS | FILLERS | BALANCE)}
LOOKUP = {
    "kind": "controller",
    "name": "find_order",
    "definition": "One order, by its id.",
    "inputs": [{"name": "order_id", "type": "integer"}],
    "output": {
        "name": "order",
        "type": "table",
        "one_row": True,
        "columns": [{"name": "total", "type": "number"}],
    },
}


def design(action=(), question=QUESTION, components=(), **more):
    plan = {"id": question_id(question), "action": list(action), **more}
    return {"components": list(components), "plans": [plan]}


def build(root, model, replies, files=LARGE, question=QUESTION):
    model.queue = list(replies)
    write_files(root, files | {"questions.txt": question})
    status = Domain(root, model="scripted").build(yes=True, expand=0)
    assert model.queue == []
    return status


def described(request):
    return re.findall(r"^- (\w+)\(\[", request["messages"][-1]["content"], re.MULTILINE)


def test_the_nearest_operations_come_first_and_the_prompt_keeps_its_budget(tmp_path, model):
    status = build(tmp_path, model, [design(TOTAL, tool="order_total")])
    (request,) = model.requests
    assert "get_order" in described(request)[:3] and len(described(request)) < 400
    assert "**Operations**" in prompt_of(request) and "**Actions**" in prompt_of(request)
    assert "zz_ledger" in prompt_of(request) and "zz_ledger" not in described(request)
    assert estimated_tokens(prompt_of(request)) <= 16_000
    assert [q.status for q in status.questions] == ["typed"]
    assert [c.name for c in status.components] == ["get_order"]
    assert status.tasks == ["order_total(order_id)"]

    with Domain(tmp_path, model="scripted") as domain:
        model.queue = [{"action": ["zz_ledger([n = 1], Answer)"]}, {"action": [], "gaps": ["No."]}]
        assert domain.ask("What does customer 1 owe?").status == "gap"
    asked, repair = map(prompt_of, model.requests[1:])
    assert "get_order" in asked and "zz_ledger" not in asked and "list_orders" not in asked
    assert "is not a predicate that a plan may call" in repair


@pytest.mark.parametrize("wanted", ["zz_ledger", "a ledger"])
def test_a_model_can_ask_for_more(tmp_path, model, wanted):
    replies = [{"describe": [wanted]}, design(["zz_ledger([n = 1], Answer)"])]
    status = build(tmp_path, model, replies)
    assert described(model.requests[1])[0] == "zz_ledger"
    assert status.coverage.apis[0].needed == ["zz_ledger"]


def test_a_plan_stands_only_once_its_operations_have_been_described(tmp_path, model):
    status = build(tmp_path, model, [design(["zz_ledger([n = 1], Answer)"])] * 2)
    assert "without having seen a description" in prompt_of(model.requests[1])
    assert status.questions[0].status == "typed"


def test_what_is_nearest_to_a_gap_is_shown_before_it_stands(tmp_path, model):
    replies = [design(gaps=["Nothing gives a ledger."]), design(["zz_ledger([n = 1], Answer)"])]
    assert build(tmp_path, model, replies).questions[0].status == "typed"


def test_a_parameter_that_is_an_operator_is_shown_as_a_plan_must_write_it(tmp_path):
    paths = {"GET /notes": operation("listNotes", TEXT, public=TEXT, author=TEXT)}
    catalog = Operations(tmp_path, FILES | {"apis/shop.json": description(paths)}).catalog
    assert catalog.signature("list_notes").startswith("list_notes(['public'?: text, author?: text]")


def test_a_clause_can_call_an_operation(tmp_path, model):
    clause = "find_order(Id, Out) :- get_order([order_id = Id], T), project(T, [total], Out)."
    wrapper = LOOKUP | {"clause": clause, "output": LOOKUP["output"] | {"one_row": False}}
    status = build(
        tmp_path, model, [design(["find_order(1, Answer)"], components=[wrapper])], FILES
    )
    assert status.coverage.apis[0].needed == ["get_order"]


def test_a_skeleton_that_repeats_an_operation_gives_way_to_it(tmp_path, model):
    status = build(tmp_path, model, [design(["find_order(1, Answer)"], components=[LOOKUP])], FILES)
    assert [c.name for c in status.components] == ["get_order"]
    (question,) = yaml.safe_load((tmp_path / "spec.yaml").read_text())["questions"]
    assert question["plan"] == [
        "get_order([order_id = 1], Found)",
        "project(Found, [total], Answer)",
    ]


def test_a_skeleton_for_something_else_stays_and_is_reported(tmp_path, model):
    forecast = LOOKUP | {"name": "next_order"}
    reply = design(["next_order(1, Answer)"], components=[forecast])
    status = build(tmp_path, model, [reply], FILES)
    assert (status.coverage.to_build, status.coverage.covered) == (["next_order"], [])
    assert (
        "To be built, for 1 question: next_order." in (tmp_path / "generated/SPEC.md").read_text()
    )


def test_a_plan_that_waits_for_a_skeleton_is_made_again_when_an_api_is_added(tmp_path, model):
    build(tmp_path, model, [design(["find_order(1, Answer)"], components=[LOOKUP])], {})
    status = build(tmp_path, model, [design(TOTAL)], FILES)
    assert status.coverage.to_build == [] and len(status.coverage.covered) == 1


def test_with_no_tables_a_gap_names_its_words_and_no_expansion_is_missed(tmp_path):
    files = {
        "domain.yaml": SETTINGS,
        "apis/shop.json": description(PATHS),
        "questions.md": "- Do you sell kites?\n- Is it windy?",
    }
    with built(tmp_path, files, 3) as domain:
        status = domain.status()
    kites, windy = (" ".join(question.gaps) for question in status.questions)
    assert "kites" in kites and "windy" in windy
    assert "Expansion" not in " ".join(status.warnings)


def test_with_no_model_a_gap_names_the_nearest_operations(tmp_path):
    seeds = [
        {"question": "What is the average credit of visits?"},
        {"question": "Where is my parcel?"},
        {"question": "Cancel my order."},
    ]
    files = {
        "domain.yaml": SETTINGS,
        "apis/shop.json": description(PATHS | {"GET /credit": operation("getCredit", TEXT)}),
        "data/visits.csv": "visit_id,minutes\n1,5\n2,7\n",
        "questions.jsonl": "\n".join(map(json.dumps, seeds)),
    }
    with built(tmp_path, files) as domain:
        status = domain.status()
        credit, parcel, change = (" ".join(question.gaps) for question in status.questions)
        assert "get_credit (GET /credit)" in credit and "skeleton" not in credit
        assert "track_parcel (GET /parcels)" in parcel
        assert "cancel_order (POST /cancel)" in change and "get_order" not in change
        assert not any(component.unimplemented for component in status.components)
        assert "track_parcel" in domain.ask("Where is the parcel now?").result
