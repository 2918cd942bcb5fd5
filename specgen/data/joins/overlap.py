"""How far the values of some columns are among the keys of a table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from specgen.data.joins.naming import Named
from specgen.data.sql import Connection, create_table, one_row, quoted
from specgen.spec.columns import Column
from specgen.text.english import counted

_ROWS_TO_SCREEN, _VALUES_TO_SCREEN = 300, 20
_SCREENED = "#screened"


@dataclass(frozen=True)
class Overlap:
    values: int
    """How many different values the referring columns have."""
    found: int
    keys: int

    @property
    def share(self) -> float:
        return self.found / self.values if self.values else 0

    @property
    def coverage(self) -> float:
        """The share of the keys that are referred to."""
        return self.found / self.keys if self.keys else 0

    def in_words(self, source: str, target: str) -> str:
        """
        >>> Overlap(412, 412, 500).in_words("bills.payer", "firms.id")
        'All 412 values of bills.payer are in firms.id, which has 500.'
        """
        some = "All" if self.found == self.values else f"{self.found:,} of the"
        held = f"{some} {counted(self.values, 'value')} of {source} are"
        held = f"The one value of {source} is" if self.found == self.values == 1 else held
        return f"{held} in {target}, which has {self.keys:,}."


def measure(
    connection: Connection, source: str, columns: Sequence[str], table: str, to: Sequence[str]
) -> Overlap:
    """Over every row. `source` is SQL, since it may be a band of a wide table."""
    own, keys = _distinct(source, columns), _distinct(quoted(table), to)
    query = (
        f'WITH "#own" AS ({own}), "#keys" AS ({keys}) SELECT (SELECT count(*) FROM "#own"),'
        ' (SELECT count(*) FROM (FROM "#own" INTERSECT FROM "#keys")),'
        ' (SELECT count(*) FROM "#keys")'
    )
    return Overlap(*one_row(connection, query))


def _distinct(source: str, columns: Sequence[str]) -> str:
    given = " AND ".join(f"{quoted(name)} NOTNULL" for name in columns)
    return f"SELECT DISTINCT {', '.join(map(quoted, columns))} FROM {source} WHERE {given}"


def is_distinctive(connection: Connection, key: Named) -> bool:
    """Whether a value is unlikely to be among these keys by chance, as it is among 1, 2, 3..."""
    name = quoted(key.column.name)
    number = f"try_cast({name} AS HUGEINT)"
    keys, numbers, least, greatest, length = one_row(
        connection,
        f"SELECT count(*), count({number}), min({number}), max({number}),"
        f" avg(length({name}::VARCHAR)) FROM {quoted(key.model.table)}",
    )
    if numbers < keys:
        return bool(length >= 2)
    return bool(keys and (least >= 10_000 or greatest - least > max(20 * keys, 1000)))


def screen(
    connection: Connection, sources: Sequence[Named], targets: Sequence[Named]
) -> set[tuple[str, str]]:
    """The pairs worth measuring: most of a source's first few values are among the target's.

    It takes a query for each table and each target, where measuring takes one for each pair.
    """
    holders: dict[str, list[str]] = defaultdict(list)
    sizes: Counter[str] = Counter()
    for table, group in groupby(sources, key=lambda source: source.model.table):
        own = list(group)
        names = ", ".join(quoted(source.column.name) for source in own)
        query = f"SELECT {names} FROM {quoted(table)} LIMIT {_ROWS_TO_SCREEN}"
        rows = connection.execute(query).fetchall()
        for source, cells in zip(own, zip(*rows, strict=True), strict=False):
            values = [cell for cell in dict.fromkeys(cells) if cell is not None]
            for value in values[:_VALUES_TO_SCREEN]:
                holders[str(value)].append(str(source))
                sizes[str(source)] += 1
    if not holders:
        return set()
    pooled = [[value] for value in holders]
    create_table(connection, _SCREENED, [Column(name="v", type="text")], pooled, temporary=True)
    pairs = set()
    for target in targets:
        keys = f"SELECT {quoted(target.column.name)}::VARCHAR FROM {quoted(target.model.table)}"
        found = connection.execute(f"FROM {quoted(_SCREENED)} WHERE v IN ({keys})").fetchall()
        hits = Counter(source for (value,) in found for source in holders[value])
        pairs |= {(source, str(target)) for source, n in hits.items() if n >= 0.8 * sizes[source]}
    connection.execute(f"DROP TABLE {quoted(_SCREENED)}")
    return pairs
