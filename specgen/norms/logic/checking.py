"""Checking a theory for defects, in its own cases and with every fact unknown."""

from specgen.norms.logic.cases import blank_case, case_names, open_case
from specgen.norms.logic.conclusions import conclude
from specgen.norms.logic.defects import Defect
from specgen.norms.logic.language import atom_of, atoms, name_of
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory import TODAY, Theory, signature
from specgen.norms.logic.timeline import moment
from specgen.project.folder import Folder
from specgen.records import Record
from specgen.text.english import counted


class Report(Record):
    theory: str
    rules: int
    cases: list[str]
    defects: list[Defect]
    never_asked: list[str]
    """Conditions that count as not met unless a case states them."""

    def __str__(self) -> str:
        counts = [(self.rules, "rule"), (len(self.cases), "case"), (len(self.defects), "defect")]
        lines = [f"{self.theory}: {', '.join(counted(*count) for count in counts)}."]
        lines += [f"  {defect.message}" for defect in self.defects]
        if self.never_asked:
            lines.append(f"  Not met unless a case says so: {', '.join(self.never_asked)}.")
        return "\n".join(lines)


def possible_defects(reasoner: Reasoner, theory: Theory) -> list[Defect]:
    """Evaluate with every fact unknown, which exposes any loop that some facts could cause."""
    return conclude(reasoner, theory.text, moment(theory, blank_case(theory)).situation).defects


def check_theory(folder: Folder, reasoner: Reasoner, theory: Theory) -> Report:
    names = case_names(folder, theory)
    defects = possible_defects(reasoner, theory)
    for case in (open_case(folder, reasoner, theory, name) for name in names):
        defects += conclude(reasoner, theory.text, moment(theory, case).situation).defects
    return Report(
        theory=theory.name,
        rules=len(theory.rules),
        cases=names,
        defects=list({defect.message: defect for defect in defects}.values()),
        never_asked=never_asked(theory),
    )


def never_asked(theory: Theory) -> list[str]:
    plain = {
        signature(atom)
        for rule in theory.rules
        for condition in rule.body
        if name_of(atom_of(condition)) not in ("obl", "perm", "if")
        for atom in atoms(condition)
    }
    states = {name_of(state) for _, (_, state) in theory.parts("initiates")}
    supplied = {*map(name_of, theory.askable), *states, TODAY}
    return [
        found.name
        for found in theory.inputs
        if signature(found.pattern) in plain and found.name not in supplied and not found.is_event
    ]
