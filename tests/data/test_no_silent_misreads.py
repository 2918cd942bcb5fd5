"""Summary rows, grouped headers, merged cells, marks, short years and unusual SQL."""

import io
import zipfile
from datetime import date

import pytest
from support.saved_files import cells, load, warnings_of, workbook

from specgen import SpecgenError


def table(root, text, settings=""):
    files = {"data/t.csv": text, "domain.yaml": settings and f"tables: {{t: {{{settings}}}}}"}
    catalog, models = load(root, files)
    return cells(catalog, "t"), [notice.code for notice in catalog.warnings], models["t"]


def sheet(root, rows, merges=(), formats=(), settings=""):
    def change(book):
        for merged in merges:
            book["A"].merge_cells(merged)
        for cell, number_format in dict(formats).items():
            book["A"][cell].number_format = number_format

    catalog, models = load(root, {"data/t.xlsx": workbook(change, A=rows), "domain.yaml": settings})
    return cells(catalog, "t"), [column.name for column in models["t"].columns]


PIERS = "East,4,2\nWest,10,3\nNorth,7,7\n"


@pytest.mark.parametrize(
    "rows",
    [
        PIERS + "All piers,21,12\n",
        PIERS + "Overall,21,4\n",
        PIERS + "Mean,7,4\n",
        PIERS + "Total,21,12\nAverage,7,4\nMedian,7,3\nMin,4,2\nMax,10,7\nCount,3,3\n",
        "All piers,21,12\n" + PIERS,
        "Total,21,12\n" + PIERS,
        PIERS + "Q1,21,12\n",
    ],
)
def test_a_summary_row_is_left_out(tmp_path, rows):
    read, codes, _ = table(tmp_path, f"pier,boats,staff\n{rows}")
    assert ([row[0] for row in read], codes) == (["East", "West", "North"], ["total-row"])


def test_quarters_that_happen_to_add_up_are_data(tmp_path):
    assert len(table(tmp_path, "quarter,boats\nQ1,1\nQ2,2\nQ3,3\n")[0]) == 3


def test_a_summary_may_have_an_id_and_a_dash(tmp_path):
    assert len(table(tmp_path, "id,pier,by,boats\n5,A,x,1\n6,B,y,2\n7,All,-,3\n")[0]) == 2


def test_a_summary_may_be_named_in_a_later_column(tmp_path):
    text = "year,pier,boats\n2023,East,4\n2023,West,1\n2023,All,5\n2024,East,2\n2024,West,6\n"
    read, _, _ = table(tmp_path, text + "2024,All,8\n")
    assert [row[2] for row in read] == [4, 1, 2, 6]


@pytest.mark.parametrize(
    ("last", "codes"),
    [
        ("All Saints Quay,21,40", []),
        ("Max,10,7", []),
        ("All piers,25,15", ["doubtful-total"]),
        ("Harbour,21,12", ["possible-total"]),
    ],
)
def test_a_row_that_may_be_data_is_kept(tmp_path, last, codes):
    read, found, _ = table(tmp_path, f"pier,boats,staff\n{PIERS}{last}\n")
    assert (len(read), found) == (4, codes)


GROUPED = ["pier", "plan_fuel", "plan_wages", "spent_fuel", "spent_wages"]


@pytest.mark.parametrize(
    "header",
    [
        "Pier,Plan,,Spent,\n,Fuel,Wages,Fuel,Wages\n",
        "Costs by pier,,,,\n,Plan,,Spent,\nPier,Fuel,Wages,Fuel,Wages\n",
        ",Plan,Plan,Spent,Spent\nPier,Fuel,Wages,Fuel,Wages\n",
    ],
)
def test_a_header_of_two_rows(tmp_path, header):
    read, _, model = table(tmp_path, f"{header}East,1,2,3,4\nWest,5,6,7,9\n")
    assert ([column.name for column in model.columns], len(read)) == (GROUPED, 2)


