"""The glossary's terms as controllers: clauses where a term has a formula, else skeletons."""

from specgen.diagnostics import PlanError, suggest
from specgen.planning.bench import Bench
from specgen.planning.builtin.semantics.query import Unreadable
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.skeletons import (
    free_name,
    model_of,
    result_parameter,
    rows_parameter,
    skeleton,
)
from specgen.project.settings import GlossaryEntry
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Controller
from specgen.spec.english.frozen import describe_expression, describe_filter
from specgen.spec.implementations import Python
from specgen.spec.interfaces import head_variables
from specgen.spec.spec import Spec
from specgen.spec.terms import Term, call, variables, walk, write_clause


def controller_for(term: str, entry: GlossaryEntry, spec: Spec, bench: Bench) -> Controller | None:
    """The term's controller, or None for a synonym of a table or column. Raises PlanError."""
    model = model_of(spec, entry.table)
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
    rows = rows_parameter(entry.table, _columns_in(body, entry.table, spec))
    inputs = [rows, *([Parameter(name="group_by", type="columns")] if entry.measure else [])]
    output = result_parameter(term, "number", extends=not entry.measure)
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
    return columns or model_of(spec, table).columns[:1]
