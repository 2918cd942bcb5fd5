"""Every function of the shop logs its calls, and only a confirmation may add to that log."""

import sys

import pytest
from support import built, run, write_files
from support.action_domains import FILES, GUARDED, SEEDS, calls, hire_shop
from support.generated_checks import assert_generated_code_is_clean

import specgen
from specgen.text.names import question_id

pytestmark = pytest.mark.slow
# Seeds whose plans share goals, so that minimizing has something to try.
ALIKE = "".join(
    f"- question: End my {tool} hires\n  plan: get_hires(T), filter(T, [state, out], O),"
    f" filter(O, [tool, {tool}], F), scalar(F, hire_id, Id), end_hire([hire_id = Id], Answer).\n"
    for tool in ("drill", "saw", "ladder")
)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    files = GUARDED | {"questions.yaml": SEEDS + ALIKE}
    root = hire_shop(tmp_path_factory.mktemp("hire"), files, expand=2)
    with specgen.Domain(root, scope="ann") as domain:
        yield domain


def test_no_build_check_plan_tool_or_handle_performs(shop):
    assert {q.status for q in shop.status().questions if q.origin == "seed"} == {"ran"}
    assert shop.check() == []
    plan = "member(Days, [1, 2, 3]), reserve([tool = saw, days = Days], Answer), Days > 2."
    tools = {tool.name: tool.call for tool in shop.tools()}
    table = tools["get_hires"]()["table"]
    results = [
        tools["reserve"](tool="saw", days=1),
        tools["run_plan"](plan=plan),
        tools["run_plan"](
            plan=f"count({table}, C), scalar(C, count, N), send_receipt([reservation = N], Answer)."
        ),
        tools["ask"](question="Reserve a drill for 4 days and send me the receipt"),
    ]
    assert [(r["status"], "table" in r) for r in results] == [("confirm", False)] * 4
    assert not any("confirm" in name for name in tools)
    assert (
        shop.run(plan).status == shop.call("send_receipt", {"reservation": 1}).status == "confirm"
    )
    assert shop.ask("End my saw hires").proposal.steps[0].arguments == {"hire_id": 2}
    assert calls(shop.path) == []


def test_the_generated_tests_and_functions_only_propose(shop, monkeypatch):
    monkeypatch.setenv("SPECGEN_SCOPE", "ann")
    tested = run(sys.executable, "-m", "pytest", "-q", "tests", cwd=shop.output)
    assert (tested.returncode, "skipped" in tested.stdout) == (0, False), tested.stdout
    script = "import tools; print(tools.reserve(tool='saw', days=2).status)"
    assert run(sys.executable, "-c", script, cwd=shop.output).stdout == "confirm\n"
    assert calls(shop.path) == []
    assert_generated_code_is_clean(shop.output)


def test_the_graph_and_the_report_show_each_guard_and_flag_its_absence(shop):
    report = (shop.output / "SPEC.md").read_text().replace("\\", "")
    sections = {part.split()[0]: part for part in report.split("\n### ")}
    assert "Its guard is under docs/policy.md" in sections["end_hire"]
    assert "must be in the caller's own hires.hire_id" in sections["end_hire"]
    assert "It has no guard" in sections["reserve"]
    assert (shop.output / "mvc.dot").read_text().count("no guard") == 2


def test_the_review_flags_an_action_with_no_guard(tmp_path):
    spare = FILES["domain.yaml"] + "  remind: {means: Reminds a member., arguments: {who: text}}"
    with specgen.Domain(write_files(tmp_path, FILES | GUARDED | {"domain.yaml": spare})) as domain:
        items = {}
        while review := domain.build(expand=0).waiting:
            items |= {item.id: item for item in review.items}
            domain.decide(review, review.approve_all())
    flagged = {name for name, item in items.items() if "no guard" in " ".join(item.risks)}
    assert flagged == {"component:reserve", "component:send_receipt", "component:remind"}
    assert "final review" not in " ".join(items["component:remind"].risks)
    assert "It has an effect" in " ".join(items["component:end_hire"].about)
    assert str(items["component:get_hires"].sample).endswith("it shows no private rows.")
    assert calls(tmp_path) == []


def test_a_tool_that_is_marked_as_an_action_is_never_called_by_a_plan_again(tmp_path):
    files = {
        "data/loans.csv": "loan_id\n1\n",
        "domain.yaml": "glossary:\n  fine: {table: loans, type: number}\n",
        "tools/fine.py": "def fine(loans):\n    return [{**r, 'fine': 1} for r in loans]\n",
    }
    with built(tmp_path, files) as domain:
        plan = "get_loans(T), fine(T, Answer)."
        assert domain.run(plan).status == "answered"
        write_files(tmp_path, {"domain.yaml": files["domain.yaml"] + "actions: {fine: Fines.}\n"})
        assert "fine has an effect" in domain.run(plan).result


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("lend: {}", "no such function"),
        ("length: {arguments: {}}", "name is taken"),
        ("lend: {arguments: {caller: text}}", "cannot be named caller"),
        ("lend: {arguments: {id: text}, summary: 'Lend {di}'}", "no argument di"),
        ("lend: {arguments: {id: text}, ownership: {argument: id, row_of: loans.id}}", "a scope"),
    ],
)
def test_a_bad_declaration_is_refused_with_its_line(tmp_path, entry, problem):
    files = {"data/loans.csv": "id\n1\n", "domain.yaml": f"actions:\n  {entry}\n"}
    with pytest.raises(specgen.SpecgenError, match=f"domain.yaml:2.*{problem}"):
        built(tmp_path, files)


def test_a_model_proposes_an_action_for_a_request_and_the_team_writes_it(tmp_path, model):
    renew = {
        "kind": "action",
        "name": "renew_loan",
        "definition": "Renews a loan.",
        "summary": "Renew loan {loan_id}",
        "arguments": [{"name": "loan_id", "type": "integer"}],
        "returns": [{"name": "due_on", "type": "date"}],
    }
    request = "Renew loan 1"
    plans = ["get_loans(Answer)", "renew_loan([loan_id = 1], Answer)"]
    replies = iter(
        {"components": [renew] * n, "plans": [{"id": question_id(request), "action": [plan]}]}
        for n, plan in enumerate(plans)
    )
    model.reply_to = lambda _: next(replies)
    write_files(tmp_path, {"data/loans.csv": "loan_id\n1\n", "questions.txt": request})
    (seed,) = specgen.Domain(tmp_path, model="scripted").build(yes=True, expand=0).questions
    assert seed.waits_for == ["renew_loan"]
    with specgen.Domain(tmp_path) as domain:
        assert domain.ask("Renew loan 2").status == "gap"
        tool = domain.implement("renew_loan")
        body = "return {'due_on': datetime.date(2025, 5, loan_id)}"
        tool.write_text(tool.read_text().replace("raise NotImplementedError", body))
        domain.build(yes=True)
        assert domain.confirm(domain.ask("Renew loan 2").proposal.id).rows == [["2025-05-02"]]
