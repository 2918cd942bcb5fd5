"""Whatever a person or a model writes, each generated file keeps its structure and shows the text.

Each format is read back by a parser of its own, and compared with the same spec in harmless words.
"""

import ast
import json
import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from support import run

from specgen.emit.graph_picture import draw
from specgen.emit.render import render
from specgen.project.templates import Templates, one_line
from specgen.spec.approval import Approval
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Controller, Model
from specgen.spec.implementations import Python, Table
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.spec.views import STANDARD_VIEWS

HARMLESS = "two words"
TEXTS = [
    "<script>alert(1)</script> &amp; ]]> <!--",
    '"]; a -> b; c [label="\\N \\G \\l',
    "</FONT></TD></TR></TABLE>>]; x [href=<y",
    "[a](b) ![c](d) *e* __f__ `g` ~~h~~ | i |",
    "1. x\n\n# y\n```\n---\n    z",
    "x\r:- initialization(halt(3)).\n*/ '). %",
    '"""; import os; """ \\x \\',
    "'''\" {{ 7 * 7 }} {x} %s \"",
    "a\x00\x1b[31m\u2028\u202e\x85\uffff 東京 🙂",
]
READ_CLAUSES = """
open('library.pl', read, In, [encoding(utf8)]), repeat, read_term(In, Term, []),
( Term == end_of_file -> ! ; (Term = (Head :- Body) -> true ; Head = Term, Body = true),
  functor(Head, Name, Arity), print(Name/Arity), nl,
  forall(Body = query_data(Table, _, _, _), (atom_codes(Table, Codes), print(Codes), nl)), fail )
"""


def files_with(text, folder):
    """The generated files of a spec that has `text` in every place that is free text."""
    column = Column(name=text, type="text", label=text, description=text, values=[text])
    rows = Parameter(name="rows", type="table", table=text, description=text, columns=[column])
    components = [
        Model(
            kind="model",
            name="get_rows",
            definition=text,
            table=text,
            implementation=Table(source=f"data/{text}"),
            columns=[column],
        ),
        Controller(
            kind="controller",
            implementation=Python(),
            name="score",
            definition=text,
            inputs=[rows],
            output=rows.but(name="result", extends=True),
            words=[text],
            unit=text,
        ),
        STANDARD_VIEWS["display_bar"].but(definition=text),
    ]
    seed = Question(
        id="seed",
        text=text,
        origin="seed",
        status="typed",
        answer=text,
        gaps=[text],
        plan=[text],
        uses=["get_rows", "score"],
        waits_for=["score"],
    )
    spec = Spec(
        format=1,
        name=text,
        description=text,
        components=[c.but(approval=Approval(by=text, hash=c.content_hash)) for c in components],
        questions=[seed, seed.but(id="grown", origin="expanded", seed="seed")],
    )
    return render(spec, Templates(folder), text)


@pytest.fixture(scope="module")
def harmless(tmp_path_factory):
    return files_with(HARMLESS, tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="module", params=TEXTS, ids=range(len(TEXTS)))
def case(request, tmp_path_factory):
    return request.param, files_with(request.param, tmp_path_factory.mktemp("text"))


def test_markdown(case, harmless):
    def parts(files):
        page = re.sub(r"\d+ symbols", "some symbols", files["SPEC.md"])  # the plan is the text
        blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(page)
        return [(t.type, t.content) for block in blocks for t in block.children or [block]]

    text, files = case
    assert parts(files) == [
        (
            kind,
            content.replace(
                HARMLESS,
                text.replace("\r", "\n").replace("\0", "\ufffd")
                if kind == "fence"
                else one_line(text),
            ),
        )
        for kind, content in parts(harmless)
    ]


def test_dot_and_svg(case, harmless):
    def picture(files):
        return ElementTree.fromstring(draw(files["mvc.dot"]))

    def shapes(svg):
        return [(e.tag, e.get("class")) for e in svg.iter() if not e.tag.endswith("}text")]

    text, files = case
    svg = picture(files)
    assert shapes(svg) == shapes(picture(harmless))
    assert one_line(text) in [one_line(piece) for piece in svg.itertext()]


def test_prolog(case, harmless, tmp_path):
    def clauses(files):
        (tmp_path / "library.pl").write_bytes(files["library.pl"].encode())
        done = run("swipl", "-g", READ_CLAUSES, "-t", "halt", cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def codes(text):
        return json.dumps([*map(ord, text)], separators=(",", ":"))

    text, files = case
    assert codes(text) in (found := clauses(files))
    assert found == clauses(harmless).replace(codes(HARMLESS), codes(text))


@pytest.mark.filterwarnings("error")
def test_python(case, harmless):
    def nodes(source):
        return list(ast.walk(ast.parse(source)))

    text, files = case
    for path in (path for path in files if path.endswith(".py")):
        for node, plain in zip(nodes(files[path]), nodes(harmless[path]), strict=True):
            assert type(node) is type(plain)
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                expected = one_line(plain.value).replace(HARMLESS, one_line(text))
                assert one_line(node.value) == expected


def test_tool_schemas(case):
    text, files = case
    (score,) = [t for t in json.loads(files["tools.anthropic.json"]) if t["name"] == "score"]
    assert score["description"].startswith(text)
