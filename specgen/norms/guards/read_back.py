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
    lines = [f"A call passes only if the rules show that {phrase(theory, opened.query)}."]
    for paragraph in theory.source.paragraphs if theory.source else ():
        if own := [rule for rule in theory.rules_of(paragraph) if rule in rules]:
            lines.append(f"{paragraph.label} says: “{paragraph.text}”")
            lines += [_rule_line(opened, rule, trials) for rule in own]
    if not theory.source:
        lines += [_rule_line(opened, rule, trials) for rule in rules]
    lines += [*_sources(opened), *(f"Not enforced: {n}" for n in guard.definition.unenforced)]
    risks = ["A model drafted it. Read its plan as well as its rules."] * bool(guard.drafted_by)
    risks += ["Its rules quote no text."] * (not theory.source)
    risks += [f"No case tries {listed(untried, 'or')}."] * bool(untried)
    return lines, risks


def _rule_line(opened: OpenGuard, rule: Rule, trials: Sequence[Trial]) -> str:
    """A rule, the cases in which it applies, and for contrast one that is allowed."""
    shown = [trial for trial in trials if rule.id in trial.applying]
    allowed = [trial for trial in trials if trial.verdict.status == "permitted"][:1]
    if rule.mode == "p" and not rule.body:
        shown = allowed  # It applies in every case, and other rules decide them.
    elif all(trial.verdict.status != "permitted" for trial in shown):
        shown += allowed
    line = f"→ {rule.id}: {read_back(opened.theory, rule)}"
    for status, outcome in _OUTCOMES.items():
        if names := [trial.case.name for trial in shown if trial.verdict.status == status]:
            line += f" {outcome}: {'; '.join(names[:_MOST_CASES])}."
    return line


def _sources(opened: OpenGuard) -> Iterator[str]:
    definition = opened.guard.definition
    looked_up = [n for names in definition.facts.values() for n in names if n in opened.inputs]
    if looked_up:
        reads = listed([*opened.guard.uses, "the call"])
        yield f"Its plan takes {listed(looked_up)} from {reads}:"
        yield from (f"→ {line.strip()}" for line in definition.plan.splitlines() if line.strip())
    for name, asked in definition.ask.items():
        if asked.argument:
            yield f"The person states {name}, in the argument {asked.argument}."
        else:
            yield f"The person states {name}, and is believed. They are asked: {asked.question}"
