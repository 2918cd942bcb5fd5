"""Calibrating a panel of judges on encodings whose faithfulness is known."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.authoring.agreement import Ratings, band, bootstrap, cohen, fleiss
from specgen.norms.authoring.equivalence import Comparison, compare
from specgen.norms.authoring.panel import VERDICTS, Panel, Verdict, Vote, majority
from specgen.norms.authoring.variants import (
    REFERENCE,
    REWRITE,
    Variant,
    mutants,
    reference,
    rewrite,
)
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.source import Paragraph
from specgen.norms.logic.theory import Theory
from specgen.records import Record
from specgen.text.english import counted

FORMAT = 1
MUTANTS = 6
PANEL, MUTANT = "the panel", "mutant"
Prices = Mapping[str, tuple[float, float]]
"""Each judge's prices for a million input tokens and a million output tokens."""


class Item(Record):
    paragraph: str
    kind: str
    encoding: str
    valuations: int
    """The number of valuations on which it was compared with the reference."""
    sampled: bool
    votes: dict[str, Vote]

    def verdict(self, judge: str) -> Verdict | None:
        return majority(self.votes.values()) if judge == PANEL else self.votes[judge].verdict


class Agreement(Record):
    judges: str
    statistic: str
    items: int
    unanimous: int
    kappa: float | None
    interval: tuple[float, float] | None
    band: str

    def __str__(self) -> str:
        value = "undefined" if self.kappa is None else f"{self.kappa:.2f}, {self.band}"
        spread = " (95%: {:.2f} to {:.2f})".format(*self.interval) if self.interval else ""
        same = f"the same on {self.unanimous} of {self.items}"
        return f"{self.judges}: {self.statistic}'s kappa {value}{spread}; {same}"


class Cost(Record):
    unusable: int
    median_seconds: float
    tokens_per_100: int
    cost_per_100: float | None

    def __str__(self) -> str:
        price = "" if self.cost_per_100 is None else f", costing {self.cost_per_100:.3g}"
        tokens = f"{self.tokens_per_100:,} tokens for 100{price}"
        return f"{self.median_seconds:.1f} s a vote; {tokens}; {self.unusable} unusable"


class Calibration(Record):
    format: int = FORMAT
    theory: str
    recused: list[str]
    confusion: dict[str, dict[str, dict[str, int]]]
    """The count of votes, keyed by judge, kind of encoding and verdict."""
    agreement: list[Agreement]
    costs: dict[str, Cost]
    items: list[Item]

    def __str__(self) -> str:
        paragraphs = counted(len({item.paragraph for item in self.items}), "paragraph")
        lines = [f"{counted(len(self.items), 'encoding')} of {paragraphs}."]
        if sampled := sum(item.sampled for item in self.items if item.kind == REWRITE):
            lines.append(f"{counted(sampled, 'rewrite')} matched on a sample of valuations only.")
        lines += [f"{name} wrote this theory, and did not judge it." for name in self.recused]
        for judge, rows in self.confusion.items():
            lines += ["", judge, f"{'':12}{''.join(f'{verdict:>16}' for verdict in VERDICTS)}"]
            for kind, row in rows.items():
                lines.append(f"  {kind:10}{''.join(f'{count:>16}' for count in row.values())}")
        costs = [f"{judge}: {cost}" for judge, cost in self.costs.items()]
        return "\n".join([*lines, "", *map(str, self.agreement), "", *costs])


def calibrate(reasoner: Reasoner, theory: Theory, panel: Panel, prices: Prices) -> Calibration:
    for name in prices.keys() - {*panel.judges, *panel.recused}:
        raise SpecgenError("no-judge", f"{name} is not a judge.", hint=suggest(name, panel.judges))
    paragraphs = [p for p in theory.required_source.paragraphs if theory.rules_of(p)]
    if not paragraphs:
        raise SpecgenError("no-rules", f"{theory.name} has no rules to judge.")
    made = [(p, *found) for p in paragraphs for found in encodings(reasoner, theory, p)]
    votes = panel.judge([(paragraph, variant) for paragraph, variant, _ in made])
    items = [
        Item(
            paragraph=paragraph.label,
            kind=variant.kind,
            encoding=str(variant.own),
            valuations=compared.valuations,
            sampled=compared.sampled,
            votes=cast,
        )
        for (paragraph, variant, compared), cast in zip(made, votes, strict=True)
    ]
    judges = panel.judges
    return Calibration(
        theory=theory.name,
        recused=panel.recused,
        confusion={j: _confusion(items, j) for j in [PANEL] * (len(judges) > 1) + judges},
        agreement=list(_agreements(items, judges)),
        costs={j: _cost([item.votes[j] for item in items], prices.get(j)) for j in judges},
        items=items,
    )


