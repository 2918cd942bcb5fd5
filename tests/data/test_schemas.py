"""A schema alone gives a typed spec, whose questions run once the data arrives."""

import pytest
from support import built, write_files
from support.saved_files import load, warnings_of
from support.schema_dialects import MYSQL, POSTGRES, SQL_SERVER, YAML

from specgen import Domain, SpecgenError


@pytest.mark.parametrize(
    "files",
    [
        {"schema.sql": POSTGRES},
        {"data/dump.sql": MYSQL},
        {"schema.sql": SQL_SERVER},
        {"domain.yaml": YAML},
    ],
    ids=["PostgreSQL", "MySQL", "SQL Server", "YAML"],
)
def test_each_spelling_gives_the_same_models(tmp_path, files):
    catalog, models = load(tmp_path, files)
    bills = models["bills"]
    assert [(m.table, m.key, m.source) for m in catalog.models] == [
        ("buyers", ["id"], ""),
        ("bills", ["id"], ""),
    ]
    assert [c.type for c in bills.columns] == ["integer", "integer", "text", "number", "date"]
    assert bills.column("status").values == ["open", "paid"]
    assert bills.column("amount").description == "In euros; it's net."
    assert [(j.column, j.table, j.to, j.optional) for j in bills.joins] == [
        ("buyer", "buyers", "id", False)
    ]
    assert warnings_of(catalog) == []


def test_an_edit_of_the_schema_alone_is_built(tmp_path):
    domain = built(tmp_path, {"schema.sql": "CREATE TABLE loans (id int);"})
    write_files(
        tmp_path, {"schema.sql": "CREATE TABLE loans (id int); CREATE TABLE fines (id int);"}
    )
    assert "get_fines" in [component.name for component in domain.build(yes=True).components]


@pytest.mark.slow
def test_questions_are_typed_and_wait_for_the_data(tmp_path):
    questions = ["What is the total amount of bills by town?", "How many bills are open?"]
    domain = built(tmp_path, {"schema.sql": POSTGRES, "questions.txt": "\n".join(questions)}, 2)
    assert {
        (q.status, "get_bills" in q.waits_for)
        for q in domain.status().questions
        if q.origin == "seed"
    } == {("typed", True)}
    waiting = domain.ask(questions[0])
    assert waiting.status == "gap" and "Put its rows in data/bills.csv" in waiting.result

    bills = "id,buyer,status,amount,due\n1,1,open,5,2024-01-31\n2,1,paid,7,\n"
    write_files(tmp_path, {"data/buyers.csv": "id,town\n1,Lima\n", "data/bills.csv": bills})
    domain = built(tmp_path, {"questions.txt": "\n".join(questions)}, 2)
    assert {q.status for q in domain.status().questions if q.origin == "seed"} == {"ran"}
    assert [domain.ask(question).rows for question in questions] == [[["Lima", 12]], [[1]]]

    (tmp_path / "data/bills.csv").unlink()
    assert Domain(tmp_path).ask(questions[1]).status == "gap"


def test_rows_overrule_a_declared_key(tmp_path):
    files = {"domain.yaml": YAML, "data/buyers.csv": "id,town\n1,Lima\n1,Lima\n"}
    catalog, models = load(tmp_path, files)
    assert (models["buyers"].key, models["bills"].joins) == ([], [])
    assert "is no key" in warnings_of(catalog)[0]
    assert "buyer is not joined to buyers" in warnings_of(catalog)[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\nCREATE TABLE a (b int,, c (", "schema.sql:3: this SQL cannot be read"),
        ("CREATE TABLE a (b int);\nCREATE TABLE a (c int)", "schema.sql:2: the table a is also"),
        ("CREATE TABLE a (b int, PRIMARY KEY (c))", "schema.sql:1: a has no column c"),
    ],
)
def test_a_bad_schema_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(SpecgenError, match=message):
        load(tmp_path, {"schema.sql": text})
