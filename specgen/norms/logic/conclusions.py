"""Everything that follows from a theory's own facts."""

from pathlib import Path

from specgen.files.text_files import read_text
from specgen.norms.logic.defects import Defect, contradiction, crossed_priorities, loop
from specgen.norms.logic.problems import in_file, raise_problems
from specgen.norms.logic.reasoner import Reasoner, Situation
from specgen.norms.logic.undefined import causes_of_undefined
from specgen.records import Record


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
        raise_problems([in_file(problem, str(path)) for problem in reasoner.load(text)])
        return conclude(reasoner, text, Situation())


def conclude(reasoner: Reasoner, theory: str, situation: Situation) -> Conclusions:
    lists, clashes = reasoner.conclusions(theory, situation)
    defects = crossed_priorities(reasoner.chained_priorities(theory))
    defects += map(contradiction, clashes)
    if lists["undefined"]:
        read = reasoner.read("".join(f"{query} .\n" for query in lists["undefined"]))
        proof = reasoner.prove(theory, situation, [query for _, query in read])
        defects += map(loop, causes_of_undefined(proof, proof.answers).loops)
    return Conclusions(**lists, defects=defects)
