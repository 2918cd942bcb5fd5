"""A build that a release left waiting for a review goes on, and asks nobody anything twice."""

import json
import time

import boat_hire
import pytest
import yaml
from fastapi.testclient import TestClient
from support.releases import RELEASES, restored

from specgen import Domain
from specgen.web.app import application
from specgen.web.guard import Access

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
PAUSES = ["paused_at_components", "paused_at_final"]


def log_entries(root):
    return [json.loads(line) for line in (root / "reviews.jsonl").read_bytes().splitlines()]


def logged(root):
    """The id of each decided review, in order."""
    return [entry["review"] for entry in log_entries(root)]


def last_decisions(root):
    return log_entries(root)[-1]["decisions"]


def exported(root):
    return yaml.safe_load((root / "review.yaml").read_bytes())


def assert_is_the_exported_review(review, root):
    sent = exported(root)
    assert review.id == sent["review"]
    assert [item.id for item in review.items] == [item["id"] for item in sent["items"]]


def assert_the_reviewers_edits_hold(domain):
    assert domain.ask("How many hires are overdue?").rows == [[3]]
    assert domain.ask("How many hires are there?").columns == ["hires_made"]


@pytest.mark.slow
@pytest.mark.parametrize("pause", PAUSES)
@pytest.mark.parametrize("first", ["decide", "build", "build with new file times"])
def test_the_waiting_review_takes_a_decision(release, pause, first, tmp_path):
    root = restored(release / pause, tmp_path)
    if first == "build with new file times":
        (root / "data/hires.csv").touch()
    with Domain(root) as domain:
        review = (domain.status() if first == "decide" else domain.build()).waiting
        assert_is_the_exported_review(review, root)
        assert logged(root) == logged(release / pause)

        domain.decide(review, boat_hire.decisions(review), by="reviewer")
        following = domain.build().waiting
        assert logged(root) == [*logged(release / pause), review.id]
        if review.stage == "final":
            assert following is None
            assert_the_reviewers_edits_hold(domain)
            assert [item.kind for item in domain.build().waiting.items] == ["meaning"]
        else:
            assert following.id not in logged(root)


@pytest.mark.slow
def test_the_build_ends_as_it_did_in_the_release(release, tmp_path):
    root = restored(release / "paused_at_components", tmp_path)
    with Domain(root) as domain:
        while review := domain.build().waiting:
            assert review.id not in logged(root)
            domain.decide(review, boat_hire.decisions(review), by="reviewer")
        assert_the_reviewers_edits_hold(domain)
    assert logged(root) == logged(release / "reviewed")


def test_an_exported_review_applies_unchanged(release, tmp_path):
    root = restored(release / "paused_at_final", tmp_path)
    with Domain(root) as domain:
        domain.apply_review(root / "review.yaml", by="reviewer")
        assert domain.build().waiting is None
    assert [decision for decision in last_decisions(root) if decision.get("changes")] == []


@pytest.mark.slow
def test_an_exported_review_applies_with_an_edited_clause(release, tmp_path):
    root = restored(release / "paused_at_final", tmp_path)
    sent = exported(root)
    (overdue,) = [item for item in sent["items"] if item["id"] == "component:overdue"]
    overdue["clause"] = overdue["clause"].replace("10]", "30]")
    (root / "review.yaml").write_text(yaml.safe_dump(sent), encoding="utf-8")
    with Domain(root) as domain:
        domain.build()
        domain.apply_review(root / "review.yaml", by="reviewer")
        assert domain.build().waiting is None
        assert domain.ask("How many hires are overdue?").rows == [[1]]


def test_a_decision_that_was_not_submitted_is_still_there(release, tmp_path):
    root = restored(release / "paused_at_components", tmp_path)
    with Domain(root) as domain:
        client = TestClient(application(domain, Access()), base_url="http://127.0.0.1:8765")
        client.post("/reviewer", data={"name": "reviewer"})
        client.post("/review/submit", data={"review": exported(root)["review"]}).raise_for_status()
        while client.get("/review", follow_redirects=False).is_redirect:  # The build is running.
            time.sleep(0.1)
    (rejection,) = [d for d in last_decisions(root) if d["action"] == "reject"]
    assert (rejection["item"], rejection["reason"]) == ("component:takings", "It omits the fees.")
