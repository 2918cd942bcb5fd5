"""Translation, mutants and the panel. The models here are scripts: this tests the machinery."""

import json
import random
import re

import pytest
import yaml
from support import PROJECT, cli, shared
from support.fake_model import completion, prompt_of
from support.norms_domains import LIBRARY, LIBRARY_A, LIBRARY_B, LIBRARY_VOCABULARY, library

from specgen.diagnostics import SpecgenError
from specgen.llm.client import ModelClient
from specgen.norms.authoring.agreement import bootstrap, cohen, fleiss
from specgen.norms.authoring.calibration import PANEL, calibrate, encodings
from specgen.norms.authoring.equivalence import MOST_VALUATIONS, compare
from specgen.norms.authoring.panel import VERDICTS, Panel
from specgen.norms.authoring.review import review_sheet
from specgen.norms.authoring.translation import translate
from specgen.norms.authoring.variants import mutants, reference, rewrite
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.source import Source
from specgen.norms.logic.theory_files import open_theory, theory_names
from specgen.norms.logic.validation import read_theory
from specgen.project.folder import Folder


@pytest.fixture(scope="module")
def reasoner():
    with Reasoner() as running:
        yield running


def translated(folder, reasoner):
    return translate(folder, reasoner, ModelClient("author"), Source.open(folder, "lending.md"))


def test_a_translation_is_checked_repaired_and_kept_as_a_draft(tmp_path, reasoner, model):
    folder = library(tmp_path)
    looping = LIBRARY_B.replace("[renewed(B)]", "[obl(returned(B))]")
    model.queue = [
        {"clauses": LIBRARY_VOCABULARY + LIBRARY_A.replace("must", "shall")},
        {"clauses": LIBRARY_VOCABULARY + LIBRARY_A},
        {"clauses": looping},
        {"clauses": LIBRARY_B + "fact(renewed(b))."},
        {"clauses": LIBRARY_B},
        {"clauses": "", "note": "No norm.\nfact(renewed(b))."},
    ]
    draft = translated(folder, reasoner)
    prompts = [*map(prompt_of, model.requests)]
    assert "is not in docs/lending.md" in prompts[1] and "on itself" in prompts[3]
    assert "no fact clause" in prompts[4]
    assert draft.failed == {} and theory_names(folder) == ["lending"]
    theory = open_theory(folder, reasoner, draft.name, drafts=True)
    assert theory.authors == {"author"} and not list(theory.parts("fact"))
    a, b, c = review_sheet(folder, reasoner, theory, []).passages
    assert a.rules[0].english == (
        "As a rule, it is obligatory that B is returned, if B has been out for four weeks."
    )
    assert "prevails over due (Lending rules (a))" in b.rules[0].english
    assert (c.rules, c.note) == ([], "No norm. fact(renewed(b)).")
    with pytest.raises(SpecgenError, match="already there"):
        translated(folder, reasoner)


@pytest.mark.slow
def test_a_paragraph_that_never_passes_is_marked_and_the_rest_goes_on(tmp_path, model):
    library(tmp_path)
    model.queue = [{"clauses": LIBRARY_VOCABULARY + LIBRARY_A}]
    model.queue += [
        "No.",
        {"clauses": "rule("},
        {"clauses": ":- halt."},
        {"clauses": "", "note": "-"},
    ]
    printed = cli("norms", "translate", tmp_path, "lending.md", "--model", "m")
    assert printed.returncode == 1 and "Not translated: (b)." in printed.stderr
    assert "NOT TRANSLATED" in printed.stdout and "As a rule" in printed.stdout


def test_the_longest_public_text_has_its_labels():
    text = shared("data/norms/texts/21-cfr-814.9.md").read_text(encoding="utf-8")
    labels = [paragraph.label for paragraph in Source("", "", "", text).paragraphs]
    assert {"(d)(2)", "(f)(3)(ii)", "(g)(1)(i)(B)", "(g)(1)(ii)", "(h)(3)"} < set(labels)
    assert [label for label in labels if label[0] == "¶"] == labels[-1:]


