"""Every example in the README and docs/ runs, and every link leads somewhere."""

import re
import shutil
import sys
import textwrap

import pytest
from support import PROJECT, example, run
from support.manual import blocks, replay

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
RUNNABLE = ("sh", "console", "python")
ONE_RULE = """
predicate(refund(order), "we refund {1}").
predicate(cancelled(order), "{1} was cancelled").
askable(cancelled(_)).
rule(refund, defeasible, o, refund(O), [cancelled(O)]).
quote(refund, "We must refund an order that was cancelled.").
"""


def is_for_the_checkout(script):
    return bool(re.search(r"\Amake |python tests/benchmarks/", script))


def scripted(request):
    """A translator that finds one rule in the refund policy, and judges that agree with it."""
    if request["model"].startswith("judge"):
        return {"reason": "So it says.", "verdict": "faithful"}
    is_first = "predicate(refund(" not in request["messages"][-1]["content"]
    return {"clauses": ONE_RULE * is_first, "note": "Scripted."}


@pytest.fixture(scope="module")
def pizza(tmp_path_factory):
    with example("pizza", tmp_path_factory.mktemp("docs") / "pizza") as domain:
        domain.build(yes=True, expand=0)
    return domain.path


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=pytest.mark.slow)
        for page in PAGES
        if any(kind in RUNNABLE and not is_for_the_checkout(text) for kind, text in blocks(page))
    ],
)
def test_examples(page, tmp_path, model, request):
    """A page that does not start the pizza example itself takes it as built."""
    examples = [(kind, text) for kind, text in blocks(page) if kind in RUNNABLE]
    if not any(re.search(r'init[ (]"?pizza', text) for _, text in examples):
        shutil.copytree(request.getfixturevalue("pizza"), tmp_path / "pizza")
    model.reply_to = scripted
    for kind, text in examples:
        if kind == "python" and page.name == "tutorial.md":
            tool = tmp_path / "pizza/tools/delivery_time.py"
            body = textwrap.indent(text, "    ")
            tool.write_text(tool.read_text().replace("    raise NotImplementedError\n", body))
        elif kind == "python":
            done = run(sys.executable, "-c", text, cwd=tmp_path)
            assert done.returncode == 0, text + done.stderr
        elif not is_for_the_checkout(text):
            replay(kind, text, tmp_path)


@pytest.mark.parametrize(
    ("kind", "block"),
    [
        ("sh", '(exit 3)    # exits with 3\nNAME=x\ncat <<END | grep "$NAME"\nx\nEND\n'),
        ("console", "$ echo one; false    # exits with 1\none\n$ echo \\\n  two\ntwo\n"),
    ],
)
def test_an_example_may_state_its_exit_code(kind, block, tmp_path):
    replay(kind, block, tmp_path)


@pytest.mark.parametrize(
    ("kind", "block", "problem"),
    [
        ("sh", "false && true\ntrue\n", "exited with 1"),
        ("sh", "false | cat\n", "exited with 1"),
        ("sh", "true    # exits with 1\n", "exited with 0"),
        ("console", "$ echo one; (exit 3)\none\n", "exited with 3"),
        ("console", "$ echo one\ntwo\n$ echo two\n", "did not print"),
    ],
)
def test_each_command_of_an_example_is_judged_alone(kind, block, problem, tmp_path):
    with pytest.raises(AssertionError, match=problem):
        replay(kind, block, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_targets_and_scripts_exist(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)(?:#([^)]+))?\)", text):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
    rules = re.findall(r"(?m)^([\w -]+):", (PROJECT / "Makefile").read_text())
    targets = " ".join(rules).split()
    assert set(re.findall(r"(?m)(?:^|`)make ([\w-]+)(?:`| +#|$)", text)) <= set(targets)
    assert all((PROJECT / script).exists() for script in re.findall(r"tests/[\w/]+\.py", text))