def encodings(
    reasoner: Reasoner, theory: Theory, paragraph: Paragraph
) -> Iterator[tuple[Variant, Comparison]]:
    """Yield the reference, its rewrite if it is equivalent, and mutants that are not."""
    original = reference(theory, paragraph)
    yield original, Comparison(differs=False, valuations=0, sampled=False)
    if not (compared := compare(reasoner, theory, original, rewrite(original))).differs:
        yield rewrite(original), compared
    kept = 0
    for mutant in mutants(theory, original, random.Random(paragraph.label)):
        if kept == MUTANTS:
            return
        is_well_formed = not reasoner.load(mutant.text(theory))
        if is_well_formed and (compared := compare(reasoner, theory, original, mutant)).differs:
            kept += 1
            yield mutant, compared


def _confusion(items: Sequence[Item], judge: str) -> dict[str, dict[str, int]]:
    rows = {kind: dict.fromkeys(map(str, VERDICTS), 0) for kind in (REFERENCE, REWRITE, MUTANT)}
    for item in items:
        if verdict := item.verdict(judge):
            rows.get(item.kind, rows[MUTANT])[verdict] += 1
    return rows


def _agreements(items: Sequence[Item], judges: Sequence[str]) -> Iterator[Agreement]:
    paragraphs: dict[str, list[Item]] = {}
    for item in items:
        paragraphs.setdefault(item.paragraph, []).append(item)

    def among(names: Sequence[str]) -> list[list[list[Verdict | None]]]:
        return [[[*map(item.verdict, names)] for item in group] for group in paragraphs.values()]

    for pair in combinations(judges, 2):
        yield _agreement(" and ".join(pair), cohen, among(pair))
    if len(judges) > 2:
        yield _agreement(f"all {len(judges)} judges", fleiss, among(judges))
    for judge in judges:
        equivalents = [
            [i for i in group if i.kind in (REFERENCE, REWRITE)] for group in paragraphs.values()
        ]
        rated = [[[item.verdict(judge) for item in pair]] for pair in equivalents if len(pair) == 2]
        yield _agreement(f"{judge} and itself, on rewrites", cohen, rated)


def _agreement(
    judges: str,
    kappa: Callable[[Ratings], float | None],
    paragraphs: list[list[list[Verdict | None]]],
) -> Agreement:
    """An encoding counts only if each of these judges has a verdict on it."""
    usable = [[[*map(str, item)] for item in group if all(item)] for group in paragraphs]
    ratings = [item for group in usable for item in group]
    return Agreement(
        judges=judges,
        statistic=kappa.__name__.capitalize(),
        items=len(ratings),
        unanimous=sum(len(set(item)) == 1 for item in ratings),
        kappa=kappa(ratings),
        interval=bootstrap(kappa, [group for group in usable if group]),
        band=band(kappa(ratings)),
    )


def _cost(votes: Sequence[Vote], price: tuple[float, float] | None) -> Cost:
    sent = 100 * sum(vote.tokens_in for vote in votes) / len(votes)
    received = 100 * sum(vote.tokens_out for vote in votes) / len(votes)
    costs = [vote.cost for vote in votes if vote.cost is not None]
    metered = 100 * sum(costs) / len(votes) if len(costs) == len(votes) else None
    return Cost(
        unusable=sum(vote.verdict is None for vote in votes),
        median_seconds=median(vote.seconds for vote in votes),
        tokens_per_100=round(sent + received),
        cost_per_100=(sent * price[0] + received * price[1]) / 1e6 if price else metered,
    )
