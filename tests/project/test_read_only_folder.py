"""A built domain answers, proposes and confirms with no write to its folder."""

import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import cli, write_files
from support.action_domains import FILES, GUARDED, TOOLS, hire_shop

import specgen
from specgen.data.catalog import open_catalog
from specgen.project.folder import Folder
from specgen.text.names import digest

pytestmark = pytest.mark.slow
PRICES = '''
def price(tool: str) -> int:
    """The price of a tool."""
    return len(tool)
'''
MORE = {
    "domain.yaml": FILES["domain.yaml"] + "apis: {prices: {python: prices, reads: [price]}}\n",
    "questions.yaml": FILES["questions.yaml"]
    + "- {question: Price a saw, plan: 'price([tool = saw], Answer).'}\n",
    "prices.py": PRICES,
    "tools/shop.py": TOOLS.replace("Path(__file__).parents[1]", "Path(__file__).parents[2]"),
}


@pytest.fixture(scope="module")
def built_shop(tmp_path_factory):
    return hire_shop(tmp_path_factory.mktemp("hire"), GUARDED | MORE)


@pytest.fixture
def clone(built_shop, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    ignored = shutil.ignore_patterns(".specgen", "__pycache__")
    return shutil.copytree(built_shop, tmp_path / "clone", ignore=ignored)


def tree(root):
    """A folder's own time shows even a file that was made and deleted again."""
    return {path: path.stat().st_mtime_ns for path in (root, *root.rglob("*"))}


def test_nothing_is_written_to_the_folder(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("SPECGEN_STATE_DIR", str(tmp_path / "state"))
    old = json.dumps({"user": "u", "facts": [["me", "town", "Rye"]]})
    write_files(clone, {f".specgen/scopes/{digest('ann')}/memory/{digest('u')}/memory.json": old})
    before = tree(clone)
    question = "ask", clone, "How many hires are there?", "--scope", "ann", "--json"
    with ThreadPoolExecutor(2) as threads:  # Both find the cache empty.
        asked = list(threads.map(lambda _: cli(*question), range(2)))
    assert [json.loads(each.stdout)["rows"] for each in asked] == [[[3]], [[3]]]
    with specgen.Domain(clone, scope="ann") as domain:
        talk = domain.conversation("u", id="c")
        assert talk.ask("Price a saw").rows == [[3]]
        statuses = [talk.ask(text).status for text in ("Any zorbs?", "End hire 1", "yes", "yes")]
        assert statuses == ["gap", "clarify", "confirm", "done"]
        assert talk.memory.read().facts == [("me", "town", "Rye")]
    assert tree(clone) == before


def test_with_no_place_to_write_the_message_names_the_setting(clone, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr("pathlib.Path.mkdir", refuse)  # Root may write anywhere.
    with specgen.Domain(clone, scope="ann") as domain:
        for use in (lambda: domain.ask("How many hires are there?"), domain.memory().read):
            with pytest.raises(specgen.SpecgenError, match=r"Read-only.*set SPECGEN_STATE_DIR"):
                use()


def test_newer_data_leaves_the_tables_that_another_process_is_reading(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("SPECGEN_STATE_DIR", str(tmp_path / "state"))
    catalogs = []
    for seconds in (1, 2, 3):
        os.utime(clone / "data/hires.csv", (seconds, seconds))
        catalogs.append(open_catalog(Folder.open(clone)))
    assert [catalog.is_intact for catalog in catalogs] == [False, True, True]
