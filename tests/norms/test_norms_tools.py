"""A theory's tools, as the commands and the interview use them."""

import json
import os
from decimal import Decimal
from itertools import product

import pytest
from support import PROJECT, cli, write_files
from support.norms_domains import LIBRARY, expediting, library
from support.norms_theories import random_theory

from specgen import Domain
from specgen.diagnostics import SpecgenError
from specgen.norms.consulting import abduction
from specgen.norms.consulting.interview import interview
from specgen.norms.consulting.session import Session
from specgen.norms.consulting.tools import run_tool
from specgen.norms.logic.language import in_mode, negated
from specgen.norms.logic.reasoner import Reasoner, Situation
from specgen.norms.logic.rows import evaluate_rows
from specgen.norms.logic.source import Source
from specgen.project.folder import Folder

REFUND = "obl(refund(O))"


@pytest.fixture(scope="module")
def pizza():
    with Session(Folder.open(PROJECT / "seeds" / "pizza")) as session:
        yield session


@pytest.fixture
def lending(tmp_path):
    with Session(library(tmp_path)) as session:
        yield session


def answer(session, query, case="blank", **more):
    (found,) = run_tool(session, "ask_query", {"query": query, "case": case, **more}).answers
    return found


def test_the_papers_worked_example(tmp_path):
    with Session(expediting(tmp_path)) as session:
        late = answer(session, "obl(expedite(q2))", "late_expedite", day=0)
        timely = ["add(expedite_requested_with_request(q2))"]
        supposed = answer(session, "obl(expedite(q2))", "late_expedite", scenario=timely)
        shown = run_tool(session, "what_must_be_shown", {"query": "obl(expedite(Q))"})
    assert (late.value, supposed.value) == ("false", "true")
    assert late.explanation == [
        "20 CFR 402.65(a), (b) would provide that it is obligatory that the agency expedites q2,"
        " if expediting was asked for together with q2; but the opposite is established."
    ]
    assert [p.citation for p in late.provisions] == ["20 CFR 402.65(a)", "20 CFR 402.65(b)"]
    text = (tmp_path / "docs/402.65.md").read_text(encoding="utf-8")
    assert all(p.quotation in text and "ecfr.gov" in p.link for p in supposed.provisions)
    grounds = [["imminent_threat"], ["disseminator", "urgency"], ["right_at_risk", "not_elsewhere"]]
    both = ["expedite_requested_with_request", "certified_statement"]
    assert [*map(set, shown.sets)] == [{f"{n}(request1)" for n in both + g} for g in grounds]


def test_abduction_agrees_between_its_methods_and_with_brute_force(monkeypatch):
    interesting = 0
    with Reasoner() as reasoner:
        for seed in range(int(os.environ.get("NORMS_CASES", "30"))):
            theory = random_theory(seed, loops=False, askable=3)
            _, _, mode, head, _ = theory.rules[-1]
            text, query = theory.prolog(), in_mode(mode, reasoner.term(head))
            proof = reasoner.prove(text, Situation(), [query])
            options = product(*[([a], [negated(a)], []) for a in theory.askable])
            sets = [frozenset(fact for facts in option for fact in facts) for option in options]
            found = reasoner.values(text, [Situation([*s]) for s in sets], [query])
            value = {s: v for s, (v,) in zip(sets, found, strict=True)}
            enough = [s for s in sets if value[s] == "true"]
            minimal = {s for s in enough if not any(other < s for other in enough)}
            matters = {
                a
                for s in sets
                for a in theory.askable
                if len(s) == 3 and a in s and value[s] != value[s - {a} | {negated(a)}]
            }
            for few in (9, -1):
                monkeypatch.setattr(abduction, "MOST_ENUMERATED", few)
                abduced = abduction.abduce(reasoner, text, Situation(), proof, proof.answers[0])
                assert {*map(frozenset, abduced.sets)} == minimal, (seed, abduced.method)
                assert set(abduced.matters) == matters, seed
                assert abduced.complete
            interesting += bool(matters)
    assert interesting > 10


