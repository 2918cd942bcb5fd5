"""A domain's theories of norms in a build: their controllers, their review, and their drift."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from specgen.diagnostics import SpecgenError
from specgen.planning.glossary import is_reserved
from specgen.project.approved_theories import is_current
from specgen.project.folder import Folder
from specgen.spec.components import Controller
from specgen.spec.implementations import Norm
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec
from specgen.workflow.review.reviews import ReviewItem

if TYPE_CHECKING:
    from specgen.norms.authoring.review import Passage

# The norms package is imported only for a domain that has a theory.

BROKEN = "broken-theory"
_UNQUOTED = ("fact", "askable", "initiates", "terminates")


def declared_by_theories(folder: Folder, spec: Spec, reserved: Collection[str]) -> list[Controller]:
    if not folder.files("norms"):
        return []
    from specgen.norms.controllers import controllers_of
    from specgen.norms.logic.reasoner import Reasoner
    from specgen.norms.logic.theory_files import open_theory, theory_file, theory_names

    declared: list[Controller] = []
    taken = {*(c.name for c in spec.components), *(model.table for model in spec.models)}
    with Reasoner() as reasoner:
        for name in theory_names(folder):
            try:
                for controller in controllers_of(open_theory(folder, reasoner, name)):
                    if controller.name in taken or is_reserved(controller.name, reserved):
                        hint = "Give it another with controller(NAME, QUERY)."
                        message = f"the name {controller.name} is taken."
                        raise SpecgenError(BROKEN, message, hint=hint)
                    taken.add(controller.name)
                    declared.append(controller)
            except SpecgenError as error:
                where = error.diagnostic.where or str(theory_file(folder, name))
                raise SpecgenError.of(replace(error.diagnostic, code=BROKEN, where=where)) from None
    return declared


def with_read_back(item: ReviewItem, folder: Folder, norm: Norm) -> ReviewItem:
    """Each paragraph of the source, then its rules in English. What a panel doubts comes first."""
    from specgen.norms.authoring.review import review_sheet
    from specgen.norms.logic.checking import check_theory
    from specgen.norms.logic.language import name_of, show
    from specgen.norms.logic.reasoner import Reasoner
    from specgen.norms.logic.theory_files import open_theory
    from specgen.norms.logic.wording import read_back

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
    return item.but(about=[*item.about, *lines], risks=[*defects, *risks, *item.risks])


def _lines(passage: "Passage") -> Iterator[str]:
    yield f"{passage.label} says: “{passage.source}”"
    yield from [f"→ {found.rule_id}: {found.english}" for found in passage.rules] or ["→ No rule."]
    if passage.note:
        yield f"→ The translator notes: {passage.note}"
    for judge, vote in passage.votes.items():
        yield f"→ {judge} votes {vote.verdict or 'nothing'}: {vote.reason}"


def edited_theories(folder: Folder, spec: Spec) -> Iterator[Finding]:
    for controller in spec.controllers:
        if (norm := controller.norm) and not is_current(folder.root, norm):
            files = norm.file + f" or docs/{norm.source}" * bool(norm.source)
            message = f"{files} is not as it was approved, so {controller.name} answers nothing."
            yield Finding.on_component(
                spec, controller.name, code="theory-changed", message=message
            )


def new_theories(spec: Spec, coming: Spec) -> Iterator[Finding]:
    before, after = ({c.norm.theory for c in s.controllers if c.norm} for s in (spec, coming))
    for name in sorted(after - before):
        yield Finding(code="unreviewed", message=f"No one has approved norms/{name}.pl.")
