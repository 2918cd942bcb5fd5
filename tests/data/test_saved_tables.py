"""A table gives the same rows however it was saved, and nothing changes without a word."""

from datetime import date, datetime, time
from decimal import Decimal

import duckdb
import pytest
from support.saved_files import cells, load, sqlite_file, warnings_of, workbook
from support.table_forms import FORMS, NAMES, RECORDS, ROWS, SCRIPT

from specgen import SpecgenError


def assert_is_the_clean_table(catalog, model):
    assert [column.name for column in model.columns] == NAMES
    assert [column.type for column in model.columns] == ["text", "text", "date", "number"]
    assert cells(catalog, "sales") == ROWS


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_table(tmp_path, form):
    suffix, content, warning = FORMS[form]
    catalog, models = load(tmp_path / "it's [a] copy", {f"data/sales.{suffix}": content})
    assert_is_the_clean_table(catalog, models["sales"])
    assert warning in " ".join(warnings_of(catalog)) if warning else not warnings_of(catalog)


def test_a_duckdb_file(tmp_path):
    (tmp_path / "data").mkdir()
    with duckdb.connect(tmp_path / "data/shop.duckdb") as connection:
        connection.execute(f"{SCRIPT} CREATE VIEW recent AS FROM sales")
    catalog, models = load(tmp_path, {})
    assert_is_the_clean_table(catalog, models["sales"])
    assert warnings_of(catalog) == ["data/shop.duckdb: views are not loaded: recent."]


def test_a_missing_mark_holds_for_stored_numbers(tmp_path):
    (tmp_path / "data").mkdir()
    duckdb.sql("FROM (VALUES (1), (-999)) t(n)").write_parquet(str(tmp_path / "data/t.parquet"))
    catalog, _ = load(tmp_path, {"domain.yaml": "tables: {t: {missing: [unknown, -999]}}"})
    assert cells(catalog, "t") == [(1,), (None,)]


def test_a_code_is_known_by_whole_words_of_its_name(tmp_path):
    _, models = load(tmp_path, {"data/t.csv": "conversion_date,app_version\n31.01.24,31.01.24\n"})
    assert [c.type for c in models["t"].columns] == ["date", "text"]


def column(root, name, values, settings=""):
    text = "".join(f"{value};x\n" for value in [name, *values])
    files = {
        "data/t.csv": text.replace(";x", ";other", 1),
        "domain.yaml": settings and f"tables: {{t: {{{settings}}}}}",
    }
    catalog, _ = load(root, files)
    return [row[0] for row in cells(catalog, "t")], " ".join(warnings_of(catalog))


DAYS = [date(2024, 1, 31), date(2024, 2, 1)]
EVENING = [datetime(2024, 1, 31, 21, 30), datetime(2024, 2, 1)]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("v", ["$1,234.50", "($2.25)", "-$3"], [1234.5, -2.25, -3]),
        ("v", ["1 234,5", "\u22122", "3-", "1'000"], [1234.5, -2, -3, 1000]),
        ("v", ["1,234,567", "12,34,567"], [1234567, 1234567]),
        ("v", ["12.5%", "7%"], [12.5, 7]),
        ("v", ["1", "#DIV/0!"], [1, None]),
        ("v", ["1/31/2024", "2/1/2024"], DAYS),
        ("v", ["31/01/24", "2024-02-01"], DAYS),
        ("v", ["Wed, January 31st, 2024", "1-Feb-24"], DAYS),
        ("v", ["2024/01/31 9:30 PM", "2024/02/01"], EVENING),
        ("v", ["31 Jan 2024 22:30 +01:00", "1 Feb 2024 00:00 UTC"], EVENING),
        ("v", ["9:30 pm", "12:05 AM"], [time(21, 30), time(0, 5)]),
        ("order_date", ["45322", "45323"], DAYS),
        ("order_date", ["20240131", "20240201"], DAYS),
        ("paid_at", ["45322.895833333", "45323"], EVENING),
        ("paid_at", ["1706736600", "1706745600"], EVENING),
        ("day", ["45322", "45323"], [45322, 45323]),
        ("v", ["$1", "€2"], None),
        ("v", ["13/01/2024", "01/13/2024"], None),
        ("v", ["2024-02-30", "2024-02-01"], None),
        ("v", ["1.5", "2,5"], None),
        ("card_number", ["4.01E+15", "4.02E+15"], None),
    ],
)
def test_a_spelling_is_read_or_kept_and_either_is_reported(tmp_path, name, values, expected):
    read, warnings = column(tmp_path, name, values)
    assert read == (expected or values)
    assert f"data/t.csv: {name} is " in warnings


@pytest.mark.parametrize(
    ("name", "values"),
    [("host", ["192.168.100.200"]), ("phone", ["555 123 456"]), ("version", ["10.11.12"])],
)
def test_codes_are_not_figures(tmp_path, name, values):
    assert column(tmp_path, name, values)[0] == values


@pytest.mark.parametrize(
    ("value", "setting", "expected"),
    [
        ("01/02/2024", "dates: day_first", date(2024, 2, 1)),
        ("01/02/2024", "dates: month_first", date(2024, 1, 2)),
        ("24-01-31", "dates: year_first", date(2024, 1, 31)),
        ("1.234", "decimal: comma", 1234),
        ("1,234", "decimal: comma", Decimal("1.234")),
        ("1,234", "decimal: point", 1234),
    ],
)
def test_two_readings_are_refused_until_a_setting_decides(tmp_path, value, setting, expected):
    with pytest.raises(SpecgenError) as raised:
        column(tmp_path, "due", [value])
    assert all(part in str(raised.value) for part in ("t.csv", "column due", value, setting))
    assert column(tmp_path, "due", [value], setting) == ([expected], "")


