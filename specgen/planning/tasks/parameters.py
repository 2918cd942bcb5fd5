"""A template's slot as a task's parameters, each with a name, a type and a description."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from specgen.planning.recall.places import Place
from specgen.planning.recall.slots import DATE_PARTS, Slot
from specgen.spec.spec import Spec
from specgen.spec.tasks import TaskParameter
from specgen.text.english import listed, singular
from specgen.text.names import identifier, spoken

_KEPT_OF_A_SCHEMA = ("enum", "minimum", "maximum", "minLength", "maxLength")
_VAGUE = ("id", "index", "key", "name", "number", "query", "title", "value")
_NOT_NOUNS = (*_VAGUE, "named", "called", "titled", "does", "from", "with", "about", "some", "into")
_BOUNDS = {">": "above", ">=": "at_least", "<": "below", "=<": "at_most"}
_DATE_BOUNDS = {">": "after", ">=": "start", "<": "before", "=<": "end"}
_PERIODS = {
    "0000": ("year", "YYYY", r"\d{4}"),
    "0000-Q0": ("quarter", "YYYY-Qn", r"\d{4}-Q[1-4]"),
    "0000-00": ("month", "YYYY-MM", r"\d{4}-(0[1-9]|1[0-2])"),
    "0000-00-00": ("date", "YYYY-MM-DD", r"\d{4}-\d\d-\d\d"),
}
_RANGES = {"year": (1, 9999), "month": (1, 12), "day": (1, 31)}
_MOST_CHOICES = 12


def parameters_of(
    slot: Slot, places: Sequence[Place], question: str, spec: Spec
) -> Iterator[TaskParameter]:
    """A date that the plan takes apart gives several."""
    if slot.kind in ("date", "month"):
        yield from _date_parts(slot)
        return
    (value,) = slot.values
    its = sorted((p for p in places if p.value == value), key=lambda p: p.kind != "argument")
    place = its[0] if its else Place(value, "filter", "value")
    accepts: dict[str, Any] = {k: place.accepts[k] for k in _KEPT_OF_A_SCHEMA if k in place.accepts}
    name, about = _name(place, slot, question), place.description
    if slot.kind == "period":
        unit, form, pattern = _PERIODS[re.sub(r"\d", "0", value)]
        bound = _DATE_BOUNDS.get(place.operator)
        name = place.name if place.kind == "argument" else f"{bound}_{unit}" if bound else unit
        accepts = {"type": "string", "pattern": f"^{pattern}$"}
        about = f"Written as {form}."
    elif slot.kind == "number":
        is_whole = place.kind == "count" or place.accepts.get("type") == "integer"
        is_whole = is_whole or (
            place.kind == "filter" and place.operator == "=" and type(value) is int
        )
        least = {"minimum": 1} if place.kind == "count" else {}
        accepts = {"type": "integer" if is_whole else "number"} | least | accepts
    else:
        accepts = {"type": "string"} | accepts
        about = about or _of_column(sorted(slot.columns), spec)
    accepts |= {"description": about} if about else {}
    columns = sorted(slot.columns)
    yield TaskParameter(name=identifier(name), value=value, accepts=accepts, columns=columns)


def _date_parts(slot: Slot) -> Iterator[TaskParameter]:
    parts = DATE_PARTS if slot.kind == "date" else ("month",)
    for index, (part, value) in enumerate(zip(parts, slot.values, strict=False)):
        if index not in slot.unused:
            least, most = _RANGES[part]
            accepts = {"type": "integer", "minimum": least, "maximum": most}
            yield TaskParameter(name=part, value=value, accepts=accepts)


def _name(place: Place, slot: Slot, question: str) -> str:
    """A name that says little, such as `id`, takes its table's name or the noun beside it."""
    table, _, column = min(slot.columns, default="").partition(".")
    name = column or place.name
    if place.kind == "filter" and not column:
        # A field of nested records, such as `items_sku`, is named for the whole list.
        name = re.sub(r"^[a-z]+(?=_)", lambda parent: singular(parent[0]), name)
    if place.operator in _BOUNDS:
        return f"{name}_{_BOUNDS[place.operator]}"
    name = "query" if name == "q" else name
    start, end = slot.extent
    # The first word of a request is its verb.
    before = re.search(r"\S\s+([A-Za-z]{4,})[\s#'\"]*$", question[:start])
    after = re.match(r"['\"] ([A-Za-z]{4,})", question[end:])
    nouns = [table, *(found[1].lower() for found in (before, after) if found)]
    owner = next((singular(noun) for noun in nouns if noun and noun not in _NOT_NOUNS), "")
    return f"{owner}_{name}" if name in _VAGUE and owner else name


def _of_column(columns: Sequence[str], spec: Spec) -> str:
    for model in spec.models:
        for column in (c for c in model.columns if f"{model.table}.{c.name}" in columns):
            if 0 < len(column.values) <= _MOST_CHOICES and not model.is_remote:
                return f"One of {listed(column.values, 'or')}."
            return column.description or f"The {spoken(column.name)} in {spoken(model.table)}."
    return ""
