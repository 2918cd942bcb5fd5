"""What a reply says of its result, how far it can be trusted, and what a follow-up means."""

import re

import pytest
from support import write_files

from specgen import Domain

FILES = {
    "data/studios.csv": "studio_id,name,town\n1,Loft,Bern\n2,Barn,Chur\n3,Dock,Bern\n",
    "data/visits.csv": """visit_id,studio_id,activity,state,fee,visited_on
1,1,Yoga,attended,1200.5,2025-01-10
2,1,Yoga,missed,20,2025-02-11
3,2,Spin,attended,30,2025-02-12
4,2,Yoga,attended,40,2025-03-01
5,3,Spin,missed,50,2025-03-02
6,1,Spin,attended,60,2025-03-03
""",
    "domain.yaml": """
glossary:
  absence rate: {table: visits, measure: "where(count, [state, missed]) / count"}
  takings: {table: visits, measure: sum(fee), unit: francs}
""",
    "questions.yaml": """
- question: Tally the Yoga in January 2025.
  plan: query_data(visits, [and, [activity, 'Yoga'], [visited_on, '2025-01']], [], V),
    count(V, Answer)
""",
}
JOINED = "get_visits(V), get_studios(S), join(V, S, [studio_id], J)"


@pytest.fixture(scope="module")
def gym(tmp_path_factory):
    def approve(review, submit):
        shown.extend(line for item in review.items for line in item.about)
        submit(review.approve_all(), "a reviewer")

    shown = []
    with Domain(write_files(tmp_path_factory.mktemp("gym"), FILES)) as domain:
        domain.build(expand=0, reviewer=approve)
        domain.shown = shown
        yield domain


@pytest.mark.parametrize(
    ("plan", "sentence"),
    [
        (
            "query_data(visits, [<, visited_on, '2025-03'], [], V), count(V, Answer)",
            "There are 3 visits where visited on is before March 2025.",
        ),
        (
            f"{JOINED}, summarize(J, [name], [t = sum(fee)], T), top(T, 2, [desc(t)], Answer)",
            "The 2 studios with the highest total fee are Loft (1,280.50) and Barn (70.00).",
        ),
        (
            "get_visits(V), absence_rate(V, [m = month_start(visited_on)], Answer)",
            "The absence rate for each m: January 2025 (0%), February 2025 (50%)"
            " and March 2025 (33.33%).",
        ),
        (
            "get_visits(V), query_data(studios, [town, 'Chur'], [], S),"
            " semi_join(V, S, [studio_id], C), takings(C, [], Answer)",
            "The takings is 70.00 francs, over the visits whose studio's town is Chur.",
        ),
        (
            "query_data(visits, [>, fee, 5000], [], V), summarize(V, [], [a = avg(fee)], Answer)",
            "There are no visits where fee is above 5000 to work out the average fee from,"
            " so it is undefined.",
        ),
        (
            "query_data(studios, [town, 'Bern'], [name], Answer)",
            "There are 2 studios where town is Bern: Loft and Dock.",
        ),
        (
            "query_data(visits, [and, [activity, 'Spin'], [>, fee, 60]], [], V), exists(V, Answer)",
            "No, there are no visits where activity is Spin and fee is above 60.",
        ),
        ("aggregate_all(count, studios(_, _, 'Bern'), Answer)", "The answer is 2."),
    ],
)
def test_the_sentence_says_what_was_computed_over_which_rows(gym, plan, sentence):
    reply = gym.run(plan)
    assert reply.result == sentence
    assert not re.search(r"[][_=]|\w\(|\b[A-Z]\b", " ".join(reply.plan))


def test_a_plan_reads_back_with_no_prolog(gym):
    share = "summarize(J, [town], [s = where(count, [activity, 'Yoga']) / count], Answer)"
    assert gym.run(f"{JOINED}, {share}").plan == [
        "Read the visits.",
        "Read the studios.",
        "Join the visits with the studios on studio id.",
        "From the result, compute s (the share of rows where activity is Yoga) for each town.",
    ]


def test_a_reviewer_is_told_which_values_can_change(gym):
    assert 'other values for "the Yoga" and "January 2025"' in " ".join(gym.shown)
    assert "Absence rate is the share of rows where state is missed." in gym.shown


def test_trust_follows_what_a_person_approved(gym, tmp_path):
    assert gym.ask("Tally the Spin in March 2025.").trust == "approved"
    assert gym.ask("How many studios are there?").trust == "composed"
    assert gym.run("get_visits(V), derive(V, [x = fee * 2], Answer)").trust == "unreviewed"
    with Domain(write_files(tmp_path, FILES)) as automatic:
        automatic.build(yes=True, expand=0)
        assert automatic.ask("Tally the Yoga in January 2025.").trust == "unreviewed"


def test_a_team_can_answer_only_from_approved_plans(gym):
    question = "How many visits were Yoga?"
    talk = gym.conversation("asker")
    assert talk.ask(question).rows == [[3]]
    talk.confirm()
    write_files(gym.path, {"domain.yaml": FILES["domain.yaml"] + "approved_plans_only: true\n"})
    try:
        assert gym.ask("Tally the Spin in March 2025.").rows == [[2]]
        refused = talk.ask(question)
        assert refused.status == "gap"
        assert "Tally the Yoga in January 2025." in refused.result
        assert [tool.name for tool in gym.tools()] == ["ask"]
    finally:
        write_files(gym.path, FILES)


@pytest.mark.parametrize(
    ("earlier", "follow_up", "count"),
    [
        (["How many visits were before March 2025?"], "and in March?", 3),
        (["How many visits were before March 2025?"], "and February?", 1),
        (["How many visits were not missed?"], "and missed?", 2),
        (["How many visits were missed?"], "and not missed?", 4),
        (["How many visits had a fee over 45?"], "and under 35?", 2),
        (["How many visits were in March 2025?", "and in Smarch?"], "and in January?", 1),
        (["How many visits were missed?", "Is it sunny?"], "and attended?", 4),
    ],
)
def test_a_follow_up_keeps_its_meaning(gym, earlier, follow_up, count):
    talk = gym.conversation("follower")
    for question in earlier:
        talk.ask(question)
    assert talk.ask(follow_up).rows == [[count]]


def test_a_negation_that_may_not_carry_over_is_asked_about(gym):
    talk = gym.conversation("follower")
    talk.ask("How many visits were not missed?")
    assert talk.ask("and attended?").findings == [
        "How many visits were attended?",
        "How many visits were not attended?",
    ]
