"""Proposing how rows are referred to: in which roles by other rows, and by which label."""

from collections import Counter
from collections.abc import Iterator, Mapping

from specgen.data.meanings.evidence import Evidence, has_word, says, vocabulary
from specgen.data.sql import one_row, quoted
from specgen.spec.columns import Column, Join
from specgen.spec.components import Model
from specgen.spec.meanings import Label, Role
from specgen.text.english import stems

_PEOPLE = vocabulary(
    "employee staff user person member worker agent customer client contact teacher doctor player"
)
_PERSONAL_ROLES = vocabulary(
    "manager supervisor boss mentor reviewer approver author owner assignee reporter requester"
    " sender recipient receiver buyer seller referrer creator editor interviewer lead head by"
    " reports assigned"
)
_SUPERIORS = vocabulary("manager supervisor boss mentor reports")
_OWN_ROLES = vocabulary("parent predecessor successor previous next original")
_PAIRED_ROLES = vocabulary("origin destination source target from to home away winner loser")
_LABELS = ("name", "full_name", "display_name", "title", "label")
_BODIES = ("company", "business", "organisation", "organization", "firm", "trading", "legal")


def propose_roles(table: Evidence) -> Iterator[Role]:
    model = table.model
    taken = {*model.key, model.scope, *(join.column for join in model.joins)}
    further = [j for c in model.columns if c.name not in taken and (j := implied_join(table, c))]
    ways = Counter(join.table for join in (*model.joins, *further))
    for join in (*model.joins, *further):
        if join in further or join.table == model.table or ways[join.table] > 1:
            yield Role(column=join.column, table=join.table, to=join.to)


def implied_join(table: Evidence, column: Column) -> Join | None:
    """A reference that is named for its role, as `manager_id` is, and not for its table."""
    is_reference = column.name.endswith(("_id", "_by", "reports_to", "assigned_to"))
    if not (is_reference and table.rows) or column.empty or kind_column(table.model, column):
        return None
    fitting = [
        Join(column=column.name, table=other.table, to=key.name)
        for other in _candidates(table, column)
        if other.source and len(other.key) == 1 and (key := other.column(other.key[0]))
        if key.type == column.type and _is_within(table, column, other)
    ]
    known = {table.model.table, *(join.table for join in table.model.joins)}
    fitting = fitting if len(fitting) < 2 else [join for join in fitting if join.table in known]
    return fitting[0] if len(fitting) == 1 else None


def kind_column(model: Model, column: Column) -> Column | None:
    """`owner_type` beside `owner_id` may say, row by row, which table the owner is in."""
    subject = column.name.rpartition("_")[0]
    return model.column(f"{subject}_type") or model.column(f"{subject}_kind")


def _candidates(table: Evidence, column: Column) -> list[Model]:
    models, words = list(table.models.values()), set(stems(column.name))
    others = [model for model in models if model is not table.model]
    described = [m for m in others if set(stems(m.table)) <= set(stems(column.description))]
    if described and says(column.description, "id|key|refers|references"):
        return described
    if words & _OWN_ROLES and words - _OWN_ROLES <= {"id", *stems(table.model.table)}:
        return [table.model]
    if any(set(stems(m.table)) <= words for m in others):
        return []  # it is named for a table, and the profile has judged that join
    if has_word(column.name, _PERSONAL_ROLES):
        names = [c.name for c in table.model.columns]
        people = [m for m in models if has_word(m.table.split("_")[-1], _PEOPLE)]
        # Whatever a table calls its people, their manager is one of them.
        is_superior = has_word(column.name, _SUPERIORS) and "name" in stems(" ".join(names))
        return people or [table.model] * is_superior
    is_paired = words - {"id"} <= _PAIRED_ROLES
    return others if is_paired else []


def _is_within(table: Evidence, column: Column, other: Model) -> bool:
    name, keys = quoted(column.name), f"SELECT {quoted(other.key[0])} FROM {quoted(other.table)}"
    query = f"SELECT bool_and({name} IN ({keys})) FROM {quoted(table.model.table)}"
    return bool(one_row(table.connection, f"{query} WHERE {name} NOTNULL")[0])


def propose_label(table: Evidence) -> Iterator[Label]:
    model = table.model
    texts = {stems(c.name): c.name for c in model.columns if c.type == "text"}
    own = [stems(f"{model.table} {ending}") for ending in ("name", "title")]
    choices = [
        *([words] for words in (*own, *map(stems, _LABELS))),
        [stems("first_name"), stems("last_name")],
    ]
    for choice in choices if len(model.known_key) == 1 else []:
        names = [texts[words] for words in choice if words in texts]
        if len(names) == len(choice):
            if names != model.known_key and _tells_rows_apart(table, names):
                yield Label(names=names)
            return
    if len(model.known_key) == 1 and (name := _name_of_each_row(table, texts)):
        yield Label(names=[name])


def _name_of_each_row(table: Evidence, texts: Mapping[tuple[str, ...], str]) -> str:
    """`account_name` beside the key `account_no`, or `company_name`. If it repeats, it may be
    the name of something that the rows only belong to."""
    (key,) = table.model.known_key
    subjects = (key.rpartition("_")[0], *_BODIES)
    names = (texts.get(stems(f"{subject} name"), "") for subject in subjects)
    columns = (table.model.column(name) for name in names if name != key)
    return next((column.name for column in columns if column and column.unique), "")


def _tells_rows_apart(table: Evidence, names: list[str]) -> bool:
    if not table.rows:
        return True
    selected = "count(DISTINCT row({first}, {last})) FILTER ({first} NOTNULL)"
    return bool(2 * table.ask(selected, first=names[0], last=names[-1])[0] > table.rows)
