"""The built-in planner on what the data means, in a club small enough to check by eye."""

import re

import pytest
from support import built

pytestmark = pytest.mark.slow
FILES = {
    "domain.yaml": "today: 2024-06-12\n"
    "tables: {appraisals: {columns: {author_id: {references: coaches}}}}",
    "data/coaches.csv": "coach_id,name,mentor_id,team_id,start_date,end_date,wage,title\n"
    "1,Ida,,1,2019-03-01,,36000,Mentor\n2,Jon,1,1,2020-05-01,2022-08-31,24000,Trainer\n"
    "3,Kai,1,2,2023-02-01,,30000,Trainer\n4,Lea,3,1,2023-02-01,,18000,Trainer\n",
    "data/teams.csv": "team_id,name,budget\n1,Reds,150000\n2,Blues,40000\n3,Greens,9000\n",
    "data/appraisals.csv": "appraisal_id,coach_id,author_id,score\n"
    "1,2,1,3\n2,3,1,4\n3,1,3,5\n4,4,1,2\n",
    "data/fines.csv": "fine_id,team_id,fine_date,settled_on,status,amount,currency\n"
    "1,1,2024-03-20,2024-04-02,settled,100,GBP\n2,1,2024-04-10,2024-05-03,settled,50,GBP\n"
    "3,2,2024-04-25,2024-05-20,settled,9000,JPY\n4,,2024-05-06,,disputed,70,GBP\n",
    "data/fund_snapshots.csv": "snapshot_date,team_id,balance\n"
    "2024-03-31,1,10\n2024-03-31,2,90\n2024-04-30,1,30\n2024-04-30,2,20\n"
    "2024-05-31,1,45\n2024-05-31,2,15\n",
    "data/tariffs.csv": "pitch,tariff,valid_from,valid_to\nEast,10,2022-01-01,2022-12-31\n"
    "East,14,2023-01-01,\n",
    "data/goods.csv": "good_id,name,kind,price\n1,Home,shirt,40\n2,Away,shirt,35\n"
    "3,Wool,scarf,12\n",
    "data/sales.csv": "sale_id,good_id,sale_date,revenue,postage\n1,1,2023-05-04,40,1\n"
    "2,2,2024-04-01,35,2\n3,2,2024-05-01,35,3\n4,3,2024-05-04,120,4\n",
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with built(tmp_path_factory.mktemp("club"), FILES) as domain:
        yield domain


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("How many coaches do we currently have?", [[3]]),
        ("How many coaches did we have on 1 January 2021?", [[2]]),
        ("What was the total wage in 2022?", [[60000]]),
        ("How many coaches started in 2023?", [[2]]),
        ("How many starts were there in 2023?", [[2]]),
        ("How many coaches have left?", [[1]]),
        ("What is the current tariff of East?", [[14]]),
        ("What was the tariff of East on 1 June 2022?", [[10]]),
        ("What is the total balance?", [[60]]),
        ("What was the total balance in April 2024?", [[50]]),
        ("What was the total balance on 15 April 2024?", [[100]]),
        ("Total balance by quarter", [["2024-01-01", 100], ["2024-04-01", 60]]),
        ("Which team has the highest balance?", [["Reds", 45]]),
        ("What is the total amount of fines?", [["GBP", 220], ["JPY", 9000]]),
        ("How many fines were over £60?", [[2]]),
        ("How many fines were settled in May 2024?", [[2]]),
        ("How many fines were settled for Reds last month?", [[1]]),
        ("How many fines did we get last month?", [[1]]),
        ("How many appraisals were written by Ida?", [[3]]),
        ("How many appraisals are about Ida?", [[1]]),
        ("How many coaches have a mentor?", [[3]]),
        ("Who is the mentor of Lea?", [["Kai"]]),
        ("Which mentor has the most coaches?", [["Ida", 2]]),
        ("What is the total revenue and postage?", [[230, 10]]),
        ("What is the budget per coach in each team?", [["Reds", 50000], ["Blues", 40000]]),
        ("How many coaches does each team have?", [["Reds", 3], ["Blues", 1], ["Greens", 0]]),
        ("Which teams have a budget over 100k?", [["Reds"]]),
        ("Which shirt has the highest revenue?", [["Away", 70]]),
        ("Goods by kind", [["shirt", 2], ["scarf", 1]]),
        ("How much revenue did we make this year?", [[190]]),
        ("What was the highest monthly revenue?", [[155]]),
        ("Compare revenue in 2023 and 2024", [[2023, 40], [2024, 190]]),
        ("Compare sales in 2023 and 2024", [[2023, 1, 40], [2024, 3, 190]]),
        ("Revenue for shirts vs scarf", [["shirt", 110], ["scarf", 120]]),
    ],
)
def test_answers(club, question, rows):
    reply = club.ask(question)
    assert reply.matches(rows), (reply.result, reply.action)


