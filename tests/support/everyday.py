"""Small made-up businesses, with everyday questions and their true answers in SQL.

A file in businesses/ opens with the SQL that makes its tables. Each question is then a comment
that starts with `?`, followed by one query for each accepted answer. A question with no query
must not be answered. A model wrote the data and the questions.
"""

import datetime as dt
from decimal import Decimal
from pathlib import Path

import duckdb

FOLDER = Path(__file__).with_name("businesses")
TODAY = "2025-09-17"
# Repeatable stand-ins for random numbers, choices and days.
MACROS = """
CREATE MACRO roll(i, salt, n) AS (md5_number_lower(i || salt) % n)::INT;
CREATE MACRO pick(i, salt, choices) AS choices[1 + roll(i, salt, len(choices))];
CREATE MACRO day_from(i, salt, start, n) AS start::DATE + roll(i, salt, n);
"""


def write_business(name, root):
    """Writes the domain's folder, and returns its cases in the form of a test.jsonl."""
    tables, *questions = (FOLDER / f"{name}.sql").read_text(encoding="utf-8").split("\n-- ? ")
    (root / "data").mkdir(parents=True, exist_ok=True)
    (root / "domain.yaml").write_text(f"today: {TODAY}\n")
    (root / "questions.txt").write_text("Anything?\n")
    with duckdb.connect() as database:
        database.execute(MACROS + tables)
        for (table,) in database.execute("SELECT table_name FROM duckdb_tables()").fetchall():
            database.table(table).write_csv(str(root / "data" / f"{table}.csv"))
        return [_case(text, database) for text in questions]


def _case(text, database):
    question, _, queries = text.partition("\n")
    answers = [
        [[_plain(cell) for cell in row] for row in database.execute(query).fetchall()]
        for query in queries.split(";")
        if query.strip()
    ]
    return {"question": question, "answer": answers[0] if answers else None, "also": answers[1:]}


def _plain(cell):
    if isinstance(cell, dt.date):
        return str(cell).removesuffix(" 00:00:00")
    return float(cell) if isinstance(cell, Decimal) else cell
