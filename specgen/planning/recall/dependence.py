"""Whether something else in a plan may follow from one of its question's values.

The 31 of "per day in January" follows from January, and `shipped_at` from "shipped". To change the
value and leave those behind would change the plan's meaning, so such a value is not made a slot.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from specgen.planning.recall.places import Place
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, walk
from specgen.spec.value_types import DATED
from specgen.text.english import stems
from specgen.text.periods import span

_ARITHMETIC = ("+", "-", "*", "/", "//", "mod", "**", "add_months", "date")
_TIME_WORDS = {"day", "week", "month", "quarter", "year", "date"}
_YEARS = range(1900, 2200)
_MARKS_A_POSITION = ("number", "no", "#", "rank", "ranked", "position", "place")


@dataclass(frozen=True)
class Dependence:
    plan: Plan
    spec: Spec
    places: Sequence[Place]
    question: str
    stated: frozenset[Any]
    """Every number that the question states, a month's and those of a date included."""

    def follows_from_date(self) -> bool:
        dated = {c.name for m in self.spec.models for c in m.columns if c.type in DATED}
        return any(self._unstated(_operands(self.plan.goals))) or any(
            place.value in _YEARS or place.name in dated or _TIME_WORDS & set(stems(place.name))
            for place in self.places
            if any(self._unstated([place.value]))
        )

    def follows_from_number(self, number: float, word_before: str) -> bool:
        """Also where the plan's equal constant is not the question's number at all."""
        own = [place for place in self.places if _is_number(place.value) and place.value == number]
        if any(place.is_key for place in own):
            return False
        definitions = [t for t in _compounds(self.plan.goals) if t.name == "="]
        assigned = [t.args[-1] for t in definitions if _is_number(t.args[-1])]
        if not own and number not in [*_operands(self.plan.goals), *assigned]:
            return True  # It is a branch of `if`, or a number of decimals.
        # The number 1 item is the top 1, but the number 2 item is not the top 2.
        is_count = any(place.kind == "count" for place in own)
        if is_count and (number == 1 or word_before in _MARKS_A_POSITION):
            return True
        names = {place.name for place in own if place.kind != "count"}
        beside = [place.value for place in self.places if place.name in names]
        # The formula of the tested column holds whatever number that is compared with.
        formulas = [t for t in definitions if t.args[0] in [*names]]
        others = Counter(_operands(self.plan.goals)) - Counter(_operands(formulas))
        return any(self._unstated([*beside, *(() if is_count else others)]))

    def follows_from_value(self, value: str, columns: Iterable[str]) -> bool:
        """`columns` are those that the value is of, each as `table.column`."""
        said, words, atoms = set(stems(self.question)), set(stems(value)), self.plan.atoms
        has_a_date = any(isinstance(p.value, str) and span(p.value) for p in self.places)
        for model in self.spec.models:
            for column in (c for c in model.columns if f"{model.table}.{c.name}" in columns):
                siblings = (v for v in column.values if v in atoms and v != value)
                if any(not said.issuperset(stems(sibling)) for sibling in siblings):
                    return True
                if has_a_date and any(s.column == column.name for s in model.status_dates):
                    return True
        names = [c.name for m in self.spec.models for c in m.columns if c.name in atoms]
        return bool(words) and any(words < set(stems(name)) for name in names)

    def _unstated(self, constants: Iterable[Any]) -> Iterator[bool]:
        return (_is_number(c) and c != 0 and c not in self.stated for c in constants)


def _compounds(terms: Sequence[Term]) -> Iterator[Compound]:
    return (term for term in walk(list(terms)) if isinstance(term, Compound))


def _operands(terms: Sequence[Term]) -> list[Any]:
    """The numbers in arithmetic, but for the 100 that makes a percentage."""
    return [
        operand
        for term in _compounds(terms)
        if term.name in _ARITHMETIC
        for operand in term.args
        if _is_number(operand) and (term.name, operand) != ("*", 100)
    ]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)