def test_every_kind_of_mutant_is_made_and_one_that_means_the_same_is_dropped(tmp_path, reasoner):
    folder = library(tmp_path)
    theory = open_theory(folder, reasoner, "lending")
    made = [
        mutants(theory, reference(theory, p), random.Random(0)) for p in theory.source.paragraphs
    ]
    assert len({mutant.kind for group in made for mutant in group}) == 8
    twice, _ = read_theory(
        folder, reasoner, "t", LIBRARY.replace("[overdue(B)]", "[overdue(B), overdue(B)]")
    )
    kinds = [variant.kind for variant, _ in encodings(reasoner, twice, twice.source.paragraphs[0])]
    assert kinds[:2] == ["reference", "rewrite"] and len(kinds) == 8
    assert "condition removed" not in kinds


def test_a_comparison_says_when_it_is_a_sample(tmp_path, reasoner):
    folder = library(tmp_path)
    theory = open_theory(folder, reasoner, "lending")
    original = reference(theory, theory.source.paragraphs[0])
    same = compare(reasoner, theory, original, rewrite(original))
    assert (same.differs, same.valuations, same.sampled) == (False, 9, False)
    pizza = open_theory(Folder.open(PROJECT / "seeds" / "pizza"), reasoner, "refunds")
    original = reference(pizza, pizza.source.paragraphs[1])
    (unbounded,) = [
        mutant
        for mutant in mutants(pizza, original, random.Random(0))
        if mutant.kind == "condition removed" and "N > 1" not in str(mutant.own)
    ]
    differing = compare(reasoner, pizza, original, unbounded)
    assert differing.differs and differing.sampled and differing.valuations < MOST_VALUATIONS


def scripted_judge(request):
    own = request["messages"][-1]["content"].split("Its own rules:")[1]
    intact = re.search(
        r"o, returned\(B\), \[overdue|p, ~returned\(B\), \[renewed.*\nsup\((x1|renewal)", own
    )
    verdicts = {"keen": "faithful" if intact else "unfaithful", "lax": "faithful"}
    verdicts["fickle"] = "interpretation" if "x1" in own else verdicts["keen"]
    return {"reason": "[bold]So.", "verdict": verdicts.get(request["model"], "?")}


@pytest.mark.slow
def test_calibration_counts_votes_and_keeps_them(tmp_path, reasoner, model):
    folder = library(tmp_path, **{"norms/lending.pl": LIBRARY + "translated_by(author)."})
    theory = open_theory(folder, reasoner, "lending")
    model.reply_to = scripted_judge
    judges = ["keen", "lax", "fickle", "author"]
    found = calibrate(reasoner, theory, Panel(folder, theory, judges), {"keen": (2, 0)})
    assert found.recused == ["author"] and "author" not in {r["model"] for r in model.requests}
    assert not any("mutant" in prompt_of(request) for request in model.requests)
    counts = {
        j: [list(row.values()) for row in rows.values()] for j, rows in found.confusion.items()
    }
    assert counts["keen"] == counts[PANEL] == [[2, 0, 0], [2, 0, 0], [0, 0, 12]]
    assert counts["lax"][2] == [12, 0, 0] and counts["fickle"][1] == [0, 2, 0]
    agreement = {entry.judges: entry for entry in found.agreement}
    assert agreement["keen and lax"].kappa == 0 and agreement["all 3 judges"].unanimous == 2
    assert agreement["fickle and itself, on rewrites"].unanimous == 0
    assert agreement["lax and itself, on rewrites"].kappa is None
    assert found.costs["keen"].cost_per_100 > 0 and found.costs["lax"].cost_per_100 is None

    asked, options = len(model.requests), [f"--judge={name}" for name in judges]
    printed = cli(
        "norms", "calibrate", tmp_path, "lending", *options, "--out", tmp_path / "out", "--json"
    )
    assert json.loads(printed.stdout)["confusion"] == found.confusion
    assert len(model.requests) == asked
    assert "keen and lax (n = 16)" in (tmp_path / "out/agreement.svg").read_text(encoding="utf-8")
    with pytest.raises(SpecgenError, match="does not judge its own"):
        Panel(folder, theory, ["author"])


