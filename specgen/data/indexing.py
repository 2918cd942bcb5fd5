"""Filling the index of text values, which `ValueIndex` searches."""

from collections.abc import Iterable

from specgen.data.bands import banded
from specgen.data.sql import Connection, quoted
from specgen.spec.columns import Column

_LONGEST_VALUE = 200
# Case, accents, punctuation and a leading "the" do not tell two values apart in a question.
KEY = (
    r"regexp_replace(trim(regexp_replace(lower(strip_accents({0})), '[^\pL\pN+#]+', ' ', 'g')),"
    r" '^the ', '')"
)


def create_index(connection: Connection) -> None:
    connection.execute(
        "CREATE SCHEMA specgen;"
        " CREATE TABLE specgen.value_index "
        "(key TEXT, source TEXT, field TEXT, text TEXT, scope TEXT)"
    )


def index_table(connection: Connection, table: str, columns: Iterable[Column], scope: str) -> None:
    """Index a table's texts. The scope '' is visible to everyone, and a null scope to no one."""
    whose = f"nullif(CAST({quoted(scope)} AS TEXT), '')" if scope else "''"
    texts = [column for column in columns if column.type in ("text", "list[text]")]
    with banded(connection, quoted(table), [column.name for column in texts], scope) as sources:
        for column in texts:
            name = quoted(column.name)
            values = name if column.type == "text" else f"unnest({name})"
            connection.execute(
                f"INSERT INTO specgen.value_index SELECT {KEY.format('v')}, ?, ?, v, s"
                f" FROM (SELECT DISTINCT {values} AS v, {whose} AS s FROM {sources[column.name]})"
                f" WHERE length(v) <= {_LONGEST_VALUE}",
                [table, column.name],
            )


def index_categories(connection: Connection, table: str, columns: Iterable[Column]) -> None:
    """Listed values are known to every scope, whether or not a row has them."""
    for column in (column for column in columns if column.values):
        connection.execute(
            f"INSERT INTO specgen.value_index SELECT {KEY.format('v')}, ?, ?, v, ''"
            " FROM (SELECT unnest(?) AS v)",
            [table, column.name, column.values],
        )
