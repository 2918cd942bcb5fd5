"""What the built-in planner reads and says, on the exports of a small ferry line."""

import pytest
from support import built

FILES = {
    "domain.yaml": "today: 2030-06-12\n",
    "data/ports.csv": "port_id,port_name,Has Crane\n1,Oban,Y\n2,Uig,N\n3,Wick,Y\n",
    "data/agents.csv": "agent_id,company_name\n11,Acme\n12,Bolt\n13,Cog\n",
    "data/crates.csv": "crate_id,agent_id,home_port_id,away_port_id,shipped_on,state\n"
    "21,11,1,2,2030-01-05,lost\n22,11,1,3,2030-02-05,whole\n23,12,2,1,,whole\n24,11,1,2,,whole\n",
    "data/salt_stock.csv": "snapshot_date,port_id,sacks\n"
    "2030-03-31,1,90\n2030-03-31,2,5\n2030-04-30,1,80\n2030-04-30,2,6\n2030-05-31,1,7\n"
    "2030-05-31,2,20\n",
    "data/berth_list.csv": "berth,nightly_rate,currency,valid_from,valid_to\n"
    "Inner,10,GBP,2029-01-01,2029-12-31\nInner,14,GBP,2030-01-01,\nInner,150,NOK,2029-01-01,\n",
}


@pytest.fixture(scope="module")
def ferries(tmp_path_factory):
    with built(tmp_path_factory.mktemp("ferries"), FILES) as domain:
        yield domain


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("Which ports have a crane?", [["Oban"], ["Wick"]]),
        ("Which ports have no crane?", [["Uig"]]),
        ("Which agents have no crates?", [["Cog"]]),
        ("What is the total salt stock?", [[27]]),
        ("Which port has the most salt stock?", [["Uig", 20]]),
        ("What is the average nightly rate today?", [["GBP", 14], ["NOK", 150]]),
    ],
)
def test_answers(ferries, question, rows):
    reply = ferries.ask(question)
    assert reply.matches(rows), (reply.result, reply.action)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("What percentage of crates are lost?", "percentage of crates where state is lost is 25%"),
        ("Number of crates by home port", "for each home port name: Oban (3) and Uig (1)"),
        ("What is the current nightly rate in GBP?", "currency is GBP and valid today."),
        ("What was the nightly rate in GBP on 3 May 2029?", "valid on 3 May 2029."),
        ("What was the highest nightly rate in GBP in May 2029?", "valid during May 2029."),
        ("What is the total salt stock?", "with the latest snapshot date"),
        ("How many crates does Uig have?", "where home port name is Uig"),
        ("What is the nightly rate in GBP?", "(1) over all dates (2) only the berth list valid"),
    ],
)
def test_the_reply_is_in_plain_words(ferries, question, said):
    assert said in ferries.ask(question).result


def test_rows_are_counted_in_the_plural(ferries):
    assert ferries.run("get_berth_list(B), project(B, [berth], Answer)").result.startswith(
        "There are 3 berth list rows"
    )


def test_a_second_ranking_does_not_hide_the_first(ferries):
    plan = (
        "get_salt_stock(S), top(S, 1, [desc(snapshot_date)], L), top(L, 1, [desc(sacks)], Answer)"
    )
    assert "with the latest snapshot date" in ferries.run(plan).result


def test_a_place_is_not_taken_for_a_date_with_the_same_root(ferries):
    assert ferries.ask("How many crates are on ships?").status == "gap"


def test_a_gap_names_only_a_table_that_the_question_points_to(ferries):
    assert "nearest table" not in ferries.ask("How was the weather in 2030?").result
    assert ferries.ask("Which rusty crates are smelly?").result.count("The nearest table") == 1
