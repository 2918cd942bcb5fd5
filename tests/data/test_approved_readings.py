"""A table is read to fit its approved model, and a reply says what was left out or respelled."""

import shutil
from datetime import date
from pathlib import Path

import pytest
from support import built, write_files
from support.saved_files import cells, load

from specgen import Domain
from specgen.data.build_catalog import load_data
from specgen.project.storage import read_spec

pytestmark = pytest.mark.slow
# The release read its nested records as columns, its percentages as fractions, and 55 as 2055.
RELEASED = Path(__file__).with_name("built_by_f2c9636")


def approvals(root):
    spec = read_spec(root / "spec.yaml")
    return {c.name: c.approval for c in spec.components} | {q.id: q.approval for q in spec.seeds}


def test_a_released_domain_answers_as_it_did(tmp_path):
    root = shutil.copytree(RELEASED, tmp_path / "shop")
    with Domain(root) as domain:
        for seed in read_spec(root / "spec.yaml").seeds:
            assert domain.ask(seed.text).rows == [[seed.answer]], seed.text
        distinct = domain.run("query_data(baskets, [], [lines], L), distinct(L, Answer).")
        assert "lines holds nested records as one text" in distinct.findings[0]
        assert {f.code for f in domain.findings()} == {"stale-file", "table-added"}


def test_a_released_domain_keeps_its_approvals_and_gains_child_tables(tmp_path):
    root = shutil.copytree(RELEASED, tmp_path / "shop")
    with Domain(root) as domain:
        waiting = domain.build().waiting
        assert {item.id.partition(":")[2] for item in waiting.items} == {
            "get_baskets_lines",
            "get_baskets_visits",
            "get_tills_shifts",
        }
        assert {question.status for question in domain.build(yes=True).questions} == {"matched"}
        assert approvals(RELEASED).items() <= approvals(root).items()
        assert domain.run("get_baskets_lines(L), count(L, Answer).").rows == [[3]]


def test_settings_give_a_released_domain_the_new_readings(tmp_path):
    settings = """tables:
      baskets: {nested: tables}
      costs: {nested: tables}
      offers: {columns: {discount: {percent: true}}}"""
    catalog, models = load(shutil.copytree(RELEASED, tmp_path / "a"), {"domain.yaml": settings})
    assert [column.name for column in models["baskets"].columns] == ["basket_id", "town"]
    assert cells(catalog, "costs") == [("north", 10, 2), ("south", 30, 3)]
    assert [row[1] for row in cells(catalog, "offers")] == [5, 25]


HIRES = "hire_id,fee,hours,day,paid,state,zip\n1,9.5,2,2024-01-31,yes,Out,00501\n"
HIRES += "2,100.5,10,2024-02-01,no,Out,10001\n"


@pytest.fixture(scope="module")
def approved(tmp_path_factory):
    root = tmp_path_factory.mktemp("hires")
    built(root, {"data/hires.csv": HIRES, "questions.txt": "What is the highest fee?"}).close()
    return root


@pytest.fixture
def root(approved, tmp_path):
    return shutil.copytree(approved, tmp_path / "hires")


def types(model):
    return [column.type for column in model.columns]


def test_cells_that_do_not_fit_are_missing_and_every_type_stays(root):
    before = read_spec(root / "spec.yaml").models[0]
    changed = HIRES.replace("00501", "20002").replace(".5", "")
    changed += "3,TBD,about 3,2024-02-30,maybe,Out,30003\n"
    catalog, models = load(root, {"data/hires.csv": changed})
    assert types(models["hires"]) == types(before)
    assert cells(catalog, "hires")[1:] == [
        (2, 100, 10, date(2024, 2, 1), False, "Out", "10001"),
        (3, None, None, None, None, "Out", "30003"),
    ]
    named = [n.fields["value"] for n in catalog.warnings if n.code == "unfit-values"]
    assert named == ["'TBD'", "'about 3'", "'2024-02-30'", "'maybe'"]


def test_a_type_widens_rather_than_lose_a_fraction(root):
    catalog, _ = load(root, {"data/hires.csv": HIRES.replace(",10,", ",10.25,")})
    assert [row[2] for row in cells(catalog, "hires")] == [2, 10.25]


def test_approving_the_tables_does_not_read_them_again(root, monkeypatch):
    loads = []
    monkeypatch.setattr(
        "specgen.data.build_catalog.load_data", lambda *given: loads.append(1) or load_data(*given)
    )
    spec = (root / "spec.yaml").rename(root / "aside")
    shutil.rmtree(root / ".specgen")
    load(root, {})
    spec.rename(root / "spec.yaml")
    load(root, {})
    assert len(loads) == 1


def test_the_cache_does_not_hide_a_spec_that_arrives_after_the_data(root):
    spec = (root / "spec.yaml").rename(root / "aside")
    _, models = load(root, {"data/hires.csv": HIRES.replace("9.5", "TBD")})
    assert models["hires"].column("fee").type == "text"
    spec.rename(root / "spec.yaml")
    assert load(root, {})[1]["hires"].column("fee").type == "number"


def test_a_reply_speaks_of_the_columns_that_it_reads_and_of_no_others(root):
    write_files(root, {"data/hires.csv": HIRES + "3,TBD,1,2024-02-02,no,OUT,20002\n"})
    with Domain(root) as domain:
        highest = domain.ask("What is the highest fee?")
        assert highest.rows == [[100.5]]
        assert highest.findings == [
            "fee is read as missing in 1 cell that it cannot hold, such as 'TBD'."
        ]
        assert (
            domain.run("get_hires(H), summarize(H, [], [h = sum(hours)], Answer).").findings == []
        )
        out = domain.run("query_data(hires, [state, 'OUT'], [hire_id], Answer).")
        assert (out.row_count, out.findings) == (
            3,
            ["In state, spellings such as 'OUT' are read as 'Out'."],
        )
        assert len(domain.run("get_hires(Answer).").findings) == 2
        assert [finding.code for finding in domain.findings()] == ["unfit-values"]


def test_a_reply_does_not_quote_a_hidden_cell(root):
    write_files(
        root,
        {
            "data/hires.csv": HIRES + "3,ask Ann,1,2024-02-02,no,Out,20002\n",
            "domain.yaml": "privacy: {hide_values: [hires.fee]}",
        },
    )
    with Domain(root) as domain:
        (finding,) = domain.ask("What is the highest fee?").findings
    assert finding.startswith("fee has cells") and "Ann" not in finding
