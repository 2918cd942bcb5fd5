import pytest
from support import built

LOANS = """branch,reader,days,lent_on
North,Ann,3,2024-01-05
North,Bob,9,2024-02-07
St. Mary's on the Hill,Ann,12,2024-02-11
St. Mary's on the Hill,Cy,1,2024-02-29
"""
READERS = "| Reader |\n|---|\n| Ann |\n| Bob |\n| Cy |\n| Di |\n"
SEEDS = """
- question: Tally whatever North lent for beyond 2 nights in January 2024.
  plan: >
    query_data(loans, [and, [branch, 'North'], [>, days, 2], [lent_on, '2024-01']], [], Loans),
    count(Loans, Answer)
- question: Name the 1 keenest reader over 1 night.
  plan: query_data(loans, [>, days, 1], [], L), top(L, 1, [desc(days)], Answer)
- question: Tally the week from 2024-02-05.
  plan: query_data(loans, [between, lent_on, '2024-02-05', '2024-02-11'], [], L), count(L, Answer)
- question: Tally the haul of February 2024.
  plan: >
    query_data(loans, [and, [year(lent_on), 2024], [month(lent_on), 2]], [], L), count(L, Answer)
- question: Tally the opening of January 2024.
  plan: query_data(loans, [and, [year(lent_on), 2024], [>, days, 1]], [], L), count(L, Answer)
- question: Tally where reader = Ann.
  plan: query_data(loans, [reader, 'Ann'], [], L), count(L, Answer)
- question: Tally the daily haul of January 2024.
  plan: query_data(loans, [lent_on, '2024-01'], [], L), summarize(L, [], [d = count / 31], Answer)
- question: Tally 2024 against the year before.
  plan: >
    get_loans(L),
    summarize(L, [], [d = where(count, [lent_on, '2024']) - where(count, [year(lent_on), 2023])],
    Answer)
- question: Tally the stays of 1 or more.
  plan: get_loans(L), summarize(L, [], [n = sum(if([>, days, 0], 1, 0))], Answer)
- question: Tally the nights if each stay were 7.
  plan: get_loans(L), derive(L, [days = 7], D), summarize(D, [], [n = sum(days)], Answer)
- question: Name the number 1 stay.
  plan: get_loans(L), top(L, 1, [desc(days)], Answer)
- question: How many loans are there?
  answer: 5
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    files = {"data/loans.csv": LOANS, "questions.yaml": SEEDS, "docs/readers.md": READERS}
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
        "Tally the opening of March 2024.",
        "Tally the daily haul of February 2024.",
        "Tally 2023 against the year before.",
        "Tally the stays of 5 or more.",
        "Name the number 2 stay.",
        "Tally where reader > Bob.",
        "Tally where reader = Ed.",
    ],
)
def test_any_other_change_is_not_recalled(library, question):
    assert library.ask(question).status == "gap"


def test_a_plan_that_misses_the_known_answer_is_never_given(library):
    reply = library.ask("How many loans are there?")
    assert reply.status == "gap"
    assert "the known answer is 5" in reply.result


def test_a_number_that_a_column_is_set_to_can_change(library):
    assert library.ask("Tally the nights if each stay were 10.").rows == [[40]]


def test_a_date_may_be_taken_apart(library):
    assert library.ask("Tally the haul of January 2024.").rows == [[1]]
    assert library.ask("Tally the haul of January 2023.").rows == [[0]]


def test_a_value_that_only_the_docs_list(library):
    assert library.ask("Tally where reader = Di.").rows == [[0]]
