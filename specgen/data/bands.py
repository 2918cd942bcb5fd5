"""Working on a wide table in narrow bands of columns.

DuckDB's cost for a query grows with the width of its table, even if it reads one column. So a
query for each column of a wide table would take time in the square of the width.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from specgen.data.sql import Connection, quoted

_BAND = 40
_WIDEST_UNBANDED = 100


@contextmanager
def banded(
    connection: Connection, source: str, columns: Sequence[str], shared: str = ""
) -> Iterator[dict[str, str]]:
    """For each column, a narrow table that holds it, and the `shared` column too."""
    if len(columns) <= _WIDEST_UNBANDED:
        yield dict.fromkeys(columns, source)
        return
    sources: dict[str, str] = {}
    for start in range(0, len(columns), _BAND):
        band, name = columns[start : start + _BAND], f'temp."#band {start}"'
        selected = ", ".join(map(quoted, dict.fromkeys(filter(None, [*band, shared]))))
        connection.execute(f"CREATE TEMP TABLE {name} AS SELECT {selected} FROM {source}")
        sources |= dict.fromkeys(band, name)
    yield sources
    for name in set(sources.values()):
        connection.execute(f"DROP TABLE {name}")


def create_from_bands(
    connection: Connection, table: str, selected: Sequence[tuple[str, str]]
) -> None:
    """Create a table from expressions, each given with the band that it reads, which is used up."""
    queries = {
        source: f"SELECT {', '.join(sql for _, sql in group)} FROM {source}"
        for source, group in groupby(selected, key=lambda pair: pair[0])
    }
    whole = next(iter(queries.values()))
    if len(queries) > 1:
        # Each expression holds buffers while its query runs, so all at once would take gigabytes.
        for source, query in queries.items():
            connection.execute(f"CREATE OR REPLACE TEMP TABLE {source} AS {query}")
        whole = f"FROM {' POSITIONAL JOIN '.join(queries)}"
    connection.execute(f"CREATE TABLE {quoted(table)} AS {whole}")
