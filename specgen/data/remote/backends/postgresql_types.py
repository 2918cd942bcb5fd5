"""Reading a PostgreSQL column so that it compares as it does there, or saying that it cannot."""

from typing import Any, NamedTuple

from sqlglot import exp

from specgen.data.remote.tables import FLOAT_DIGITS, RemoteColumn
from specgen.spec.value_types import ValueType

# Each column's type, found by following domains and arrays until neither is left.
COLUMNS = """
WITH RECURSIVE step AS (
  SELECT attrelid, attnum, atttypid AS type, atttypmod AS modifier, false AS is_array, 0 AS depth
  FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped
  UNION ALL
  SELECT attrelid, attnum, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
    greatest(modifier, typtypmod), is_array OR typtype <> 'd', depth + 1
  FROM step JOIN pg_type ON oid = type WHERE typtype = 'd' OR typcategory = 'A')
SELECT DISTINCT ON (attnum) attname, typname, modifier, is_array, attndims, attnotnull,
  EXISTS(SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY(indkey)),
  has_column_privilege(attrelid, attnum, 'SELECT'),
  ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = type ORDER BY enumsortorder),
  typname = 'money' AND scale(0::money::numeric) <> 2 AND (
    SELECT source IN ('user', 'database user', 'client') FROM pg_settings
    WHERE name = 'lc_monetary')
FROM step JOIN pg_attribute USING (attrelid, attnum) JOIN pg_type ON oid = type
ORDER BY attnum, depth DESC"""

# The default collation is always deterministic. A column's own may treat two texts as equal.
_AS_TEXT = 'CAST({0} AS TEXT) COLLATE "default"'
# The epoch counts a year as 365.25 days, yet intervals are ordered with 360.
_SECONDS = "(EXTRACT(EPOCH FROM {0}) - EXTRACT(YEAR FROM {0}) * 453600)"
_FLAT = "CASE WHEN ARRAY_NDIMS({0}) > 1 THEN ARRAY(SELECT UNNEST({0})) ELSE {0} END"
_INTEGERS = ("int2", "int4", "int8")
# The text of each of these sorts as its value does.
_TEXTS = ("text", "varchar", "bpchar", "char", "name", "citext", "uuid", "bytea", "macaddr")
# A cast hides a column's indexes, so there is none where the values are already right.
_TYPES: dict[str, tuple[ValueType, str]] = {
    **dict.fromkeys(_TEXTS, ("text", _AS_TEXT)),
    **dict.fromkeys(_INTEGERS, ("integer", "{0}")),
    "oid": ("integer", "CAST({0} AS BIGINT)"),
    **dict.fromkeys(("numeric", "float8"), ("number", "NULLIF({0}, 'NaN')")),
    "float4": ("number", "NULLIF(CAST(CAST({0} AS TEXT) AS FLOAT8), 'NaN')"),  # 0.1 stays 0.1
    "money": ("number", "CAST({0} AS NUMERIC)"),
    "interval": ("number", _SECONDS),
    **dict.fromkeys(("timestamp", "timestamptz"), ("timestamp", "{0}")),
    "bool": ("boolean", "{0}"),
    "date": ("date", "{0}"),
    "time": ("time", "{0}"),
}
_TEXT_LIST: tuple[ValueType, str] = ("list[text]", 'CAST({0} AS TEXT[]) COLLATE "default"')
_ARRAYS: dict[str, tuple[ValueType, str]] = {
    **dict.fromkeys(_TEXTS, _TEXT_LIST),
    **dict.fromkeys(_INTEGERS, ("list[integer]", "CAST({0} AS BIGINT[])")),
    **dict.fromkeys(
        ("numeric", "float4", "float8"),
        ("list[number]", "ARRAY_REPLACE(CAST(CAST({0} AS TEXT[]) AS FLOAT8[]), 'NaN', NULL)"),
    ),
}
# A cast would add /32 to a host's address.
_INET = 'ABBREV({0}) COLLATE "default"'


class Attribute(NamedTuple):
    """One row of `COLUMNS`."""

    label: str
    kind: str
    modifier: int
    is_array: bool
    dimensions: int
    is_required: bool
    is_in_primary_key: bool
    is_granted: bool
    enum_labels: list[str]
    has_doubtful_decimals: bool
    """Money is stored without its decimal point, and the role's own locale would move it."""

    @property
    def is_wide_integer(self) -> bool:
        digits, decimals = divmod(self.modifier - 4, 1 << 16)
        return self.kind == "numeric" and digits > FLOAT_DIGITS and not decimals


def as_column(attribute: Attribute) -> RemoteColumn:
    name = exp.column(attribute.label, quoted=True).sql("postgres")
    column = _array(attribute) if attribute.is_array else _single(attribute)
    # NaN is read as a missing value.
    required = attribute.is_required and not column.read.startswith("NULLIF")
    column = column.but(read=column.read.format(name), required=required)
    if not attribute.is_granted:
        return column.but(left_out="column-not-granted")
    return column.but(left_out="doubtful-money") if attribute.has_doubtful_decimals else column


def _single(attribute: Attribute) -> RemoteColumn:
    label, kind = attribute.label, attribute.kind
    if attribute.enum_labels:
        return RemoteColumn(label=label, type="text", read=_AS_TEXT, order=attribute.enum_labels)
    if attribute.is_wide_integer:
        read = "{0}" if attribute.is_in_primary_key else _TYPES[kind][1]
        return RemoteColumn(label=label, type="integer", read=read)
    if kind not in _TYPES:
        return RemoteColumn.foreign(label, kind, _INET if kind == "inet" else _AS_TEXT)
    value_type, read = _TYPES[kind]
    caveat = {"interval": "as-seconds", "citext": "case-matters"}.get(kind, "")
    return RemoteColumn(label=label, type=value_type, read=read, caveat=caveat)


def _array(attribute: Attribute) -> RemoteColumn:
    label, kind = attribute.label, attribute.kind
    if kind not in _ARRAYS and not attribute.enum_labels:
        return RemoteColumn.foreign(label, f"{kind}[]", _AS_TEXT)
    value_type, read = _ARRAYS.get(kind, _TEXT_LIST)
    # Any array may hold several dimensions, whatever it declares.
    caveat = "flattened" if attribute.dimensions > 1 else "case-matters" * (kind == "citext")
    return RemoteColumn(label=label, type=value_type, read=read.format(_FLAT), caveat=caveat)


def keep_odd_values(connection: Any) -> None:
    """A value that Python's type cannot hold, such as `infinity` or 24:00, comes as its text."""
    from psycopg import postgres, pq

    for kind in ("date", "time", "timestamp", "timestamptz"):
        usual: Any = postgres.adapters.get_loader(postgres.types[kind].oid, pq.Format.TEXT)
        connection.adapters.register_loader(kind, _or_text(usual))


def _or_text(usual: Any) -> type:
    from psycopg import DataError
    from psycopg.adapt import Loader

    class OrText(Loader):  # type: ignore[misc, unused-ignore]
        def __init__(self, oid: int, context: Any = None) -> None:
            super().__init__(oid, context)
            self._usual = usual(oid, context)

        def load(self, data: Any) -> Any:
            try:
                return self._usual.load(data)
            except DataError:
                return bytes(data).decode()

    return OrText
