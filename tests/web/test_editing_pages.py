"""Changing seeds, files and words through the pages, and what that leaves on disk."""

import re

import pytest
from fastapi.testclient import TestClient
from support import write_files

from specgen import Domain
from specgen.project.added_seeds import seeds_so_far
from specgen.project.folder import Folder
from specgen.web.app import application
from specgen.web.guard import Access

LOANS = "branch,days\nNorth,30\nNorth,3\nSouth,25\n"


@pytest.fixture
def client(tmp_path):
    with Domain(tmp_path) as domain:
        browser = TestClient(application(domain, Access()), base_url="http://127.0.0.1")
        browser.get("/seeds")
        yield browser


def field(response, name):
    return re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]


def seeds(root):
    return {seed.question: seed for seed in seeds_so_far(Folder.open(root))}


def files(root):
    found = (path for path in root.rglob("*") if path.is_file() and ".specgen" not in path.parts)
    return {str(path.relative_to(root)): path.read_bytes() for path in found}


def edit(client, seed, **fields):
    version = field(client.get("/seeds/edit", params={"seed": seed.id}), "version")
    return client.post("/seeds/edit", data={"seed": seed.id, "version": version, **fields})


def upload(client, name, content, kind="data"):
    return client.post("/files", data={"kind": kind}, files={"file": (name, content)})


QUESTION_FILES = {
    "questions.md": "# Ours\r\n\r\n- First?\r\n- How mny?\r\n<!-- Ask Kim. -->\r\n- Last?\r\n",
    "questions.csv": '\ufeffQuestion;Answer;Note\nFirst?;;\nHow mny?;;"a\nb"\nLast?;;Ask Kim.\n',
    "questions.yaml": "# Ours\n- First?\n- question: How mny?\n# Ask Kim.\n- 'Last?'  # soon\n",
    "questions.jsonl": '"First?"\n{"Question": "How mny?"}\n{"question":"Last?","n":"Ask Kim."}\n',
}


@pytest.mark.parametrize("name", QUESTION_FILES)
def test_a_seed_is_changed_where_it_stands_and_that_can_be_undone(client, tmp_path, name):
    before = files(write_files(tmp_path, {name: QUESTION_FILES[name]}))
    edit(client, seeds(tmp_path)["How mny?"], question="How many?")
    assert files(tmp_path) == {name: before[name].replace(b"mny", b"many")}
    edit(client, seeds(tmp_path)["How many?"], question="How many?", answer="a | 1\r\nb | 2.5")
    assert seeds(tmp_path)["How many?"].answer == [["a", 1], ["b", 2.5]]
    page = client.post("/seeds/remove", data={"seed": seeds(tmp_path)["How many?"].id})
    assert list(seeds(tmp_path)) == ["First?", "Last?"]
    assert b"Ask Kim." in files(tmp_path)[name]
    for _ in range(3):
        page = client.post("/undo", data={"edit": field(page, "edit"), "back": "/seeds"})
    assert files(tmp_path) == before


def test_undo_leaves_a_file_that_has_changed_since(client, tmp_path):
    page = client.post("/seeds", data={"questions": "A?"})
    write_files(tmp_path, {"questions.added.jsonl": '"A?"\n"B?"\n'})
    assert "changed since" in client.post("/undo", data={"edit": field(page, "edit")}).text
    assert list(seeds(tmp_path)) == ["A?", "B?"]


def test_no_typed_seed_or_imported_answer_is_dropped_in_silence(client, tmp_path):
    write_files(tmp_path, {"questions.md": "- How many?\n"})
    page = client.post("/seeds", data={"questions": "Ours:\n# of loans by branch?"})
    assert "is not taken for a question" in page.text
    client.post("/seeds/import", files={"file": ("a.csv", "question,answer\nhow many,3\n")})
    answers = {question: seed.answer for question, seed in seeds(tmp_path).items()}
    assert answers == {"# of loans by branch?": None, "How many?": 3}


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("book.xlsx", b"not a workbook", "data"),
        ("rows.json", b"[{", "data"),
        ("none.csv", b"", "data"),
        ("notes.md", b"%PDF-1.7\n" + bytes(range(256)), "docs"),
        ("shop.json", b'{"a": 1}', "apis"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(client, tmp_path, name, content, kind):
    refused = upload(client, name, content, kind)
    assert (refused.status_code, files(tmp_path)) == (400, {})
    assert "was not taken" in refused.text and "/tmp" not in refused.text


def test_an_ambiguous_table_asks_and_the_answer_is_kept(client, tmp_path):
    before = files(write_files(tmp_path, {"domain.yaml": "# Ours\n"}))
    asked = upload(client, "loans.csv", "due,days\n03/04/2025,1\n")
    assert files(tmp_path) == before
    choice = re.search(r'value="(\w+)">[^<]*April', asked.text)[1]
    client.post("/files/answer", data={"choice": choice})
    assert "2025-04-03" in client.get("/files/preview?file=data/loans.csv").text
    assert files(tmp_path)["domain.yaml"].startswith(b"# Ours\n")
    new = {"file": ("May.tsv", "due\tdays\n05/06/2025\t2\n")}
    client.post("/files/replace", data={"old": "data/loans.csv"}, files=new)
    assert sorted(files(tmp_path)) == ["data/loans.tsv", "domain.yaml"]
    assert client.post("/files/remove", data={"file": "domain.yaml"}).status_code == 400
    client.post("/files/remove", data={"file": "data/loans.tsv"})
    assert files(tmp_path)["domain.yaml"].strip() == b"# Ours"


def test_a_word_shows_its_effect_and_is_saved_among_the_comments(client, tmp_path):
    settings = "# Ours\nglossary:\n  site: loans.branch  # as Kim says\n\n# Why\nname: 'books'\n"
    before = files(write_files(tmp_path, {"domain.yaml": settings, "data/loans.csv": LOANS}))
    form = {"word": "overdue", "column": "loans.days", "operator": ">", "value": "21"}
    tried = client.post("/words/define", data=form | {"question": "How many overdue loans?"})
    assert "It picks out 2 rows" in tried.text
    assert re.search(r'class="result">[^<]*\b2\b', tried.text)
    wrong = {"kind": "formula", "table": "loans", "formula": "dais * 2", "action": "save"}
    assert client.post("/words/define", data=form | wrong).status_code == 400
    assert files(tmp_path) == before
    listed = client.post("/words/define", data=form | {"action": "save"})
    assert "The loans where days is above 21." in listed.text
    assert Folder.open(tmp_path).settings.glossary["overdue"].filter == "[>, days, 21]"
    saved = files(tmp_path)["domain.yaml"].decode().splitlines()
    assert [line for line in saved if line in settings.splitlines()] == settings.splitlines()
    assert "still needed" in client.post("/files/remove", data={"file": "data/loans.csv"}).text
    client.post("/words/remove", data={"word": "overdue"})
    assert files(tmp_path) == before
