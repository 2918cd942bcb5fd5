"""The web app, called in this process: who it refuses, and what it does with users' text."""

import html.parser
import time

import pytest
from fastapi.testclient import TestClient
from support import write_files

from specgen import Domain
from specgen.files.yaml_files import dump_yaml
from specgen.web.app import application
from specgen.web.guard import MOST_BYTES, Access

HOSTILE = (
    "</textarea></title></text>\"'><script>alert(1)</script><img src=x onerror=alert(1)>{{7*7}}"
)


def client_of(root, access=None, base="http://127.0.0.1:8765"):
    return TestClient(application(Domain(root), access or Access()), base_url=base)


@pytest.fixture
def client(tmp_path):
    return client_of(tmp_path)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "evil.example:8765"}, 400),
        ({"host": "evil.example@localhost"}, 400),
        ({"host": "127.0.0.1.evil.example"}, 400),
        ({"origin": "http://evil.example"}, 403),
        ({"origin": "http://127.0.0.1:9999"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"origin": "http://127.0.0.1:8765", "sec-fetch-site": "same-origin"}, 200),
    ],
)
def test_foreign_requests_are_refused(client, tmp_path, headers, status):
    assert client.post("/seeds", data={"questions": "A?"}, headers=headers).status_code == status
    assert (tmp_path / "questions.added.jsonl").exists() == (status == 200)


def test_beyond_loopback_a_token_is_needed(tmp_path):
    with pytest.raises(ValueError, match="token"):
        Access("0.0.0.0")
    client = client_of(tmp_path, Access("0.0.0.0", "sesame"), "http://192.0.2.1")
    assert [client.get(p).status_code for p in ("/", "/?token=ñ", "/static/specgen.js")] == [
        401
    ] * 3
    assert client.get("/?token=sesame").url.query == b""
    assert client.get("/seeds").status_code == 200
    assert client.get("/seeds", headers={"host": "evil.example"}).status_code == 400


def test_uploads_are_bounded_and_overwrite_nothing(client, tmp_path):
    def upload(name, content, to="table"):
        return client.post(f"/seeds/{to}", files={"file": (name, content)})

    assert upload("big.csv", b"0" * MOST_BYTES).status_code == 413
    assert client.post("/seeds", content=iter([b"questions=A"])).status_code == 411
    assert [upload("../../t.csv", text).status_code for text in (b"a\n1", b"b")] == [200, 400]
    assert upload("tool.py", b"").status_code == 400
    assert [(p.name, p.read_text()) for p in (tmp_path / "data").iterdir()] == [("t.csv", "a\n1")]

    assert "mine.yaml:" in upload("mine.yaml", b"- [", "import").text
    seeds = b"Question;Answer\nHow many?;3\n"
    assert "Added 1 seed" in upload("mine.csv", seeds, "import").text
    assert "Added 0 seeds" in upload("mine.csv", seeds, "import").text
    added = (tmp_path / "questions.added.jsonl").read_text()
    assert added == '{"question": "How many?", "answer": 3}\n'


class Page(html.parser.HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.text, self.dangers, self.fields, self.links = "", [], {}, []
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.dangers += [name for name in named if name.startswith("on")]
        self.dangers += [tag] * (tag == "script" and named.get("src") != "/static/specgen.js")
        self.fields.setdefault(named.get("name"), named.get("value"))
        self.links += [named.get("href")] * named.get("href", "").startswith("/review/item")

    def handle_data(self, data):
        self.text += data


def settled(client):
    while (response := client.get("/build")).url.path == "/build":
        time.sleep(0.05)
    return response


def test_text_stays_text_on_every_page(tmp_path):
    cell = HOSTILE.replace('"', '""')
    plan = (
        "get_loans(L), summarize(L, [branch], [n = count], Answer), display_bar(Answer, branch, n)"
    )
    glossary = {"late": {"table": "loans", "filter": "[>, days, 2]", "means": HOSTILE}}
    files = {
        "data/loans.csv": f'branch,days,"{cell}"\n"{cell}",3,1\n"{cell}",1,1\nNorth,4,1\n',
        "docs/late.md": f"# {HOSTILE}\nlate {HOSTILE}",
        "domain.yaml": dump_yaml({"description": HOSTILE, "glossary": glossary}),
        "questions.yaml": dump_yaml([{"question": HOSTILE, "plan": plan}, f"{HOSTILE} again"]),
    }
    client = client_of(write_files(tmp_path, files))
    client.post("/reviewer", data={"name": HOSTILE})
    client.post("/build", data={"expand": 0})
    pages = []
    while (response := settled(client)).url.path == "/review":
        pages += [review := Page(response), *(Page(client.get(link)) for link in review.links)]
        client.post("/review/submit", data={"review": review.fields["review"]})
    stale = client.post("/review/submit", data={"review": HOSTILE})
    assert stale.status_code == 409
    answer = client.post("/ask", data={"question": HOSTILE})
    assert 'class="chart"' in answer.text
    client.post("/ask/mark", data={"exchange": Page(answer).fields["after"], "mark": "right"})
    pages += map(
        Page, [stale, answer, *map(client.get, ("/", "/seeds", "/graph", "/words", "/feedback"))]
    )
    assert [page.dangers for page in pages] == [[]] * len(pages)
    assert all(HOSTILE in page.text for page in pages[-7:])
    assert "script-src" not in answer.headers["content-security-policy"]
    assert "default-src 'self'" in answer.headers["content-security-policy"]
    client.app.state.site.domain.close()