def test_events_start_and_end_a_state(pizza):
    days = [0, 1, 2, 3, "2025-03-12", "2025-03-13"]
    values = [answer(pizza, REFUND, "cold_pizza", day=day).value for day in days]
    assert values == ["false", "true", "true", "false", "false", "true"]
    blocked = answer(pizza, REFUND, "cold_pizza", day=4)
    assert "Since the bank opened a dispute over o1 on day 3" in blocked.explanation[-1]
    assert (
        answer(
            pizza, REFUND, "cold_pizza", scenario=["remove(dispute_closed(o1, 10))"], day=99
        ).value
        == "false"
    )
    tardy = ["remove(complained(o1, 1))", "add(complained(o1, 3))"]
    assert answer(pizza, REFUND, "cold_pizza", scenario=tardy).value == "false"
    assert run_tool(pizza, "date_day", {"case": "cold_pizza", "date": "2025-04-01"}).day == 29
    assert run_tool(pizza, "date_day", {"case": "cold_pizza", "date": -3}).date == "2025-02-28"


def test_a_permission_is_strong_or_weak(pizza):
    strong = answer(pizza, "perm(voucher(o1))", "cold_pizza", day=4)
    weak = answer(pizza, "perm(voucher(o1))", "cold_pizza", scenario=["add(minutes_late(o1, 5))"])
    forbidden = answer(pizza, "perm(voucher(o1))", "cold_pizza")
    assert [(a.value, a.permission) for a in (strong, weak, forbidden)] == [
        ("true", "strong"),
        ("true", "weak"),
        ("false", None),
    ]


def test_only_what_can_still_settle_the_answer_is_asked(pizza):
    (question,) = run_tool(pizza, "pending_questions", {"query": REFUND, "case": "party"}).questions
    assert question.text == "Is it the case that the restaurant cancelled o2?"
    assert answer(pizza, REFUND, "party", scenario=[question.yes]).value == "true"
    assert answer(pizza, REFUND, "party", scenario=[question.no]).value == "false"


def test_an_unknown_number_stays_unknown_through_a_conclusion(tmp_path):
    theory = """
    predicate(paid(bill, number), "{2} was paid on {1}"). askable(paid(_, _)).
    predicate(worth(bill, number), "{1} is worth {2}"). predicate(large(bill), "{1} is large").
    rule(a, defeasible, c, worth(B, N), [paid(B, N)]).
    rule(b, defeasible, c, large(B), [worth(B, N), N > 0.1 + 0.2]).
    """
    with Session(Folder.open(write_files(tmp_path, {"norms/t.pl": theory}))) as session:
        assert [q.fact for q in answer(session, "large(B)").questions] == ["paid(bill1, '?')"]
        assert answer(session, "large(B)", scenario=["add(paid(bill1, 0.3))"]).value == "false"
        assert answer(session, "if(paid(bill1, 7), large(bill1))").value == "true"


def test_a_loop_is_a_defect_and_not_a_question(tmp_path):
    theory = "rule(a, defeasible, c, p, []). rule(b, defeasible, c, ~p, [p])."
    with Session(Folder.open(write_files(tmp_path, {"norms/t.pl": theory}))) as session:
        pending = run_tool(session, "pending_questions", {"query": "p"})
    assert (pending.questions, [defect.kind for defect in pending.defects]) == ([], ["loop"])


