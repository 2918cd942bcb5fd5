"""The cost of a path through the lattice. A sense is cheaper near the table that it belongs to."""

from collections.abc import Collection, Sequence

from specgen.planning.builtin.link.lattice import link_cost
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.roles import is_agent
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import stems

_TABLE_NOT_NAMED = 1.0
_BESIDE_ANOTHER_TABLE = 0.8
_ROLE_NOT_NAMED = 2.0
_CIRCULAR = 10.0


def path_cost(path: Sequence[Item], schema: Schema, known: Collection[str] = ()) -> float:
    """`known` are the tables that an earlier sentence is about."""
    content = [item for item in path if item.tag not in ("silent", "all")]
    tables = [item for item in content if item.tag == "table"]
    names = [i for i in content if i.tag == "value" and i.attribute in schema.labels(i.owner)]
    named = {*known, *(item.table for item in tables)}
    # The column `price` also names its table, if that is called `prices`.
    figures = (i.attribute for i in content if i.tag == "attribute" and i.attribute)
    named |= {a.table for a in figures if a.is_measurable and stems(a.plain) == stems(a.table)}
    # In `the price of Kettle`, the name of a row names its table.
    named = named or {i.owner for i in content if i.tag == "attribute"} & {i.owner for i in names}
    # A period may well be about the rows that are measured, though no noun names them.
    measured = {i.owner for i in content if i.tag == "attribute"}
    measured |= {i.measure.table for i in content if i.measure}
    cost = sum(map(link_cost, path))
    for index, item in enumerate(content):
        if not item.attribute:
            continue
        before, after = content[max(index - 2, 0) : index], content[index + 1 : index + 3]
        beside = [*before[-1:], *after[: 2 if after and after[0].value == "of" else 1]]
        neighbours = {other.table for other in beside if other.tag == "table"}
        referrers = schema.referrers(item.attribute) if item.tag == "value" else []
        homes = {item.owner, *(attribute.table for attribute in referrers)}
        is_named = homes & (named | measured if item.tag == "period" else named)
        if item.form != "rival":
            cost += _TABLE_NOT_NAMED * (not is_named)
            cost += _BESIDE_ANOTHER_TABLE * bool(neighbours and not homes & neighbours)
        cost += _role_cost(item, before, after, schema) if item.tag == "value" else 0
        if item not in names:
            continue
        if _is_introduced(item, before, after):
            cost -= 1  # the two words are one phrase
        elif not any(_refers(other, item, schema) for other in (*before, *after[:1])):
            # `which cities are in Lima` does not ask for the city called Lima.
            cost += _CIRCULAR * any(t.table == item.owner and t.start < item.start for t in tables)
        if schema.is_unique(item.attribute):
            # A row that has been named needs no second value to pick it out.
            others = (i for i in content if i.tag == "value" and i.attribute != item.attribute)
            cost += _BESIDE_ANOTHER_TABLE * any(other.owner == item.owner for other in others)
    return cost


def _role_cost(value: Item, before: Sequence[Item], after: Sequence[Item], schema: Schema) -> float:
    """A value costs more in a role that the words around it do not name."""
    assert value.attribute is not None
    role = value.attribute.lookup[0] if value.attribute.lookup else value.attribute
    if any(item.attribute == role for item in (*before, *after[:1])):
        return 0
    if not schema.is_one_of_several_roles(role):
        return _CIRCULAR * bool(value.attribute.lookup)
    if any(item.value in ("from", "to") for item in (*before, *after[:1])):
        return 0
    target = schema.referent(role)
    assert target is not None
    agents = [a for a in schema.referrers(target) if a.table == role.table and is_agent(a)]
    lead = before[-1].value or before[-1].tag if before else ""
    is_doer = lead in ("agent", "by") and agents == [role]
    is_topic = lead == "about" and len(agents) == 1 and role not in agents
    return 0 if is_doer or is_topic else _ROLE_NOT_NAMED


def _refers(column: Item, name: Item, schema: Schema) -> bool:
    if column.tag != "attribute" or column.attribute is None:
        return False
    return name.attribute in (column.attribute, schema.referent(column.attribute))


def _is_introduced(name: Item, before: Sequence[Item], after: Sequence[Item]) -> bool:
    """`the city of Lima`, `cities called Lima`, `the Kettle product`."""

    def is_its_noun(item: Item) -> bool:
        return (item.tag, item.table, item.form) == ("table", name.owner, "")

    if before and before[-1].value == "named":
        return before[0].tag != "table" or before[0].table == name.owner
    if len(before) == 2 and before[1].value == "of" and is_its_noun(before[0]):
        return True
    return any(is_its_noun(item) and item.end == name.start for item in before) or any(
        map(is_its_noun, after[:1])
    )
