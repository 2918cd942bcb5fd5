"""Profiling a table's rows for its key, its categories, and the tables it refers to."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import takewhile

from specgen.data.bands import banded
from specgen.data.sql import Connection, one_row, quoted
from specgen.spec.columns import Column, Join
from specgen.text.english import singular, stems

MOST_CATEGORIES = 30
_LONGEST_CATEGORY = 60
_MOST_DISTINCT = 2 / 3
# Names and addresses can repeat as categories do, but must not be listed in the spec.
_PERSONAL_COLUMN = re.compile(
    r"(name|address|addr|street|e?mail|phone|mobile|postcode|zip|zip_?code|postal_code|iban|ssn"
    r"|password|token|comment|_by|(^|_)(customer|client|user|person|employee|patient|student|member"
    r"|author|owner|manager|contact|driver|doctor|guest|reader|buyer|assignee|salesperson|rep))"
    r"s?(_line)?_?\d?$"
)
_NAME_OF_A_KIND = re.compile(
    r"(^|_)(city|county|state|region|country|category|type|status|department|day|month)_?name$"
)
_PERSONAL_VALUE = re.compile(r"\S@\S+\.|\d([ .()-]*\d){8}|^\d+\w? \w+.* (st|street|ave|rd|road)\b")
_KEY_ENDINGS = ("id", "key", "code", "number", "no", "ref", "reference", "sku", "name")
_FURTHER_ENDINGS = ("identifier", "fk", "pk", "sk", "nbr")
_WORDS_IN_ID = ("paid", "_aid", "valid", "solid", "void", "roid")
# Real references have orphans, so a matching name needs only half of its values to be found.
_FOUND_IF_NAMED = 0.5
_LEAST_VALUES_IF_UNNAMED = 3


@dataclass(frozen=True)
class Profile:
    columns: list[Column]
    key: str
    rows: int


def profile_table(connection: Connection, table: str, columns: list[Column], scope: str) -> Profile:
    with banded(connection, quoted(table), [c.name for c in columns], scope) as sources:
        profiled = [_profile_column(connection, sources[c.name], c, scope) for c in columns]
    identifying = [c for c in profiled if c.unique and c.type in ("integer", "text")]
    own_names = [c for c in identifying if _names_own_table(c.name, table)]
    # Data frames are often saved with their row numbers in an unnamed first column.
    leading = [c for c in profiled if c.name != "column_1" and (c.name != scope or c.unique)][:1]
    first = [c for c in leading if c in identifying and (c.type == "text" or has_key_name(c.name))]
    ids = [c for c in identifying if c.name == "id"]
    key = next((column.name for column in [*ids, *first, *own_names]), "")
    return Profile(profiled, key, one_row(connection, f"SELECT count(*) FROM {quoted(table)}")[0])


def _profile_column(connection: Connection, source: str, column: Column, scope: str) -> Column:
    name = quoted(column.name)
    rows, given, distinct = one_row(
        connection, f"SELECT count(*), count({name}), count(DISTINCT {name}) FROM {source}"
    )
    values: list[str] = []
    is_personal = _PERSONAL_COLUMN.search(column.name) and not _NAME_OF_A_KIND.search(column.name)
    is_repeated = distinct <= min(MOST_CATEGORIES, _MOST_DISTINCT * given)
    if column.type == "text" and is_repeated and not is_personal:
        query = f"SELECT DISTINCT {name} FROM {source} WHERE {name} NOTNULL ORDER BY 1"
        values = [value for (value,) in connection.execute(query).fetchall()]
    if any(len(v) > _LONGEST_CATEGORY or _PERSONAL_VALUE.search(v.lower()) for v in values):
        values = []
    if scope and distinct < given == rows:
        query = f"SELECT count(*) FROM (SELECT DISTINCT {quoted(scope)}, {name} FROM {source})"
        (distinct,) = one_row(connection, query)
    return column.but(
        unique=0 < rows == distinct, nullable=given < rows, empty=not given, values=values
    )


def is_key(
    connection: Connection, table: str, key: list[str], scope: str, columns: list[Column]
) -> bool:
    if not {*key} <= {column.name for column in columns}:
        return False
    names = ", ".join(map(quoted, filter(None, [*key, scope])))
    whole = f"SELECT DISTINCT {names} FROM {quoted(table)} WHERE COLUMNS({key}) NOTNULL"
    query = f"SELECT count(*) = (SELECT count(*) FROM ({whole})) FROM {quoted(table)}"
    return bool(one_row(connection, query)[0])


def is_identifier(column: str) -> bool:
    """Whether a column's name marks it as an identifier, and so not a measure."""
    return has_key_name(column) or column.rpartition("_")[2] in _FURTHER_ENDINGS


