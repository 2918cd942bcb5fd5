"""From a new domain to a chart, in real Chromium. SCREENSHOTS=DIR keeps a picture of each page."""

import json
import os
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright
from support import BIN, PROJECT, write_files
from support.fake_service import INTEGER, FakeService, description, operation, record
from support.reviewing import EDITED_PLAN, HIGHEST, LOANS

from specgen import Domain
from specgen.project.storage import read_spec

pytestmark = pytest.mark.browser
PIZZA = PROJECT / "seeds/pizza"
SEEDS = """What is the total revenue for each cuisine?
What is the average delivery time of restaurants in each district?
Which restaurants have a waiting time below 20?"""
PATIENCE = 120_000


class Server:
    def __init__(self, root):
        self._root, self.url = root, ":0"

    def start(self):
        port = re.search(r":(\d+)", self.url)[1]
        command = [BIN / "specgen", "serve", self._root, "--port", port]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self._process.stdout.readline().split()[-1]

    def kill(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture
def library(monkeypatch):
    with FakeService(loans=lambda request: {"days": 14}) as service:
        monkeypatch.setenv("LIBRARY_URL", service.url)
        yield service


@pytest.fixture
def server(tmp_path, library):
    running = Server(Domain.init(tmp_path / "team").path)
    running.start()
    yield running
    running.kill()


@pytest.fixture
def page(server):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opened = browser.new_page(viewport={"width": 1280, "height": 860})
        opened.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        requests, problems = [], []
        opened.on("request", lambda request: requests.append(request.url))
        opened.on("pageerror", problems.append)
        yield opened
        browser.close()
    assert problems == []
    assert [url for url in requests if not url.startswith((server.url, "data:"))] == []


def look(page, name):
    """Nothing may stick out of the page, on a phone or at its present width."""
    page.wait_for_load_state()
    for width in (390, page.viewport_size["width"]):
        page.set_viewport_size({"width": width, "height": 860})
        for chart in page.locator("img.chart").all():
            expect(chart).to_have_js_property("complete", True)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name


def press(page, name, within=None):
    with page.expect_navigation():
        (within or page).get_by_role("button", name=name, exact=True).click()


def follow(page, name, within=None):
    with page.expect_navigation():
        (within or page).get_by_role("link", name=name, exact=True).first.click()


def key(page, pressed):
    with page.expect_navigation():
        page.keyboard.press(pressed)


def submit(page):
    """Returns the next review's heading."""
    with page.expect_navigation():
        page.locator(".bar .primary").click()
    heading = page.get_by_role("heading", level=1)
    expect(heading).not_to_have_text("Building")
    page.wait_for_load_state()
    return heading.inner_text()


def edit(page, title):
    card = page.locator("section.group", has=page.get_by_role("heading", name=title))
    with page.expect_navigation():
        card.get_by_role("link", name="Edit").click()


def test_from_a_new_domain_to_a_chart(server, page, tmp_path):
    shutil.copytree(PIZZA / "docs", tmp_path / "team/docs")
    settings = re.sub(r"(?m)^actions:\n( .*\n)*", "", (PIZZA / "domain.yaml").read_text())
    (tmp_path / "team/domain.yaml").write_text(re.sub(r"output:.*\n", "", settings))
    page.goto(server.url)
    look(page, "new")
    page.get_by_label("You are").fill("Robin")
    press(page, "Set")
    page.get_by_role("link", name="Add seeds").click()
    page.get_by_label("New questions").fill(SEEDS)
    press(page, "Add")
    for table in sorted((PIZZA / "data").iterdir()):
        shutil.copy(table, tmp_path / "team/data")
    look(page, "seeds")
    page.get_by_role("link", name="Overview").click()
    page.get_by_label("Questions to grow").fill("4")
    press(page, "Build")

    # The questions, by keyboard: approve one, reject one, and undo a slip.
    expect(page.get_by_role("heading", level=1)).to_have_text("Review of new questions")
    page.wait_for_load_state()
    page.keyboard.press("j")
    key(page, "a")
    rejected = page.locator("#g2 h2").inner_text()
    page.keyboard.press("r")
    page.keyboard.type("Nobody asks that.")
    key(page, "Enter")
    key(page, "a")
    key(page, "u")
    look(page, "questions")

    server.kill()
    server.start()
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("2 of 4 decided")
    assert submit(page) == "Review of new components"

    look(page, "components")
    edit(page, "Revenue controller")
    page.get_by_label("Definition").fill("What a delivered order brought in.")
    clause = page.get_by_label("Clause").input_value()
    page.get_by_label("Clause").fill(clause.replace("price", "prise"))
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean price?")
    look(page, "edit")
    page.get_by_label("Clause").fill(clause)
    press(page, "Check")
    look(page, "edited")
    press(page, "Approve these changes")

    while submit(page) != "Overview":
        look(page, "last-review")
        if page.get_by_role("heading", name="Waiting time controller").count():
            edit(page, "Waiting time controller")
            page.get_by_label("Merge into").select_option("delivery_time")
            press(page, "Check")
            press(page, "Approve these changes")
            expect(page.get_by_text("merged into delivery_time")).to_be_visible()
    look(page, "overview")

    page.get_by_role("link", name="Graph").click()
    page.locator("svg a", has_text="revenue").first.click()
    expect(page.locator("#revenue")).to_contain_text("What a delivered order brought in.")
    expect(page.locator("#revenue")).to_be_visible()
    look(page, "graph")

    page.get_by_role("link", name="Ask").click()
    page.get_by_label("Question").fill("What is the total revenue for each district?")
    key(page, "Enter")
    assert page.locator("img.chart").evaluate("image => image.naturalWidth") > 200
    look(page, "ask")

    root = tmp_path / "team"
    spec = read_spec(root / "spec.yaml")
    assert spec.component("waiting_time") is None
    assert spec.seeds[2].waits_for == ["delivery_time"]
    assert rejected not in [question.text for question in spec.questions]
    log = [json.loads(line) for line in (root / "reviews.jsonl").read_text().splitlines()]
    assert {entry["by"] for entry in log} == {"Robin"}


@pytest.mark.parametrize("width", [1280, 390])
def test_a_key_acts_on_the_member_of_a_group_that_has_the_focus(server, page, tmp_path, width):
    root = write_files(tmp_path / "team", LOANS)
    (root / "questions.md").unlink()
    with Domain(root) as domain:
        domain.build(expand=0, one_round=True)
    page.set_viewport_size({"width": width, "height": 860})
    page.goto(f"{server.url}review")
    highest = page.locator(".members > details", has_text=HIGHEST)
    highest.locator("summary").focus()
    page.keyboard.press("r")
    page.keyboard.type("Not final.")
    key(page, "Enter")
    expect(page.get_by_role("status")).to_contain_text("1 of")
    expect(highest.locator("summary")).to_contain_text("rejected")
    look(page, "group")

    highest.locator("summary").focus()
    key(page, "e")
    page.get_by_label("Plan").fill(EDITED_PLAN)
    press(page, "Check")
    expect(page.locator("#edited")).to_contain_text(HIGHEST)
    expect(page.locator("#edited td")).to_have_text("30")
    look(page, "edited-plan")

    press(page, "Approve these changes")
    late = page.context.browser.new_page()
    late.goto(f"{server.url}review")
    with page.expect_navigation():
        page.locator(".bar .primary").click()
    look(page, "building")
    with late.expect_navigation():
        late.locator(".bar .primary").click()
    expect(late.get_by_role("heading", level=1)).to_have_text("That page was out of date")
    look(late, "stale")
    late.goto(f"{server.url}review/rejections")
    expect(late.get_by_text(HIGHEST)).to_be_visible()
    look(late, "rejections")
    late.goto(f"{server.url}files/preview?file=data/none.csv")
    expect(late.get_by_role("alert")).to_be_visible()
    look(late, "error")


LOAN_ROWS = """loan_id,branch,genre,due,days
1,North,crime,03/04/2025,30
2,North,poetry,04/04/2025,3
3,South,crime,05/04/2025,25
4,South,poetry,06/04/2025,22
"""
RENEWAL = operation("renewLoan", record(days=INTEGER), path={"loan_id": INTEGER})


def upload(page, label, name, content):
    field = page.get_by_label(label)
    field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content.encode()})
    press(page, "Upload", page.locator("form", has=field))