@pytest.mark.parametrize(
    ("question", "figures"),
    [
        ("How many coaches do we have?", [3, 4]),
        ("How many appraisals does Ida have?", [1, 3]),
        ("What is the average monthly wage?", [2250, 27000]),
        ("How many sales were there in May?", [2, 3]),
        ("How many settled fines in April 2024?", [1, 2]),
        ("What is the total tariff?", [14, 24]),
        ("What is the highest balance?", [45, 90]),
        ("What is the average number of fines per day in April 2024?", [2 / 30, 1]),
    ],
)
def test_each_rival_reading_can_be_chosen(club, question, figures):
    chosen = []
    for number in range(1, len(figures) + 1):
        talk = club.conversation("chooser")
        reply = talk.ask(question)
        assert (reply.status, len(reply.findings)) == ("clarify", len(figures)), reply.result
        chosen.append(talk.ask(str(number)).rows[0][0])
    assert sorted(chosen) == pytest.approx(figures)


@pytest.mark.parametrize(
    "question",
    [
        "Which team has the highest total amount of fines?",
        "How many fines have an amount over 60?",
        "How many coaches did we have before 2022?",
        "What is the current revenue?",
        "How many coaches per year?",
        "How many sales did we make last Friday?",
        "Top teams by budget",
        "How many teams are mentored by Ida?",
    ],
)
def test_what_the_data_does_not_settle_is_a_gap(club, question):
    reply = club.ask(question)
    assert reply.status == "gap", reply.action


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("What is the total balance?", "only its latest snapshot_date"),
        ("How many fines were disputed in May 2024?", "the period is about fine_date"),
        ("How many fines are not for Reds?", "1 row had no"),
        ("Number of fines per day in April 2024", "leaves out 28 days"),
    ],
)
def test_the_reply_says_what_was_left_out(club, question, said):
    reply = club.ask(question)
    assert any(said in finding for finding in reply.findings), reply.findings


@pytest.mark.parametrize(
    ("question", "nearest"),
    [
        ("What is the total revenu?", "What is the total revenue?"),
        ("How many unfair fines were settled?", "How many fines were settled?"),
        ("Which is the biggest team?", "Which is the biggest team by budget?"),
        ("Which fine has the highest amount?", "Which fine has the highest amount in GBP?"),
    ],
)
def test_a_gap_offers_questions_that_are_answered(club, question, nearest):
    offered = re.findall('"(.*?)"', club.ask(question).result.partition("You could ask")[2])
    assert offered[0] == nearest
    assert {club.ask(other).status for other in offered} == {"answered"}


@pytest.mark.parametrize(
    "question",
    ["I wonder how many teams there are", "Is Reds better than Blues?", "Which coaches enjoy it?"],
)
def test_no_glossary_line_is_offered_where_none_would_work(club, question):
    reply = club.ask(question)
    assert reply.status == "gap"
    assert "to the glossary" not in reply.result


def test_a_role_that_refers_to_no_table_is_not_passed_over(tmp_path):
    files = {name: FILES[name] for name in ("data/coaches.csv", "data/appraisals.csv")}
    with built(tmp_path, files) as domain:
        reply = domain.ask("How many appraisals were written by Ida?")
    assert reply.status == "gap"
    assert "appraisals.author_id" in reply.result
