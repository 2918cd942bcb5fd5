"""Reading a case's entities, facts and events from norms/THEORY/CASE.yaml."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, StrictInt

from specgen.diagnostics import SpecgenError, suggest
from specgen.files.yaml_files import load_yaml
from specgen.norms.logic.language import (
    NUMERIC,
    arguments,
    atom_from,
    atom_of,
    name_of,
    negated,
    show,
)
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory import ANY, Theory
from specgen.norms.logic.theory_files import theory_file
from specgen.project.folder import Folder
from specgen.project.storage import require_format
from specgen.records import Record
from specgen.spec.terms import Term

FORMAT = 1
BLANK = "blank"


def _iso_date(value: Any) -> Any:
    """Accept only ISO dates, because pydantic would read the text "0" as 1 January 1970."""
    if not isinstance(value, str):
        return value
    try:
        return date.fromisoformat(value)
    except ValueError:
        raise ValueError(f"{value!r} is not a date such as 2025-03-31") from None


Date = Annotated[date, BeforeValidator(_iso_date)]


class _Event(Record):
    on: StrictInt | str
    event: str


class _CaseFile(Record):
    format: int = FORMAT
    description: str = ""
    start: Date | None = None
    today: StrictInt | str | None = None
    entities: dict[str, list[str | int]] = {}
    facts: list[str] = []
    events: list[_Event] = []


@dataclass(frozen=True)
class Case:
    name: str
    description: str = ""
    start: date | None = None
    """The date of day 0."""
    today: int | None = None
    entities: Sequence[tuple[str, Term]] = ()
    facts: Sequence[Term] = field(default_factory=list)
    """These include the events, whose last argument is their day."""
    unknown: Sequence[Term] | None = None


def day_number(when: int | str, start: date | None) -> int:
    """
    >>> [day_number(when, date(2024, 2, 28)) for when in ("2024-03-01", "-3", 7)]
    [2, -3, 7]
    """
    if not isinstance(when, str) or when.removeprefix("-").isdecimal():
        return int(when)
    try:
        found = _iso_date(when)
    except ValueError as error:
        raise SpecgenError("bad-date", f"{error}, or the number of a day.") from None
    if start is None:
        hint = "Give the case a start, or use the number of a day."
        raise SpecgenError("no-start", "This case has no date for its day 0.", hint=hint)
    return int((found - start).days)


def blank_case(theory: Theory) -> Case:
    """One entity of each sort, about which nothing is known."""
    sorts = {sort for found in theory.predicates.values() for sort in found.sorts}
    return Case(
        BLANK,
        "One entity of each sort, about which nothing is known.",
        entities=[(sort, f"{sort}1") for sort in sorted(sorts - set(NUMERIC))],
        unknown=[found.pattern for found in theory.inputs],
    )


def case_files(folder: Folder, theory: Theory) -> dict[str, Path]:
    home = theory_file(folder, theory.name).with_suffix("")
    files = folder.files(f"norms/{theory.name}")
    return {f.stem: f for f in files if f.parent == home and f.suffix in (".yaml", ".yml")}


def case_names(folder: Folder, theory: Theory) -> list[str]:
    return list(dict.fromkeys([*case_files(folder, theory), BLANK]))


def open_case(folder: Folder, reasoner: Reasoner, theory: Theory, name: str) -> Case:
    if path := case_files(folder, theory).get(name):
        return _read_case(path, reasoner, theory)
    if name == BLANK:
        return blank_case(theory)
    hint = suggest(name, case_names(folder, theory))
    raise SpecgenError("unknown-case", f"{theory.name} has no case {name}.", hint=hint)


def _read_case(path: Path, reasoner: Reasoner, theory: Theory) -> Case:
    document = load_yaml(path)
    if isinstance(document.data, dict):
        require_format(document.data.get("format"), FORMAT, document.where("format"))
    written = document.validate(_CaseFile)
    sorts = {sort for found in theory.predicates.values() for sort in found.sorts}
    facts: list[Term] = []
    keys: tuple[str | int, ...] = ()
    try:
        for sort in written.entities:
            keys = ("entities", sort)
            if sort not in sorts and ANY not in sorts:
                raise SpecgenError("unknown-sort", f"no sort is {sort}.", hint=suggest(sort, sorts))
        for place, text in enumerate(written.facts):
            keys = ("facts", place)
            facts.append(checked_literal(reasoner, theory, reasoner.term(text)))
            if negated(facts[-1]) in facts:
                message = f"the case has both {show(facts[-1])} and its opposite."
                raise SpecgenError("contradictory-case", message)
        for place, entry in enumerate(written.events):
            keys = ("events", place)
            event, day = reasoner.term(entry.event), day_number(entry.on, written.start)
            dated = atom_from(name_of(event), *arguments(event), day)
            if not theory.predicate(dated).is_event:
                raise SpecgenError("not-an-event", f"{name_of(event)} is not an event.")
            facts.append(checked_literal(reasoner, theory, dated))
        keys = ("today",)
        today = None if written.today is None else day_number(written.today, written.start)
    except SpecgenError as error:
        raise SpecgenError.of(error.diagnostic.at(document.where(*keys))) from None
    entities = [(sort, name) for sort, names in written.entities.items() for name in names]
    return Case(path.stem, written.description.strip(), written.start, today, entities, facts)


def checked_literal(reasoner: Reasoner, theory: Theory, literal: Term) -> Term:
    reasoner.require("literal", literal)
    theory.predicate(atom_of(literal))
    if "?" in arguments(literal):
        raise SpecgenError("not-a-number", f"Put a number in the place of '?' in {show(literal)}.")
    return literal
