"""The joins that domain.yaml states under `joins`, checked against the tables."""

from collections.abc import Iterator, Mapping

from specgen.data.schema.declarations import Declaration, table_name
from specgen.diagnostics import SpecgenError, suggest
from specgen.spec.components import Model
from specgen.spec.meanings import Reference
from specgen.text.english import listed
from specgen.text.names import snake_case


def stated_references(
    model: Model, declared: Declaration, models: Mapping[str, Model]
) -> Iterator[Reference]:
    for label, given in declared.settings.joins.items():
        if not (other := models.get(table_name(label))):
            message = f"{model.table} cannot join {label}: there is no such table."
            raise SpecgenError("unknown-table", message, declared.where, suggest(label, models))
        if given is False:
            continue
        by = [snake_case(name) for name in given]
        for name in (name for name in by if not model.column(name)):
            message = f"{model.table} has no column {name}."
            hint = suggest(name, [column.name for column in model.columns])
            raise SpecgenError("unknown-column", message, declared.where, hint)
        if not (key := other.known_key) or model.types_of(by) != other.types_of(key):
            has = f"whose key is {listed(key)}" if key else "which has no key"
            message = f"{listed(by)} cannot name a row of {other.table}, {has}."
            hint = "Give a column of the same type for each column of its `key`, in that order."
            raise SpecgenError("bad-meaning", message, declared.where, hint)
        yield Reference(by=by, table=other.table, to=key, declared=True)