def test_an_answer_is_in_force_until_replaced_or_retracted(lending):
    query = "obl(returned(book1))"
    for change in ("add(overdue(book1))", "add(renewed(book1))", "add(~renewed(book1))"):
        run_tool(lending, "record_answer", {"change": change})
    assert run_tool(lending, "ask_query", {"query": query}).changes == [
        "add(overdue(book1))",
        "add(~renewed(book1))",
    ]
    assert answer(lending, query).value == "true"
    run_tool(lending, "retract_answer", {"change": "renewed(book1)"})
    assert answer(lending, query).value == "undefined"


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("ask_querry", {}, "Did you mean ask_query?"),
        ("ask_query", {}, "'query' is a required property"),
        ("ask_query", {"query": REFUND, "cas": "party"}, "It takes (query, case, day, scenario)."),
        ("ask_query", {"query": REFUND, "day": True}, "day: True is not of type"),
        ("ask_query", {"query": REFUND, "case": "partie"}, "Did you mean party?"),
        ("ask_query", {"query": "obl(refunds(O))"}, "Did you mean refund?"),
        ("ask_query", {"query": "refund(a, b)"}, "It is refund(order)."),
        ("ask_query", {"query": "late(o22)", "case": "party"}, "Did you mean o2?"),
        ("ask_query", {"query": "obl(refund(O)"}, "not valid Prolog"),
        ("ask_query", {"query": "late(O), halt"}, "is not a query"),
        ("ask_query", {"query": ""}, "not valid Prolog"),
        ("ask_query", {"query": REFUND, "scenario": ["late(order1)"]}, "Write add(L)"),
        ("ask_query", {"query": REFUND, "scenario": ["remove(late(order1))"]}, "not a fact"),
        ("ask_query", {"query": REFUND, "day": "2025-03-01"}, "no date for its day 0"),
        ("date_day", {"case": "cold_pizza", "date": "01/02/2025"}, "not a date"),
        ("record_answer", {"change": "add(late(order1))"}, "for the rules to conclude"),
        ("record_answer", {"change": "add(portions(order1, two))"}, "not a number"),
        ("retract_answer", {"change": "gourmet(order1)"}, "Nothing is recorded."),
        ("use_theory", {"theory": "../refunds"}, "Did you mean refunds?"),
        ("lookup_vocabulary", {"words": "vouchr"}, "Did you mean voucher?"),
    ],
)
def test_a_rejected_call_says_why(pizza, tool, arguments, said):
    with pytest.raises(SpecgenError) as raised:
        run_tool(pizza, tool, arguments)
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("must return a", "shall return a", 'nearest passage is: "'),
        ("A renewed book need not be returned.", "ewed book need", "is not in docs/lending.md"),
        ("A renewed book need not be returned.", "book", "in 2 paragraphs"),
        ("quote(due,", "quote(renewal,", "lending.pl:6: this rule quotes nothing"),
        ("[overdue(B)]", "[over_due(B)]", "Did you mean overdue?"),
        ("renewed(book)", "renewed(loan)", "B is of the sort book, and also of loan"),
        ("{1} is returned", "{2} is returned", "should have {1}"),
        ("lending.md", "../norms/lending.pl", "docs/ has no"),
        ("[overdue(B)]", "[overdue(B), B > 3]", "B in B > 3 is not a number"),
    ],
)
def test_a_faulty_theory_answers_nothing(lending, tmp_path, old, new, said):
    write_files(tmp_path, {"norms/lending.pl": LIBRARY.replace(old, new)})
    with pytest.raises(SpecgenError) as raised:
        run_tool(lending, "ask_query", {"query": "returned(B)"})
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("format: 2", "Upgrade specgen"),
        ("facts:\n- renewed(b)\n- ~renewed(b)", "c.yaml:3: the case has both"),
        ("facts:\n- renewd(b)", "c.yaml:2: There is no predicate renewd"),
        ("entities: {books: [b]}", "Did you mean book?"),
        ("start: 3 March", "not a date"),
    ],
)
def test_a_faulty_case_is_refused(lending, tmp_path, case, said):
    write_files(tmp_path, {"norms/lending/c.yaml": case})
    with pytest.raises(SpecgenError, match=said):
        run_tool(lending, "ask_query", {"query": "returned(B)", "case": "c"})


def test_paragraphs_follow_the_texts_own_numbering():
    text = "# T\n(h) One, see\n(d)(1) above:\n(1) Two;\n\n(i) Three.\n\n- Four\n- Five"
    found = [(p.label, p.line) for p in Source("t", "T", "", text).paragraphs]
    assert [line for _, line in found] == [2, 4, 6, 8, 9]
    assert [label for label, _ in found] == ["(h)", "(h)(1)", "(i)", "¶4", "¶5"]


def test_an_interview_asks_again_after_a_bad_reply_and_takes_numbers():
    replies = {"order1 was cancelled": ["what?", "y"], "gourmet": ["Yes"], "portions": ["x", "1"]}

    def hear(question):
        return next((queue.pop(0) for words, queue in replies.items() if words in question), "no")

    with Session(Folder.open(PROJECT / "seeds" / "pizza")) as session:
        result = interview(session, REFUND, "blank", None, hear)
    assert result.answers[0].value == "true" and "add(portions(order1, 1))" in result.changes
    assert not any(replies.values())


