"""What specgen needs beside its Python: bundled folders, and the programs it runs."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def bundled(folder: Literal["templates", "prolog", "seeds"]) -> Path:
    """A wheel carries these folders inside the package; a checkout keeps them beside it."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


@dataclass(frozen=True)
class Program:
    command: str
    title: str
    needed_for: str
    apt_package: str
    brew_package: str

    @property
    def path(self) -> str | None:
        return shutil.which(self.command)

    @property
    def install_command(self) -> str:
        if sys.platform == "darwin":
            return f"brew install {self.brew_package}"
        return f"sudo apt-get install {self.apt_package}"

    def missing(self) -> str:
        return (
            f"{self.title} ({self.command}) is not installed; it is needed to {self.needed_for}."
            f" Install it with: {self.install_command}"
        )


SWIPL = Program("swipl", "SWI-Prolog", "run plans", "swi-prolog-nox", "swi-prolog")
DOT = Program("dot", "Graphviz", "draw mvc.svg", "graphviz", "graphviz")
PROGRAMS = (SWIPL, DOT)
