"""A planned question as a template: fixed words, and a slot for each value of its plan."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from specgen.planning.bench import Bench
from specgen.planning.recall.dependence import Dependence
from specgen.planning.recall.free_text import FreeText, free_texts
from specgen.planning.recall.places import Place, places
from specgen.planning.request import Request
from specgen.planning.tokens import Token, tokenize
from specgen.spec.plan import Plan
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.spec.symbols import symbols
from specgen.spec.terms import Compound, map_leaves, walk
from specgen.text.periods import span

if TYPE_CHECKING:
    from specgen.data.value_index import ValueIndex

Key = tuple[type, Any]
DATE_PARTS = ("year", "month", "day")


@dataclass(frozen=True)
class Slot:
    kind: str
    values: tuple[Any, ...]
    """One value, or the parts of a date that the plan uses separately."""
    columns: frozenset[str] = frozenset()
    unused: tuple[int, ...] = ()
    """The positions of the date's parts that the plan does not use. They must not change."""
    free_text: FreeText | None = None
    """For the kind `text`, which is a value that no table holds."""
    extent: tuple[int, int] = (0, 0)
    """Where its words start and end in the question."""

    @property
    def is_text(self) -> bool:
        """Whether it may be several words long."""
        return self.kind in ("value", "text")

    @property
    def used(self) -> list[Any]:
        return [value for index, value in enumerate(self.values) if index not in self.unused]

    def read(self, token: Token) -> tuple[Any, ...]:
        """A token's values for this slot, or none if it does not fit."""
        values = readings(token).get(self.kind, ())
        if len(values) != len(self.values) or any(values[n] != self.values[n] for n in self.unused):
            return ()
        # A plan for one day need not hold for a month.
        return values if self.kind != "period" or _grain(*values) == _grain(*self.values) else ()


@dataclass(frozen=True)
class Template:
    plan: Plan
    parts: list[str | Slot]

    def filled(self, values: Sequence[tuple[Any, ...]]) -> Plan:
        slots = [part for part in self.parts if isinstance(part, Slot)]
        new = [
            (old, value)
            for slot, given in zip(slots, values, strict=True)
            for index, (old, value) in enumerate(zip(slot.values, given, strict=True))
            if index not in slot.unused
        ]
        return with_values(self.plan, new)


def with_values(plan: Plan, changes: Iterable[tuple[Any, Any]]) -> Plan:
    """The plan with each old constant replaced by its new one, all at once."""
    new = {_key(old): value for old, value in changes}
    return Plan(map_leaves(plan.goals, lambda leaf: new.get(_key(leaf), leaf)))


def template_of(question: Question, request: Request, bench: Bench) -> Template:
    values = bench.values_for(request.caller)  # It is opened while a first worker is starting.
    spec, plan = request.spec, bench.engine.read_plan(question.plan)
    tokens = tokenize(question.text)
    literals = Counter(_key(t) for t in walk(plan.goals) if isinstance(t, str | int | float))
    found = places(plan, spec)
    named = _texts_in_no_table(spec, question, plan, found)
    named |= _named_values(spec, question, plan, values)
    spans: list[tuple[list[Token], Slot | None]] = []
    index = 0
    while index < len(tokens):
        end, slot = named.get(index) or (index + 1, _plain(tokens[index], literals, plan, spec))
        spans.append((tokens[index:end], slot))
        index = end
    slots = Counter(_key(value) for _, slot in spans if slot for value in slot.used)
    # A date that the plan worked out from the question's, such as a month's last day, would be
    # left behind if the question's date changed.
    has_derived_date = any(
        kind is str and span(v) and (kind, v) not in slots for kind, v in literals
    )

    def is_sure(slot: Slot) -> bool:
        """A number that occurs twice may have two meanings, so it is not made a slot."""
        keys = [_key(value) for value in slot.used]
        is_once = not has_derived_date and all(
            literals[key] == 1 or _is_one_argument(key, literals[key], found) for key in keys
        )
        return all(slots[key] == 1 for key in keys) and (is_once or slot.is_text)

    stated = frozenset(v for token in tokens for values in readings(token).values() for v in values)
    dependence = Dependence(plan, spec, found, question.text, stated)
    parts: list[str | Slot] = []
    for words, slot in spans:
        if slot and is_sure(slot) and not _has_dependents(slot, parts[-1:], dependence):
            parts.append(replace(slot, extent=(words[0].start, words[-1].end)))
        else:
            parts += [token.word for token in words]
    return Template(plan, parts)


def _has_dependents(slot: Slot, before: Sequence[str | Slot], dependence: Dependence) -> bool:
    if slot.is_text:
        return slot.kind == "value" and dependence.follows_from_value(slot.values[0], slot.columns)
    if slot.kind != "number":
        return dependence.follows_from_date()
    word = next((part for part in before if isinstance(part, str)), "")
    return dependence.follows_from_number(slot.values[0], word)


def readings(token: Token) -> dict[str, tuple[Any, ...]]:
    is_year = isinstance(token.number, int) and len(token.text) == 4
    whole = {
        "number": token.number,
        "period": token.period or (token.text if is_year else None),
        "month": token.month,
    }
    found = {kind: (value,) for kind, value in whole.items() if value is not None}
    is_dated = token.period and "Q" not in token.period
    return {**found, "date": tuple(map(int, token.period.split("-")))} if is_dated else {**found}


