"""The generated folder: that it is sound whatever the names, and that it is only ours to change."""

import json
import re
import shutil
import sys
from xml.etree import ElementTree

import pytest
from support import PROJECT, built, example, rows, run, snapshot, write_files
from support.generated_checks import assert_generated_code_is_clean

from specgen import Domain, SpecgenError

NASTY = 'A """ \\ <b>&</b> */ | `x` \\N\n:- halt.'
LONG = "very " * 13
AWKWARD = {
    "data/2024 class.csv": "from,class,2024 total,Order ID,order_id,table,None,東京,int\n"
    + "a,<i>,1.5,1,7,x,u,k,1\na,<i>,2.5,2,8,y,v,k,2\n",
    "data/is.csv": "length,datetime\n1,2024-01-01\n",
    "questions.txt": "What is the total 2024 total by class?\nWhat is the average sort?",
    "domain.yaml": json.dumps(
        {
            "description": NASTY,
            "glossary": {
                "length": {"table": "2024_class", "type": "date", "means": NASTY, "reads": ["is"]},
                "sort": {
                    "table": "2024_class",
                    "formula": "'2024_total' * order_id_2",
                    "means": '"So"',
                },
                "is": {"table": "is", "filter": "[>, length, 0]"},
                f"{LONG}long a": {"table": "is", "type": "list[text]"},
                f"{LONG}long b": {"table": "is", "measure": "count"},
            },
        }
    ),
}
SMALL = {"data/loans.csv": "days\n1\n2\n", "questions.txt": "How many loans are there?"}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    with built(tmp_path_factory.mktemp("awkward"), AWKWARD) as domain:
        yield domain


@pytest.mark.slow
def test_reserved_and_awkward_names(awkward):
    assert [question.status for question in awkward.status().questions] == ["ran", "ran"]
    assert rows(awkward, "query_data('2024_class', [from, a], [order_id_2, order_id], Answer)") == [
        [1, 7],
        [2, 8],
    ]
    assert_generated_code_is_clean(awkward.output)


def test_text_stays_text(awkward):
    labels = "".join(ElementTree.parse(awkward.output / "mvc.svg").getroot().itertext())
    assert "data/2024 class.csv" in labels
    assert "<b>" not in (awkward.output / "SPEC.md").read_text(encoding="utf-8")
    graph = json.loads((awkward.output / "mvc.json").read_text(encoding="utf-8"))
    assert NASTY in [node.get("definition") for node in graph["nodes"]]


def test_tool_names_are_short_and_distinct(awkward):
    openai = json.loads((awkward.output / "tools.openai.json").read_text(encoding="utf-8"))
    anthropic = json.loads((awkward.output / "tools.anthropic.json").read_text(encoding="utf-8"))
    names = [tool["name"] for tool in anthropic]
    assert names == [tool["function"]["name"] for tool in openai]
    assert names[:3] == ["ask", "run_plan", "read_guide"]
    assert len(set(names)) == 3 + len(awkward.status().components)
    assert all(re.fullmatch(r"[a-z0-9_]{1,48}", name) for name in names)


@pytest.mark.slow
def test_the_payments_example_is_current_and_needs_no_review(tmp_path):
    for folder in ("seeds/payments", "generated/payments"):
        shutil.copytree(
            PROJECT / folder, tmp_path / folder, ignore=shutil.ignore_patterns(".specgen")
        )
    domain = Domain(tmp_path / "seeds/payments")
    assert domain.check() == []
    status = domain.build()
    assert (status.waiting, domain.check()) == (None, [])
    assert {q.status for q in status.questions if q.origin == "seed"} == {"matched"}
    assert (domain.path / "spec.yaml").read_bytes() == (
        PROJECT / "seeds/payments/spec.yaml"
    ).read_bytes()
    assert_generated_code_is_clean(domain.output)


@pytest.mark.slow
def test_the_typed_tools_compose(tmp_path):
    example("pizza", tmp_path).build(yes=True, expand=0)
    script = """
import tools
orders = tools.get_orders()
print(len(orders), type(orders[0]["ordered_at"]).__name__)
rates = tools.cancellation_rate(orders, ["status"])
print(tools.display_bar(rates, "status", "cancellation_rate").rows)
print(tools.revenue([{"status": "delivered", "quantity": 2, "price": 1.5}])[0]["revenue"])
list(tools.delivery_time(tools.get_restaurants()))
"""
    done = run(sys.executable, "-c", script, cwd=tmp_path / "generated")
    assert done.stdout.splitlines() == [
        "150 datetime",
        "[['cancelled', 1.0], ['delivered', 0.0]]",
        "3.0",
    ]
    assert "NotImplementedError: delivery_time is a skeleton" in done.stderr


@pytest.mark.slow
def test_only_its_own_files_are_replaced_or_deleted(tmp_path):
    skeleton = "glossary: {risk: {table: loans, type: number}}"
    write_files(tmp_path, SMALL | {"domain.yaml": skeleton, "generated/SPEC.md": "Mine."})
    with pytest.raises(SpecgenError, match="did not write this file"):
        Domain(tmp_path).build(yes=True, expand=0)
    assert not (tmp_path / "spec.yaml").exists()

    (tmp_path / "generated/SPEC.md").rename(tmp_path / "generated/notes.md")
    domain = built(tmp_path, SMALL)
    assert "generated/tools/skeletons/risk.py" in snapshot(tmp_path)
    built(tmp_path, SMALL | {"domain.yaml": ""})
    assert "generated/tools/skeletons/risk.py" not in snapshot(tmp_path)
    assert snapshot(tmp_path)["generated/notes.md"] == b"Mine."

    write_files(tmp_path, {"generated/library.pl": "get_loans([[days], [7]])."})
    assert "library.pl" in domain.check()[0]
    assert rows(domain, "get_loans(Answer)") == [[7]]
    domain.close()


def test_a_domain_can_shadow_a_template(tmp_path):
    domain = built(tmp_path, SMALL | {"templates/SPEC.md": "{{ spec.questions | length }} only"})
    assert (domain.output / "SPEC.md").read_text() == "1 only"


def test_without_graphviz_the_dot_file_is_still_written(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/swipl").symlink_to(shutil.which("swipl"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    domain = Domain(write_files(tmp_path / "domain", SMALL))
    (warning,) = domain.build(yes=True, expand=0).warnings
    assert "mvc.svg was not written" in warning and "install graphviz" in warning
    assert [path.name for path in sorted(domain.output.glob("mvc.*"))] == ["mvc.dot", "mvc.json"]
    assert len(Domain.doctor()) == 1