def test_merged_groups_name_their_columns_and_a_merged_title_does_not(tmp_path):
    rows = [["Costs"], ["Pier", "Plan", None, "Spent"], [None, "Fuel", "Wages", "Fuel", "Wages"]]
    rows += [["East", 1, 2, 3, 4], ["West", 5, 6, 7, 9]]
    assert sheet(tmp_path, rows, ["A1:E1", "A2:A3", "B2:C2", "D2:E2"])[1] == GROUPED


def test_distinct_labels_need_no_group(tmp_path):
    rows = [["Pier", "Costs"], [None, "Fuel", "Wages"], ["East", 1, 2], ["West", 5, 7]]
    assert sheet(tmp_path, rows, ["A1:A2", "B1:C1"])[1] == ["pier", "fuel", "wages"]


def test_a_merged_amount_counts_once_and_a_merged_label_in_each_row(tmp_path):
    rows = [["trip_no", "year", "guest", "fare"], [1, 2024, "a", 30], [None, None, "b"]]
    merges = ["A2:A3", "B2:B3", "D2:D3"]
    assert sheet(tmp_path, rows, merges)[0] == [(1, 2024, "a", 30), (1, 2024, "b", None)]
    each = "tables: {t: {columns: {fare: {merged: repeated}}}}"
    assert sheet(tmp_path, rows, merges, settings=each)[0][1] == (1, 2024, "b", 30)


def test_a_percentage_is_read_as_the_sheet_shows_it(tmp_path):
    rows = [["off", "share"], [0.07, 12], [0.01234, 13]]
    formats = {"A2": "0%", "A3": "0.0%", "B2": '0"%"', "B3": r"0\%"}
    read, _ = sheet(tmp_path, rows, formats=formats)
    assert [(float(off), share) for off, share in read] == [(7, 12), (1.234, 13)]


def with_saved_values(*values, awaits_calculation):
    """A workbook as a program saves it that writes a value for each formula."""
    saved = workbook(A=[["a", "b"], [0, "=A2*2"], [2, "=A3*2"]])
    with (
        zipfile.ZipFile(io.BytesIO(saved)) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w") as archive,
    ):
        for name in old.namelist():
            xml = old.read(name).decode().replace("<v />", "<v></v>").replace("<v/>", "<v></v>")
            for value in values:
                xml = xml.replace("<v></v>", f"<v>{value}</v>", 1)
            archive.writestr(
                name, xml if awaits_calculation else xml.replace('fullCalcOnLoad="1"', "")
            )
    return new.getvalue()


def test_formulas_that_were_saved_as_zero_are_refused(tmp_path):
    with pytest.raises(SpecgenError, match="row 2: a formula in this row has no saved value"):
        load(tmp_path, {"data/t.xlsx": with_saved_values(0, 0, awaits_calculation=True)})


@pytest.mark.parametrize(("last", "awaits"), [(4, True), (0, False)])
def test_a_computed_zero_is_read(tmp_path, last, awaits):
    saved = with_saved_values(0, last, awaits_calculation=awaits)
    assert cells(load(tmp_path, {"data/t.xlsx": saved})[0], "t") == [(0, 0), (2, last)]


def column(root, name, values, settings=""):
    rows = "".join(f"{value},x\n" for value in values)
    read, codes, _ = table(root, f"{name},other\n{rows}", settings)
    return [row[0] for row in read], codes


@pytest.mark.parametrize(
    ("name", "values", "expected", "codes"),
    [
        ("land", ["PE", "NULL", "N/A"], ["PE", None, None], ["missing-text"]),
        ("land", ["PE", "NA"], None, ["possible-mark"]),
        (
            "state",
            ["OUT", "In use", "in  use", "In use"],
            ["OUT", *["In use"] * 3],
            ["merged-values"],
        ),
        ("unit", ["mW", "MW", "mW", "MW"], None, ["similar-values"]),
        ("fee", ["\uff11\uff12", "3"], None, ["kept-as-text"]),
        ("link_id", ["abc", "ABC", "abc", "abc"], None, []),
    ],
)
def test_marks_and_spellings_in_text(tmp_path, name, values, expected, codes):
    assert column(tmp_path, name, values) == (expected or values, codes)


