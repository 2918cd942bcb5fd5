"""The keys and joins that a build finds in the evidence, and those that it must not find."""

import json
import random

import pytest
from support import write_files

from specgen import SpecgenError
from specgen.data.catalog import open_catalog
from specgen.project.folder import Folder


def csv(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [columns, *rows]) + "\n"


def ids(count, start=1):
    return range(start, start + count)


def cycle(values, count):
    return [values[place % len(values)] for place in range(count)]


def models(root, tables, settings=""):
    files = {f"data/{name}.csv": csv(**columns) for name, columns in tables.items()}
    write_files(root, files | ({"domain.yaml": settings} if settings else {}))
    return {model.table: model for model in open_catalog(Folder.open(root)).models}


def joins(found):
    """Each joined column and its table, with a question mark if the evidence is weak."""
    trusted = {f"{t}.{j.column}": j.table for t, m in found.items() for j in m.all_joins}
    return trusted | {
        f"{t}.{'+'.join(r.by)}": r.table + "?" * r.weak
        for t, m in found.items()
        for r in m.references
    }


# Each table's rows, the table that it is a subtype of, and the columns that refer to others.
INSURER = {
    "party": (60, "", []),
    "person": (40, "party", []),
    "organization": (20, "party", []),
    "agreement": (50, "", []),
    "agreement_party_role": (90, "", ["agreement", "party"]),
    "geographic_location": (25, "", []),
    "location_address": (25, "", ["geographic_location"]),
    "product": (6, "", []),
    "policy": (45, "", ["product", "geographic_location"]),
    "coverage": (8, "", []),
    "insurable_object": (30, "", ["geographic_location"]),
    "vehicle": (18, "insurable_object", []),
    "structure": (12, "insurable_object", []),
    "policy_coverage_detail": (70, "", ["policy", "coverage", "insurable_object"]),
    "policy_limit": (70, "", ["policy_coverage_detail"]),
    "policy_amount": (80, "", ["policy", "policy_coverage_detail"]),
    "premium": (50, "policy_amount", []),
    "fee": (30, "policy_amount", []),
    "catastrophe": (4, "", []),
    "occurrence": (20, "", ["geographic_location"]),
    "claim": (35, "", ["catastrophe", "occurrence", "insurable_object"]),
    "claim_coverage": (40, "", ["claim", "policy_coverage_detail"]),
    "claim_amount": (64, "", ["claim"]),
    "loss_payment": (32, "claim_amount", []),
    "expense_reserve": (32, "claim_amount", []),
}


@pytest.mark.slow
def test_every_join_of_a_large_schema_with_subtypes_is_found_and_no_other(tmp_path):
    draw, tables, expected = random.Random(1), {}, {}
    for table, (rows, parent, others) in INSURER.items():
        keys = sorted(draw.sample(ids(INSURER[parent or table][0]), rows))
        tables[table] = {f"{parent or table}_identifier": keys}
        for other in others:
            tables[table][f"{other}_identifier"] = draw.choices(ids(INSURER[other][0]), k=rows)
        tables[table] |= {"rank": draw.choices(ids(4), k=rows), "units": cycle(ids(6), rows)}
        expected |= {f"{table}.{t}_identifier": t for t in (parent, *others) if t}
    found = models(tmp_path, tables)
    assert joins(found) == expected
    assert all(model.known_key == [model.columns[0].name] for model in found.values())


