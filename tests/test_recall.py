import pytest
from support import built

LOANS = """branch,reader,days,lent_on
North,Ann,3,2024-01-05
North,Bob,9,2024-02-07
St. Mary's on the Hill,Ann,12,2024-02-11
St. Mary's on the Hill,Cy,1,2024-02-29
"""
SEEDS = """
- question: Tally whatever North lent for beyond 2 nights in January 2024.
  plan: >
    query_data(loans, [and, [branch, 'North'], [>, days, 2], [lent_on, '2024-01']], [], Loans),
    count(Loans, Answer)
- question: Name the 1 keenest reader over 1 night.
  plan: query_data(loans, [>, days, 1], [], L), top(L, 1, [desc(days)], Answer)
- question: Tally the week from 2024-02-05.
  plan: query_data(loans, [between, lent_on, '2024-02-05', '2024-02-11'], [], L), count(L, Answer)
- question: How many loans are there?
  answer: 5
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    files = {"data/loans.csv": LOANS, "questions.yaml": SEEDS}
    with built(tmp_path_factory.mktemp("library"), files) as domain:
        yield domain


def test_new_values_reuse_the_plan(library):
    asked = "tally whatever St. Mary's on the Hill lent for beyond {} nights in February 2024"
    assert [library.ask(asked.format(days)).rows for days in (0, 10, 12)] == [[[2]], [[1]], [[0]]]
    assert library.ask(asked.format(0)).source == "recall"


@pytest.mark.parametrize(
    "question",
    [
        "Tally whatever Ann lent for beyond 2 nights in January 2024.",
        "Tally whatever North never lent for beyond 2 nights in January 2024.",
        "Tally whatever North lent for beyond 2 weeks in January 2024.",
        "Name the 2 keenest reader over 1 night.",
        "Tally the week from 2024-01-01.",
    ],
)
def test_any_other_change_is_not_recalled(library, question):
    assert library.ask(question).status == "gap"


def test_a_plan_that_misses_the_known_answer_is_never_given(library):
    reply = library.ask("How many loans are there?")
    assert reply.status == "gap"
    assert "the known answer is 5" in reply.result
