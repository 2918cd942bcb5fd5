"""Whatever in .specgen/ can be rebuilt is rebuilt when it is damaged or gone."""

import shutil

import pytest
from support import built
from support.saved_files import cells, load


def overwritten(path):
    path.write_bytes(b"\0" * path.stat().st_size)


def as_a_file(path):
    shutil.rmtree(path)
    path.touch()


DAMAGE = {
    "no database": ("*/*/tables.duckdb", lambda path: path.unlink()),
    "a cut database": ("*/*/tables.duckdb", lambda path: path.write_bytes(b"DU")),
    "an overwritten database": ("*/*/tables.duckdb", overwritten),
    "an empty listing": ("*/*/catalog.json", lambda path: path.write_text("")),
    "another listing": ("*/*/catalog.json", lambda path: path.write_text("[1]")),
    "a file for the folder": ("data", as_a_file),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_tables_are_read_again(tmp_path, damage):
    load(tmp_path, {"data/t.csv": "a\n1\n"})
    pattern, harm = DAMAGE[damage]
    (path,) = (tmp_path / ".specgen").glob(pattern)
    harm(path)
    assert cells(load(tmp_path, {})[0], "t") == [(1,)]


def test_an_open_domain_outlives_its_worker_and_its_cache(tmp_path):
    question = "What is the total fee?"
    with built(tmp_path, {"data/hires.csv": "fee\n1\n2\n", "questions.txt": question}) as domain:
        assert domain.ask(question).rows == [[3]]
        for loses_cache in (False, True):
            worker, _ = domain._keeper.current()._bench.engine._process._running
            worker.kill()
            worker.wait()
            if loses_cache:
                shutil.rmtree(tmp_path / ".specgen")
            assert domain.ask(question).rows == [[3]]
