"""Asking in the browser: conversations, marks, downloads and the overview of what was built."""

import csv
import io
import re

import pytest
from fastapi.testclient import TestClient
from support import built, example, write_files

from specgen import Domain
from specgen.agent.conversation.signals import Signals
from specgen.project.added_seeds import seeds_so_far
from specgen.project.folder import Folder
from specgen.web.app import application
from specgen.web.guard import Access

FILES = {
    "data/loans.csv": "branch,days\nNorth,30\nNorth,3\nSouth,25\n=1+1,4\nEast,-2\n",
    "domain.yaml": "limits: {reply_rows: 3}\nglossary: {risk: {table: loans, type: number}}\n",
    "questions.txt": "How many loans are there?\nWhat is the average risk of loans?\nAny zorbs?\n",
}


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("loans"), FILES) as opened:
        yield opened


def browser(app, cookies=None):
    client = TestClient(app, base_url="http://127.0.0.1", cookies=cookies)
    client.get("/seeds")
    return client


@pytest.fixture
def client(domain):
    return browser(application(domain, Access()))


def ask(client, question):
    """Returns the exchange's id, and its part of the page."""
    page = client.post("/ask", data={"question": question}).text
    return re.search(r'(?s)<article class="card" id="(\w+)">(.*?)</article>', page).groups()


def test_the_overview_names_what_is_blocked_and_says_when_it_is_out_of_date(client, domain):
    text = re.sub(r"<[^>]*>", "", client.get("/").text)
    assert "handles 1 of your 3 questions" in text
    assert "It lacks risk for 1 question, and a right answer for 1 question." in text
    assert "build risk" in text and "What is the average risk of loans?" in text
    assert not re.search("typed|symbols|DIR NAME|out of date", text)
    seeds = client.post("/seeds", data={"questions": "Another?"}).text
    assert "out of date" in client.get("/").text
    client.post("/undo", data={"edit": re.search(r'name="edit" value="(\w+)"', seeds)[1]})
    assert "out of date" not in client.get("/").text
    write_files(domain.path, {"docs/new.md": "News."})
    assert "out of date" in client.get("/").text


def test_two_browsers_have_separate_conversations_that_outlast_a_restart(client, domain):
    other = browser(client.app)
    mine, _ = ask(client, "How many loans are there in North?")
    ask(other, "What is the total days of loans in North?")
    assert "total days" not in client.get("/ask").text
    assert other.get(f"/ask/{mine}/rows.csv").status_code == 400
    with Domain(domain.path) as again:
        app = application(again, Access())
        assert "<article" not in TestClient(app, base_url="http://127.0.0.1").get("/ask").text
        client, other = browser(app, client.cookies), browser(app, other.cookies)
        assert "How many loans are there in South?" in ask(client, "And in South?")[1]
        assert "total days of loans in South?" in ask(other, "And in South?")[1]
        assert "<article" not in client.post("/ask/afresh").text
        assert "<article" in other.get("/ask").text


def test_a_download_has_every_row_and_its_text_stays_text(client):
    exchange, _ = ask(client, "What is the total days for each branch?")
    content = client.get(f"/ask/{exchange}/rows.csv").content.decode("utf-8-sig")
    rows = sorted(list(csv.reader(io.StringIO(content)))[1:])
    assert rows == [["'=1+1", "4"], ["East", "-2"], ["North", "33"], ["South", "25"]]


def test_marks_and_gaps_gather_for_the_team_and_become_seeds(client, domain):
    right, shown = ask(client, "How many loans are there in South?")
    assert "not reviewed" in shown  # The build was approved automatically.
    client.post("/ask/mark", data={"exchange": right, "mark": "right"})
    client.post("/ask/seed", data={"exchange": right})
    wrong, _ = ask(client, "What is the highest days of loans?")
    assert client.post("/ask/mark", data={"exchange": wrong, "mark": "wrong"}).status_code == 400
    client.post("/ask/mark", data={"exchange": wrong, "mark": "wrong", "why": "It is 31."})
    ask(client, "How many overdue loans are there?")
    gap, shown = ask(browser(client.app), "Count the overdue loans")
    assert "/words/define?word=overdue" in shown
    listed = client.get("/feedback").text
    assert "no answer</span> 2 times" in listed and "It is 31." in listed
    client.post("/feedback/seed", data={"signal": gap})
    answers = {seed.question: seed.answer for seed in seeds_so_far(Folder.open(domain.path))}
    assert answers["How many loans are there in South?"] == 1
    assert answers["Count the overdue loans"] is None
    assert "It is 31." not in client.post("/feedback/dismiss", data={"signals": wrong}).text


@pytest.mark.slow
def test_buttons_answer_only_the_latest_reply_and_a_refusal_quotes_its_provision(tmp_path):
    with example("pizza", tmp_path) as pizza:
        pizza.build(yes=True, expand=0)
        client = browser(application(pizza, Access()))
        assert "<blockquote>" in ask(client, "Cancel order 150")[1]
        outdated, _ = ask(client, "Cancel order 151")
        latest, _ = ask(client, "I want to order a gourmet Margherita pizza in 20 minutes")
        client.post("/ask/choose", data={"exchange": outdated, "choice": "yes"})
        assert pizza.journal().entries() == []
        for _ in range(2):
            client.post("/ask/choose", data={"exchange": latest, "choice": "yes"})
        assert len(pizza.journal().entries()) == 1

        ask(client, "How many orders are there with a quantity above 1 and a price above 10?")
        asked, shown = ask(client, "And above 2?")
        assert shown.count('<button name="choice"') == 2
        chosen = client.post("/ask/choose", data={"exchange": asked, "choice": "1"})
        assert "quantity is above 2" in chosen.text

        form = {"word": "big", "column": "orders.quantity", "operator": ">", "value": "2"}
        assert "It picks out" in client.post("/words/define", data=form).text


def test_feedback_names_each_scope_once_it_lists_several(tmp_path):
    with Domain(write_files(tmp_path, FILES)) as unbuilt:
        client, folder = browser(application(unbuilt, Access())), Folder.open(tmp_path)
        Signals(folder.seen_by("north")).add_gap("Kim", "Any zorbs?", "Unknown.")
        assert ">Kim<" in client.get("/feedback").text
        Signals(folder.seen_by("south")).add_gap("Kim", "Any zorbs?", "Unknown.")
        assert "Kim (scope north) and Kim (scope south)" in client.get("/feedback").text
