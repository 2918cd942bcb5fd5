"""What a build proposes that tables mean, what it leaves alone, and what domain.yaml can state."""

import pytest
from support import write_files

from specgen import SpecgenError
from specgen.data.catalog import open_catalog
from specgen.project.folder import Folder

CREW = (
    "crew_id,full_name,joined_on,left_on\n"
    "1,Ida,2028-01-01,\n2,Joe,2028-02-01,2029-05-01\n3,Kit,2029-01-01,\n"
)
MEANINGFUL = {
    "wallets": "day,owner,balance,deposits\n"
    "2030-01-01,a,1,1\n2030-01-01,b,2,2\n2030-01-02,a,3,2\n2030-01-02,b,2,0\n",
    "census": "year,town,population\n2029,Ayr,5\n2029,Elgin,6\n2030,Ayr,7\n2030,Elgin,8\n",
    "tanks": "day,tank,litres\n2030-01-01,a,1\n2030-01-01,b,2\n2030-01-02,a,3\n2030-01-02,b,2\n",
    "tariffs": "code,valid_from,valid_to,pence\na,2030-01-01,2030-01-05,1\na,2030-01-05,,2\n",
    "staff": CREW.replace("crew_id", "staff_id"),
    "fees": "fee_id,price,price_usd,seats,tax_pct,ccy\n1,5,6,1,20,GBP\n2,900,6,2,10,JPY\n",
    "waivers": "waiver_id,fee_id,amount\n1,1,2\n2,2,50\n",
    "samples": "reading,unit\n1.5,mg\n2.5,g\n",
    "claims": "state,filed_on,approval_date,rejected_at\n"
    "approved,2030-01-01,2030-01-02,\napproved,2030-01-01,2030-01-03,\n"
    "rejected,2030-01-01,,2030-01-02\n",
    "shifts": "shift_id,staff_id,approved_by\n11,2,1\n12,3,1\n",
    "folders": "folder_id,parent_id\n21,\n22,21\n23,21\n",
}
ORDINARY = {
    "purchases": "purchase_id,bought_on,shop,amount\n"
    "1,2030-01-01,a,1\n2,2030-01-01,b,2\n3,2030-01-02,a,3\n4,2030-01-02,b,4\n",
    "ledger": "posted_on,account,amount,balance\n"
    "2030-01-01,a,1,1\n2030-01-02,b,2,2\n2030-01-03,a,3,4\n2030-01-04,b,1,3\n",
    "goods": "sku,added_on,stock\nx1,2030-01-01,4\nx2,2030-01-02,5\n",
    "rides": "start_time,end_time\n2030-01-01 10:00,2030-01-01 10:20\n2030-01-02 09:00,\n",
    "flats": "unit,value\n1A,100\n2B,200\n",
    "dues": "amount,currency\n1,EUR\n2,EUR\n",
    "parcels": "status,due_date,supplier_id\nlate,2030-01-01,1\nlate,2030-01-02,2\nlate,,1\n",
}


def meanings(root, tables, **files):
    write_files(root, {f"data/{name}.csv": text for name, text in tables.items()} | files)
    return {
        model.table: [
            [*meaning.model_dump(exclude_defaults=True, exclude={"declared"}).values()]
            for meaning in model.meanings
        ]
        for model in open_catalog(Folder.open(root)).models
        if model.meanings
    }


def test_the_price_of_each_is_money_and_other_rates_are_not(tmp_path):
    tables = {
        "rooms": "nightly_rate,unit_cost,fee_per_day,tax_rate,payment_day,currency\n"
        "80,5,2,0.2,1,GBP\n900,70,30,0.1,15,SEK\n",
        "exchange": "daily_rate,currency\n1.2,GBP\n0.1,SEK\n",
    }
    assert meanings(tmp_path, tables) == {
        "rooms": [["unit", ["nightly_rate", "unit_cost", "fee_per_day"], "currency"]]
    }


def test_a_name_that_each_row_has_to_itself_is_its_label(tmp_path):
    tables = {
        "vendors": "vendor_id,contact_name,business_name\n1,Ida,Acme\n2,Joe,Bolt\n",
        "tenders": "tender_id,company_name\n11,Acme\n12,Acme\n13,Bolt\n14,Cog\n",
    }
    assert meanings(tmp_path, tables) == {"vendors": [["label", ["business_name"]]]}


def test_what_is_proposed(tmp_path):
    docs = {"docs/tanks.md": "- litres: what the tank holds at the end of the day\n"}
    assert meanings(tmp_path, MEANINGFUL | ORDINARY, **docs) == {
        "wallets": [["snapshot", "day", ["balance"]]],
        "census": [["snapshot", "year", ["population"]]],
        "tanks": [["snapshot", "day", ["litres"]]],
        "tariffs": [["validity", "valid_from", "valid_to"]],
        "staff": [["validity", "joined_on", "left_on"], ["label", ["full_name"]]],
        "fees": [["unit", ["price"], "ccy"]],
        "waivers": [
            ["unit", ["amount"], "ccy", {"column": "fee_id", "table": "fees", "to": "fee_id"}]
        ],
        "samples": [["unit", ["reading"], "unit"]],
        "claims": [
            ["status_date", "state", "approved", "approval_date"],
            ["status_date", "state", "rejected", "rejected_at"],
        ],
        "shifts": [
            ["role", "staff_id", "staff", "staff_id"],
            ["role", "approved_by", "staff", "staff_id"],
        ],
        "folders": [["role", "parent_id", "folders", "folder_id"]],
    }


def test_settings_state_a_meaning_or_switch_it_off(tmp_path):
    settings = """
tables:
  crew: {label: false, valid: [joined_on, left_on], valid_on_end: true}
  purchases: {snapshot: bought_on, units: {amount: shop}, status_dates: {a: bought_on}}
  pairs:
    columns: {Buddy: {references: crew}}
    roles: {Buddy: paired with}
"""
    tables = {"crew": CREW, "purchases": ORDINARY["purchases"], "pairs": "Buddy\n1\n1\n"}
    assert meanings(tmp_path, tables, **{"domain.yaml": settings}) == {
        "crew": [["validity", "joined_on", "left_on", True]],
        "purchases": [
            ["snapshot", "bought_on", ["amount"]],
            ["unit", ["amount"], "shop"],
            ["status_date", "shop", "a", "bought_on"],
        ],
        "pairs": [["role", "buddy", "crew", "crew_id", ["paired with"]]],
    }


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("snapshot: joined", "Did you mean joined_on?"),
        ("valid: [joined_on, full_name]", "full_name is text, and not date or timestamp"),
        ("balances: [crew_id]", "Set `snapshot: COLUMN` too"),
        ("units: {crew_id: ports.currency}", "only if one column of crew refers to ports"),
        ("roles: {full_name: pal}", "refers to no table"),
        ("status_dates: {gone: left_on}", "Write COLUMN.gone"),
    ],
)
def test_a_setting_that_does_not_fit_is_refused_where_it_stands(tmp_path, setting, said):
    with pytest.raises(SpecgenError) as raised:
        meanings(tmp_path, {"crew": CREW}, **{"domain.yaml": f"tables:\n  crew:\n    {setting}\n"})
    assert said in str(raised.value) and "domain.yaml" in raised.value.diagnostic.where
