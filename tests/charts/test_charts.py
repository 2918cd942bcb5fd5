import json
import re
from xml.etree import ElementTree

import pytest
from support import built, cli, write_files
from support.extending import extended

from specgen import Chart, SpecgenError
from specgen.spec.components import View
from specgen.spec.views import CHART_ROLES, STANDARD_VIEWS

HOSTILE = "<script>alert('\x01')</script>"
ROWS = {
    2: [["NL", 30], ["France", 10], ["SGP", 20], ["es", 5], [HOSTILE, 1]],
    3: [["a", "x", 30], ["a", HOSTILE, 10], ["b", "x", 20]],
}


def drawn(chart):
    return [(row["category"], row["value"]) for row in chart.vega_lite()["data"]["values"]]


@pytest.mark.parametrize("kind", CHART_ROLES)
def test_every_kind_draws_offline_and_text_stays_text(kind):
    width = len(CHART_ROLES[kind]) or 2
    columns = ["a.b[0]", "datum.x'", "total"][-width:]
    svg = ElementTree.fromstring(Chart(chart=kind, columns=columns, rows=ROWS[width]).svg())
    assert not [node for node in svg.iter() if node.tag.endswith(("script", "image"))]
    assert "<script>" in "".join(svg.itertext())


def test_bars_are_as_long_as_their_numbers():
    chart = Chart.of("bar", ["id", "name", "n"], [[1, "a", 30], [2, "b", 10], [3, "c", 20]])
    assert drawn(chart) == [("a", 30), ("b", 10), ("c", 20)]
    lengths = re.findall(r'aria-roledescription="bar" d="M0,[\d.]+h([\d.]+)', chart.svg())
    assert [round(30 * float(n) / float(lengths[0])) for n in lengths] == [30, 10, 20]
    assert chart.png().startswith(b"\x89PNG")


def test_a_table_with_no_number_is_counted():
    chart = Chart.of("bar", ["shop_id", "town"], [[7, "a"], [8, "b"], [9, "a"]])
    assert (chart.columns, drawn(chart)) == (["town", "count"], [("a", 2), ("b", 1)])


def test_rows_are_never_added_up_zeroed_or_dropped_in_silence():
    rows = [["a", 1], ["a", 2], ["b", None]]
    chart = Chart(chart="bar", columns=["name", "n"], rows=rows, row_count=9)
    assert drawn(chart) == [("a", 1), ("a #2", 2)]
    notes = " ".join(chart.vega_lite()["title"]["subtitle"])
    assert "1 row with no value" in notes and "first 3 of 9 rows" in notes


def test_a_cut_table_says_so_in_its_picture():
    chart = Chart(chart="table", columns=["n"], rows=[[n] for n in range(35)])
    assert "The first 30 of 35 rows." in "".join(ElementTree.fromstring(chart.svg()).itertext())


def test_a_map_knows_codes_and_names_and_says_what_it_does_not():
    picture = Chart(chart="map", columns=["country", "n"], rows=ROWS[2]).vega_lite()
    filled = picture["layer"][1]["transform"][0]["from"]["data"]["values"]
    assert [row["id"] for row in filled] == ["Netherlands", "France", "Singapore", "Spain"]
    assert [dot["value"] for dot in picture["layer"][2]["data"]["values"]] == [20]
    assert picture["title"]["subtitle"][0].startswith("Not on the map")
    points = Chart(chart="map", columns=["lng", "lat"], rows=[[-77, -12], [0, 999]]).vega_lite()
    assert [(p["longitude"], p["latitude"]) for p in points["layer"][1]["data"]["values"]] == [
        (-77, -12)
    ]


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("bar", []),
        ("bar", [["a", "b"]]),
        ("pie", [["a", -1], ["b", 2]]),
        ("line", [["2024-01-01", 1], ["2024-01-01", 2]]),
        ("map", [["CA", 1], ["NY", 2], ["TX", 3]]),
        ("map", [["NL", 1], ["Netherlands", 2]]),
    ],
)
def test_what_would_mislead_is_refused(kind, rows):
    with pytest.raises(SpecgenError, match="cannot be drawn"):
        Chart(chart=kind, columns=["a", "b"], rows=rows).vega_lite()


@pytest.mark.slow
def test_a_view_is_a_file_and_a_table_in_the_terminal(tmp_path):
    built(tmp_path, {"data/t.csv": "name,n\na,30\nb,10\nc,20\n"})
    plan = "get_t(T), count(T, Answer), show(T, bar, [name, n])."
    done = cli("run", tmp_path, plan, "--chart", tmp_path / "c.json")
    assert re.search(r"As a bar:\s+name\s+n\s+a\s+30", done.stdout)
    values = json.loads((tmp_path / "c.json").read_text())["data"]["values"]
    assert [row["value"] for row in values] == [30, 10, 20]


