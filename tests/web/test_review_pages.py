"""Two people review in their browsers, and no decision of theirs is lost."""

import random
import re
import shutil

import pytest
from support import write_files
from support.reviewing import (
    EDITED_PLAN,
    HIGHEST,
    LOANS,
    TOTAL,
    Browser,
    hidden_field,
    item_titled,
    served,
)

from specgen import Domain
from specgen.project.storage import read_spec


@pytest.fixture
def domain(tmp_path):
    with Domain(write_files(tmp_path, LOANS)) as opened:
        yield opened


@pytest.mark.slow
def test_decisions_outlast_other_clicks_a_new_name_and_a_new_seed(domain):
    review = domain.build(expand=0, one_round=True).waiting
    app = served(domain)
    robin, sam = Browser(app), Browser(app)
    robin.reject(review, TOTAL)
    robin.edit(review, "controller overdue", name="late")
    shown = robin.edit(review, HIGHEST, seen="", plan=EDITED_PLAN)
    assert "With your changes" in shown.text and ">30<" in shown.text
    assert "2 of" in robin.get("/review").text
    robin.edit(review, HIGHEST, seen=hidden_field(shown, "seen"), plan=EDITED_PLAN)
    assert "0 of" in sam.get("/review").text

    for title in (TOTAL, TOTAL, "controller overdue"):
        fields = {"item": item_titled(review, title).id, "action": "approve", "whole_group": True}
        robin.post("/review/decide", review=review.id, **fields)
    robin.post("/reviewer", name="Robin")
    sam.post("/seeds", questions="What is the lowest fine?")
    sam.post("/build")
    stale = robin.submit(review)
    assert stale.status_code == 409 and "waits for you to submit it" in stale.text

    review = domain.status().waiting
    sam.reject(review, "What is the lowest fine?")
    assert [robin.submit(review).status_code for _ in range(2)] == [200, 200]
    second = sam.submit(review)
    assert second.status_code == 409
    assert "decided by Robin" in second.text and "Robin approved it first" in second.text
    assert sam.post("/review/reopen", entry="another").status_code == 409

    assert domain.status().waiting is None
    assert domain.ask(HIGHEST).rows == [[30]]
    assert domain.ask(TOTAL).status == "gap"
    assert read_spec(domain.path / "spec.yaml").component("late")
    assert "Not final." in sam.get("/review/rejections").text
    sam.post(
        "/review/lift", rejection=next(r.id for r in domain.rejections() if r.subject == TOTAL)
    )
    assert [item.title for item in domain.status().waiting.items] == [TOTAL]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_no_submitted_rejection_or_edit_is_lost(domain, seed):
    chance, app = random.Random(seed), served(domain)
    browsers = [Browser(app), Browser(app)]
    unused = [
        f"What is the {figure} fine at {branch}?"
        for figure in ("total", "highest", "lowest", "average")
        for branch in ("North", "South")
    ]
    chance.shuffle(unused)
    browsers[0].post("/build", expand=0)
    pages = dict.fromkeys(browsers, domain.status().waiting)
    unsubmitted, submitted = {browser: {} for browser in browsers}, {}

    def decide(browser, review):
        for item in [item for item in review.items if item.kind == "plan"][: chance.randint(1, 2)]:
            column = f"edit_{chance.randrange(1000)}" if chance.random() < 0.5 else None
            if column:
                plan = EDITED_PLAN.replace("mine", column)
                response = browser.edit(review, item.title, plan=plan)
            else:
                response = browser.reject(review, item.title)
            assert response.status_code in (200, 409)
            if response.status_code == 200:
                unsubmitted[browser][item.title] = column

    def submit(browser, review):
        is_waiting = (waiting := domain.status().waiting) and waiting.id == review.id
        before = log.read_bytes() if log.exists() else b""
        assert browser.submit(review).status_code in ((200,) if is_waiting else (200, 409))
        assert is_waiting or (log.read_bytes() if log.exists() else b"") == before
        for title in [i.title for i in review.items if i.title in unsubmitted[browser]]:
            if is_waiting:
                assert title not in submitted, "It was decided twice."
                submitted[title] = unsubmitted[browser].pop(title)

    log = domain.path / "reviews.jsonl"
    moves = ["decide", "decide", "submit", "submit", "seed", "restart", "forget"]
    for move in ["decide", "submit", *chance.choices(moves, k=14)]:
        browser = chance.choice(browsers) if log.exists() else browsers[0]
        if chance.random() < 0.7:  # Otherwise the page is left as it was, and may be stale.
            pages[browser] = domain.status().waiting or pages[browser]
        if move == "decide":
            decide(browser, pages[browser])
        elif move == "submit":
            submit(browser, pages[browser])
        elif move == "restart":
            app = served(domain)
            for each in browsers:
                each.connect(app)
        elif move == "forget":
            shutil.rmtree(domain.path / ".specgen")
            unsubmitted = {each: {} for each in browsers}
        if move in ("seed", "forget") or not domain.status().waiting:
            if unused:
                browser.post("/seeds", questions=unused.pop())
            browser.post("/build", expand=0)

    domain.build(yes=True, expand=0)
    assert submitted
    for question, column in submitted.items():
        reply = domain.ask(question)
        assert reply.columns == [column] if column else reply.status == "gap", question


def test_a_controller_is_read_back_in_english_with_its_prolog_folded_away(domain):
    domain.build(expand=0, one_round=True)
    page = Browser(served(domain)).get("/review").text
    unfolded = re.sub(r'(?s)<details class="engineers">.*?</details>', "", page)
    assert "From the given loans, keep the rows where days is above 21." in unfolded
    assert "overdue(+" in page and "overdue(+" not in unfolded
    assert "<p>1. " in page and "<li>1. " not in page  # A plan's steps are numbered once.
