"""A column that refers to a row, as `manager_id` does, stands for that row's label."""

from specgen.data.schema.profiling import is_identifier
from specgen.planning.builtin.semantics.query import Attribute
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import stems


def role_name(reference: Attribute) -> str:
    subject, _, _ = reference.plain.rpartition("_")
    return subject if subject and is_identifier(reference.plain) else reference.plain


def looked_up(reference: Attribute, label: Attribute) -> Attribute:
    role = role_name(reference)
    # The `port_name` of a `home_port` is its `home_port_name`.
    name = f"{role}_{label.plain.removeprefix(role.rpartition('_')[2] + '_')}"
    return Attribute(reference.table, name, label.type, lookup=(reference, label))


def labels_through(reference: Attribute, schema: Schema) -> list[Attribute]:
    """The labels of the row that it refers to. None where it holds the label itself."""
    target = schema.referent(reference)
    labels = schema.labels(target.table) if target else []
    return [] if target in labels else [looked_up(reference, label) for label in labels]


def is_agent(reference: Attribute) -> bool:
    """Whether it names who did something, as `reviewer_id` and `approved_by` do."""
    return role_name(reference).endswith(("er", "or", "_by"))


def unlinked_agents(table: str, schema: Schema) -> list[Attribute]:
    """The ids of whoever did something, where it is not known which table they refer to."""
    ids = (a for a in schema.of(table) if is_identifier(a.plain) and not schema.is_unique(a))
    return [a for a in ids if is_agent(a) and not schema.referent(a)]


def is_role(reference: Attribute, schema: Schema) -> bool:
    """Whether it says more than which table it refers to."""
    target = schema.referent(reference)
    if target is None or reference.name == target.name:
        return schema.is_one_of_several_roles(reference)
    is_namesake = stems(role_name(reference)) == stems(schema.plain[target.table])
    return schema.is_one_of_several_roles(reference) or not is_namesake
