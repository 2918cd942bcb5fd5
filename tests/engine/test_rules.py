"""Small tables as facts, and the team's own rules."""

import pytest
from support import built, rows, write_files

from specgen import SpecgenError

HOMES = {
    "gringotts": "gb",
    "the_savings_and_loan_bank": "us",
    "gringbank_of_springfieldotts": "us",
    "dagoberts_vault": "nl",
    "dagoberts_geldpakhuis": "nl",
    "lehman_brothers": "us",
    "medici": "it",
    "tellsons_bank": "fr",
}
RULES = r"""
not_in_same_country(X, Y) :-
    acquirer(X), acquirer(Y), country(Z), X \= Y,
    acquirer_country(X, Z), \+ acquirer_country(Y, Z).

abroad(X) :- \+ acquirer_country(X, gb).

:- table reaches/2.
reaches(A, B) :- reaches(A, C), lends(C, B).
reaches(A, B) :- lends(A, B).
lends(medici, gringotts).
lends(gringotts, medici).
"""
AS_TABLE = {
    "data/acquirer_country.csv": "acquirer,country\n"
    + "".join(f"{a},{c}\n" for a, c in HOMES.items())
}
AS_FACTS = {
    "rules/facts.pl": "".join(
        f"acquirer_country({a}, '{c}').\nacquirer({a}).\n" for a, c in HOMES.items()
    )
    + "".join(f"country({country}).\n" for country in set(HOMES.values()))
}


@pytest.fixture(
    scope="module", params=[AS_TABLE, AS_FACTS, AS_TABLE | AS_FACTS], ids=["table", "facts", "both"]
)
def banks(request, tmp_path_factory):
    with built(
        tmp_path_factory.mktemp("banks"), {"rules/banks.pl": RULES, **request.param}
    ) as domain:
        yield domain


def test_the_papers_five_answers(banks):
    answers = rows(banks, "not_in_same_country(lehman_brothers, Answer)")
    assert sorted(answers) == sorted([name] for name, home in HOMES.items() if home != "us")


def test_a_negation_needs_a_domain(banks):
    for plan in ("abroad(Answer)", r"\+ acquirer_country(Answer, gb)"):
        assert "take the variable from its domain" in banks.run(plan).result
    assert len(rows(banks, "acquirer(Answer), abroad(Answer)")) == 7


def test_a_tabled_rule_ends_on_a_cycle(banks):
    assert sorted(rows(banks, "reaches(medici, Answer)")) == [["gringotts"], ["medici"]]


@pytest.mark.slow
def test_facts_follow_the_data_and_bad_rules_are_named(tmp_path):
    with built(tmp_path, AS_TABLE) as domain:
        write_files(tmp_path, {"data/acquirer_country.csv": "acquirer,country\nnew_bank,es\n"})
        assert rows(domain, "acquirer_country(Answer, es)") == [["new_bank"]]
        for text, said in {
            "ok(1).\nbroken(a b).": "line 2",
            "leak(X) :- getenv('HOME', X).": "getenv/2 may not be called",
            ":- initialization(halt).": "is not run here",
            "filter(_, _, mine).": "filter/3 is already defined",
        }.items():
            write_files(tmp_path, {"rules/bad.pl": text})
            with pytest.raises(SpecgenError, match=rf"bad\.pl.*{said}"):
                domain.run("Answer = 1")


def test_a_table_that_a_rule_reads_is_used_however_the_rule_is_reached(tmp_path):
    files = {
        "rules/own.pl": "home(B) :- home(B, gb).\nhome(B, C) :- acquirer_country(B, C).",
        "questions.yaml": "- question: Which are at home?\n  plan:\n"
        "  - include(home, [medici, gringotts], Banks).\n  - member(Answer, Banks).\n"
        "  answer: gringotts",
    }
    status = built(tmp_path, AS_TABLE | files).status()
    assert [question.status for question in status.questions] == ["matched"]
    assert [(c.name, c.needed_by) for c in status.components] == [("get_acquirer_country", 1)]
