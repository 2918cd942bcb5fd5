"""A found join's life: reviewed alone, trusted by its evidence or a person, and ruled on."""

import json

import pytest
from support import write_files
from support.fake_model import prompt_of

from specgen import Decision, Domain
from specgen.project.storage import read_spec

pytestmark = pytest.mark.slow

JOIN, QUESTION = "meaning:bills.join.user_id", "What is the total amount by town?"
BILLS = "bill_id,user_id,amount\n1,1,10\n2,2,20\n3,1,40\n"


@pytest.fixture
def root(tmp_path):
    customers = "".join(f"{n},{'Ayr' if n % 2 else 'Elgin'}\n" for n in range(1, 9))
    files = {
        "data/customers.csv": f"id,town\n{customers}",
        "data/bills.csv": BILLS,
        "questions.jsonl": json.dumps({"question": "How many bills are there?"}),
    }
    return write_files(tmp_path, files)


def build(root, **verdict):
    """Approve all but the join, which gets the verdict. Returns the items by their ids."""
    asked = {}

    def reviewer(review, submit):
        asked.update({item.id: item for item in review.items})
        verdicts = {item.id: {"action": "approve"} for item in review.items}
        verdicts |= {JOIN: verdict} if verdict and JOIN in verdicts else {}
        submit([Decision(item=item, **said) for item, said in verdicts.items()], "Ro")

    with Domain(root) as domain:
        domain.build(reviewer=reviewer, expand=0)
    return asked


def ask(root):
    with Domain(root) as domain:
        return domain.ask(QUESTION)


def test_a_weak_join_is_used_once_a_person_approves_and_until_the_team_denies_it(root):
    match, evidence, *_ = build(root)[JOIN].about
    assert match.endswith("with the row of customers that has its user_id as id.")
    assert evidence.startswith("All 2 values of bills.user_id are in customers.id, which has 8.")
    assert ask(root).matches([["Ayr", 50], ["Elgin", 20]])

    write_files(root, {"data/bills.csv": f"{BILLS}4,3,5\n"})
    assert JOIN not in build(root)

    write_files(root, {"domain.yaml": "tables: {bills: {columns: {user_id: {references: false}}}}"})
    build(root)
    assert ask(root).status != "answered"


def test_an_automatic_approval_does_not_confirm_a_weak_join(root):
    with Domain(root) as domain:
        domain.build(yes=True, expand=0)
    reply = ask(root)
    assert reply.status != "answered"
    assert "{user_id: {references: customers.id}}" in " ".join(reply.gaps)


def test_a_rejected_join_leaves_its_table_and_is_not_proposed_again(root):
    build(root, action="reject", reason="Users are staff.")
    bills = read_spec(root / "spec.yaml").component("get_bills")
    assert bills.is_approved and not bills.references
    write_files(root, {"data/bills.csv": f"{BILLS}4,3,5\n"})
    assert JOIN not in build(root)


def test_a_model_may_suggest_joins_that_the_rows_bear_out(root, model):
    plan = ["get_bills(Bills)", "summarize(Bills, [], [bills = count], Answer)"]
    files = {
        "data/bills.csv": "bill_id,kunde,betrag,memo,pin\n1,1,10,hush,3\n2,2,20,hush,4\n",
        "questions.jsonl": json.dumps({"question": "How many bills?", "plan": plan}),
        "domain.yaml": "tables: {bills: {suggest_joins: true}}\nprivacy: {private: [bills.pin]}",
    }
    write_files(root, files)
    columns = ["kunde", "betrag", "memo", "pin", "nothing"]
    model.queue = [{"joins": [{"column": f"bills.{c}", "key": "customers.id"} for c in columns]}]
    with Domain(root, model="mock") as domain:
        domain.build(yes=True, expand=0)
    (prompt,) = map(prompt_of, model.requests)
    assert "bills.kunde" in prompt and "hush" not in prompt and "bills.pin" not in prompt
    (join,) = read_spec(root / "spec.yaml").component("get_bills").references
    assert (join.by, join.table, join.is_trusted) == (["kunde"], "customers", False)


def test_a_number_within_a_group_is_joined_with_its_group(tmp_path):
    rooms = "id,wing,room_no,view\n1,East,1,sea\n2,East,2,yard\n3,West,1,yard\n4,West,2,park\n"
    files = {
        "data/rooms.csv": rooms,
        "data/stays.csv": "wing,room_no,nights\nEast,1,1\nWest,1,2\nWest,2,4\nWest,2,8\n",
        "questions.txt": "What is the total nights by view?",
    }
    with Domain(write_files(tmp_path, files)) as domain:
        domain.build(yes=True, expand=0)
        reply = domain.ask("What is the total nights by view?")
        assert reply.matches([["sea", 1], ["yard", 2], ["park", 12]])
        assert domain.ask("How many rooms have no stays?").matches(1)

    write_files(tmp_path, {"data/rooms.csv": f"{rooms}5,West,2,sea\n"})
    with Domain(tmp_path) as domain:
        assert domain.ask("What is the total nights by view?").status != "answered"
