"""An index from the words of a question to the text values that they may name."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from specgen.data.sql import Connection, open_sealed, quoted
from specgen.spec.types import Column

_LONGEST_VALUE = 200
# Case, accents, punctuation and a leading "the" do not tell two values apart in a question.
_KEY = (
    r"regexp_replace(trim(regexp_replace(lower(strip_accents({0})), '[^\pL\pN+#]+', ' ', 'g')),"
    r" '^the ', '')"
)


@dataclass(frozen=True)
class Value:
    table: str
    column: str
    text: str


def create_index(connection: Connection) -> None:
    connection.execute(
        "CREATE SCHEMA specgen;"
        " CREATE TABLE specgen.value_index (key TEXT, source TEXT, field TEXT, text TEXT)"
    )


def index_table(connection: Connection, table: str, columns: Iterable[Column]) -> None:
    for column in columns:
        name = quoted(column.name)
        if column.type in ("text", "list[text]"):
            values = name if column.type == "text" else f"unnest({name})"
            connection.execute(
                f"INSERT INTO specgen.value_index SELECT {_KEY.format('v')}, ?, ?, v"
                f" FROM (SELECT DISTINCT {values} AS v FROM {quoted(table)})"
                f" WHERE length(v) <= {_LONGEST_VALUE}",
                [table, column.name],
            )


class ValueIndex:
    def __init__(self, database: Path, hidden: Collection[str]) -> None:
        self._connection, self._hidden = open_sealed(database), hidden

    def find(self, phrases: Iterable[str]) -> dict[str, list[Value]]:
        """The values that each phrase spells."""
        rows = self._connection.execute(
            "SELECT phrase, source, field, text"
            " FROM (SELECT unnest(from_json(?, '[\"VARCHAR\"]')) AS phrase)"
            f" JOIN specgen.value_index ON key = {_KEY.format('phrase')} AND key <> ''"
            " ORDER BY ALL",
            [json.dumps(sorted(set(phrases)))],
        ).fetchall()
        found = defaultdict(list)
        for phrase, *value in rows:
            found[phrase].append(Value(*value))
        return dict(found)

    def examples(self, table: str, column: str, limit: int) -> list[str]:
        """A column's most frequent values, unless they are private."""
        if f"{table}.{column}" in self._hidden:
            return []
        rows = self._connection.execute(
            f"SELECT CAST({quoted(column)} AS TEXT) AS v FROM {quoted(table)} WHERE v NOTNULL"
            f" GROUP BY v ORDER BY count(*) DESC, v LIMIT {limit}"
        ).fetchall()
        return [value for (value,) in rows]

    def close(self) -> None:
        self._connection.close()
