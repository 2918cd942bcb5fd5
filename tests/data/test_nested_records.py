"""Lists of objects, and objects that are keyed by ids or dates, are child tables."""

import json
import os
import random
from contextlib import suppress
from datetime import date

import duckdb
import pytest
from support import shared, write_files
from support.saved_files import cells, load, warnings_of

from specgen import Domain, SpecgenError
from specgen.files.size_limits import SizeLimit

CASES = int(os.environ.get("FUZZ_CASES", "40"))
TRIPS = [
    {
        "id": 1,
        "to": {"town": "Lima"},
        "legs": [{"km": 5, "stops": [{"at": "a"}, {"at": "b"}]}, {"km": 7, "stops": []}],
        "costs": {"2024-05-01": 3, "2024-05-02": 4},
    },
    {"id": 2, "to": {"town": "Oslo"}, "legs": {"km": 5, "stops": [{"at": "c"}]}, "costs": {}},
    {"id": 3, "legs": None},
]


def loaded(root, value, name="trips.json", settings=""):
    return load(root, {f"data/{name}": json.dumps(value), "domain.yaml": settings})


def names(model):
    return [column.name for column in model.columns]


def joins(model):
    return [(j.column, j.table, j.to, j.optional) for j in model.joins]


def test_each_collection_is_a_table_with_its_parent_s_key_and_its_place(tmp_path):
    catalog, models = loaded(tmp_path, TRIPS)
    assert {table: (names(model), model.key) for table, model in models.items()} == {
        "trips": (["id", "to_town"], ["id"]),
        "trips_legs": (["row_id", "trip_id", "position", "km"], ["trip_id", "position"]),
        "trips_costs": (["trip_id", "date", "value"], ["trip_id", "date"]),
        "trips_legs_stops": (
            ["trips_leg_row_id", "position", "at"],
            ["trips_leg_row_id", "position"],
        ),
    }
    assert cells(catalog, "trips_legs") == [(1, 1, 1, 5), (2, 1, 2, 7), (3, 2, 1, 5)]
    assert cells(catalog, "trips_legs_stops") == [(1, 1, "a"), (1, 2, "b"), (3, 1, "c")]
    assert cells(catalog, "trips_costs") == [(1, date(2024, 5, 1), 3), (1, date(2024, 5, 2), 4)]
    assert joins(models["trips_legs"]) == [("trip_id", "trips", "id", False)]
    assert joins(models["trips_legs_stops"]) == [
        ("trips_leg_row_id", "trips_legs", "row_id", False)
    ]
    assert (joins(models["trips"]), warnings_of(catalog)) == ([], [])


@pytest.mark.parametrize(
    ("whole", "columns", "rows"),
    [
        ({"T-1": {"km": 5}}, ["id", "km"], [("T-1", 5)]),
        ({"ann": {"km": 5}, "bo": {"km": 6}}, ["id", "km"], [("ann", 5), ("bo", 6)]),
        ({"x": {"code": "x", "km": 5}}, ["code", "km"], [("x", 5)]),
        ({"2023": 5, "2024": 6}, ["year", "value"], [(2023, 5), (2024, 6)]),
        ({"ok": True, "data": {"page": 1, "rows": [{"km": 5}]}}, ["km"], [(5,)]),
        ({"name": "a", "to": {"town": "b"}}, ["name", "to_town"], [("a", "b")]),
    ],
)
def test_a_file_that_is_one_object(tmp_path, whole, columns, rows):
    catalog, models = loaded(tmp_path, whole)
    assert (names(models["trips"]), cells(catalog, "trips")) == (columns, rows)


def test_a_file_of_several_lists_is_several_tables(tmp_path):
    whole = {"boats": [{"id": 1}, {"id": 2}], "hires": [{"id": 7, "boat_id": 2}], "notes": []}
    catalog, models = loaded(tmp_path, whole, "db.json")
    assert catalog.rows == {"boats": 2, "hires": 1}
    assert joins(models["hires"]) == [("boat_id", "boats", "id", False)]
    assert "Left out: notes." in warnings_of(catalog)[0]
    with pytest.raises(SpecgenError, match="the scope of db would apply to none"):
        load(tmp_path, {"domain.yaml": "tables: {db: {scope: firm}}"})


def test_a_child_s_own_field_is_not_taken_for_its_parent_s_key(tmp_path):
    trips = [{"trip_id": 1, "same": [{"trip_id": 1}], "next": [{"trip_id": 2, "position": "aft"}]}]
    catalog, models = loaded(tmp_path, trips)
    assert names(models["trips_same"]) == ["trip_id", "position"]
    assert names(models["trips_next"]) == ["parent_trip_id", "position_2", "trip_id", "position"]
    assert cells(catalog, "trips_next") == [(1, 1, 2, "aft")]


def test_a_file_keeps_its_name_and_a_child_can_be_skipped(tmp_path):
    write_files(tmp_path, {"data/trips_costs.csv": "a\n1\n"})
    catalog, _ = loaded(tmp_path, TRIPS, settings="tables: {trips_legs: {skip: true}}")
    assert catalog.rows == {"trips": 3, "trips_costs": 1, "trips_costs_2": 2}


def test_a_child_has_its_parent_s_scope(tmp_path):
    trips = [{"id": 1, "firm": firm, "legs": [{"km": km}]} for firm, km in (("a", 5), ("b", 6))]
    catalog, models = loaded(tmp_path, trips, settings="tables: {trips: {scope: firm}}")
    assert models["trips_legs"].scope == "firm"
    assert cells(catalog, "trips_legs") == [(1, "a", 1, 5), (1, "b", 1, 6)]


