"""Everything that follows from a theory's own facts."""

from pathlib import Path

from specgen.diagnostics import Diagnostic, SpecgenError
from specgen.files.text_files import read_text
from specgen.norms.logic.defects import Defect, contradiction, crossed_priorities, loop
from specgen.norms.logic.doubts import doubts
from specgen.norms.logic.reasoner import Reasoner, Situation
from specgen.records import Record

_MOST_PROBLEMS = 20


class Conclusions(Record):
    holds: list[str]
    obligation: list[str]
    permission: list[str]
    """The strong permissions, with those that an obligation implies."""
    undefined: list[str]
    defects: list[Defect]

    def __str__(self) -> str:
        lists = self.model_dump(exclude={"defects"})
        lines = [f"{name}: {', '.join(found) or 'none'}" for name, found in lists.items()]
        return "\n".join([*lines, *(f"Defect: {defect.message}" for defect in self.defects)])


def conclusions_of_file(path: Path) -> Conclusions:
    text = read_text(path)
    with Reasoner() as reasoner:
        refuse([placed(problem, str(path)) for problem in reasoner.load(text)])
        return conclude(reasoner, text, Situation())


def conclude(reasoner: Reasoner, theory: str, situation: Situation) -> Conclusions:
    lists, clashes = reasoner.conclusions(theory, situation)
    defects = crossed_priorities(reasoner.chained_priorities(theory))
    defects += map(contradiction, clashes)
    if lists["undefined"]:
        read = reasoner.read("".join(f"{query} .\n" for query in lists["undefined"]))
        proof = reasoner.prove(theory, situation, [query for _, query in read])
        defects += map(loop, doubts(proof, proof.answers).loops)
    return Conclusions(**lists, defects=defects)


def placed(problem: Diagnostic, file: str) -> Diagnostic:
    """A problem whose `where` is a line number, placed in its file."""
    where = ":".join(filter(None, [file, problem.where]))
    return Diagnostic(problem.code, problem.message, where, problem.hint)


def refuse(problems: list[Diagnostic]) -> None:
    """Raise one error that lists the problems, if there are any."""
    if len(problems) == 1:
        raise SpecgenError.of(problems[0])
    if problems:
        lines = [f"There are {len(problems):,} problems.", *map(str, problems[:_MOST_PROBLEMS])]
        raise SpecgenError(problems[0].code, "\n".join(lines))
