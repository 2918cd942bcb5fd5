"""A meaning's life: proposed, decided, kept, changed, and set against plans that were approved."""

import json
import shutil

import pytest
from support import built, write_files

from specgen import Decision, Domain
from specgen.project.storage import read_spec
from specgen.spec.reports.diff import diff

pytestmark = pytest.mark.slow
QUESTION, UNIT = "What do the fees come to?", "meaning:fees.unit.currency"
PLAN = ["get_fees(Fees)", "summarize(Fees, [], [total = sum(amount)], Answer)"]
ONE_CURRENCY = {"data/fees.csv": "fee_id,amount,currency\n1,5,EUR\n2,7,EUR\n3,1,EUR\n"}
TWO_CURRENCIES = {"data/fees.csv": "fee_id,amount,currency\n1,5,EUR\n2,7,EUR\n3,900,ISK\n"}


@pytest.fixture(scope="module")
def approved(tmp_path_factory):
    seeds = {"questions.jsonl": json.dumps({"question": QUESTION, "plan": PLAN})}
    with built(tmp_path_factory.mktemp("fees"), ONE_CURRENCY | seeds) as domain:
        return domain.path


@pytest.fixture
def root(approved, tmp_path):
    """A domain with an approved total, whose data has since gained a second currency."""
    return write_files(shutil.copytree(approved, tmp_path / "fees"), TWO_CURRENCIES)


def build(root, **verdict):
    """Build to the end, with this verdict on each meaning. Returns the items and the warnings."""
    asked = []

    def reviewer(review, submit):
        asked.extend(review.items)
        verdicts = {item.id: verdict for item in review.items if item.kind == "meaning"}
        approve = {"action": "approve"}
        submit([Decision(item=i.id, **verdicts.get(i.id) or approve) for i in review.items], "Ro")

    with Domain(root) as domain:
        return asked, domain.build(reviewer=reviewer).warnings


def drift(root):
    with Domain(root) as domain:
        return " ".join(finding.message for finding in domain.findings())


def test_an_approved_meaning_is_kept_shown_and_names_the_plans_that_it_refuses(approved, root):
    assert "currency gives the unit of amount" in drift(root)
    (item,), warnings = build(root)
    assert (item.id, item.title) == (UNIT, "Is amount of fees in the unit that currency names?")
    refused = f'The approved plan of "{QUESTION}" is now refused: sum(amount) would mix units'
    assert refused in item.risks[0] and any(refused in warning for warning in warnings)

    before, after = (read_spec(path / "spec.yaml") for path in (approved, root))
    assert after.models[0].approval == before.models[0].approval
    assert after.models[0].units[0].approval.by == "Ro" and after.questions[0].status == "gap"
    assert ("meaning-added", True) in [(c.code, c.breaking) for c in diff(before, after)]
    for name in ("SPEC.md", "planner_prompt.md"):
        assert "currency gives the unit of amount" in (root / "generated" / name).read_text()

    write_files(root, ONE_CURRENCY)
    assert UNIT not in [item.id for item in build(root)[0]]
    assert read_spec(root / "spec.yaml").models[0].units

    write_files(root, {"domain.yaml": "tables: {fees: {units: false}}"})
    assert "This no longer holds of fees" in drift(root)
    build(root)
    spec = read_spec(root / "spec.yaml")
    assert (spec.models[0].meanings, spec.questions[0].status) == ([], "ran")


def test_a_rejected_meaning_gives_the_plan_back_and_is_not_proposed_again(approved, root):
    asked, warnings = build(root, action="reject", reason="All are converted on entry.")
    assert [item.id for item in asked] == [UNIT] and not any("refused" in w for w in warnings)
    before, after = (read_spec(path / "spec.yaml") for path in (approved, root))
    assert after.questions == before.questions and after.models[0].meanings == []

    write_files(root, {"data/fees.csv": TWO_CURRENCIES["data/fees.csv"] + "4,2,EUR\n"})
    assert build(root)[0] == [] and drift(root) == ""


def test_two_glossary_terms_with_one_definition_are_flagged(tmp_path):
    glossary = "".join(
        f"  {term}: {{table: fees, filter: '[>, amount, {bound}]'}}\n"
        for term, bound in [("dear", 4), ("steep", 4), ("ruinous", 6)]
    )
    with built(tmp_path, ONE_CURRENCY | {"domain.yaml": f"glossary:\n{glossary}"}) as domain:
        (twins,) = [w for w in domain.status().warnings if "same definition" in w]
    assert twins.startswith("dear and steep")
