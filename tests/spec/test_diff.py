"""`specgen diff`: which changes break, and where the two specs come from."""

import json

import pytest
from support import PROJECT, cli, run, write_files

from specgen.diagnostics import SpecgenError
from specgen.project.revisions import read_versions
from specgen.project.storage import read_spec, spec_text
from specgen.spec.columns import Column
from specgen.spec.implementations import Python
from specgen.spec.reports.diff import diff

SPEC = read_spec(PROJECT / "seeds/payments/spec.yaml")
RATE, PAYMENTS = SPEC.component("fraud_rate"), SPEC.component("get_payments")
SEED = SPEC.seeds[0]
EXTRA = Column(name="extra", type="text")
WITHOUT_RATE = SPEC.but(components=[c for c in SPEC.components if c != RATE])


def with_columns(change):
    return PAYMENTS.but(columns=[change(column) for column in PAYMENTS.columns])


@pytest.mark.parametrize(
    ("changed", "said", "breaking"),
    [
        (RATE.but(definition="Other words."), "changed its definition", False),
        (RATE.with_clause(RATE.clause.replace("true", "false")), "results may differ", True),
        (RATE.but(inputs=RATE.inputs[::-1]), "is now fraud_rate(+GroupBy", True),
        (RATE.but(output=RATE.output.but(columns=[])), "fraud_rate is gone", True),
        (RATE.but(output=RATE.output.but(columns=[*RATE.output.columns, EXTRA])), "is new", False),
        (RATE.but(inputs=[p.but(columns=[*p.columns, EXTRA]) for p in RATE.inputs]), "needs", True),
        (RATE.but(name="twin"), "The controller twin is new", False),
        (SPEC.component("scheme_fee").but(unit="cents"), "is now in cents", True),
        (PAYMENTS.but(implementation=Python()), "lost its source", True),
        (PAYMENTS.but(key=[]), "lost its key", True),
        (PAYMENTS.but(joins=[]), "no longer joins", True),
        (with_columns(lambda c: c.but(type="text")), "year was integer, and is now text", True),
        (with_columns(lambda c: c.but(description="New.")), "in other words", False),
        (PAYMENTS.but(columns=PAYMENTS.columns[::-1]), "fact payments/21 now takes", False),
        (SEED.but(status="ran"), "from matched to ran", True),
        (SEED.but(status="ran", answer=None), "another known answer", False),
        (SEED.without_plan("No.", planner=None), "from matched to gap", True),
        (SEED.but(plan=SEED.plan[:-1]), "another plan", False),
    ],
)
def test_what_breaks(changed, said, breaking):
    is_question = isinstance(changed, type(SEED))
    changes = diff(SPEC, (SPEC.with_questions if is_question else SPEC.with_components)(changed))
    assert said in " ".join(change.message for change in changes)
    assert any(change.breaking for change in changes) == breaking


def test_a_new_column_breaks_only_plans_that_call_its_table_as_a_fact():
    fee = SPEC.component("scheme_fee")
    rows = fee.inputs[0].but(columns=[*fee.inputs[0].columns, EXTRA])
    wider = (
        PAYMENTS.but(columns=[*PAYMENTS.columns, EXTRA]),
        fee.but(inputs=[rows, *fee.inputs[1:]]),
    )
    assert [change.breaking for change in diff(SPEC, SPEC.with_components(*wider))] == [False] * 3

    caller = SPEC.with_questions(SEED.but(plan=[f"payments(Answer{', _' * 20})"]))
    first = diff(caller, caller.with_components(*wider))[0]
    assert (first.code, first.breaking, len(first.questions)) == ("fact-changed", True, 1)


def test_approvals_and_observed_values_are_no_change():
    observed = with_columns(lambda column: column.but(values=[], nullable=True))
    assert diff(SPEC, SPEC.with_components(observed, RATE.but(approval=None))) == []


def test_a_removal_names_its_questions():
    (change,) = diff(SPEC, WITHOUT_RATE)
    assert (change.breaking, change.components) == (True, ["fraud_rate"])
    assert [q.id for q in change.questions] == [q.id for q in SPEC.users("fraud_rate")] != []


def test_files_folders_and_revisions(tmp_path, monkeypatch):
    def commit(files):
        write_files(tmp_path, files)
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Change"]):
            assert run("git", *command, cwd=tmp_path).returncode == 0

    commit({"notes.md": ""})
    commit({"my domain/spec.yaml": "format: 99"})
    commit({"my domain/spec.yaml": spec_text(SPEC), "old.yaml": spec_text(SPEC)})
    commit({"my domain/spec.yaml": spec_text(WITHOUT_RATE)})
    monkeypatch.chdir(tmp_path)

    for old, new in [("old.yaml", "my domain"), ("HEAD~1", "my domain/spec.yaml")]:
        assert read_versions(old, new, None) == (SPEC, WITHOUT_RATE)
    done = cli("diff", "HEAD~1", "my domain")
    assert done.returncode == 1 and "BREAKING: The controller fraud_rate is gone." in done.stdout
    done = cli("diff", "HEAD", "HEAD~1", "--dir", "my domain", "--json")
    assert done.returncode == 0
    assert [change["code"] for change in json.loads(done.stdout)["changes"]] == ["component-added"]

    for old, said in [
        ("nowhere", "not a file, a folder or a git revision"),
        ("--help", "not a file, a folder or a git revision"),
        ("HEAD~3", "has no my domain/spec.yaml"),
        ("HEAD~2", "HEAD~2:my domain/spec.yaml:1: this is format 99"),
    ]:
        with pytest.raises(SpecgenError, match=said):
            read_versions(old, "my domain", None)