CODES = [f"K{number}X" for number in ids(12)]
CUSTOMERS = {"customers": {"id": ids(12), "town": cycle("ab", 12)}}
ROOMS = {"wing": sorted(cycle("EW", 6)), "room_no": cycle(ids(3), 6)}
STAYS = {"wing": cycle("EW", 12), "room_no": cycle(ids(3), 12)}
CASES = {
    "a synonym": (
        CUSTOMERS | {"bills": {"id": ids(30), "user_id": cycle(ids(11), 30)}},
        {"bills.user_id": "customers"},
    ),
    "a synonym that uses few of the keys": (
        CUSTOMERS | {"bills": {"id": ids(30), "user_id": cycle(ids(3), 30)}},
        {"bills.user_id": "customers?"},
    ),
    "a short form, with an orphan": (
        {
            "departments": {"id": ids(9)},
            "desks": {"id": ids(30), "dept_no": cycle([*ids(9), 77], 30)},
        },
        {"desks.dept_no": "departments"},
    ),
    "prefixes": (
        {
            "nation": {"n_nationkey": ids(5), "n_area": cycle("ab", 5)},
            "maker": {"m_makerkey": ids(9), "m_nationkey": cycle(ids(4), 9)},
        },
        {"maker.m_nationkey": "nation"},
    ),
    "roles": (
        {
            "dim_depot": {"depot_sk": ids(5)},
            "hauls": {"from_depot_sk": cycle(ids(3), 9), "to_depot_sk": cycle(ids(5), 9)},
        },
        {"hauls.from_depot_sk": "dim_depot", "hauls.to_depot_sk": "dim_depot"},
    ),
    "its own table": (
        {"parts": {"part_no": ids(6), "parent_part_no": ["", 1, 1, 2, 2, 3]}},
        {"parts.parent_part_no": "parts"},
    ),
    "a subtype by its values": (
        {"assets": {"asset_key": CODES}, "cranes": {"crane_key": CODES[2:8]}},
        {"cranes.crane_key": "assets?"},
    ),
    "only the values": (
        CUSTOMERS | {"bills": {"id": ids(30), "kto_nr": cycle(ids(12), 30)}},
        {"bills.kto_nr": "customers?"},
    ),
    "several columns": (
        {
            "lines": {"bill_no": sorted(cycle(ids(4), 12)), "line_no": cycle(ids(3), 12)},
            "refunds": {"id": ids(4), "bill_no": [1, 1, 2, 2], "line_no": [1, 1, 3, 1]},
        },
        {"refunds.bill_no+line_no": "lines"},
    ),
    "a number that starts again in each group": (
        {"rooms": {"id": ids(6), **ROOMS}, "stays": {"id": ids(12), **STAYS}},
        {"stays.wing+room_no": "rooms"},
    ),
    "such a number without its group": (
        {"rooms": {"room_sk": ids(6), **ROOMS}, "stays": {"room_no": STAYS["room_no"]}},
        {},
    ),
    "a table whose rows refer to each other by the same name": (
        {
            "accounts": {"id": ids(6), "account_id": cycle(ids(2), 6)},
            "fees": {"account_id": cycle(ids(6), 9)},
        },
        {"fees.account_id": "accounts"},
    ),
    "quantities and ratings": (
        CUSTOMERS | {"bills": {"id": ids(30), "qty": cycle(ids(12), 30), "stars": [5, 1] * 15}},
        {},
    ),
    "the row numbers of saved data frames": (
        {"vans": {"": ids(9), "make": cycle("ab", 9)}, "sheds": {"": ids(6), "size": ids(6)}},
        {},
    ),
    "a column that says which table is meant": (
        CUSTOMERS | {"notes": {"owner_id": cycle(ids(12), 30), "owner_type": cycle("cv", 30)}},
        {"notes.owner_id": "customers?"},
    ),
    "a table's own id that repeats": (CUSTOMERS | {"tags": {"id": cycle(ids(12), 14)}}, {}),
    "two tables that number their rows": ({"vans": {"van_no": ids(9)}} | CUSTOMERS, {}),
    "rivals that fit as well": (
        CUSTOMERS | {"vans": {"id": ids(12)}, "bills": {"kto_nr": cycle(ids(12), 30)}},
        {},
    ),
    "named for a table that lacks its values": (
        CUSTOMERS | {"vans": {"id": ids(3, 90)}, "bills": {"van_fk": cycle(ids(12), 30)}},
        {},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_names_values_and_rivals_are_weighed(tmp_path, case):
    tables, expected = CASES[case]
    assert joins(models(tmp_path, tables)) == expected


def test_the_evidence_is_given_in_counts(tmp_path):
    (found,) = models(tmp_path, CASES["a short form, with an orphan"][0])["desks"].references
    assert found.optional and found.evidence.startswith(
        "9 of the 10 values of desks.dept_no are in departments.id, which has 9."
    )


def test_two_nested_lists_are_not_joined_by_their_positions(tmp_path):
    trips = [{"id": n, "legs": [{"km": 1}] * 3, "tolls": [{"fee": 2}] * 2} for n in ids(6)]
    write_files(tmp_path, {"data/trips.json": json.dumps(trips)})
    assert {*joins(models(tmp_path, {})).values()} == {"trips"}


def test_no_other_file_refers_to_the_row_numbers_of_nested_records(tmp_path):
    rooms = [{"beds": 2, "faults": [{"cost": 5}]} for _ in ids(6)]
    write_files(tmp_path, {"data/rooms.json": json.dumps(rooms)})
    assert joins(models(tmp_path, {"stays": STAYS})) == {"rooms_faults.room_row_id": "rooms"}


@pytest.mark.slow
def test_a_team_can_set_or_deny_a_join_by_several_columns(tmp_path):
    def stated(setting):
        settings = f"tables: {{refunds: {{joins: {{{setting}}}}}}}"
        return joins(models(tmp_path, CASES["several columns"][0], settings))

    assert stated("lines: [bill_no, id]") == {"refunds.bill_no+id": "lines"}
    assert stated("lines: false") == {}
    with pytest.raises(SpecgenError, match="whose key is bill_no and line_no"):
        stated("lines: bill_no")


def test_a_team_can_deny_any_join(tmp_path):
    bills = dict.fromkeys(["customer_id", "user_id", "approved_by"], cycle(ids(11), 30))
    tables = CUSTOMERS | {"bills": bills}
    assert len(joins(models(tmp_path, tables))) == 3
    denied = ", ".join(f"{name}: {{references: false}}" for name in bills)
    assert joins(models(tmp_path, tables, f"tables: {{bills: {{columns: {{{denied}}}}}}}")) == {}
