"""What a computed column is called in a sentence, and how its values are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from specgen.spec.components import Controller
from specgen.spec.english.phrases import AGGREGATES, NAMED_NUMBERS, describe_filter
from specgen.spec.terms import Compound, Term, walk
from specgen.text.calendar_words import date_in_words
from specgen.text.english import listed
from specgen.text.names import spoken

Form = Literal["plain", "count", "share", "percent", "label"]
_DATE_PARTS = ("year", "quarter", "day", "hour", "week_start", "month_start", "quarter_start")


@dataclass(frozen=True)
class Measure:
    words: str
    form: Form = "plain"
    unit: str = ""
    function: str = ""
    """For a label, the function that made it from a date."""

    def written(self, value: Any) -> str:
        """
        >>> [Measure("", form).written(0.125) for form in ("plain", "share", "percent")]
        ['0.125', '12.5%', '0.12%']
        >>> Measure("", unit="euros").written(1305.5), Measure("", "label", "", "month").written(3)
        ('1,305.50 euros', 'March')
        """
        match value:
            case None:
                return "no value"
            case bool():
                return "yes" if value else "no"
            case list():
                return listed([self.written(item) for item in value]) or "none"
            case str():
                return self._date(value)
        if self.form == "label":
            names = NAMED_NUMBERS.get(self.function)
            return names[value - 1] if names else f"{'Q' * (self.function == 'quarter')}{value}"
        if self.form in ("share", "percent"):
            percent = value * 100 if self.form == "share" else value
            rounded = f"{percent:,.2f}".rstrip("0").removesuffix(".")
            return f"{rounded if abs(percent) >= 0.01 else _number(percent)}%"
        return f"{_number(value)} {self.unit}".strip()

    def _date(self, text: str) -> str:
        if self.function == "month_start":
            return date_in_words(text[: len("2025-03")])
        if self.function == "quarter_start":
            return f"Q{(int(text[5:7]) + 2) // 3} {text[:4]}"
        return f"{'the week of ' * (self.function == 'week_start')}{date_in_words(text)}"


def measure_of(
    name: str, term: Any, known: Mapping[str, Measure], noun: str, per: Sequence[str] = ()
) -> Measure:
    """`noun` names the rows. If they are groups by now, `per` says what they were grouped by."""
    each = f" per {listed(per)}" if per else ""

    def of(inner: Any) -> Measure:
        return measure_of(name, inner, known, noun, per)

    match term:
        case "count" | Compound("count", ()):
            return Measure(f"number of {f'{listed(per)} groups' if per else noun}", "count")
        case str(column) | Compound("col", (str(column),)):
            return known.get(column) or Measure(spoken(column))
        case Compound("per_row" | "across" | "round", (inner, *_)):
            return of(inner)
        case Compound("coalesce", (inner, 0)):
            return of(inner)
        case Compound("where", (inner, condition)):
            whole = of(inner)
            return replace(whole, words=f"{whole.words} where {describe_filter(condition)}")
        case Compound("count" | "count_distinct" as function, (inner,)):
            different = "different " * (function == "count_distinct")
            return Measure(f"number of {different}{of(inner).words} values", "count")
        case Compound(function, (inner,)) if function in AGGREGATES:
            part = of(inner)
            if function == "sum" and part.words.startswith(("total ", "number of ")):
                return part
            form = part.form if part.form in ("share", "percent") else "plain"
            return replace(part, words=f"{AGGREGATES[function]} {part.words}{each}", form=form)
        case Compound(function, (_,)) if function in (*_DATE_PARTS, *NAMED_NUMBERS):
            return Measure(spoken(name), "label", function=function)
        case Compound("/", (Compound("where", (part, condition)), whole)) if part == whole:
            what = noun if whole == "count" else f"the {of(whole).words}"
            return Measure(f"share of {what} where {describe_filter(condition)}", "share")
        case Compound("*", (100, share) | (share, 100)) if of(share).words.startswith("share of "):
            return Measure(of(share).words.replace("share", "percentage", 1), "percent")
    return Measure(spoken(name), _form(term))


def controller_measure(controller: Controller, column: str, clauses: Sequence[Term]) -> Measure:
    """It keeps the team's name and unit. Its formula tells only whether it is a share."""
    definitions = (t for t in walk(list(clauses)) if isinstance(t, Compound) and t.name == "=")
    formulas = [t.args[-1] for t in definitions if t.args[0] == column]
    unit = controller.unit if len(controller.output.columns) == 1 else ""
    return Measure(spoken(column), _form(formulas[0]) if len(formulas) == 1 else "plain", unit)


def _form(term: Any) -> Form:
    """A part over its whole is a share, and a hundred times that is a percentage."""
    match term:
        case Compound("round", (inner, *_)):
            return _form(inner)
        case Compound("/", (Compound("where", (part, _)), whole)) if part == whole:
            return "share"
        case Compound("/", (part, Compound("over", (Compound("sum", (whole,)), _)))) if (
            part == whole
        ):
            return "share"
        case Compound("*", (100, share) | (share, 100)) if _form(share) == "share":
            return "percent"
        case Compound("/", (Compound("*", (100, part) | (part, 100)), whole)):
            return "percent" if _form(Compound("/", (part, whole))) == "share" else "plain"
    return "plain"


def _number(value: float) -> str:
    if isinstance(value, int) or not value:
        return f"{int(value):,}"
    return f"{value:,.2f}" if abs(value) >= 1 else f"{value:.3g}"
