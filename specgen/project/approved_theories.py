"""Which of a domain's theories of norms are approved, found without running the reasoner."""

from collections import Counter
from pathlib import Path

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import read_text
from specgen.spec.implementations import Norm
from specgen.spec.spec import Spec
from specgen.text.names import digest

BROKEN_THEORY = "broken-theory"


class Unapproved(SpecgenError):
    """The theory is not one that a review has passed."""


def theory_digest(theory: str, source: str) -> str:
    return digest(theory, source)


def approved_theories(spec: Spec) -> dict[str, Norm]:
    """By name, each theory all of whose controllers are approved."""
    norms = [c.norm for c in spec.controllers if c.norm and c.is_approved]
    counts = Counter(norm.theory for norm in norms)
    return {norm.theory: norm for norm in norms if counts[norm.theory] == norm.one_of}


def is_current(root: Path, norm: Norm) -> bool:
    """Whether the theory and its source are still as they were when this was declared."""
    theory, source = root / norm.file, root / "docs" / norm.source
    if not theory.is_file() or (norm.source and not source.is_file()):
        return False
    return norm.digest == theory_digest(read_text(theory), read_text(source) if norm.source else "")


def unapproved(root: Path, theory: str) -> Unapproved:
    message = f"No one has approved norms/{theory}.pl and its text as they now are."
    return Unapproved("unapproved", message, hint=f"Review them with: specgen build {root}")
