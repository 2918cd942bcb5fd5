"""The reasoner against the public cases, the alternating fixpoint and clingo."""

import json
import os

import pytest
from support import shared
from support.norms_theories import Plain, random_theory, well_founded

from specgen.diagnostics import SpecgenError
from specgen.norms.logic.conclusions import conclude
from specgen.norms.logic.language import in_mode, negated, show
from specgen.norms.logic.reasoner import Reasoner, Situation
from specgen.norms.logic.solver import solve

SEEDS = range(int(os.environ.get("NORMS_CASES", "100")))
LISTS = {"c": "holds", "o": "obligation", "p": "permission"}


@pytest.fixture(scope="module")
def reasoner():
    with Reasoner() as running:
        yield running


def concluded(reasoner, text):
    return conclude(reasoner, text, Situation())


def pairs(found):
    return {(mode, literal) for mode, key in LISTS.items() for literal in getattr(found, key)}


def from_case(case):
    def condition(text):
        mode, _, literal = text.replace("-", "~").rpartition(" ")
        return mode.lower() or "c", literal

    rules = [
        (r["id"], r["kind"], r["mode"][0], condition(r["head"])[1], [*map(condition, r["body"])])
        for r in case["rules"]
    ]
    return Plain([fact.replace("-", "~") for fact in case["facts"]], rules, case["sup"])


def test_every_public_case_holds(reasoner):
    lines = shared("data/norms/cases.jsonl").read_text().splitlines()
    assert len(lines) > 200
    for case in map(json.loads, lines):
        found = concluded(reasoner, from_case(case).prolog())
        for key, expected in (case["expect"] | {"undefined": case.get("undefined", [])}).items():
            assert getattr(found, key) == sorted(e.replace("-", "~") for e in expected), case["id"]
        kinds = {defect.kind for defect in found.defects}
        assert ("loop" in kinds) == ("undefined" in case), case["id"]
        assert ("contradiction" in kinds) == ("inconsistent" in case.get("depends_on", []))


@pytest.mark.parametrize("askable", [0, 3])
def test_random_theories_have_their_well_founded_model(reasoner, askable):
    for seed in SEEDS:
        theory = random_theory(seed, askable=askable)
        true, undefined = well_founded(theory)
        found = concluded(reasoner, theory.prolog())
        assert pairs(found) == true, seed
        assert set(found.undefined) == {
            show(in_mode(mode, negated(L[1:]) if L[0] == "~" else L))
            for mode, L in undefined
            if L.lstrip("~") not in theory.askable
        }, seed
        if not askable:
            assert bool(undefined) == any(d.kind == "loop" for d in found.defects), seed


def test_random_theories_with_nothing_undefined_agree_with_clingo(reasoner):
    compared = 0
    for seed in SEEDS:
        theory = random_theory(seed, loops=seed % 2)
        found = concluded(reasoner, theory.prolog())
        if not found.undefined:
            facts, names = theory.clingo()
            (model,) = solve(facts, "conclusions")
            assert pairs(found) == {
                (atom.arguments[0].name, names[atom.arguments[1].number]) for atom in model
            }, seed
            compared += 1
    assert compared > len(SEEDS) / 2


def rules(*written):
    return "".join(f"\nrule(r{n}, defeasible, {rule}).\n" for n, rule in enumerate(written, 1))


@pytest.mark.parametrize(
    ("text", "kind", "about"),
    [
        (rules("c, p, []", "c, ~p, [p]"), "loop", ["p"]),
        (rules("o, p, [perm(q)]", "o, ~q, [obl(p)]"), "loop", ["obl(p)", "obl(~q)"]),
        ("fact(p). fact(~p).", "contradiction", ["p", "~p"]),
        (
            "rule(a, strict, o, p, []). rule(b, strict, p, ~p, []).",
            "contradiction",
            ["obl(p)", "perm(~p)"],
        ),
        (
            rules("c, p, [a]", "c, ~p, [b]") + "sup(r1, r2). sup(r2, r1).",
            "crossed_priorities",
            ["r1", "r2"],
        ),
    ],
)
def test_a_defect_is_named(reasoner, text, kind, about):
    assert [(d.kind, d.about) for d in concluded(reasoner, text).defects] == [(kind, about)]


def test_an_unknown_fact_is_no_defect_even_under_a_circle_of_support(reasoner):
    found = concluded(reasoner, "askable(a). " + rules("c, p, [a]", "c, q, [p]", "c, p, [q]"))
    assert (found.undefined, found.defects) == (["p", "q"], [])


def test_variables_range_over_the_entities(reasoner):
    text = "fact(edge(a, b)). fact(edge(b, 'Zoë C')). fact(edge(b, a)). fact(vip(a))." + rules(
        "c, path(X, Y), [edge(X, Y)]",
        "c, path(X, Z), [path(X, Y), edge(Y, Z)]",
        "o, greet(Y), [path(a, Y), Y \\= b]",
        "p, ~greet(Y), [vip(Y)]",
    )
    assert concluded(reasoner, text).obligation == ["greet('Zoë C')"]


def test_a_rule_can_ask_what_would_follow(reasoner):
    text = "fact(consent)." + rules(
        "o, ~process, [~consent]",
        "c, needs_consent, [if(~consent, obl(~process))]",
        "c, wrong, [if(~consent, consent)]",
        "c, free, [~obl(~process)]",
        "c, endless, [if(consent, endless)]",
    )
    found = concluded(reasoner, text)
    assert (found.holds, found.obligation) == (["consent", "free", "needs_consent"], [])


def test_a_theory_is_never_executed(reasoner, tmp_path):
    touch = f"shell('touch {tmp_path}/ran')"
    found = concluded(reasoner, rules(f"c, p, [{touch}]", "c, halt, []", "c, q, [true]"))
    assert found.holds == ["halt"]
    assert [p.where for p in reasoner.load(f":- {touch}.\nfact(p) :- {touch}.\n")] == ["1", "2"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("clause", "said"),
    [
        ("rule(r, usual, c, p, []).", "usual is not a kind"),
        ("rule(r, strict, f, p, []).", "f is not a mode"),
        ("rule(r, strict, c, -p, []).", "-p is not a literal"),
        ("rule(r, strict, c, obl(p), []).", "obl(p) is not a literal"),
        ("rule(r, strict, c, p, q).", "not a list"),
        ("rule(r, strict, c, p, [q|_]).", "not a list"),
        ("rule(r, strict, c, p, [\\+ q]).", "not a condition"),
        ("rule(r, strict, c, p(s(X)), [p(X)]).", "not a literal"),
        ("rule(r, strict, c, p, [N > 1]).", "variable that no other part"),
        ("rule(r, strict, c, p, []). rule(r, strict, c, q, []).", "another rule has the id r"),
        ("sup(a, a).", "no rule has that id"),
        ("fact(p(X)).", "without variables"),
        ("X.", "not a clause"),
        ("fact(p.", "not valid Prolog"),
    ],
)
def test_a_bad_clause_is_refused_with_its_line(reasoner, clause, said):
    (problem,) = reasoner.load(f"fact(a).\n{clause}\n")
    assert problem.where == "2" and said in problem.message


@pytest.mark.slow
def test_a_reasoner_that_is_stopped_answers_the_next_question():
    facts = "".join(f"fact(e({n})). " for n in range(200))
    with Reasoner(seconds=1.5) as reasoner:
        with pytest.raises(SpecgenError, match=r"stopped after 1\.5 s"):
            concluded(reasoner, facts + rules("c, p(A, B, C, D), [q]"))
        assert concluded(reasoner, "fact(p).").holds == ["p"]
