"""An index from the words of a question to the text values that they may name."""

import copy
import json
import re
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from typing import Any, Self

from specgen.caches import LruCache
from specgen.data.catalog import Catalog
from specgen.data.indexing import KEY
from specgen.data.sql import literal, open_sealed, quoted

_MOST_LEARNED = 1000
_MOST_LISTED = 5000
_MOST_KEPT = 50_000
"""How many learned values, and how many listed ones, are kept for all scopes together."""
# SQL for a number without its trailing decimal zeros.
_BARE = r"regexp_replace({}, '\.0*$|(\.\d*[1-9])0+$', '\1')"
# A shorter number in a text is more likely an amount or a year than a personal identifier.
_LONG_NUMBER = re.compile(r"\d{5,}(?:\.\d+)?|\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Value:
    table: str
    column: str
    text: str


class ValueIndex:
    """Searches the values of one scope, or of all where `in_any_scope` is set."""

    def __init__(self, catalog: Catalog, hidden: Collection[str], scope: str | None) -> None:
        self._connection, self._hidden = open_sealed(catalog.database), hidden
        self._models = {model.table: model for model in catalog.models}
        self._scope = _as_sql(scope)
        self._learned = LruCache[str, tuple[Value, ...]](_MOST_KEPT)
        self._listed = LruCache[tuple[str, frozenset[str]], dict[str, list[Value]]](_MOST_KEPT)
        self._lock = threading.Lock()

    def in_scope(self, scope: str | None) -> Self:
        """Another scope's index. It shares this one's connection, so it costs next to nothing."""
        if _as_sql(scope) == self._scope:
            return self
        other = copy.copy(self)
        other._scope = _as_sql(scope)
        return other

    @property
    def learned(self) -> tuple[Value, ...]:
        return self._learned.get(self._scope) or ()

    def learn(self, values: Iterable[Value]) -> None:
        """Add values that were found in this scope's remote tables, and that a sample may lack."""
        with self._lock:
            if known := tuple(dict.fromkeys([*values, *self.learned]))[:_MOST_LEARNED]:
                self._learned.put(self._scope, known, len(known))

    def find_in(self, columns: frozenset[str], phrase: str) -> list[Value]:
        """The values that a phrase spells in these columns, each named `table.column`.

        Short lists of values are kept, so a phrase that is spelled as its value needs no query.
        """
        if not self.learned and (listed := self._listing(columns).get(_folded(phrase))):
            return listed
        return [
            v for v in self.find([phrase]).get(phrase, []) if f"{v.table}.{v.column}" in columns
        ]

    def find(self, phrases: Iterable[str], in_any_scope: bool = False) -> dict[str, list[Value]]:
        """The values that each phrase spells."""
        rows = self._rows(
            "SELECT DISTINCT phrase, source, field, text"
            " FROM (SELECT unnest(from_json(?, '[\"VARCHAR\"]')) AS phrase)"
            f" JOIN {self._index(in_any_scope)} ON key = {KEY.format('phrase')} AND key <> ''"
            " ORDER BY ALL",
            [json.dumps(sorted(set(phrases)))],
        )
        found = defaultdict(list)
        for phrase, *value in rows:
            found[phrase].append(Value(*value))
        return dict(found)

    def named_in(self, text: str, in_any_scope: bool = False) -> list[Value]:
        """The values that are spelled anywhere in a text, longest first."""
        rows = self._rows(
            f"WITH given AS (SELECT ' ' || {KEY.format('?')} || ' ' AS words)"
            " SELECT source, field, text"
            f" FROM (SELECT DISTINCT * FROM {self._index(in_any_scope)} WHERE key <> ''"
            " AND split_part(key, ' ', 1) IN (SELECT unnest(split(words, ' ')) FROM given)), given"
            " WHERE contains(words, ' ' || key || ' ')"
            " ORDER BY length(key) DESC, source, field, text",
            [text],
        )
        return [Value(*row) for row in rows]

    def hidden_in(self, text: str) -> list[Value]:
        """The values of hidden columns that a text spells: texts, dates and long numbers."""
        if not self._hidden:
            return []
        found = [v for v in self.named_in(text) if f"{v.table}.{v.column}" in self._hidden]
        if numbers := _LONG_NUMBER.findall(text):
            for table, column in (name.split(".") for name in self._hidden):
                cell = _BARE.format(f"CAST({quoted(column)} AS TEXT)")
                query = (
                    "SELECT DISTINCT said FROM (SELECT unnest(?) AS said)"
                    f" WHERE {_BARE.format('said')} IN (SELECT {cell} FROM {self._own(table)})"
                    " ORDER BY 1"
                )
                found += [Value(table, column, v) for (v,) in self._rows(query, [numbers])]
        return found

    def holds(self, value: Value) -> bool:
        query = f"SELECT 1 FROM {self._own(value.table)} WHERE {quoted(value.column)} = ? LIMIT 1"
        return bool(self._rows(query, [value.text]))

    def examples(self, table: str, column: str, limit: int) -> list[str]:
        """A column's most frequent values, or only its declared ones if the table is scoped.

        A hidden column has none.
        """
        if f"{table}.{column}" in self._hidden:
            return []
        if (model := self._models[table]).scope:
            return [value for c in model.columns if c.name == column for value in c.values][:limit]
        rows = self._rows(
            f"SELECT CAST({quoted(column)} AS TEXT) FROM {quoted(table)}"
            f" WHERE {quoted(column)} NOTNULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {limit}"
        )
        return [value for (value,) in rows]

    def close(self) -> None:
        self._connection.close()

    def _listing(self, columns: frozenset[str]) -> dict[str, list[Value]]:
        """For each text of the columns, all the values that it spells. Empty if they are many."""
        tables = {name.partition(".")[0] for name in columns}
        is_scoped = any(m.scope for m in self._models.values() if m.table in tables)
        whose = self._scope if is_scoped else "", columns
        if (listing := self._listed.get(whose)) is None:
            rows = self._rows(
                "SELECT DISTINCT source, field, text, key FROM specgen.value_index"
                f" WHERE scope IN ('', {self._scope}) AND key <> ''"
                f" AND source || '.' || field IN ({', '.join(map(literal, columns))})"
                f" LIMIT {_MOST_LISTED + 1}"
            )
            listing, alike = {}, defaultdict[str, list[Value]](list)
            for table, column, text, key in sorted(rows) if len(rows) <= _MOST_LISTED else ():
                alike[key].append(Value(table, column, text))
                listing[_folded(text)] = alike[key]
            self._listed.put(whose, listing, len(listing) + 1)
        return listing

    def _index(self, in_any_scope: bool) -> str:
        own = "true" if in_any_scope else f"scope IN ('', {self._scope})"
        query = f"SELECT key, source, field, text FROM specgen.value_index WHERE {own}"
        if rows := [", ".join(map(literal, astuple(value))) for value in self.learned]:
            learned = f"(VALUES ({'), ('.join(rows)})) AS learned(source, field, text)"
            query += f" UNION ALL SELECT {KEY.format('text')}, * FROM {learned}"
        return f"({query})"

    def _own(self, table: str) -> str:
        if not (scope := self._models[table].scope):
            return quoted(table)
        return f"(FROM {quoted(table)} WHERE CAST({quoted(scope)} AS TEXT) = {self._scope})"

    def _rows(self, query: str, parameters: Iterable[object] = ()) -> list[tuple[Any, ...]]:
        with self._connection.cursor() as cursor:  # threads cannot share one
            return cursor.execute(query, list(parameters)).fetchall()


def _as_sql(scope: str | None) -> str:
    return "NULL" if scope is None else literal(scope)


def _folded(text: str) -> str:
    """Outside ASCII, Python and DuckDB may not agree on a letter's lower case."""
    return text.lower() if text.isascii() else text
