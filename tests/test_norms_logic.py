"""The reasoner against the public cases, the alternating fixpoint and clingo."""

import json
import os

import pytest
from norms_theories import Plain, random_theory, well_founded
from support import shared

from specgen.norms.conclusions import conclude
from specgen.norms.language import in_mode, negated, show
from specgen.norms.reasoner import Reasoner, Situation
from specgen.norms.solver import solve

SEEDS = range(int(os.environ.get("NORMS_CASES", "200")))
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