def evaluated(session, facts, query=REFUND):
    return evaluate_rows(session.reasoner, session.theory(), query, facts)


def test_a_missing_value_in_a_row_is_unknown(pizza):
    late = [{"minutes_late": minutes} for minutes in (31, Decimal("30.0"), None)]
    assert evaluated(pizza, [*late, {}], "late(O)") == [True, False, None, None]
    for row, said in [
        ({"minutes_late": True}, "row 2: .* a number"),
        ({"gourme": True}, "gourmet"),
    ]:
        with pytest.raises(SpecgenError, match=said):
            evaluated(pizza, [{"minutes_late": 1}, row])


def test_rows_take_texts_and_refuse_a_contradiction(tmp_path):
    theory = """
    predicate(tier(item, grade), "{1} is {2}"). predicate(sold(item), "{1} is sold").
    predicate(plain(item), "{1} is plain").
    rule(a, strict, c, plain(I), [tier(I, T), T \\= gold]).
    rule(b, strict, c, ~plain(I), [sold(I)]).
    """
    with Session(Folder.open(write_files(tmp_path, {"norms/t.pl": theory}))) as session:
        facts = [{"tier": tier, "sold": False} for tier in ("gold", "O'Brien). halt", None)]
        assert evaluated(session, facts, "plain(I)") == [False, True, None]
        with pytest.raises(SpecgenError, match="Both plain"):
            evaluated(session, [{"tier": "tin", "sold": True}], "plain(I)")


@pytest.mark.slow
def test_the_commands_keep_recorded_answers_and_an_interview_does_not(tmp_path):
    library(tmp_path)
    query = ("obl(returned(B))", "--json")
    assert cli("norms", "record", tmp_path, "add(overdue(book1))").returncode == 0
    talk = cli("norms", "interview", tmp_path, *query, input="no\n")
    assert json.loads(talk.stdout)["answers"][0]["value"] == "true"
    later = json.loads(cli("norms", "pending", tmp_path, *query).stdout)
    assert [question["fact"] for question in later["questions"]] == ["renewed(book1)"]


@pytest.mark.slow
def test_check_finds_a_loop_that_no_case_has_met(tmp_path):
    library(tmp_path, **{"norms/lending.pl": LIBRARY.replace("[renewed(B)]", "[obl(returned(B))]")})
    printed = cli("norms", "check", tmp_path, "lending")
    assert printed.returncode == 1 and "on itself" in printed.stdout


def test_conclusions_of_a_file(tmp_path):
    theory = "fact(~p). fact('東京').\nrule(r, defeasible, o, ~q, [~p]).\n"
    write_files(tmp_path, {"t.pl": theory.encode("utf-16"), "bad.pl": "\nfact(-p)."})
    printed = cli(
        "norms", "conclusions", tmp_path / "t.pl", "--json", env=os.environ | {"LANG": "C"}
    )
    lists = {"holds": ["~p", "東京"], "obligation": ["~q"], "permission": ["~q"], "undefined": []}
    assert json.loads(printed.stdout) == lists | {"defects": []}
    refused = cli("norms", "conclusions", tmp_path / "bad.pl")
    assert refused.returncode == 2 and "bad.pl:2: -p is not a literal" in refused.stderr


def test_the_public_api_saves_answers_and_takes_defaults(tmp_path):
    library(tmp_path)
    query = "obl(returned(book1))"
    Domain(tmp_path).norms.call("record_answer", change="add(overdue(book1))")
    norms = Domain(tmp_path).norms
    assert norms.interview(query, lambda _: "no").answers[0].value == "true"
    assert norms.call("ask_query", query=query).answers[0].value == "undefined"
    supposed = norms.call("ask_query", query=query, day=3.0, scenario=("add(renewed(book1))",))
    assert (supposed.day, supposed.answers[0].value) == (3, "false")
    assert norms.check("lending").defects == []
    with pytest.raises(SpecgenError, match="needs a model"):
        norms.translate("lending.md")


def test_a_paragraph_that_is_repeated_word_for_word_can_be_quoted():
    source = Source("terms.md", "Terms", "", "# Loans\n\nPay first.\n\n# Rooms\n\nPay first.\n")
    assert source.locate("Pay first").line == 3