@pytest.mark.parametrize(
    ("columns", "rows", "kind"),
    [
        (["n"], [[3]], "value"),
        (["name", "n"], [["a", 3]], "bar"),
        (["day", "n"], [["2025-01-02", 3]], "line"),
        (["name", "shop_id"], [["a", 3]], "table"),
        (["name", "n"], [], "table"),
    ],
)
def test_a_table_gets_the_kind_that_suits_it(columns, rows, kind):
    assert Chart.of(None, columns, rows).chart == kind


TWO_GROUPINGS = [["a", "Friday", 1], ["b", "Monday", 2], ["b", "Friday", 3]]


@pytest.mark.parametrize(
    ("columns", "rows", "kinds"),
    [
        (["shop", "count"], [["a", 1], ["b", 2]], ["bar", "pie", "doughnut"]),
        (["shop", "late_rate"], [["a", 0.5], ["b", 0.5]], ["bar"]),
        (["shop", "x"], [["a", 0.25], ["b", 0.5]], ["bar"]),
        (["day", "count"], [["2025-01-02", 1], ["2025-01-03", 2]], ["bar", "line"]),
        (["shop", "day", "count"], TWO_GROUPINGS, ["grouped_bar", "stacked_bar"]),
        (["shop", "day", "average_days"], TWO_GROUPINGS, ["grouped_bar"]),
        (["count"], [[3]], []),
    ],
)
def test_only_the_kinds_that_suit_a_table_are_offered(columns, rows, kinds):
    assert Chart.kinds_for(columns, rows) == kinds


def test_a_second_grouping_is_never_dropped_and_rates_are_no_parts():
    columns = ["shop", "day", "late_rate"]
    assert Chart.of(None, columns, TWO_GROUPINGS).chart == "grouped_bar"
    assert drawn(Chart.of("bar", columns, TWO_GROUPINGS))[1] == ("b / Monday", 2)
    for kind in ("line", "pie", "stacked_bar"):
        with pytest.raises(SpecgenError, match="cannot be drawn"):
            Chart.of(kind, columns, TWO_GROUPINGS).vega_lite()


def test_weekdays_are_in_their_order():
    chart = Chart.of(None, ["day", "n"], [["Friday", 1], ["Sunday", 3], ["Monday", 2]])
    assert drawn(chart) == [("Monday", 2), ("Friday", 1), ("Sunday", 3)]
    grouped = Chart.of(None, ["shop", "day", "n"], TWO_GROUPINGS).vega_lite()
    assert grouped["encoding"]["color"]["scale"]["domain"] == ["Monday", "Friday"]


@pytest.mark.parametrize("kind", [kind for kind, roles in CHART_ROLES.items() if roles])
def test_a_narrow_chart_keeps_to_its_width(kind):
    width = len(CHART_ROLES[kind])
    chart = Chart(chart=kind, columns=["place", "kind", "total"][-width:], rows=ROWS[width])
    assert float(ElementTree.fromstring(chart.svg(340)).get("width")) <= 350


def test_a_view_of_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="'radar' is not a kind of chart"):
        View.model_validate(STANDARD_VIEWS["display_bar"].model_dump() | {"chart": "radar"})


DOTS = """
from specgen.charts.kind import ChartKind
from specgen.charts.vega_lite import categories, nominal, titled, value_axis


def draw(columns, rows):
    encoding = {"y": nominal("category", None), "x": value_axis(columns, rows)}
    return titled(columns, categories(rows)) | {"mark": "point", "encoding": encoding}, []


DOTS = ChartKind("dots", "Compares one number, as dots.", ("category", "value"), draw)
"""


@pytest.mark.slow
def test_a_new_kind_takes_one_file_and_its_entry_in_the_registry(tmp_path):
    listing = "CHART_KINDS = {\n    kind.name: kind\n    for kind in (\n"
    entry = f"from specgen.charts.kinds.dots import DOTS\n{listing}        DOTS,\n"
    env = extended(
        tmp_path,
        {"specgen/charts/kinds/dots.py": DOTS},
        {"specgen/charts/registry.py": (listing, entry)},
    )
    domain, picture = tmp_path / "domain", tmp_path / "dots.svg"
    plan = "get_t(Answer), display_dots(Answer, name, n)."
    seed = json.dumps({"question": "What is n by name?", "plan": plan})
    write_files(domain, {"questions.jsonl": seed, "data/t.csv": "name,n\na,30\nb,10\nc,20\n"})
    assert cli("build", domain, "--yes", "--expand", "0", env=env).returncode == 0
    done = cli("run", domain, plan, "--chart", picture, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    marks = [n.get("aria-roledescription") for n in ElementTree.parse(picture).iter()]
    assert marks.count("point") == 3
