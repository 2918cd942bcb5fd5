"""Checks on which noun a phrase attaches to. Each raises Unreadable where that is in doubt."""

from collections.abc import Collection, Sequence
from itertools import combinations, zip_longest

from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import Query, Unreadable
from specgen.planning.builtin.semantics.roles import labels_through, unlinked_agents
from specgen.planning.builtin.semantics.schema import Schema


def require_owners(path: Sequence[Item], schema: Schema) -> None:
    """A column is not borrowed across a table that the question does not mention."""
    columns = [i for i in path if i.tag in ("attribute", "value") and not _names_rows(i, schema)]
    named = {item.owner for item in path if item.owner and item not in columns}
    named |= {item.measure.table for item in path if item.measure}
    named |= {item.value.table for item in path if item.tag == "condition"}
    for column in (column for column in columns if column.owner not in named):
        others = named | {other.owner for other in columns if other.owner != column.owner}
        ways = [_entity_between(table, column.owner, schema) for table in sorted(others)]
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


def require_one_row_tested(items: Sequence[Item], subject: str, schema: Schema) -> None:
    """Said of a noun with many rows, `no` may be about one or all, and `over 50` about a sum."""
    named = [_noun(item) for item in items]
    latest = subject
    for item, following in zip_longest(items, items[1:]):
        for test in item.value.tests if item.tag == "condition" else ():
            column, table = test.attribute, test.attribute.table
            is_adjective = following and _noun(following) == table
            is_many = not schema.reaches(latest, table)
            if test.denies and is_many and not is_adjective:
                raise Unreadable(
                    f"It may mean some or all of the related rows of {table}."
                    f" For none of them, say `with no {table} that ...`."
                )
            is_limit = column.is_measurable and test.operator not in ("=", "in", "among")
            is_sum = (column.is_tally or is_limit) and table not in named
            if is_sum and (is_many or not schema.reaches(subject, table)):
                raise Unreadable(
                    f"It may mean the {column.name} of one row of {table}, or their total."
                    f" Say `total {column.name}`, or name {table}."
                )
        noun = item.table if item.tag == "without" else _noun(item)
        latest = item.measure.table if item.measure else noun or latest


def require_own_scales(path: Sequence[Item]) -> None:
    """`older` and `newest` speak of their own noun, and borrow no column of another table."""
    content = [item for item in path if item.tag != "silent"]
    for index, item in enumerate(content):
        if item.tag not in ("compare", "extreme") or not item.attribute or item.word:
            continue
        after = [i for i in content[index + 1 :] if not _is_adjective(i)][:1]
        before = content[:index][::-1]
        nouns = [
            *(i for i in after if item.tag == "extreme" and i.tag in ("table", "attribute")),
            *(i for i in before if i.tag == "table"),
            *(i for i in before if i.tag == "attribute"),
            *(i for i in content[index + 1 : index + 2] if i.tag == "value"),
        ]
        if nouns and nouns[0].owner != item.owner:
            raise Leftover(item)


def require_named_roles(path: Sequence[Item], schema: Schema) -> None:
    """Where a table refers to people in several roles, a bare name is read in each role."""
    tables = {item.owner for item in path if item.tag in ("table", "attribute")}
    subjects = {i.owner for i in path if i.tag in ("table", "attribute") and i.value != "row"}
    for name in (item for item in path if item.attribute and item.attribute.lookup):
        if subjects and name.owner not in subjects:
            raise Leftover(name)  # `sites managed by Ana` are not those of the staff she manages
    for name in (item for item in path if _names_rows(item, schema) and item.owner not in tables):
        is_doer = any(i.end == name.start and (i.tag == "by" or i.value == "agent") for i in path)
        for doer in (a for table in tables if is_doer for a in unlinked_agents(table, schema)):
            raise Unreadable(f"It may be about {doer.table}.{doer.name}, which refers to no table.")
        for column in schema.of(name.owner):
            roles = [a for a in schema.referrers(column) if schema.is_one_of_several_roles(a)]
            if any(role.table in tables and labels_through(role, schema) for role in roles):
                raise Leftover(name)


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


def _is_adjective(item: Item) -> bool:
    is_flag = item.attribute and item.attribute.is_flag
    return bool(is_flag) or item.tag in ("value", "condition", "number", "graded")


def _avoids(
    source: str, target: str, table: str, schema: Schema, named: Collection[str] = ()
) -> bool:
    try:
        return table not in (hop.target for hop in schema.path(source, target, named))
    except Unreadable:
        return False


def _names_rows(item: Item, schema: Schema) -> bool:
    return item.tag == "value" and item.attribute in schema.identity(item.owner)


def _entity_between(source: str, target: str, schema: Schema) -> str:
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
