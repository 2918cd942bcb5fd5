"""The docs' examples run, and their links lead somewhere."""

import os
import re
import sys
import textwrap

import pytest
from support import BIN, PROJECT, run

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(
        r"```(\w+)\n(.*?)```", (PROJECT / page).read_text(encoding="utf-8"), re.DOTALL
    )


def shell(command, folder):
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    return run("bash", "-ec", command, cwd=folder, env=os.environ | {"PATH": path})


def replay(transcript, folder):
    for command, shown in re.findall(
        r"^\$ (specgen .*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE
    ):
        printed = shell(command, folder).stdout.splitlines()
        assert [line for line in shown.splitlines() if line not in printed] == []


def test_the_readme(tmp_path):
    (transcript,) = [text for kind, text in blocks("README.md") if kind == "console"]
    replay(transcript, tmp_path)
    assert (tmp_path / "pizza/spec.yaml").exists()


def test_the_tutorial(tmp_path):
    for kind, text in blocks("docs/tutorial.md"):
        if kind == "console":
            replay(text, tmp_path)
        elif kind == "python":
            tool = tmp_path / "pizza/tools/delivery_time.py"
            body = textwrap.indent(text, "    ")
            tool.write_text(tool.read_text().replace("    raise NotImplementedError\n", body))
        else:
            assert shell(text, tmp_path).returncode == 0, text


def test_the_python_example(tmp_path):
    (example,) = [text for kind, text in blocks("docs/reference.md") if kind == "python"]
    done = run(sys.executable, "-c", example, cwd=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(
        r"\]\(([^)#]+)(?:#([^)]+))?\)", page.read_text(encoding="utf-8")
    ):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / target).read_text(encoding="utf-8"), re.MULTILINE
            )
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