def is_meant(phrase: str, value: str) -> bool:
    """Whether a phrase means a value: `in` is not the code IN, and `> A` is not A."""
    has_a_sign = any(not phrase[end].isalnum() and phrase[end] not in value for end in (0, -1))
    return phrase == value or (len(phrase) > 2 and not has_a_sign)


def _is_one_argument(key: Key, occurrences: int, found: Sequence[Place]) -> bool:
    """Whether each occurrence of a number is the same parameter, given to several calls."""
    names = [p.name for p in found if p.kind == "argument" and _key(p.value) == key]
    return len(names) == occurrences and len(set(names)) == 1


def _texts_in_no_table(
    spec: Spec, question: Question, plan: Plan, found: Sequence[Place]
) -> dict[int, tuple[int, Slot]]:
    """For each token that starts a text for a service or a skeleton: its end, and its slot."""
    called = plan.functors
    if not any(c.name in called and (c.operation or c.is_skeleton) for c in spec.implemented):
        return {}
    return {
        first: (end, Slot("text", (text.example,), free_text=text))
        for first, end, text in free_texts(question.text, tokenize(question.text), plan, found)
    }


def _plain(token: Token, literals: Counter[Key], plan: Plan, spec: Spec) -> Slot | None:
    found = readings(token)
    parts = found.pop("date", ())
    used = [
        Slot(kind, (value,))
        for kind, (value,) in found.items()
        if _key(value) in literals and (kind != "month" or _is_used_as(kind, value, plan, spec))
    ]
    if used or not parts:
        return used[0] if len(used) == 1 else None
    named = zip(DATE_PARTS, parts, strict=False)
    unused = tuple(n for n, (name, v) in enumerate(named) if not _is_used_as(name, v, plan, spec))
    # With its finest part unused, the plan has worked the period out in some other way.
    return None if len(parts) - 1 in unused else Slot("date", parts, unused=unused)


def _is_used_as(part: str, value: int, plan: Plan, spec: Spec) -> bool:
    """Whether the plan has this number as a year, month or day, and not as something else."""
    for term in walk(plan.goals):
        items = term.args if isinstance(term, Compound) else term if isinstance(term, list) else ()
        for index in (n for n, item in enumerate(items) if type(item) is int and item == value):
            called = spec.component(term.name) if isinstance(term, Compound) else None
            about = Plan(term).names if isinstance(term, list) and len(term) <= 3 else set()
            if called and index < len(called.inputs):
                about = {called.inputs[index].name}
            if any(re.search(rf"(?<![a-z])(?<!of_){part}(?!_of_[yw])", name) for name in about):
                return True
    return False


def _named_values(
    spec: Spec, question: Question, plan: Plan, index: "ValueIndex"
) -> dict[int, tuple[int, Slot]]:
    """For each token that starts a column value of the plan: where it ends, and its slot."""
    tokens = tokenize(question.text)
    literals, uses = plan.atoms, question.uses or _components_called(plan, spec)
    clauses = [c.clause for c in spec.controllers if c.name in uses]
    names = {*plan.names, *symbols(clauses)}
    tables = {model.table for model in spec.models if model.name in uses}
    columns = {column.name for model in spec.models for column in model.columns}
    phrases = {
        (first, last + 1): question.text[tokens[first].start : tokens[last].end]
        for first in range(len(tokens))
        for last in range(first, len(tokens))
    }
    found = index.find(phrases.values(), in_any_scope=True)  # These only place the slots.
    slots: dict[int, tuple[int, Slot]] = {}
    for (first, end), phrase in phrases.items():
        values = [
            v
            for v in found.get(phrase, [])
            if v.text in literals and v.text not in columns and v.table in tables
            if is_meant(phrase, v.text)
        ]
        beside = _columns_beside(values[0].text, plan) if values else set()
        for mentioned in (names, beside):
            values = [value for value in values if value.column in mentioned] or values
        if len({value.text for value in values}) == 1:
            places = frozenset(f"{value.table}.{value.column}" for value in values)
            slots[first] = end, Slot("value", (values[0].text,), places)
    return slots


def _components_called(plan: Plan, spec: Spec) -> list[str]:
    """What a plan from a user's memory uses, which is not stored with it."""
    queries = (t for t in walk(plan.goals) if isinstance(t, Compound) and t.name == "query_data")
    tables, names = [query.args[0] for query in queries], plan.names
    called = [component.name for component in spec.components if component.name in names]
    return [*called, *(model.name for model in spec.models if model.table in tables)]


def _columns_beside(value: str, plan: Plan) -> set[str]:
    """The names in the same filter or call as a value, which say best what it is a value of."""
    terms = walk(plan.goals)
    groups = (
        t.args if isinstance(t, Compound) else t for t in terms if isinstance(t, Compound | list)
    )
    return {item for group in groups if value in group for item in group if isinstance(item, str)}


def _grain(period: str) -> str:
    return re.sub(r"\d", "0", period)


def _key(value: Any) -> Key:
    """A key under which 1 equals 1.0, but differs from true."""
    return (float if type(value) is int else type(value)), value
