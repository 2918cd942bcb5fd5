"""Naming a term's controller, and describing the Python tool that would compute it."""

from collections.abc import Collection

from specgen.diagnostics import PlanError, suggest
from specgen.project.settings import GlossaryEntry
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Controller, Model
from specgen.spec.implementations import Python
from specgen.spec.interfaces import is_reserved
from specgen.spec.spec import Spec
from specgen.text.english import singular
from specgen.text.names import identifier, spoken, unused


def free_name(term: str, spec: Spec, prolog_names: Collection[str]) -> str:
    """A name for a term's controller that is not taken in Prolog, Python or the spec."""
    name = identifier(term)
    name = f"compute_{name}" if is_reserved(name, prolog_names) else name
    return unused(name, [component.name for component in spec.components])


def skeleton(name: str, term: str, entry: GlossaryEntry, spec: Spec) -> Controller:
    """A Python tool that adds one column to a table's rows."""
    tables = [model_of(spec, table) for table in (entry.table, *entry.reads)]
    unit = f", in {entry.unit}" if entry.unit else ""
    return Controller(
        kind="controller",
        name=name,
        implementation=Python(),
        definition=entry.means or f"The {term} of each {singular(spoken(entry.table))}{unit}.",
        inputs=[rows_parameter(model.table, model.columns) for model in tables],
        output=result_parameter(term, entry.type or "number", extends=True),
        words=[term, *entry.words],
        unit=entry.unit,
    )


def model_of(spec: Spec, table: str) -> Model:
    models = {model.table: model for model in spec.models}
    if table not in models:
        raise PlanError("unknown-table", f"there is no table {table}.", hint=suggest(table, models))
    return models[table]


def rows_parameter(table: str, columns: list[Column]) -> Parameter:
    plain = [
        Column(name=column.name, type=column.type, nullable=column.nullable) for column in columns
    ]
    return Parameter(name=identifier(table), type="table", table=table, columns=plain)


def result_parameter(term: str, value_type: str, extends: bool) -> Parameter:
    column = Column.model_validate({"name": identifier(term), "type": value_type})
    return Parameter(name="result", type="table", columns=[column], extends=extends)
