"""What a reviewer is shown of a theory of norms."""

from collections.abc import Iterator

from specgen.engine.provider import ReadBack
from specgen.norms.authoring.review import Passage, review_sheet
from specgen.norms.logic.checking import check_theory
from specgen.norms.logic.language import name_of, show
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory_files import open_theory
from specgen.norms.logic.wording import read_back
from specgen.project.folder import Folder
from specgen.spec.implementations import Norm

_UNQUOTED = ("fact", "askable", "initiates", "terminates")


def read_theory_back(folder: Folder, norm: Norm) -> ReadBack:
    """Each paragraph of the source with its rules in English. Defects and doubts are risks."""
    with Reasoner() as reasoner:
        theory = open_theory(folder, reasoner, norm.theory)
        if theory.source:
            sheet = review_sheet(folder, reasoner, theory, [])
            lines = [line for passage in sheet.passages for line in _lines(passage)]
            doubted = [p for p in sheet.passages if p.verdict not in (None, "faithful")]
            risks = [f"The panel's verdict on {p.label}: {p.verdict}." for p in doubted]
            report = sheet.check
        else:
            lines = [f"{rule.id}: {read_back(theory, rule)}" for rule in theory.rules]
            risks, report = ["Its theory quotes no text."], check_theory(folder, reasoner, theory)
    # These decide answers too, and quote no paragraph.
    others = [show(c) for _, c in theory.clauses if name_of(c) in _UNQUOTED]
    lines += [f"It also states: {', '.join(others)}."] * bool(others)
    defects = [f"Its theory has a defect. {defect.message}" for defect in report.defects]
    return ReadBack(lines, [*defects, *risks])


def _lines(passage: Passage) -> Iterator[str]:
    yield f"{passage.label} says: “{passage.source}”"
    yield from [f"→ {found.rule_id}: {found.english}" for found in passage.rules] or ["→ No rule."]
    if passage.note:
        yield f"→ The translator notes: {passage.note}"
    for judge, vote in passage.votes.items():
        yield f"→ {judge} votes {vote.verdict or 'nothing'}: {vote.reason}"
