"""Whatever in .specgen/ can be rebuilt is rebuilt when it is damaged or gone."""

import shutil

import pytest
from support import built, write_files
from support.saved_files import cells, load

from specgen import Domain

pytestmark = pytest.mark.slow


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
            with domain._held() as agent:
                (worker,) = agent._bench.engine.pool.workers
            worker.process.kill()
            worker.process.wait()
            if loses_cache:
                shutil.rmtree(tmp_path / ".specgen")
            assert domain.ask(question).rows == [[3]]


def test_a_waiting_build_comes_to_the_same_review_whatever_is_damaged(tmp_path):
    files = {"data/hires.csv": "fee\n1\n2\n", "questions.txt": "What is the total fee?"}
    with Domain(write_files(tmp_path, files)) as domain:
        review = domain.build(expand=0).waiting.id
        for pattern in ("build.json", "*/pause.json", "*/*.draft", "*/checkpoints.sqlite"):
            for harm in (overwritten, lambda path: path.unlink()):
                for path in (found := list((tmp_path / ".specgen/build").glob(pattern))):
                    harm(path)
                domain.status()
                assert found and domain.build(expand=0).waiting.id == review, pattern