def test_other_columns_are_evidence(tmp_path):
    catalog, _ = load(tmp_path, {"data/t.csv": "a;b;c;d\n01/02/2024;13/02/2024;1.234;0,5\n"})
    assert cells(catalog, "t") == [(date(2024, 2, 1), date(2024, 2, 13), 1234, 0.5)]


def test_a_stored_number_has_one_reading(tmp_path):
    catalog, _ = load(tmp_path, {"data/t.xlsx": workbook(A=[["a", "b"], [1.234, "0,5"]])})
    assert cells(catalog, "t") == [(Decimal("1.234"), 0.5)]


def test_declared_types_and_missing_marks(tmp_path):
    assert column(tmp_path, "v", ["007", "?"], "missing: '?', columns: {v: integer}")[0] == [
        7,
        None,
    ]
    assert column(tmp_path, "v", ["1,5"], "columns: {v: text}") == (["1,5"], "")
    with pytest.raises(SpecgenError, match=r"v is declared as number.*'ten'"):
        column(tmp_path, "v", ["1", "2", "ten"], "columns: {v: number}")


def test_rows_that_only_look_like_footers_stay(tmp_path):
    text = "firm,stations\nShell,4\nEsso,3\nTotal,5\nBig Oil,\n"
    catalog, _ = load(tmp_path, {"data/t.csv": text})
    assert cells(catalog, "t") == [("Shell", 4), ("Esso", 3), ("Total", 5), ("Big Oil", None)]
    assert "row 4 ('Total 5') is kept as data" in warnings_of(catalog)[0]


def test_a_last_row_that_repeats_the_only_figure_is_no_total(tmp_path):
    catalog, _ = load(tmp_path, {"data/t.csv": "firm,stations\nShell,4\nEsso,\n,4\n"})
    assert cells(catalog, "t") == [("Shell", 4), ("Esso", None), (None, 4)]


def test_settings_say_where_the_table_is(tmp_path):
    text = "a b\nимя n\nЯ 1\nОн 1\nTotal 2\nx y z\n".encode("cp1251")  # noqa: RUF001
    settings = "tables: {t: {encoding: cp1251, separator: ' ', header_row: 2, footer_rows: 1}}"
    catalog, _ = load(tmp_path, {"data/t.csv": text, "domain.yaml": settings})
    assert (cells(catalog, "t"), warnings_of(catalog)) == ([("Я", 1), ("Он", 1), ("Total", 2)], [])


def test_repeated_headings_and_near_twins_are_reported(tmp_path):
    catalog, models = load(tmp_path, {"data/t.csv": "Été,Été\nopen,1\nOPEN,2\nopen,3\n"})
    assert [column.name for column in models["t"].columns] == ["ete", "ete_2"]
    assert [
        "is repeated" in warnings_of(catalog)[0],
        "'open' and 'OPEN'" in warnings_of(catalog)[1],
    ] == [True] * 2


def test_sheets(tmp_path):
    def as_people_do(book):
        book["Towns"].merge_cells("A2:A3")
        book["Towns"]["B2"].number_format = "00000"
        book["Old"].sheet_state = "hidden"

    towns = [["state", "zip"], ["NY", 501], [None, 10001]]
    saved = workbook(as_people_do, Towns=towns, People=[["name"], ["Ann"]], Old=towns, Blank=[])
    catalog, models = load(tmp_path, {"data/book.xlsx": saved, "data/people.csv": "a\n1"})
    assert list(models) == ["towns", "book_people", "people"]
    assert cells(catalog, "towns") == [("NY", "00501"), ("NY", "10001")]
    assert warnings_of(catalog) == ["data/book.xlsx: the sheet Old is hidden, and is not loaded."]


def test_a_formula_without_its_value_is_refused(tmp_path):
    with pytest.raises(SpecgenError, match="sheet A, row 2: a formula in this row has no saved"):
        load(tmp_path, {"data/t.xlsx": workbook(A=[["a", "b"], [1, "=A2*2"]])})


def test_sqlite_gives_its_keys_and_booleans(tmp_path):
    script = """CREATE TABLE staff (badge INTEGER PRIMARY KEY, boss REFERENCES staff, ok BOOLEAN);
        INSERT INTO staff VALUES (1, NULL, 1), (2, 1, 0)"""
    catalog, models = load(tmp_path, {"data/hr.sqlite": sqlite_file(script)})
    assert [column.type for column in models["staff"].columns] == ["integer", "integer", "boolean"]
    assert [(j.column, j.table, j.to) for j in models["staff"].joins] == [
        ("boss", "staff", "badge")
    ]
    assert (models["staff"].key, warnings_of(catalog)) == (["badge"], [])


def test_json_is_read_across_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr("specgen.data.readers.json_records._CHUNK", 7)
    catalog, models = load(tmp_path, {"data/sales.json": f"[{', '.join(RECORDS)}]"})
    assert_is_the_clean_table(catalog, models["sales"])
