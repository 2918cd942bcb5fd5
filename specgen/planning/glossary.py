"""The glossary's terms as controllers: clauses where a term has a formula, else skeletons."""

from collections.abc import Collection

from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel.phrases import describe_expression, describe_filter
from specgen.planning.bench import Bench
from specgen.planning.builtin.semantics.query import Unreadable
from specgen.planning.builtin.semantics.schema import Schema
from specgen.project.settings import GlossaryEntry
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Controller, Model
from specgen.spec.implementations import Python
from specgen.spec.interfaces import head_variables, is_reserved
from specgen.spec.spec import Spec
from specgen.spec.terms import Term, call, variables, walk, write_clause
from specgen.text.english import singular
from specgen.text.names import identifier, spoken, unused


def free_name(term: str, spec: Spec, prolog_names: Collection[str]) -> str:
    """A name for a term's controller that is not taken in Prolog, Python or the spec."""
    name = identifier(term)
    name = f"compute_{name}" if is_reserved(name, prolog_names) else name
    return unused(name, [component.name for component in spec.components])


def skeleton(name: str, term: str, entry: GlossaryEntry, spec: Spec) -> Controller:
    """A Python tool that adds one column to a table's rows."""
    tables = [_model(spec, table) for table in (entry.table, *entry.reads)]
    unit = f", in {entry.unit}" if entry.unit else ""
    return Controller(
        kind="controller",
        name=name,
        implementation=Python(),
        definition=entry.means or f"The {term} of each {singular(spoken(entry.table))}{unit}.",
        inputs=[_rows(model.table, model.columns) for model in tables],
        output=_result(term, entry.type or "number", extends=True),
        words=[term, *entry.words],
        unit=entry.unit,
    )


def controller_for(term: str, entry: GlossaryEntry, spec: Spec, bench: Bench) -> Controller | None:
    """The term's controller, or None for a synonym of a table or column. Raises PlanError."""
    model = _model(spec, entry.table)
    if entry.is_synonym:
        if entry.column and not model.column(entry.column):
            hint = suggest(entry.column, (column.name for column in model.columns))
            raise PlanError(
                "unknown-column", f"{entry.table} has no column {entry.column}.", hint=hint
            )
        return None
    name = free_name(term, spec, bench.engine.reserved_names)
    if entry.type:
        return skeleton(name, term, entry, spec)
    source = entry.formula or entry.filter or entry.measure
    (body, *more) = bench.engine.read(source) or [None]
    if more or body is None:
        raise PlanError("syntax", f"{source!r} should be one Prolog term.")
    for variable in variables(body):
        message = f"{variable.name} begins with a capital, and so is read as a variable."
        raise PlanError("unbound", message, hint=f"For the text, write '{variable.name}'.")
    rows = _rows(entry.table, _columns_in(body, entry.table, spec))
    inputs = [rows, *([Parameter(name="group_by", type="columns")] if entry.measure else [])]
    output = _result(term, "number", extends=not entry.measure)
    controller = Controller(
        kind="controller",
        name=name,
        implementation=Python(),
        definition=entry.means or _meaning(term, entry, body),
        inputs=inputs,
        output=output.but(columns=[]) if entry.filter else output,
        words=[term, *entry.words],
        unit=entry.unit,
    )
    head = head_variables(controller)
    defined = body if entry.filter else [call("=", output.columns[0].name, body)]
    operation = "filter" if entry.filter else "derive" if entry.formula else "summarize"
    goal = call(operation, *head[:-1], defined, head[-1])
    return bench.defined(spec, controller.with_clause(write_clause(call(name, *head), [goal])))


def _meaning(term: str, entry: GlossaryEntry, body: Term) -> str:
    if entry.filter:
        return f"The rows of {entry.table} where {describe_filter(body)}."
    return f"{term.capitalize()} is {describe_expression(body)}."


def _model(spec: Spec, table: str) -> Model:
    models = {model.table: model for model in spec.models}
    if table not in models:
        raise PlanError("unknown-table", f"there is no table {table}.", hint=suggest(table, models))
    return models[table]


def _rows(table: str, columns: list[Column]) -> Parameter:
    plain = [
        Column(name=column.name, type=column.type, nullable=column.nullable) for column in columns
    ]
    return Parameter(name=identifier(table), type="table", table=table, columns=plain)


def _result(term: str, value_type: str, extends: bool) -> Parameter:
    column = Column.model_validate({"name": identifier(term), "type": value_type})
    return Parameter(name="result", type="table", columns=[column], extends=extends)


def _columns_in(body: Term, table: str, spec: Spec) -> list[Column]:
    """The columns that a formula names, from its own table or from those that it refers to."""
    schema = Schema(spec.components)
    reachable = {a.name for a in schema.attributes if schema.reaches(table, a.table)}
    names = dict.fromkeys(
        part for part in walk(body) if isinstance(part, str) and part in reachable
    )
    try:
        attributes = [schema.nearest(table, name) for name in names]
    except Unreadable as problem:
        raise PlanError("unknown-column", str(problem)) from None
    columns = [Column.model_validate({"name": a.name, "type": a.type}) for a in attributes]
    return columns or _model(spec, table).columns[:1]
