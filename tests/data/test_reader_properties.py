"""Whatever a file holds, its reader ends in a result or a diagnostic. The runs are seeded."""

import csv
import io
import os
import random
import tempfile
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PROJECT, write_files
from support.amounts import AMOUNTS, CURRENCIES, STYLES, spelled
from support.saved_files import cells, load, workbook
from support.schema_dialects import MYSQL, POSTGRES, SQL_SERVER, YAML
from support.table_forms import FORMS

from specgen import SpecgenError
from specgen.project.seeds import read_seeds
from specgen.project.storage import read_spec
from specgen.workflow.review.review_file import decisions_in, read_review_file
from specgen.workflow.review.review_log import ReviewLog
from specgen.workflow.review.reviews import Review, ReviewItem

CASES = int(os.environ.get("FUZZ_CASES", "40"))
PAYMENTS = PROJECT / "seeds/payments"
SPLINTERS = [
    *(bytes([byte]) for byte in b"\"',;:|\t\n\r\\[]{}()*&!-#%?.09 \x00\xff\xe9"),
    *(b"\xef\xbb\xbf", b"null", b"true", b"NaN", b"1e999", b"9" * 5000, b"\\ud800", b"Total"),
    *(b"!!int ", b"&a ", b"*a", b"<<: ", b"[]", b"{}", b"\xe2\x80\xa8", b"\xc2\xb2", b"31/02/24"),
]
ITEM = ReviewItem(id="plan:q1", title="Why?", hash="h", content={"plan": ["a"]})
NESTED = '{"A-1": {"legs": [{"km": 5, "stops": [{"at": "a"}]}], "costs": {"2024-05-01": 3}}}'
DECISIONS = "review: r\nitems:\n- id: plan:q1\n  decision: reject\n  reason: No.\n  plan: [b]\n"


def damaged(content, chance):
    if content.startswith(b"PK") and chance.random() < 0.9:
        with (
            zipfile.ZipFile(io.BytesIO(content)) as old,
            zipfile.ZipFile(new := io.BytesIO(), "w") as archive,
        ):
            victim = chance.choice([n for n in old.namelist() if "sheet" in n or "work" in n])
            for name in old.namelist():
                part = old.read(name)
                archive.writestr(name, damaged(part, chance) if name == victim else part)
        return new.getvalue()
    for _ in range(chance.randint(1, 3)):
        start, other = (chance.randrange(len(content) + 1) for _ in range(2))
        end = start + chance.choice([0, 0, 1, 3, 20, len(content) * (chance.random() < 0.3)])
        filling = chance.choice([b"", content[other : other + 30], *chance.sample(SPLINTERS, 3)])
        content = content[:start] + filling + content[end:]
    return content


def read_decisions(root):
    decisions_in(*read_review_file(root / "d.yaml"), Review(id="r", stage="final", items=[ITEM]))


def read_tables(root):
    load(root, {})


def parquet_file():
    with tempfile.TemporaryDirectory() as folder:
        duckdb.sql("SELECT 1 AS a, ['x'] AS b, 'y' AS c").write_parquet(f"{folder}/t.parquet")
        return Path(folder, "t.parquet").read_bytes()


def slow(name, content):
    return pytest.param(name, content, read_tables, marks=pytest.mark.slow, id=name)


def quick(name, content, reader):
    return pytest.param(name, content, reader, id=name)


@pytest.mark.parametrize(
    ("name", "content", "reader"),
    [
        quick("questions.md", "# A\n\n1. Why?\n  So?\n\n| Question |\n|--|\n| Who? |", read_seeds),
        quick("questions.txt", "Ours:\n1) Why?\n- Who?\n", read_seeds),
        quick("questions.csv", 'Question;Answer;Priority\nWhy?;1,5;1\n"Who?";[[1]];2', read_seeds),
        quick("questions.jsonl", '{"question": "A", "answer": [1], "id": 2}\n"B"', read_seeds),
        quick("questions.yaml", (PAYMENTS / "questions.yaml").read_bytes(), read_seeds),
        quick("questions.xlsx", workbook(A=[["Question", "Answer"], ["Why?", 1.5]]), read_seeds),
        quick(
            "spec.yaml", (PAYMENTS / "spec.yaml").read_bytes(), lambda r: read_spec(r / "spec.yaml")
        ),
        quick("d.yaml", DECISIONS, read_decisions),
        quick(
            "log",
            (PAYMENTS / "reviews.jsonl").read_bytes(),
            lambda r: ReviewLog(r / "log").find(""),
        ),
        *(
            slow(f"data/{form}.{FORMS[form][0]}", FORMS[form][1])
            for form in FORMS
            if form[0] in "ltwJS"
        ),
        slow("data/nested.json", NESTED),
        slow("data/t.parquet", parquet_file()),
        slow("domain.yaml", YAML),
        *(slow(f"data/{n}.sql", text) for n, text in enumerate([POSTGRES, MYSQL, SQL_SERVER])),
    ],
)
def test_a_damaged_file_gives_a_result_or_a_diagnostic(tmp_path, name, content, reader):
    content = content if isinstance(content, bytes) else content.encode()
    for case in range(CASES // 3 if reader is read_tables else CASES):
        root = write_files(tmp_path / str(case), {name: damaged(content, random.Random(case))})
        with suppress(SpecgenError):
            reader(root)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=CASES)
@given(
    rows=st.lists(
        st.tuples(
            st.text("aé€ ,;|\t\n\"'\\", max_size=8).map("x{}y".format),
            AMOUNTS,
            st.dates(date(1900, 1, 1), date(2100, 1, 1)),
        ),
        min_size=1,
        max_size=6,
    ),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    style=STYLES,
    currency=CURRENCIES,
    days=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%b %d, %Y"]),
    title=st.sampled_from(["", "Our report\r\n\r\n"]),
)
def test_a_table_comes_back_as_it_was_or_is_called_ambiguous(
    rows, separator, encoding, style, currency, days, title
):
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerow(["Note", "Amount", "Day"])
    writer.writerows([a, spelled(b, *style, currency), c.strftime(days)] for a, b, c in rows)
    with tempfile.TemporaryDirectory() as root:
        try:
            catalog, _ = load(
                Path(root), {"data/t.csv": (title + text.getvalue()).encode(encoding)}
            )
        except SpecgenError as error:
            assert error.diagnostic.code == "ambiguous"
            assert "/" in days and all(day.day <= 12 for *_, day in rows)
        else:
            assert cells(catalog, "t") == rows
