"""Replays of real runs: model-written replies to the real prompts. No model is called here."""

import shutil
from pathlib import Path

import pytest
from support import example
from support.generated_checks import assert_generated_code_is_clean

from specgen import Domain


def test_pizza(tmp_path, model):
    model.replay("pizza")
    example("pizza", tmp_path)
    (tmp_path / "questions.yaml").unlink()  # the kept run grew only the seeds of questions.md
    with Domain(tmp_path, model="kept") as domain:
        status = domain.build(yes=True, expand=3)
        assert len(status.questions) == 28
        assert {question.status for question in status.questions} == {"ran", "typed"}
        assert [q.waits_for for q in status.questions if q.origin == "seed"][:3] == [
            ["delivery_time"]
        ] * 3
        report = (tmp_path / "generated/SPEC.md").read_text(encoding="utf-8")
        assert '| `price_gap` | The expanded question "Which 3 pizzas have' in report

        lost = domain.ask("Which cuisine lost the most orders to cancellations in February 2025?")
        assert (lost.source, lost.rows) == ("model", [["American", 2], ["Italian", 2]])
        assert domain.ask("Which courier gets the best tips?").status == "gap"
        assert "delivery_time" in domain.ask("What is the quickest way to get a tiramisu?").gaps[0]


@pytest.mark.slow
def test_a_domain_with_no_data_gets_a_spec_of_skeletons(tmp_path, model):
    model.replay("bike_share")
    root = shutil.copytree(Path(__file__).parents[1] / "replay" / "bike_share", tmp_path / "bikes")
    status = Domain(root, model="kept").build(yes=True, expand=4)
    assert [question.status for question in status.questions] == ["typed"] * 20
    assert {component.kind for component in status.components} == {"model", "controller", "view"}
    assert all(c.unimplemented for c in status.components if c.kind == "model")
    assert_generated_code_is_clean(root / "generated")

    with Domain(root) as domain:
        question = "Which bikes are overdue for a service?"
        assert "get_bikes is a skeleton" in domain.ask(question).result
        tool = domain.implement("get_bikes")
        bikes = [
            {
                "bike_id": n,
                "commissioned_on": "2020-01-01",
                "last_serviced_on": day,
                "service_interval_days": 90,
            }
            for n, day in ((1, None), (2, "2999-01-01"))
        ]
        tool.write_text(tool.read_text().replace("raise NotImplementedError", f"return {bikes}"))
        assert [row[0] for row in domain.ask(question).rows] == [1]