@pytest.mark.parametrize("settings", ["columns: {firm: {verbatim: true}}", "scope: firm"])
def test_a_verbatim_column_and_a_scope_are_never_respelled(tmp_path, settings):
    values = ["acme", "ACME", "acme", "NULL", "acme"]
    assert column(tmp_path, "firm", values, settings)[0] == values


def test_a_short_year_of_birth_is_in_the_past(tmp_path):
    read, _ = column(tmp_path, "dob", ["17-Jun-49", "17-Jun-04", "17-Jun-1899"])
    assert [day.year for day in read] == [1949, 2004, 1899]


def test_another_short_year_far_ahead_is_refused_until_a_setting_decides(tmp_path):
    with pytest.raises(SpecgenError, match=r"'17/06/67' could be in 1967 or in 2067.*latest_year"):
        column(tmp_path, "signed", ["17/06/67"])
    for latest, year in ((2030, 1967), (2099, 2067)):
        read, _ = column(tmp_path, "signed", ["17/06/67"], f"latest_year: {latest}")
        assert read == [date(year, 6, 17)]


@pytest.mark.parametrize(
    ("name", "values"),
    [("spent_to_date", [45322, 38111]), ("valued_at", [45322]), ("sold_at", [45000, 38250])],
)
def test_amounts_are_not_taken_for_days(tmp_path, name, values):
    assert column(tmp_path, name, values) == (values, ["possible-dates"])


PIER = "CREATE TABLE pier (id int PRIMARY KEY, town text)"
BOAT = "create table boat (id int PRIMARY KEY, pier int, [use] int)"
LINK = "ALTER TABLE boat ADD FOREIGN KEY (pier) REFERENCES pier (id)"


@pytest.mark.parametrize(
    "script",
    [
        f"{PIER}\n\n{BOAT}\n{LINK}",
        f"USE harbour {PIER} {BOAT} {LINK} CREATE INDEX i ON boat (pier)",
        f"{PIER}\ngo\n{BOAT}\n/\n{LINK}\nGRANT SELECT ON boat TO clerk",
        f"DROP TABLE IF EXISTS pier\n{PIER}\nIF OBJECT_ID('boat') IS NULL BEGIN {BOAT} END\n{LINK}",
    ],
)
def test_statements_need_no_semicolons(tmp_path, script):
    catalog, models = load(tmp_path, {"schema.sql": script})
    assert [(m.table, m.key) for m in models.values()] == [("pier", ["id"]), ("boat", ["id"])]
    assert [(join.column, join.table) for join in models["boat"].joins] == [("pier", "pier")]
    assert warnings_of(catalog) == []


def test_a_statement_that_is_not_read_is_named(tmp_path):
    script = f"{PIER};\nCRAETE TABLE boat (id int);\nALTER TABLE pier MODIFY town int;"
    catalog, _ = load(tmp_path, {"schema.sql": script})
    assert [(n.code, n.where[-1]) for n in catalog.warnings] == [
        ("unknown-statement", "2"),
        ("unknown-statement", "3"),
    ]


def test_a_wide_table_is_read_in_bands_with_its_rows_aligned(tmp_path, monkeypatch):
    monkeypatch.setattr("specgen.data.bands._BAND", 2)
    monkeypatch.setattr("specgen.data.bands._WIDEST_UNBANDED", 1)
    text = "firm,,a,b,c,d\n" + "".join(f"f{n % 2},,{n},x{n // 2},{n}.5,y\n" for n in range(3000))
    read, _, model = table(tmp_path, text, "scope: firm")
    assert read == [(f"f{n % 2}", n, f"x{n // 2}", n + 0.5, "y") for n in range(3000)]
    assert [column.name for column in model.columns if column.unique] == ["a", "b", "c"]
