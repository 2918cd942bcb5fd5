"""The model planner against a mock endpoint. The replies here are scripted."""

import json

import pytest
from support import built, write_files
from support.fake_model import prompt_of

from specgen import Domain, SpecgenError
from specgen.llm.replies import parse_reply
from specgen.planning.model.gate import Answer
from specgen.project.storage import read_spec
from specgen.text.names import question_id

pytestmark = pytest.mark.slow
LOANS = {"data/loans.csv": "branch,days,fine\nNorth,3,0.5\nNorth,30,2.5\nSouth,12,0\n"}
COUNT = {
    "action": ["get_loans(L)", "count(L, Answer)"],
    "result": "There are 99.",
    "evaluation": 0.1,
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return built(tmp_path_factory.mktemp("library"), LOANS).path


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    files = {
        "data/shelves.csv": "as_of,branch,amount\n"
        "2030-01-01,N,1\n2030-01-01,S,2\n2030-02-01,N,4\n2030-02-01,S,5\n",
        "data/fines.csv": "amount,currency\n1,EUR\n2,EUR\n700,ISK\n",
    }
    with built(tmp_path_factory.mktemp("stocked"), files) as domain:
        return domain.path


@pytest.fixture
def domain(library, model):
    with Domain(library, model="mock") as opened:
        yield opened


def test_figures_and_the_score_are_never_the_models_word(domain, model):
    model.queue = [COUNT]
    reply = domain.ask("Size of the ledger?")
    assert (reply.source, reply.rows, reply.result) == ("model", [[3]], "There are 3 loans.")
    assert reply.evaluation == 1.0


def test_a_failed_check_goes_back_to_the_model(domain, model):
    model.queue = [{"action": ["get_loan(Answer)"]}, COUNT]
    assert domain.ask("Size of the ledger?").rows == [[3]]
    assert "Did you mean get_loans?" in prompt_of(model.requests[1])


@pytest.mark.parametrize(
    ("table", "groups", "told", "mend", "expected"),
    [
        ("shelves", "[]", "latest(Rows, Out)", ("latest(T, L)", "[]"), [[9]]),
        (
            "shelves",
            "[branch]",
            "group by as_of",
            ("latest(T, L)", "[branch]"),
            [["N", 4], ["S", 5]],
        ),
        ("fines", "[]", "Group by currency", ("L = T", "[currency]"), [["EUR", 3], ["ISK", 700]]),
    ],
)
def test_a_sum_across_snapshots_or_units_goes_back_with_its_mend(
    stocked, model, table, groups, told, mend, expected
):
    def plan(first, by):
        total = f"summarize(L, {by}, [total = sum(amount)], Answer)"
        return {"action": [f"get_{table}(T)", first, total]}

    model.queue = [plan("L = T", groups), plan(*mend)]
    with Domain(stocked, model="mock") as domain:
        assert domain.ask("Size of the ledger?").rows == expected
    first, second = map(prompt_of, model.requests)
    assert "cannot be summed" in first and told not in first and told in second


def test_repair_is_bounded_and_ends_in_a_gap(domain, model):
    model.reply_to = lambda _: {"action": ["shell(ls)", "Answer = 1"]}
    reply = domain.ask("Size of the ledger?")
    assert (reply.status, len(model.requests)) == ("gap", 3)
    assert "shell/1" in reply.result


def test_a_gap_and_a_question_back(domain, model):
    model.queue = [{"action": [], "gaps": ["No authors."]}, {"action": [], "readings": ["A", "B"]}]
    assert domain.ask("Who wrote most?").gaps == ["No authors."]
    assert domain.ask("Which is best?").status == "clarify"


def test_a_server_that_refuses_schemas_or_is_busy(domain, model):
    model.queue = [400, 429, COUNT, 401]
    assert domain.ask("Size of the ledger?").rows == [[3]]
    assert "response_format" not in model.requests[-1]
    assert domain.ask("Size of the ledger?").status == "error"


def test_a_model_is_used_only_when_named(library, model):
    with Domain(library) as domain:
        assert domain.ask("Size of the ledger?").status == "gap"
    assert model.requests == []


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ('Use {this}:\n```prolog\nfoo.\n```\n```json\n{"action": ["a"]}\n```', ["a"]),
        (json.dumps({"explanation": "```json\n{}\n```", "action": ["a"]}), ["a"]),
        ('{"action": ["a"]} or else {"action": ["b"]}', None),
        ('{"draft": {"action": ["a"]}, "action": ["a", "b', None),
    ],
)
def test_a_reply_is_whole_or_retried(text, action):
    assert getattr(parse_reply(text, Answer), "action", None) == action


