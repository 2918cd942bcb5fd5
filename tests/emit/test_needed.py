"""What the questions need leads every report, and the rest is folded and stays callable."""

import json
from xml.etree import ElementTree

import pytest
from support import rows, write_files
from support.action_domains import FILES, GUARDED

import specgen
from specgen.cli.status_display import show_status
from specgen.emit.graph import build_graph
from specgen.emit.graph_picture import draw, graph_dot
from specgen.project.storage import read_spec
from specgen.spec.reports.needed import needed

pytestmark = pytest.mark.slow

SEEDS = """
- question: How many tools are there for each shelf name?
- {question: End hire 1, plan: "end_hire([hire_id = 1], Answer)."}
"""
TABLES = {
    "data/tools.csv": "tool_id,shelf_id\n1,1\n2,1\n3,2\n",
    "data/shelves.csv": "shelf_id,shelf_name\n1,top\n2,low\n",
    "data/holidays.csv": "holiday,weeks\nspring,1\nsummer,6\n",
    "data/vans.csv": "van,seats\nred,2\nblue,3\n",
}


@pytest.fixture(scope="module")
def reviews():
    return []


@pytest.fixture(scope="module")
def shop(tmp_path_factory, reviews):
    def approve(review, submit):
        reviews.append(review)
        submit(review.approve_all(), "ann")

    files = FILES | GUARDED | TABLES | {"questions.yaml": SEEDS}
    with specgen.Domain(write_files(tmp_path_factory.mktemp("shop"), files)) as domain:
        domain.build(expand=0, reviewer=approve)
        yield domain


@pytest.fixture
def spec(shop):
    return read_spec(shop.path / "spec.yaml")


def picture(spec):
    """The title of each box, and each line with whether it is dashed."""
    svg = ElementTree.fromstring(draw(graph_dot(build_graph(spec), spec)))
    groups = [group for group in svg.iter() if group.get("class") in ("node", "edge")]
    boxes = {g[0].text: g.find("{*}text").text for g in groups if g.get("class") == "node"}
    lines = {
        (*(boxes[end.split(":")[0]] for end in g[0].text.split("->")), is_dashed)
        for g in groups
        if g.get("class") == "edge"
        for is_dashed in ["stroke-dasharray" in g.find("{*}path").attrib]
    }
    return set(boxes.values()), lines


def test_a_table_that_only_a_guard_reads_is_needed(shop, capsys):
    status = shop.status()
    available = {c.name for c in status.components if not c.needed}
    assert available == {"get_holidays", "get_vans", "reserve", "send_receipt"}
    nodes = json.loads((shop.output / "mvc.json").read_text())["nodes"]
    assert {node["id"] for node in nodes if node.get("needed") is False} == available
    show_status(status, shop.path)
    assert "3 models, 1 controller, 1 view needed, and 4 more available" in capsys.readouterr().out


def test_a_guard_is_needed_only_through_its_action(spec):
    assert "get_hires" not in needed(spec.but(questions=spec.questions[:1]))


def test_the_rest_is_folded_and_can_be_called(shop):
    lead, folded = (shop.output / "SPEC.md").read_text().split("## Also available")
    assert "### get_hires" in lead and "### get_vans" not in lead
    assert folded.index("<details>") < folded.index("### get_vans")
    assert rows(shop, "get_vans(T), count(T, Answer).") == [[2]]


def test_a_review_ends_with_the_rest_as_one_group(reviews):
    *earlier, first, second = reviews[-1].items
    assert {first.subject, second.subject} == {"get_holidays", "get_vans"}
    assert first.group == second.group and "no question needs" in first.group
    assert {"reserve", "guard:end_hire"} <= {n for item in earlier for n in (item.id, item.subject)}


def test_the_picture_has_joins_guards_and_every_action(spec):
    boxes, lines = picture(spec)
    assert "reserve" in boxes and "get_vans" not in boxes
    assert lines >= {
        ("get_shelves", "get_tools", True),
        ("get_hires", "guard", False),
        ("guard", "end_hire", False),
    }


def test_too_many_joins_are_named_and_not_drawn(spec):
    copies = [spec.component("get_tools").but(name=f"get_t{n}", table=f"t{n}") for n in range(90)]
    first = spec.questions[0]
    uses = [*first.uses, *(copy.name for copy in copies)]
    large = spec.with_components(*copies).with_questions(first.but(uses=uses))
    source = graph_dot(build_graph(large), large)
    assert "dashed" not in source and source.count("→ shelves") == 91


def test_a_large_picture_names_views_in_its_boxes(spec):
    copies = [spec.component("get_vans").but(name=f"get_v{n}", table=f"v{n}") for n in range(45)]
    first = spec.questions[0]
    uses = [*first.uses, *(copy.name for copy in copies)]
    large = spec.with_components(*copies).with_questions(first.but(uses=uses))
    boxes, lines = picture(large)
    assert {"get_v44", "display_bar"} <= boxes
    assert not [line for line in lines if "display_bar" in line]
    assert "→ bar" in graph_dot(build_graph(large), large)