def has_key_name(column: str) -> bool:
    """The identifiers that types and keys are read by. Approvals hold those, so none is added."""
    *subject, last = column.split("_")
    is_short_id = last.endswith("id") and not column.endswith(_WORDS_IN_ID)
    return is_short_id or (last in _KEY_ENDINGS and (bool(subject) or last != "number"))


def _names_own_table(column: str, table: str) -> bool:
    *subject, ending = column.split("_")
    return ending in _KEY_ENDINGS and stems(" ".join(subject)) in ((), stems(table))


def find_joins(
    connection: Connection,
    table: str,
    profiles: Mapping[str, Profile],
    may_join: Callable[[str, Column], bool],
) -> list[Join]:
    """A column refers to a unique column elsewhere when their names and their values agree."""
    targets = [
        (other, target)
        for other, profile in profiles.items()
        for target in profile.columns
        if other != table and target.unique and may_join(other, target)
    ]
    joins = []
    for column in profiles[table].columns:
        candidates = [
            (closeness, _names_own_table(target.name, other), other, target)
            for other, target in targets
            if target.type == column.type
            if (closeness := _closeness(table, column, other, target, profiles))
        ]
        for closeness, _, other, target in sorted(candidates, key=lambda c: c[:2], reverse=True):
            found, distinct = one_row(
                connection,
                "SELECT count(*) FILTER"
                f" (v IN (SELECT {quoted(target.name)} FROM {quoted(other)})), count(*)"
                f" FROM (SELECT DISTINCT {quoted(column.name)} AS v FROM {quoted(table)})"
                " WHERE v NOTNULL",
            )
            by_name = closeness > 1 and found and found >= _FOUND_IF_NAMED * distinct
            if by_name or found == distinct >= _LEAST_VALUES_IF_UNNAMED:
                optional = column.nullable or found < distinct
                joins.append(
                    Join(column=column.name, table=other, to=target.name, optional=optional)
                )
                break
    return joins


def _closeness(
    table: str, column: Column, other: str, target: Column, profiles: Mapping[str, Profile]
) -> int:
    """Score how strongly the names suggest a reference. At 1, only the values can show one."""
    if column.type not in ("integer", "text"):
        return 0
    is_key = target.name == profiles[other].key
    words = column.name.split("_")
    subject = stems(" ".join(words[:-1] if words[-1] in _KEY_ENDINGS else words))
    names_other = bool(subject) and subject[-len(stems(other)) :] == stems(other)
    is_spelled_out = stems(column.name) == stems(other) and not profiles[other].key
    if is_spelled_out or (names_other and (is_key or column.name.endswith(target.name))):
        return 4 + column.name.endswith(target.name)
    is_short_for_other = _shortening(column.name, other) > _shortening(column.name, table)
    if column.name == target.name and is_key and is_short_for_other:
        return 4
    if column.name == profiles[table].key:
        # Two tables' own keys overlap by chance, unless they share a name that says what they are.
        shared = column.name == target.name and is_key and len(words) > 1
        return 2 if shared and not _names_own_table(column.name, table) and table > other else 0
    if column.name == target.name and column.name not in _KEY_ENDINGS:
        return 3 if is_key else 2 if words[-1] in ("id", "key", "code") else 0
    if not is_key:
        return 0
    stem, target_stem = _without_prefix(column, profiles[table]), singular(other)
    if stem.endswith("id") and len(short := stem[:-2].strip("_")) > 2 and short in target_stem:
        return 2
    return int(column.type == "text" and not column.unique)


def _shortening(column: str, table: str) -> int:
    """Score a column as an abbreviation of a table: for `shops`, `shopid` is 2 and `sid` is 1."""
    start = column.removesuffix("id")
    if start in ("", column) or "_" in table:
        return 0
    return table.startswith(start) + (start == singular(table))


def _without_prefix(column: Column, profile: Profile) -> str:
    """Some schemas begin every column of a table with the same few letters."""
    letters = zip(*(other.name for other in profile.columns), strict=False)
    return column.name[len(list(takewhile(lambda place: len(set(place)) == 1, letters))) :]
