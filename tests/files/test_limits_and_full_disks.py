"""Inputs that are too large are refused by name, and a write that fails loses nothing."""

import io
import resource
import zipfile
from pathlib import Path

import pytest
from support import built, cli, snapshot, write_files
from support.saved_files import load

from specgen import SpecgenError
from specgen.files.text_files import write_atomically
from specgen.project.seeds import read_seeds
from specgen.workflow.review.review_log import ReviewLog
from specgen.workflow.review.reviews import Entry, Review

DEEP = "[" * 100_000 + "]" * 100_000
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def claims_to_unpack_to(size):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("sheet.xml", "")
        archive.filelist[0].file_size = size
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("questions.txt", lambda: "Why" + "y" * 10_000, "10,000 characters in a question"),
        ("questions.txt", lambda: "".join(f"Is {n}?\n" for n in range(10_001)), "10,000 questions"),
        ("questions.jsonl", lambda: f'{{"question": "A", "answer": {DEEP}}}', "100 levels"),
        ("questions.yaml", lambda: DEEP, "100 levels"),
        ("domain.yaml", lambda: ALIASES, "1,000,000 values that YAML aliases repeat"),
        ("data/t.json", lambda: '{"a":' * 101 + "1" + "}" * 101, "100 levels"),
        ("data/t.csv", lambda: "a," * 2001, "2,000 columns"),
        ("data/t.csv", lambda: "a\n" + "b" * 8_000_001, "8,000,000 characters in a row"),
        ("data/t.xlsx", lambda: claims_to_unpack_to(2 * 10**9), "bytes in an unpacked workbook"),
        ("schema.sql", lambda: f"CREATE TABLE t (a int CHECK {'(' * 2000}1{')' * 2000})", "levels"),
    ],
)
def test_limits(tmp_path, name, content, limit):
    write_files(tmp_path, {name: content()})
    with pytest.raises(SpecgenError, match=f"{name}.*over the limit of .*{limit}"):
        read_seeds(tmp_path) if name.startswith("questions") else load(tmp_path, {})


def test_large_files_are_refused_unread(tmp_path):
    sparse(tmp_path / "questions.md", 20_000_001)
    with pytest.raises(SpecgenError, match="20,000,000 bytes in a question file"):
        read_seeds(tmp_path)
    sparse(tmp_path / "domain.yaml", 200_000_001)
    with pytest.raises(SpecgenError, match="200,000,000 bytes"):
        load(tmp_path, {})


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk_leaves_the_old_file_whole(tmp_path):
    write_atomically(tmp_path / "spec.yaml", "old")
    (tmp_path / ".spec.yaml.partial").symlink_to("/dev/full")
    with pytest.raises(SpecgenError, match=r"spec\.yaml: cannot be written: No space left"):
        write_atomically(tmp_path / "spec.yaml", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("spec.yaml", "old")]


def test_a_full_disk_leaves_no_torn_line_in_the_review_log(tmp_path):
    path = tmp_path / "reviews.jsonl"
    first, second = (Entry.of(Review(id=n, stage="final", items=[]), [], "Ann") for n in "12")
    log = ReviewLog(path)
    log.append(first)
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 20, limits[1]))
    try:
        with pytest.raises(SpecgenError, match=r"reviews\.jsonl: cannot be written: File too"):
            log.append(second)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == before
    log.append(second)
    assert log.last(0) == second


@pytest.mark.slow
@pytest.mark.parametrize("room", [1_000, 100_000, 300_000])
def test_a_build_that_runs_out_of_room_keeps_the_spec_and_can_be_run_again(tmp_path, room):
    files = {"questions.txt": "How many loans are there?", "data/loans.csv": "id\n1\n"}
    built(tmp_path, files)
    before = snapshot(tmp_path)
    write_files(tmp_path, {"data/loans.csv": "id,n\n" + "".join(f"{n},x\n" for n in range(2000))})
    build = ("build", tmp_path, "--yes")
    done = cli(*build, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    assert "File too large" in done.stderr
    assert snapshot(tmp_path) == before
    assert cli(*build).returncode == 0
    assert snapshot(tmp_path) != before
