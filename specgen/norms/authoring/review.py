"""The review sheet of a theory: each paragraph beside its rules, read back in English."""

import re
from collections.abc import Sequence

from specgen.files.text_files import write_atomically
from specgen.files.yaml_files import dump_yaml
from specgen.norms.authoring.panel import Panel, Verdict, Vote, majority
from specgen.norms.authoring.variants import reference
from specgen.norms.logic.checking import Report, check_theory
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.saved_records import read_cached
from specgen.norms.logic.theory import Theory
from specgen.norms.logic.wording import read_back
from specgen.project.folder import Folder
from specgen.records import Record

FORMAT = 1
_DOUBT: dict[Verdict | None, int] = {"unfaithful": 2, "interpretation": 1, None: 1, "faithful": 0}


class _Verdicts(Record):
    format: int = FORMAT
    votes: list[dict[str, Vote]]
    """Each paragraph's votes, keyed by judge."""


class Encoded(Record):
    rule_id: str
    rule: str
    english: str


class Passage(Record):
    label: str
    source: str
    rules: list[Encoded]
    note: str
    """The translator's note."""
    verdict: Verdict | None
    votes: dict[str, Vote]


class Sheet(Record):
    passages: list[Passage]
    """Every paragraph. With a panel, the most doubted come first."""
    recused: list[str]
    check: Report


def review_sheet(
    folder: Folder, reasoner: Reasoner, theory: Theory, judges: Sequence[str]
) -> Sheet:
    """With no judges, reuse the saved votes on this version of the theory and its source."""
    paragraphs = theory.required_source.paragraphs
    panel = Panel(folder, theory, judges) if judges else None
    encodings = [(paragraph, reference(theory, paragraph)) for paragraph in paragraphs]
    saved = folder.state / "norms" / "verdicts" / f"{theory.digest}.yaml"
    if panel:
        votes = panel.judge(encodings)
        write_atomically(saved, dump_yaml(_Verdicts(votes=votes).model_dump()))
    else:
        kept = read_cached(saved, _Verdicts)
        is_whole = kept and len(kept.votes) == len(paragraphs)
        votes = kept.votes if kept and is_whole else [{} for _ in paragraphs]
    notes = dict(re.findall(r"(?m)^% (\S+)\n% Note: (.*)$", theory.text))
    passages = [
        Passage(
            label=paragraph.label,
            source=paragraph.text,
            rules=[
                Encoded(rule_id=r.id, rule=str(r), english=read_back(theory, r))
                for r in variant.own.rules
            ],
            note=notes.get(paragraph.label, ""),
            verdict=majority(cast.values()),
            votes=cast,
        )
        for (paragraph, variant), cast in zip(encodings, votes, strict=True)
    ]
    passages.sort(
        key=lambda p: (-_DOUBT[p.verdict], -sum(_DOUBT[v.verdict] for v in p.votes.values()))
    )
    check = check_theory(folder, reasoner, theory)
    return Sheet(passages=passages, recused=panel.recused if panel else [], check=check)
