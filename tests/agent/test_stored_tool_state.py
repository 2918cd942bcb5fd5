"""What one process keeps of tool calls and lone gaps, for another that shares its state."""

import pytest
from support import built

from specgen import Domain
from specgen.agent.conversation.signals import Signals
from specgen.project.folder import Folder

pytestmark = pytest.mark.slow
FILES = {
    "data/loans.csv": "loan_id,branch,reader\n1,North,Quillfeather\n2,South,Marchbanks\n",
    "domain.yaml": "privacy: {hide_values: [loans.reader]}",
}


def run_plan(domain, plan):
    return next(tool for tool in domain.tools() if tool.name == "run_plan").call(plan=plan)


def test_hidden_values_are_not_stored_and_the_rest_can_be_erased(tmp_path, monkeypatch):
    built(root := tmp_path / "library", FILES).close()
    monkeypatch.setenv("SPECGEN_STATE_DIR", str(tmp_path / "state"))
    with Domain(root) as one, Domain(root) as other:
        plain, private = (
            f"count({run_plan(one, f'get_loans(T), filter(T, {test}, Answer)')['table']}, Answer)"
            for test in ("[branch, 'North']", "[reader, 'Quillfeather']")
        )
        assert run_plan(other, plain)["rows"] == run_plan(one, private)["rows"] == [[1]]
        assert run_plan(other, private)["status"] == "error"
        for question in ("How tall is North?", "How tall is Quillfeather?"):
            one.report_gap(question, "No table has heights.")
        assert [gap.question for gap in Signals(Folder.open(root)).read()] == ["How tall is North?"]
        one.memory().erase()
        assert run_plan(other, plain)["status"] == "error"
