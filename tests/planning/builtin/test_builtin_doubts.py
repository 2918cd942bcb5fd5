"""Where a plausible reading would be wrong, the built-in planner asks back or names a gap."""

import pytest
from support import built

pytestmark = pytest.mark.slow
FILES = {
    "domain.yaml": "glossary: {vintage: {table: boats, filter: '[<, year, 2020]'}}",
    "data/boats.csv": "boat_id,name,Région,year,status\n"
    "1,Gull,North,2019,scrapped\n2,Tern,North,2024,afloat\n3,Skua,South,2021,afloat\n",
    "data/skippers.csv": "skipper_id,name,age\n1,Ana,30\n2,Bo,60\n",
    "data/trips.csv": "trip_id,boat_id,skipper_id,date,tonnes,fee,is_late,kind\n"
    "1,1,1,2024-01-05,4.5,900,true,night\n2,1,2,2024-02-05,3.5,1200,false,coastal\n"
    "3,2,1,2023-03-05,6.5,2000,false,coastal\n4,1,2,2024-04-05,1.5,300,false,coastal\n",
}


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with built(tmp_path_factory.mktemp("port"), FILES) as domain:
        yield domain


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("Which boats have no late trips?", [["Tern"], ["Skua"]]),
        ("Which boats have no night trips?", [["Tern"], ["Skua"]]),
        ("Which boats have no trips that are late?", [["Tern"], ["Skua"]]),
        ("How many trips were not late?", [[3]]),
        ("How many boats are not vintage?", [[2]]),
        ("How many boats are there? Please.", [[3]]),
        ("Which is the newest boat?", [["Tern"]]),
        ("Which boats have total tonnes over 7?", [["Gull"]]),
        ("Which boats have trips with tonnes over 5?", [["Tern"]]),
        ("How many boats by région?", [["North", 2], ["South", 1]]),
        ("How many tonnes for Gull?", [[9.5]]),
        ("How many skippers are over 50?", [[1]]),
        ("How many trips between January and March 2024?", [[2]]),
    ],
)
def test_what_is_plain_is_answered(port, question, rows):
    reply = port.ask(question)
    assert reply.matches(rows), (reply.result, reply.action)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Which boats were never late?", "some or all"),
        ("What is the total fee of boats that were never late?", "some or all"),
        ("How many boats are older than 5 years?", "skippers.age"),
        ("How many trips are older than 5 years?", "skippers.age"),
        ("Which place is the oldest?", "cannot tell"),
        ("How many skippers are older than 2020?", "older than"),
        ("Which boats have more than 7 tonnes?", "total tonnes"),
        ("What is the total fee of boats with more than 7 tonnes?", "total tonnes"),
        ("What is the average fee per tonne?", "divides by tonnes"),
        ("How many boats were scrapped in 2019?", "does not say when"),
        ("How many trips between November and March 2024?", "cannot tell"),
        ("How many trips before 01.03.2024?", "YYYY-MM-DD"),
    ],
)
def test_what_is_in_doubt_is_a_gap(port, question, said):
    reply = port.ask(question)
    assert reply.status == "gap", reply.action
    assert said in reply.result


@pytest.mark.parametrize(
    ("question", "choices"),
    [
        (
            "What is the total fee in 2024 for North boats?",
            {"where trips.date is 2024": 2400, "where boats.year is 2024": 2000},
        ),
        (
            "How many trips have a fee over 1.000?",
            {"where fee is above 1000": 2, "where fee is above 1": 4},
        ),
    ],
)
def test_a_question_back_is_brief_and_takes_a_number(port, question, choices):
    for choice, figure in choices.items():
        talk = port.conversation("chooser")
        offered = talk.ask(question).findings
        assert sorted(offered) == sorted(choices)
        assert talk.ask("7").findings == offered
        assert talk.ask(str(offered.index(choice) + 1)).rows == [[figure]]


def test_how_a_follow_up_was_read_is_not_a_choice(port):
    talk = port.conversation("follower")
    talk.ask("What is the total fee for North boats?")
    reply = talk.ask("and in 2024?")
    assert (reply.status, len(reply.findings)) == ("clarify", 2)
    assert talk.ask("1").status == "answered"


def test_a_tie_is_told(port):
    assert "There are 2 rows, not 1, because of a tie." in (
        port.ask("Which skipper has the most trips?").findings
    )


def test_two_routes_are_named(tmp_path):
    files = {
        "data/docks.csv": "dock_id,name\n1,East\n2,West\n",
        "data/boats.csv": "boat_id,dock_id\n1,1\n2,2\n",
        "data/skippers.csv": "skipper_id,dock_id\n1,2\n2,1\n",
        "data/trips.csv": FILES["data/trips.csv"],
    }
    with built(tmp_path, files) as domain:
        said = domain.ask("What is the total fee by dock?").result
    assert "trips.boat_id then boats.dock_id" in said
    assert "trips.skipper_id then skippers.dock_id" in said


def test_one_end_of_a_range_does_not_stand_for_the_figure(tmp_path):
    with built(tmp_path, {"data/jobs.csv": "id,pay_min,pay_max\n1,10,20\n2,30,50\n"}) as jobs:
        assert jobs.ask("What is the average pay?").status != "answered"
