"""A public data set of 70,098 rows, from a build with no model to right numbers."""

import json

import duckdb
import pytest
from support import cli, copy_shared

JOINED = "order_details JOIN pizzas USING (pizza_id) JOIN pizza_types USING (pizza_type_id)"
CASES = {
    "How many orders are there?": "SELECT count(*) FROM orders",
    "What is the total quantity?": "SELECT sum(quantity) FROM order_details",
    "What is the average price of pizzas?": "SELECT round(avg(price), 4) FROM pizzas",
    "How many orders in March 2015?": "SELECT count(*) FROM orders WHERE month(date) = 3",
    "How many pizzas of each size are there?": "SELECT size, count(*) FROM pizzas GROUP BY 1",
    "Total quantity by category": f"SELECT category, sum(quantity) FROM {JOINED} GROUP BY 1",
    "Top 5 pizza types by total quantity": (
        f"SELECT name, sum(quantity) FROM {JOINED} GROUP BY 1 ORDER BY 2 DESC LIMIT 5"
    ),
}
OUTPUTS = "mvc.dot mvc.svg mvc.json library.pl SPEC.md planner_prompt.md tools/models.py"


@pytest.mark.slow
def test_builds_and_answers(tmp_path):
    domain = copy_shared("pizza_sales", tmp_path / "sales")
    assert cli("build", domain, "--yes").returncode == 0
    assert all((domain / "generated" / name).stat().st_size for name in OUTPUTS.split())

    asked = tmp_path / "asked.jsonl"
    asked.write_text("".join(json.dumps({"question": q}) + "\n" for q in CASES))
    replies = cli("ask", domain, "--file", asked, "--json").stdout.splitlines()
    connection = duckdb.connect()
    for table in (domain / "data").iterdir():
        connection.read_csv(str(table)).to_table(table.stem)
    for query, line in zip(CASES.values(), replies, strict=True):
        given = {tuple(_rounded(cell) for cell in row) for row in json.loads(line)["rows"]}
        assert given == set(connection.execute(query).fetchall()), query


def _rounded(cell):
    return round(cell, 4) if isinstance(cell, float) else cell
