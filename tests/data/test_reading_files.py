"""Tables, descriptions and settings, as teams save them."""

import duckdb
import pytest
from support.saved_files import cells, load

from specgen import SpecgenError


def test_types_come_from_every_row(tmp_path):
    late = "1,1,2024-01-31,t,08:30,1\n" * 30_000 + "00501,2.6,2024-01-31 10:00:00,f,09:00,NA\n"
    catalog, models = load(tmp_path, {"data/T.csv": f"zip,size,at,ok,opens,n\n{late}"})
    types = [column.type for column in models["t"].columns]
    assert types == ["text", "number", "timestamp", "boolean", "time", "integer"]
    assert [str(cell) for cell in cells(catalog, "t")[-1][:2]] == ["00501", "2.6"]


def test_json_and_parquet(tmp_path):
    (tmp_path / "data").mkdir()
    duckdb.sql("SELECT 0.1::FLOAT AS Share, [1, 2] AS ids, DATE '2024-01-31' AS day").write_parquet(
        str(tmp_path / "data" / "p.parquet")
    )
    records = '[{"id": 1, "home": {"city": "Lima"}, "tags": []}, {"id": 2, "tags": ["a"]}]'
    catalog, models = load(tmp_path, {"data/j.json": records, "data/l.jsonl": '{"a": 1}\n{"a": 2}'})
    assert cells(catalog, "j") == [(1, "Lima", []), (2, None, ["a"])]
    assert cells(catalog, "l") == [(1,), (2,)]
    assert cells(catalog, "p")[0][:2] == (0.1, [1, 2])
    assert [(c.name, c.type) for c in models["p"].columns] == [
        ("share", "number"),
        ("ids", "list[integer]"),
        ("day", "date"),
    ]


def test_keys_joins_categories_and_descriptions(tmp_path):
    _, models = load(
        tmp_path,
        {
            "data/readers.csv": "id,name,town\n1,Ann,Lima\n2,Bob,Lima\n3,Cy,Oslo\n",
            "data/books.csv": "id,name,copies\n1,Emma,2\n2,Kim,3\n3,Dune,1\n",
            "data/loans.csv": "Loan ID,Reader ID,book_id,note\n1,1,2,x\n2,1,,x\n3,2,2,y\n",
            "docs/a.md": "## Books\nWhat we own.\n- `name`: The title.\n\n# More\n| town | Home. |",
            "domain.yaml": "privacy: {hide_values: [loans.note]}",
        },
    )
    assert [model.key for model in models.values()] == [["id"], ["loan_id"], ["id"]]
    joins = [(j.column, j.table, j.optional) for m in models.values() for j in m.joins]
    assert joins == [("reader_id", "readers", False), ("book_id", "books", True)]
    assert models["loans"].columns[0].label == "Loan ID"
    assert models["readers"].column("town").values == ["Lima", "Oslo"]
    assert models["loans"].column("note").values == []
    assert models["books"].definition == "What we own."
    assert [models[t].column("name").description for t in ("books", "readers")] == [
        "The title.",
        "",
    ]
    assert models["readers"].column("town").description == "Home."


@pytest.mark.parametrize(
    ("name", "text", "where"),
    [
        ("data/t.csv", "a,b\n1,2\n3\n", "t.csv:3"),
        ("data/t.csv", "name\nLee, Ann\nRoe, Bo\n", "t.csv:2"),
        ("data/t.csv", 'a,b\n1,"open\n2,3\n', "t.csv:2"),
        ("data/t.csv", "a,b\nx,2\ny,3,4\nz,5\n", "t.csv:3"),
        ("data/t.csv", b"a,b\nZurich,1\0\nBern,2\n", "t.csv:2"),
        ("data/t.jsonl", '{"a": 1}\n{"a": 1, "a": 2}', "t.jsonl:2"),
        ("data/t.json", '[{"a": 1},\n{"a": 2}', "t.json:2"),
        ("data/t.xlsx", "not a workbook", "t.xlsx"),
        ("data/t.db", "not a database", "t.db"),
        ("domain.yaml", "name: a\ntables: {t: {dates: day_first}}", "domain.yaml:2"),
        ("data/t.csv", "", "t.csv:1"),
        ("data/t.json", '[\n{"a": 1},\n{"a": }]', "t.json:3"),
        ("data/t.parquet", "not parquet", "t.parquet"),
        ("domain.yaml", "name: a\nname: b", "domain.yaml:2"),
        ("domain.yaml", "name: a\nglosary: {}", "domain.yaml:2"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, name, text, where):
    with pytest.raises(SpecgenError) as raised:
        load(tmp_path, {name: text})
    assert raised.value.diagnostic.where.endswith(where)


def test_unchanged_data_is_not_read_again(tmp_path, monkeypatch):
    first, _ = load(tmp_path, {"data/t.csv": "a\n1\n"})
    with monkeypatch.context() as patch:
        patch.setattr("specgen.data.build_catalog.load_data", None)
        assert load(tmp_path, {})[0] == first
    assert cells(load(tmp_path, {"data/t.csv": "a\n1\n2\n"})[0], "t") == [(1,), (2,)]
