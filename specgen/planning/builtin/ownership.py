"""Which noun a phrase belongs to. `The city of a clerk` is not that of the clerk's clients."""

from collections.abc import Collection, Sequence
from itertools import combinations, zip_longest

from specgen.planning.builtin.meanings import Item, Query, Unreadable
from specgen.planning.builtin.schema import Schema


def require_owners(path: Sequence[Item], schema: Schema) -> None:
    """A column is not borrowed across a table that the question does not mention."""
    columns = [i for i in path if i.tag in ("attribute", "value") and not _names_rows(i, schema)]
    named = {item.owner for item in path if item.owner and item not in columns}
    named |= {item.measure.table for item in path if item.measure}
    named |= {item.value.table for item in path if item.tag == "condition"}
    for column in (column for column in columns if column.owner not in named):
        others = named | {other.owner for other in columns if other.owner != column.owner}
        ways = [_stranger_between(table, column.owner, schema) for table in sorted(others)]
        if named and column.attribute and all(ways):
            raise Unreadable(
                f"{column.attribute.plain} is a column of {column.owner}, which only {ways[0]}"
                f" relates to {min(others)}. If that is meant, name {column.owner} or {ways[0]}."
            )


def require_one_role(path: Sequence[Item], schema: Schema) -> None:
    """`clerks who share sales with Ana` are other clerks than Ana."""
    content = [item for item in path if item.tag != "silent"]
    for index, name in enumerate(content):
        tables = [item.table for item in content[:index] if item.tag == "table"]
        is_back = tables and tables[0] == name.owner != tables[-1]
        before = content[max(index - 2, 0) : index]
        is_introduced = any(item.tag == "attribute" or item.value == "named" for item in before)
        if is_back and _names_rows(name, schema) and not is_introduced:
            raise Unreadable(f"It relates {name.owner} to itself.")


def require_plain_attachment(items: Sequence[Item], subject: str, schema: Schema) -> None:
    """In `clerks with sales in a region`, the region is the sale's, even if clerks have one too.
    Joins start from the subject, so such a question must be read as a nested one."""
    latest = subject
    for item, following in zip_longest(items, items[1:]):
        table = item.value.table if item.tag == "condition" else item.owner
        is_adjective = item.tag == "condition" and following and _noun(following)
        noun = _noun(following) if is_adjective and following.table != table else latest
        is_open = table and table != noun != subject and not schema.reaches(subject, table)
        ways = (noun, table, subject), (subject, table, noun)
        if is_open and all(_avoids(*way, schema) for way in ways):
            raise Unreadable(f"It is not clear whether {table} goes with {noun} or with {subject}.")
        latest = item.measure.table if item.measure else _noun(item) or latest


def require_same_attachment(query: Query, moved: Query, schema: Schema) -> None:
    """Measuring over a table of pairs must not hand a condition to the other side of the pair."""
    tables = [*query.related, *(condition.table for condition in query.conditions)]
    named = {*moved.related, *tables, *(attribute.table for attribute in moved.shown)}
    for table in (t for t in tables if not schema.reaches(moved.subject, t)):
        ways = (query.subject, table, moved.subject), (moved.subject, table, query.subject)
        if moved.subject != query.subject and all(_avoids(*way, schema, named) for way in ways):
            raise Unreadable(f"{moved.subject} and {table} can be joined in more than one way.")


def _noun(item: Item) -> str:
    return item.table if item.tag == "table" and item.form != "verb" else ""


def _avoids(
    source: str, target: str, table: str, schema: Schema, named: Collection[str] = ()
) -> bool:
    try:
        return table not in (hop.target for hop in schema.path(source, target, named))
    except Unreadable:
        return False


def _names_rows(item: Item, schema: Schema) -> bool:
    return item.tag == "value" and item.attribute in schema.identity(item.owner)


def _stranger_between(source: str, target: str, schema: Schema) -> str:
    """On a join of many to many, a table whose rows have a name or a date of their own."""
    try:
        hops = schema.path(source, target)
    except Unreadable:
        return ""
    if not any(not first.to_one and second.forward for first, second in combinations(hops, 2)):
        return ""
    for table in (hop.target for hop in hops[:-1]):
        if schema.labels(table) or any(column.is_dated for column in schema.of(table)):
            return table
    return ""