@pytest.mark.parametrize(
    "settings", ["privacy: {hide_values: [trips.legs]}", "tables: {trips: {nested: columns}}"]
)
def test_a_hidden_field_or_a_setting_keeps_records_in_their_column(tmp_path, settings):
    catalog, _ = loaded(tmp_path, [{"id": 1, "legs": [{"km": 5}]}], settings=settings)
    assert (list(catalog.rows), cells(catalog, "trips")) == (["trips"], [(1, '[{"km": 5}]')])
    assert "legs holds nested lists or records" in warnings_of(catalog)[0]


def test_a_field_that_the_sample_misjudged_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("specgen.data.readers.nested_records._SAMPLE", 1)
    catalog, _ = loaded(tmp_path, [{"id": 1, "legs": {"km": 4}}, {"id": 2, "legs": [{"km": 5}]}])
    assert "legs is a list in some records and one object in others" in warnings_of(catalog)[0]


def test_keys_that_differ_in_case_are_one_column_unless_a_record_has_both(tmp_path):
    records = [{"feeUsd": 1, "ID": 1, "id": 2, "C": 1}, {"fee_USD": 2, "C++": 2}]
    catalog, models = loaded(tmp_path, records)
    assert names(models["trips"]) == ["fee_usd", "id_2", "id", "c", "c_2"]
    assert [row[0] for row in cells(catalog, "trips")] == [1, 2]
    assert [n.code for n in catalog.warnings] == ["merged-keys", *["repeated-heading"] * 2]


def test_parquet_s_lists_of_structs_are_child_tables(tmp_path):
    (tmp_path / "data").mkdir()
    trips = "FROM (VALUES (1, [{'km': 5}, {'km': 7}], ['a']), (2, [], [])) t(id, legs, tags)"
    duckdb.sql(trips).write_parquet(str(tmp_path / "data/trips.parquet"))
    catalog, _ = load(tmp_path, {})
    assert cells(catalog, "trips") == [(1, ["a"]), (2, [])]
    assert cells(catalog, "trips_legs") == [(1, 1, 5), (1, 2, 7)]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ('[{"a": ' * 60 + "1" + "}]" * 60, "100 levels of nesting"),
        ('[{"a": ' * 100_000, "100 levels of nesting"),
        (json.dumps([{f"list_{'x' * n}": [{"a": 1}] for n in range(201)}]), "200 tables"),
        (json.dumps([{"a": [{f"k{'x' * n}": 1 for n in range(2001)}]}]), "2,000 columns"),
        (json.dumps({f"T-{n}": {"a": "x" * 1000} for n in range(4000)}), "3,000,000 characters"),
    ],
    ids=["deep", "endless", "many tables", "wide", "large"],
)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, text, limit):
    smaller = SizeLimit(3_000_000, "characters in a JSON object")
    monkeypatch.setattr("specgen.data.readers.json_records.JSON_VALUE", smaller)
    with pytest.raises(SpecgenError, match=f"over the limit of {limit}"):
        load(tmp_path, {"data/t.json": text})


KEYS = ["id", "ID", "a", "a.b", "b", "", "position", "value", "row_id", "t_id", "7", "2024-01-01"]
KEYS += ["parent_row", "place", "n", "c0", 'q"', "東京", "null", "X-1"]


def random_value(chance, depth, marks):
    """Any JSON. Each text is a mark that no other place has."""
    kind = chance.random() if depth else 1
    size = range(chance.choice([0, 1, 2, 3]))
    if kind < 0.35:
        return {chance.choice(KEYS): random_value(chance, depth - 1, marks) for _ in size}
    if kind < 0.6:
        return [random_value(chance, depth - 1, marks) for _ in size]
    return chance.choice([None, True, 2**70, 1.5, *[f"mark{next(marks)}x"] * 6])


@pytest.mark.slow
@pytest.mark.parametrize("case", range(CASES))
def test_random_records_give_a_diagnostic_or_lose_no_value(tmp_path, case):
    chance, marks = random.Random(case), iter(range(10**6))
    records = [
        {key: random_value(chance, 4, marks) for key in chance.sample(KEYS, 3)}
        for _ in range(chance.randint(1, 4))
    ]
    whole = chance.choice([records, {f"R-{n}": record for n, record in enumerate(records)}])
    with suppress(SpecgenError):
        catalog, _ = loaded(tmp_path, whole, "t.json")
        read = str([cells(catalog, table) for table in catalog.rows])
        written = [text for text in json.dumps(whole).split('"') if text.startswith("mark")]
        assert [mark for mark in written if mark not in read] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "table", "question", "count"),
    [
        ("tau_retail", "orders_items", "How many items were ordered?", 2978),
        ("tau_airline", "flights_dates", "How many flight dates are there?", 9000),
    ],
)
def test_public_databases_load_as_they_are(tmp_path, name, table, question, count):
    files = {f"data/{file.name}": file.read_bytes() for file in shared(f"data/{name}/db").iterdir()}
    with Domain(write_files(tmp_path, files | {"questions.txt": "How many users are there?"})) as d:
        d.build(yes=True, expand=0)
        assert d.run(f"get_{table}(Rows), count(Rows, Answer).").rows == [[count]]
        assert d.ask(question).rows == [[count]]
