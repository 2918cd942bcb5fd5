"""Finding and opening the theories in a domain's norms/ folder."""

from pathlib import Path

from specgen.diagnostics import SpecgenError, suggest
from specgen.files.text_files import read_text
from specgen.norms.logic.problems import in_file, raise_problems
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory import Theory
from specgen.norms.logic.validation import read_theory
from specgen.project.approved_theories import is_current, unapproved
from specgen.project.folder import Folder
from specgen.spec.implementations import Norm

DRAFTS = "drafts"


def theory_file(folder: Folder, name: str) -> Path:
    return folder.root / "norms" / f"{name}.pl"


def theory_names(folder: Folder, drafts: bool = False) -> list[str]:
    """A draft is named `drafts/NAME`."""
    root = folder.root / "norms"
    homes = (root, root / DRAFTS) if drafts else (root,)
    files = [path for path in folder.files("norms") if path.suffix == ".pl"]
    return [
        path.relative_to(root).with_suffix("").as_posix() for path in files if path.parent in homes
    ]


def unknown_theory(name: str, names: list[str]) -> SpecgenError:
    hint = suggest(name, names) or "A theory is a .pl file in the domain's norms/ folder."
    return SpecgenError("unknown-theory", f"There is no theory {name}.", hint=hint)


def open_theory(folder: Folder, reasoner: Reasoner, name: str, drafts: bool = False) -> Theory:
    names = theory_names(folder, drafts)
    if name not in names:
        raise unknown_theory(name, names)
    path = theory_file(folder, name)
    theory, problems = read_theory(folder, reasoner, name, read_text(path))
    raise_problems([in_file(problem, str(path)) for problem in problems])
    return theory


def open_approved(folder: Folder, reasoner: Reasoner, norm: Norm) -> Theory:
    """Open a theory only if it and its source are as approved. Otherwise raise Unapproved."""
    # Check before reading, so that an edit that broke the file is reported as an edit.
    # Check again afterwards, in case the file changed in between.
    theory = open_theory(folder, reasoner, norm.theory) if is_current(folder.root, norm) else None
    if theory is None or theory.digest != norm.digest:
        raise unapproved(folder.root, norm.theory)
    return theory
