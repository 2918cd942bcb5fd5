"""Problems as data. The same diagnostics go to people and to models."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

_LISTED_NAMES = 25


@dataclass(frozen=True)
class Diagnostic:
    """One problem: a stable code, what is wrong, where, and what to try."""

    code: str
    message: str
    where: str = ""
    hint: str = ""

    def at(self, where: str) -> "Diagnostic":
        """Place this problem inside `where`, keeping any closer position that it has."""
        return replace(self, where=", ".join(filter(None, [where, self.where])))

    def __str__(self) -> str:
        text = f"{self.where}: {self.message}" if self.where else self.message
        return f"{text} {self.hint}" if self.hint else text


@dataclass(frozen=True)
class Note:
    """A finding that stops nothing. Code reads `code` and `fields`, and `str` words it.

    >>> str(Note.of("rows-cut", "Only {shown:,} rows are listed.", shown=1000))
    'Only 1,000 rows are listed.'
    """

    code: str
    wording: str
    """A format string of specgen's own. Users' text goes in the fields."""
    fields: dict[str, Any]

    @classmethod
    def of(cls, code: str, wording: str, **fields: Any) -> Self:
        return cls(code, wording, fields)

    def __str__(self) -> str:
        return self.wording.format(**self.fields).strip()


class SpecgenError(Exception):
    """Bad input or a missing program. The command line prints it and exits with 2."""

    def __init__(self, code: str, message: str, where: str = "", hint: str = "") -> None:
        super().__init__(code, message, where, hint)
        self.diagnostic = Diagnostic(code, message, where, hint)

    @classmethod
    def of(cls, diagnostic: Diagnostic) -> Self:
        return cls(diagnostic.code, diagnostic.message, diagnostic.where, diagnostic.hint)

    def __str__(self) -> str:
        return str(self.diagnostic)


class PlanError(SpecgenError):
    """A plan that cannot be read, checked or run."""


class StateError(SpecgenError):
    """The state store cannot be used. No asker can mend that, so it is never made into a reply."""


class Declined(Exception):
    """A team's action raises this to say that it has changed nothing. The person sees `reason`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)


def suggest(name: object, known: Iterable[str]) -> str:
    """A hint that names the closest valid name, or lists them all when none is close."""
    names = {option.lower(): option for option in known}
    wanted = str(name).lower()
    close = [option for option in names if option.endswith(f"_{wanted}")]
    close = close or difflib.get_close_matches(wanted, names, n=1)
    if close:
        return f"Did you mean {' or '.join(names[option] for option in close)}?"
    if not names or len(names) > _LISTED_NAMES:
        return ""
    return f"Choose from: {', '.join(names.values())}."
