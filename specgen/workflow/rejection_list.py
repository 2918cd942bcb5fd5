"""Listing what reviewers have rejected or edited, and lifting one of those decisions."""

from specgen.diagnostics import SpecgenError, suggest
from specgen.project.added_seeds import seeds_so_far
from specgen.project.folder import Folder
from specgen.records import Record
from specgen.workflow.build_setup import approved_spec
from specgen.workflow.review.review_log import ReviewLog
from specgen.workflow.review.reviews import Entry, Review
from specgen.workflow.review.rulings import Ruling
from specgen.workflow.workspace import Workspace, exclusive


class Rejected(Record):
    """Content that no build accepts, since a reviewer turned it down or replaced it by an edit."""

    id: str
    kind: str
    subject: str
    reason: str
    by: str = ""
    at: str = ""

    def __str__(self) -> str:
        who = f" ({self.by}, {self.at[:10]})" if self.by else ""
        return f'{self.id}  {self.kind} "{self.subject}": {self.reason}{who}'


def rejections(folder: Folder) -> list[Rejected]:
    spec, rulings = approved_spec(folder), ReviewLog(folder.review_log).rulings()
    found = {
        r.hash: Rejected(id=r.hash, kind=r.kind, subject=r.subject, reason=r.reason)
        for r in spec.rejections
        if r.hash not in rulings.lifted
    }
    # Until its build finishes, a seed is in no spec.
    texts = {seed.id: seed.question for seed in seeds_so_far(folder)}
    texts |= {question.id: question.text for question in spec.questions}
    for ruling in rulings.objections:
        logged = _logged(ruling, texts)
        found[logged.id] = found.get(logged.id, logged).but(by=logged.by, at=logged.at)
    return list(found.values())


def _logged(ruling: Ruling, texts: dict[str, str]) -> Rejected:
    entry, decision = ruling.entry, ruling.decision
    reworded = decision.changes.get("text")  # The log does not hold the wording before it.
    if r := ruling.rejection:
        content, kind, subject = r.hash, str(r.kind), r.subject
    else:
        content, (kind, _, name) = ruling.hash, decision.item.partition(":")
        subject = str(reworded or texts.get(name, name))
    done = "This replaced its first wording." if reworded else f"It was {decision.verb}."
    reason = decision.reason or done
    return Rejected(id=content, kind=kind, subject=subject, reason=reason, by=entry.by, at=entry.at)


def lift(folder: Folder, rejection: str, by: str) -> Rejected:
    with exclusive(folder):
        standing = {each.id: each for each in rejections(folder)}
        if rejection not in standing:
            hint = suggest(rejection, standing) or "It may have been lifted already."
            raise SpecgenError("no-rejection", f"There is no rejection {rejection}.", hint=hint)
        entry = Entry.of(Review(id="lift", stage="final", items=[]), [], by)
        if workspace := Workspace.unfinished(folder):
            workspace.rewind()
        ReviewLog(folder.review_log).append(entry.but(lifts=[rejection]))
    return standing[rejection]
