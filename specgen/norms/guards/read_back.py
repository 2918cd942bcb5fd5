"""A guard in English: each provision, its rules, and the cases in which each rule applies."""

from collections.abc import Iterator, Sequence

from specgen.norms.guards.cases import Trial, rules_without_a_case, try_cases
from specgen.norms.guards.vocabulary import OpenGuard, open_guard
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory import Rule
from specgen.norms.logic.wording import phrase, read_back
from specgen.project.folder import Folder
from specgen.spec.guards import Guard
from specgen.text.english import listed

_MOST_CASES = 3
_OUTCOMES = {"permitted": "Allowed", "refused": "Refused", "incomplete": "The person is asked"}


def read_back_guard(folder: Folder, guard: Guard) -> tuple[list[str], list[str]]:
    """The lines to show a reviewer, and the risks to look at closely."""
    with Reasoner() as reasoner:
        opened = open_guard(folder, reasoner, guard)
        trials, untried = try_cases(reasoner, opened), rules_without_a_case(reasoner, opened)
    theory, rules = opened.theory, opened.theory.rules_behind(opened.query)
    lines = [f"A call is permitted only if a rule shows that {phrase(theory, opened.query)}."]
    for paragraph in theory.source.paragraphs if theory.source else ():
        if own := [rule for rule in theory.rules_of(paragraph) if rule in rules]:
            lines.append(f"{paragraph.label} says: “{paragraph.text}”")
            lines += [line for rule in own for line in _rule_lines(opened, rule, trials)]
    if not theory.source:
        lines += [line for rule in rules for line in _rule_lines(opened, rule, trials)]
    lines += [*_sources(opened), *(f"Not enforced: {n}" for n in guard.definition.unenforced)]
    risks = ["A model drafted it. Read its plan as well as its rules."] * bool(guard.drafted_by)
    risks += ["Its rules quote no text."] * (not theory.source)
    risks += [f"No case tries {listed(untried, 'or')}."] * bool(untried)
    return lines, risks


def _rule_lines(opened: OpenGuard, rule: Rule, trials: Sequence[Trial]) -> Iterator[str]:
    """The cases in which a rule applies, and for contrast one that is allowed."""
    yield f"→ {rule.id}: {read_back(opened.theory, rule)}"
    shown = [trial for trial in trials if rule.id in trial.applying]
    if all(trial.verdict.status != "permitted" for trial in shown):
        shown += [trial for trial in trials if trial.verdict.status == "permitted"][:1]
    for status, outcome in _OUTCOMES.items():
        if names := [trial.case.name for trial in shown if trial.verdict.status == status]:
            yield f"→ → {outcome}: {'; '.join(names[:_MOST_CASES])}."


def _sources(opened: OpenGuard) -> Iterator[str]:
    definition = opened.guard.definition
    looked_up = [n for names in definition.facts.values() for n in names if n in opened.inputs]
    if looked_up:
        reads = listed([*opened.guard.uses, "the call"])
        yield f"Its plan takes {listed(looked_up)} from {reads}."
    for name, asked in definition.ask.items():
        if asked.argument:
            yield f"The person states {name}, in the argument {asked.argument}."
        else:
            yield f"The person states {name}, and is believed. They are asked: {asked.question}"
