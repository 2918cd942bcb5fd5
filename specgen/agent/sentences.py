"""The sentence that states a result: what was computed, over which rows.

Every number in it comes from the rows, and every condition from the plan.
"""

from typing import Any

from specgen.data.documents import Passage
from specgen.engine.outcome import Rows
from specgen.spec.english.measures import Measure
from specgen.spec.english.subject import Ranking, Subject
from specgen.spec.value_types import NUMERIC
from specgen.text.english import listed, singular
from specgen.text.names import spoken

_MOST_ROWS = 5
_MOST_FIGURES = 4
_MOST_LABELS = 2
_LONGEST_CELL = 80
_COLLECTIVES = ("staff", "crew", "personnel")


def sentence(result: Rows, subject: Subject | None) -> str:
    if result.rows and result.columns == ["file", "heading", "text"]:
        citations = dict.fromkeys(Passage(*row).citation for row in result.rows[:_MOST_FIGURES])
        return f"See {listed(list(map(str, citations)))}."
    text = _Sentence(result, subject or Subject("rows")).text(is_understood=subject is not None)
    return f"{text[:1].upper()}{text[1:]}."


class _Sentence:
    def __init__(self, result: Rows, subject: Subject) -> None:
        self._result, self._subject = result, subject
        self._rows = [dict(zip(result.columns, r, strict=True)) for r in result.rows[:_MOST_ROWS]]
        figures = [name for name in result.columns if self._is_figure(name)]
        others = [name for name in result.columns if name not in figures]
        ranked = subject.ranking.column if subject.ranking else ""
        self._figures = sorted(figures, key=lambda name: name != ranked)[:_MOST_FIGURES]
        # A name says more than an id does, and a group needs all of its labels.
        names = [name for name in others if not _is_id(name)] or others
        self._labels = names if subject.groups else names[:_MOST_LABELS]
        if subject.groups is None and others and _is_id(others[0]) and len(others) > 3:
            self._labels = [*others[:1], *(name for name in names[:1] if name != others[0])]

    def text(self, is_understood: bool) -> str:
        subject, result = self._subject, self._result
        which = f"{subject.noun}{subject.qualification}"
        if not result.row_count:
            return f"there are no {which}" if is_understood else "no rows match"
        if result.columns == ["answer"] and result.rows in ([[True]], [[False]]):
            is_yes, is_about_rows = result.rows[0][0], subject.is_yes_or_no
            reason = f", there are {'' if is_yes else 'no '}{which}" if is_about_rows else ""
            return f"{'yes' if is_yes else 'no'}{reason}"
        if subject.ranking and self._labels:
            return self._ranked(subject.ranking)
        if result.row_count == 1 and not subject.groups and len(result.columns) <= _MOST_FIGURES:
            return self._one_row(is_understood)
        if subject.groups and self._figures and self._labels:
            figures = listed([self._measure(name).words for name in self._figures])
            each = listed([self._measure(name).words for name in self._labels])
            return f"the {figures} for each {each}{self._over()}: {self._entries(named=False)}"
        noun = f"{listed([spoken(n) for n in self._labels])} values of the {subject.noun}"
        noun = noun if subject.groups else subject.noun
        there = _there_are(result.row_count, noun)
        return f"{there}{subject.qualification}: {self._entries(named=True)}"

    def _one_row(self, is_understood: bool) -> str:
        (row,), subject = self._rows, self._subject
        if subject.groups == () and all(value is None for value in row.values()):
            what = listed([self._measure(name).words for name in row])
            which = f"{subject.noun}{subject.qualification}"
            return f"there are no {which} to work out the {what} from, so it is undefined"
        (name, value), *others = row.items()
        if not others and self._measure(name).words == f"number of {subject.noun}":
            return f"{_there_are(value, subject.noun)}{subject.qualification}"
        figures = [
            f"the {self._measure(n).words} is {'undefined' if v is None else self._cell(n, v)}"
            for n, v in row.items()
        ]
        if subject.groups is None and is_understood:
            rank = f" with the {_end(subject.ranking)}" if subject.ranking else ""
            which = f"{singular(subject.noun)}{rank}{subject.qualification}"
            return f"{listed(figures)}, for the {which}"
        return f"{listed(figures)}{self._over(always=True) * is_understood}"

    def _ranked(self, ranking: Ranking) -> str:
        subject, count = self._subject, self._result.row_count
        grouped_by = [name for name in self._labels if subject.groups]
        noun = listed([_named_thing(self._measure(name).words) for name in grouped_by]) or singular(
            subject.noun
        )
        end = _end(ranking, self._measure(ranking.column).words)
        which = self._over() if grouped_by else subject.qualification
        entries = self._entries(named=self._figures != [ranking.column])
        if count == 1:
            return f"the {noun} with the {end}{which}{',' * bool(which)} is {entries}"
        things = f"{count:,} {_plural(noun)}"
        tie = " (there is a tie)" * (count > ranking.count)
        return f"the {things} with the {end}{which}{',' * bool(which)} are {entries}{tie}"

    def _over(self, always: bool = False) -> str:
        subject = self._subject
        if not subject.conditions:
            return f", over all {subject.noun}" * always
        return f", over the {subject.noun}{subject.qualification}"

    def _entries(self, named: bool) -> str:
        entries = [self._entry(row, named or len(self._figures) > 1) for row in self._rows]
        more = self._result.row_count - len(entries)
        entries += [f"{more:,} more"] * bool(more)
        # A semicolon keeps entries apart where they have commas or an "and" of their own.
        is_plain = not any(", " in entry or " and " in entry for entry in entries)
        if is_plain or len(entries) == 1:
            return listed(entries)
        return f"{'; '.join(entries[:-1])}; and {entries[-1]}"

    def _entry(self, row: dict[str, Any], named: bool) -> str:
        label = ", ".join(self._label(name, row[name]) for name in self._labels)
        named = named and (bool(label) or len(self._figures) > 1)
        figures = ", ".join(
            f"{f'{spoken(name)} ' * named}{self._cell(name, row[name])}" for name in self._figures
        )
        return f"{label} ({figures})" if label and figures else label or figures

    def _label(self, name: str, value: Any) -> str:
        if value is None or isinstance(value, bool):
            return f"{({None: 'no ', False: 'not ', True: ''})[value]}{spoken(name)}"
        is_bare_number = isinstance(value, int | float) and not self._measure(name).function
        thing = f"{_named_thing(self._measure(name).words)} " * is_bare_number
        return f"{thing}{self._cell(name, value)}"

    def _cell(self, name: str, value: Any) -> str:
        text = " ".join(self._measure(name).written(value).split())
        return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}..."

    def _measure(self, name: str) -> Measure:
        is_label = _is_id(name) or "year" in name.split("_")
        plain = Measure(spoken(name), "label" if is_label else "plain")
        return self._subject.measures.get(name, plain)

    def _is_figure(self, name: str) -> bool:
        position = self._result.columns.index(name)
        kind, cells = self._result.types[position], [row[name] for row in self._rows]
        is_number = kind in NUMERIC or any(type(cell) in (int, float) for cell in cells)
        is_group = name in (self._subject.groups or ())
        return is_number and not is_group and self._measure(name).form != "label"


def _is_id(column: str) -> bool:
    return column.split("_")[-1] in ("id", "key", "no", "ref", "zip")


def _there_are(count: int, noun: str) -> str:
    if count == 1:
        return f"there is 1 {singular(noun)}"
    is_plural = any(singular(word) != word or word in _COLLECTIVES for word in noun.split())
    return f"there are {count:,} {noun}{'' if is_plural else ' rows'}"


def _end(ranking: Ranking, words: str = "") -> str:
    return f"{ranking.superlative} {words or spoken(ranking.column)}"


def _named_thing(words: str) -> str:
    """A "restaurant name" names a restaurant."""
    thing, _, last = words.rpartition(" ")
    return singular(thing) if thing and last in ("name", "id", "title", "no") else words


def _plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"