def test_the_panel_orders_the_review_and_drops_nothing(tmp_path, reasoner, model):
    folder = library(tmp_path, **{"norms/lending.pl": LIBRARY.replace("p, ~ret", "o, ~ret")})
    model.reply_to = scripted_judge
    theory = open_theory(folder, reasoner, "lending")
    sheet = review_sheet(folder, reasoner, theory, ["keen", "mute"])
    assert [passage.label for passage in sheet.passages] == ["(b)", "(c)", "(a)"]
    assert {passage.votes["mute"].verdict for passage in sheet.passages} == {None}
    for saved in tmp_path.glob(".specgen/norms/v*/*.yaml"):
        saved.write_bytes(b"votes: [\0")
    assert not any(p.votes for p in review_sheet(folder, reasoner, theory, []).passages)
    again = review_sheet(folder, reasoner, theory, ["keen", "mute"])
    assert [passage.verdict for passage in again.passages] == [p.verdict for p in sheet.passages]


def test_a_votes_cost_is_from_the_tokens_that_the_endpoint_reports(tmp_path, reasoner, model):
    prices = "model: {prices: {keen: {input: 2, output: 10}}}"
    folder = library(tmp_path, **{"domain.yaml": prices})
    usage = {"prompt_tokens": 700, "completion_tokens": 30}
    model.reply_to = lambda request: completion(scripted_judge(request), usage=usage)
    theory = open_theory(folder, reasoner, "lending")
    cost = calibrate(reasoner, theory, Panel(folder, theory, ["keen"]), {}).costs["keen"]
    assert (cost.tokens_per_100, cost.cost_per_100) == (73_000, pytest.approx(0.17))


def random_ratings(seed):
    pick = random.Random(seed)
    truths = pick.choices(VERDICTS, [5, 1, 3], k=60)
    return [[t if pick.random() < 0.6 else pick.choice(VERDICTS) for _ in "abc"] for t in truths]


def kept_ratings():
    kept = (PROJECT / "tests/replay/expediting.verdicts.yaml").read_text(encoding="utf-8")
    return [line[2:] for line in yaml.safe_load(kept)]


@pytest.mark.slow
@pytest.mark.parametrize("ratings", [kept_ratings(), *map(random_ratings, range(5))])
def test_the_kappas_are_those_of_statsmodels(ratings):
    from statsmodels.stats import inter_rater

    for pairs in ([r[:2] for r in ratings], [r[1:] for r in ratings], [r[::2] for r in ratings]):
        table = [[pairs.count([a, b]) for b in VERDICTS] for a in VERDICTS]
        assert cohen(pairs) == pytest.approx(inter_rater.cohens_kappa(table).kappa)
    counts = [[r.count(verdict) for verdict in VERDICTS] for r in ratings]
    assert fleiss(ratings) == pytest.approx(inter_rater.fleiss_kappa(counts))


@pytest.mark.slow
def test_the_interval_is_that_of_scipy_over_whole_paragraphs():
    from scipy import stats

    pick = random.Random(1)
    paragraphs = [
        [(t, t if pick.random() < care else pick.choice("ab")) for t in pick.choices("ab", k=8)]
        for care in [0, 1] * 8
    ]
    theirs = stats.bootstrap(
        [range(16)],
        lambda drawn: cohen([item for place in drawn for item in paragraphs[place]]),
        n_resamples=2000,
        method="percentile",
        rng=0,
    )
    assert bootstrap(cohen, paragraphs) == pytest.approx(theirs.confidence_interval, abs=0.03)