def build(page):
    follow(page, "Overview")
    page.get_by_label("Questions to grow").fill("0")
    press(page, "Build")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Review")
    while submit(page) != "Overview":
        pass


def ask(page, question):
    page.get_by_label("Question").fill(question)
    press(page, "Ask")
    return page.locator("article").first


def test_a_team_does_the_whole_job_with_no_file_touched_by_hand(server, page, library):
    page.goto(server.url)
    follow(page, "Add seeds")
    page.get_by_label("New questions").fill("How mny loans?\nHow many overdue loans are there?")
    press(page, "Add")
    follow(page, "Edit")
    page.get_by_label("Question").fill("How many loans are there?")
    page.get_by_label("Known answer").fill("4")
    look(page, "job-seed")
    press(page, "Save")

    follow(page, "Files")
    upload(page, "A table", "loans.xlsx", "This is no workbook.")
    expect(page.get_by_role("alert")).to_contain_text("nothing has changed")
    look(page, "job-refused")
    upload(page, "A table", "lunch.csv", "dish,price\nsoup,4\n")
    press(page, "Remove")
    upload(page, "A table", "loans.csv", LOAN_ROWS)
    look(page, "job-ambiguous")
    with page.expect_navigation():
        page.get_by_role("button", name="April").click()
    follow(page, "loans.csv")
    expect(page.get_by_role("cell", name="2025-04-03")).to_be_visible()
    look(page, "job-table")
    follow(page, "Files")
    described = description({"POST /loans/{loan_id}/renewals": RENEWAL})
    upload(page, "An API description", "library.json", described)
    follow(page, "library.json")
    page.get_by_text("Renew loan").click()
    page.get_by_label("What someone would say").fill("Renew loan 2")
    page.get_by_label("Loan id").fill("2")
    look(page, "job-api")
    press(page, "Add as a seed")

    build(page)
    expect(page.locator(".summary")).to_contain_text("2 of your 3 questions")
    look(page, "job-overview")
    follow(page, "Define “overdue”")
    page.get_by_role("combobox", name="Column").select_option("loans.days")
    page.get_by_role("combobox", name="Comparison").select_option(label="is above")
    page.get_by_label("Value").fill("21")
    press(page, "See its effect")
    expect(page.locator("#effect")).to_contain_text("It picks out 3 rows")
    look(page, "job-word")
    press(page, "Save")
    look(page, "job-words")
    follow(page, "Overview")
    expect(page.get_by_text("out of date")).to_be_visible()
    build(page)
    expect(page.locator(".summary")).to_contain_text("3 of your 3 questions")

    follow(page, "Ask")
    ask(page, "How many lost loans are there?")
    answer = ask(page, "How many overdue loans are there in South?")
    expect(answer.locator(".result")).to_contain_text("2")
    press(page, "Right", answer)
    press(page, "Keep as a seed, with this answer")
    expect(page.get_by_text("Known answer: 2")).to_be_visible()
    look(page, "job-seeds")
    follow(page, "Ask")
    ask(page, "What is the total days by branch and genre?")
    look(page, "job-chart")
    for link, start in (("all rows as CSV", b'\xef\xbb\xbf"branch"'), ("chart as PNG", b"\x89PNG")):
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        assert download.value.path().read_bytes().startswith(start)

    ask(page, "Renew loan 3")
    look(page, "job-confirm")
    server.kill()
    server.start()
    page.reload()
    assert library.requests == []
    press(page, "Yes, go ahead")
    expect(page.locator("article").first).to_contain_text("Done")
    assert [(r.method, r.path) for r in library.requests] == [("POST", "/loans/3/renewals")]
    follow(page, "Feedback")
    look(page, "job-feedback")