def controller(name, body="summarize(L, [], [rate = sum(fine) / sum(days)], R)"):
    return {
        "kind": "controller",
        "name": name,
        "definition": "Fines over days.",
        "inputs": [{"name": "loans", "type": "table"}],
        "output": {"name": "rate", "type": "table"},
        "clause": f"{name}(L, R) :- {body}.",
    }


def design(question, goal, *components):
    plans = [{"id": question_id(question), "action": ["get_loans(L)", goal]}]
    return {"components": components, "plans": plans}


def build(root, seeds, expand=0):
    status = Domain(write_files(root, LOANS | {"questions.txt": seeds}), model="mock").build(
        yes=True, expand=expand
    )
    return read_spec(root / "spec.yaml"), status


def test_a_formula_must_live_in_a_well_named_controller(tmp_path, model):
    model.queue = [
        design("A?", "summarize(L, [], [rate = sum(fine) / sum(days)], Answer)"),
        design(
            "A?", "length(L, Answer)", controller("length"), controller("sly", "shell(L), R = 1")
        )
        | {"plans": []},
        design("A?", "daily_fine(L, Answer)", controller("daily_fine"), controller("spare")),
    ]
    spec, _ = build(tmp_path, "A?")
    told = prompt_of(model.requests[-1])
    assert all(s in told for s in ("into a controller", "length is a name of", "shell/1 may not"))
    assert [c.name for c in spec.components] == ["get_loans", "daily_fine"]


def test_twin_controllers_become_one(tmp_path, model):
    model.queue = [
        design("A?", "daily_fine(L, Answer)", controller("daily_fine")),
        design("B?", "fine_rate(L, Answer)", controller("fine_rate")),
    ]
    spec, _ = build(tmp_path, "A?\nB?")
    assert [c.name for c in spec.controllers] == ["daily_fine"]
    assert spec.questions[1].plan[-1] == "daily_fine(L, Answer)"


def test_a_table_with_no_source_can_grow(tmp_path, model):
    def readers(column):
        columns = [{"name": column, "type": "text"}]
        return {"kind": "model", "table": "readers", "definition": "Readers.", "columns": columns}

    model.queue = [
        design(q, f"query_data(readers, [], [{column}], Answer)", readers(column))
        for q, column in (("A?", "town"), ("B?", "email"))
    ]
    spec, _ = build(tmp_path, "A?\nB?")
    assert [column.name for column in spec.component("get_readers").columns] == ["town", "email"]


def test_expansion_drops_repeats_and_states_the_shortfall(tmp_path, model):
    distinct = ["Late loans?", "Not late loans?", "C?", "D?", "E?", "F?"]
    gaps = [{"id": question_id(q), "action": [], "gaps": ["Unclear."]} for q in ("A?", *distinct)]
    model.queue = [{"questions": [*distinct, "late  loans", "C?", "a?", " "]}, {"plans": gaps}]
    spec, status = build(tmp_path, "A?", expand=10)
    assert [question.text for question in spec.questions[1:]] == distinct
    assert status.warnings == ["Expansion kept 6 distinct questions of the 10 asked for."]

    assert Domain(tmp_path).build(yes=True).questions == status.questions
    assert build(tmp_path, "A?", expand=10)[0] == spec
    assert len(model.requests) == 2


def test_a_failing_endpoint_stops_the_build_resumably(tmp_path, model):
    model.queue = [design("A?", "count(L, Answer)"), 401, design("B?", "exists(L, Answer)")]
    with pytest.raises(SpecgenError, match="gave no reply"):
        build(tmp_path, "A?\nB?")
    assert not (tmp_path / "spec.yaml").exists()
    assert [q.status for q in build(tmp_path, "A?\nB?")[0].questions] == ["ran", "ran"]
