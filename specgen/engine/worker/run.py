"""One run of one plan: Prolog drives it, and calls back here for everything about tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from specgen.apis.arguments import Arguments
from specgen.apis.replies import Row
from specgen.data.caveats import Caveats
from specgen.data.documents import Documents, Passage
from specgen.data.sql import as_json
from specgen.diagnostics import Note, PlanError
from specgen.engine.caller import Caller, Fact
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.interfaces import result_columns, with_lineage
from specgen.engine.kernel.literals import is_table
from specgen.engine.kernel.predicates import KERNEL
from specgen.engine.kernel.relation import Field, Omission, Relation, column, shown
from specgen.engine.outcome import Rows
from specgen.engine.provided_context import ProvidedContext
from specgen.engine.provider import NotReady
from specgen.engine.worker.database import Database
from specgen.engine.worker.scoping import returned_within_scope, within_scope
from specgen.engine.worker.service_calls import ServiceCalls
from specgen.engine.worker.typed_values import storable_rows, typed_cells, typed_rows
from specgen.project.settings import Limits
from specgen.spec.columns import Column
from specgen.spec.components import Controller, Implemented, Model
from specgen.spec.terms import Compound, Term, call, from_json, to_json, variables, walk, write
from specgen.spec.value_types import ValueType
from specgen.text.english import counted

_HANDLE = "$table"


@dataclass
class Run(ProvidedContext):
    database: Database
    limits: Limits
    documents: Documents
    caller: Caller
    caveats: Caveats
    charts: list[tuple[str, Relation, list[str]]] = field(default_factory=list, init=False)
    _handles: list[Relation] = field(default_factory=list, init=False)
    _scanned: list[Relation] = field(default_factory=list, init=False)
    _counted: set[Omission] = field(default_factory=set, init=False)
    _fetched: dict[Relation, Rows] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self._service_calls = ServiceCalls(self.limits)

    def handle(self, message: dict[str, Any]) -> Any:
        """Answer a call from prolog/kernel.pl."""
        if message["op"] == "rows":
            table = self._resolved(call(_HANDLE, message["table"]))
            return [table.names, *self._rows_for_prolog(table)]
        name, inputs = message["name"], from_json(message["inputs"])
        assert isinstance(inputs, list)
        if variables(inputs):
            raise PlanError("unbound", f"{name} was given a variable that has no value.")
        predicate = KERNEL[name, len(inputs) + message["outputs"]]
        arguments, self._scanned = self._resolved(inputs), []
        results = predicate.apply(self, arguments)
        names = {part for part in walk(inputs) if isinstance(part, str)}
        parts: list[Any] = [*self._scanned, *walk(arguments)]
        tables = (part for part in parts if isinstance(part, Relation))
        self._note_caveats(f for table in tables for f in table.fields if f.name in names)
        return to_json([self._handle(r) if isinstance(r, Relation) else r for r in results])

    def answer(self, solutions: Sequence[Term], most: int) -> Rows:
        """What `Answer` was bound to: a table, or else one row for each solution."""
        values = [self._resolved(solution) for solution in solutions]
        if len(values) == 1 and isinstance(values[0], Relation):
            return self.fetch(values[0], most)
        if any(isinstance(part, Relation) for part in walk(values)):
            hint = "Use union/3 to put tables together."
            raise PlanError("many-tables", "Answer is more than one table.", hint=hint)
        if variables(values):
            raise PlanError("unbound", "Answer has no value at the end of the plan.")
        if len(values) == 1 and is_table(values[0]):
            header, *rows = values[0]
        else:
            header, rows = ["answer"], [[value] for value in values]
        cells = [[_cell(value) for value in row] for row in rows[:most]]
        return Rows(header, ["any"] * len(header), cells, len(rows))

    def fetch(self, table: Relation, most: int) -> Rows:
        if table not in self._fetched:
            self._note_caveats(table.fields)
            rows = self.database.rows(table, most + 1)
            count = self.database.count(table) if len(rows) > most else len(rows)
            cells = [[as_json(cell) for cell in row] for row in rows[:most]]
            self._note_omissions(table, cells if table.has_all_groups and count <= most else [])
            types: list[str] = ["text" if f.type == "records" else f.type for f in table.fields]
            self._fetched[table] = Rows(table.names, types, cells, count)
        return self._fetched[table]

    def scan(self, model: Model) -> Relation:
        """Every read of a table comes here, whether from a plan, a fact, a rule or a tool."""
        table = super().scan(model)
        self._scanned.append(table)
        for caveat in self.caveats.about(model.table):
            self.note(caveat)
        return within_scope(table, model, self.caller.scope) if model.scope else table

    def as_read(self, field: Field, text: str) -> str | None:
        return self.caveats.as_read(field.table, field.stored_as, text)

    def passages(self, query: str, most: int) -> Sequence[Passage]:
        return self.documents.search(query, most)

    def facts(self) -> Sequence[Fact]:
        return self.caller.facts

    def call_provider(self, tool: Implemented, arguments: Sequence[Any]) -> Any:
        passed = [
            self._rows_for_python(argument)
            if isinstance(argument, Relation)
            else typed_cells([argument], parameter.type, parameter.name)[0]
            for parameter, argument in zip(tool.inputs, arguments, strict=True)
        ]
        returned = self.providers.of(tool).call(tool, passed, self.caller)
        if tool.output.type != "table":
            cells = typed_cells([returned], tool.output.type, f"the result of {tool.name}")
            result = [Column(name="a result", type=cast(ValueType, tool.output.type))]
            ((cell,),) = storable_rows(tool.name, result, [cells], self.database.zone, self.note)
            return as_json(cell)
        if isinstance(tool, Model) and tool.scope:
            returned = returned_within_scope(returned, tool, self.caller.scope)
        columns = result_columns(tool, arguments)
        name = tool.table if isinstance(tool, Model) else tool.name
        rows = typed_rows(tool.name, returned, columns)
        if isinstance(tool, Controller) and tool.words and tool.output.extends:
            self._account_for_rows(tool, len(passed[0]), len(rows))
        return with_lineage(self.store(name, columns, rows), arguments)

    def call_many(
        self, skeleton: Controller, calls: Sequence[Sequence[Any]]
    ) -> list[list[tuple[Any, ...]]]:
        provider, output, results = self.reader_of(skeleton), skeleton.output, []
        for values in calls:
            given = zip(skeleton.inputs, values, strict=True)
            passed = [typed_cells([value], p.type, p.name)[0] for p, value in given]
            returned = provider.call(skeleton, passed, self.caller)
            rows = returned if output.type == "table" else [{output.name: returned}]
            results.append(typed_rows(skeleton.name, rows, skeleton.result_columns))
        return results

    @property
    def scope(self) -> str | None:
        return self.caller.scope

    def read(self, component: Implemented, calls: Sequence[Arguments]) -> list[list[Row]]:
        provider = self.reader_of(component)
        # The checker may not have seen a call that Prolog put together.
        if not provider.is_ready(component):
            raise NotReady(component.name)
        return self._service_calls.read(provider, component, calls)

    def rows(self, table: Relation) -> list[Row]:
        return [dict(zip(table.names, row, strict=True)) for row in self._rows_for_prolog(table)]

    def store(
        self, name: str, columns: Sequence[Column], rows: Sequence[Sequence[Any]]
    ) -> Relation:
        rows = storable_rows(name, columns, rows, self.database.zone, self.note)
        observed = []
        for index, declared in enumerate(columns):
            cells = [row[index] for row in rows]
            unique = not declared.type.startswith("list") and len(set(cells)) == len(cells)
            observed.append(declared.but(unique=unique, nullable=None in cells, values=[]))
        table = Relation.of_table(self.database.store(columns, rows), name, observed)
        return table.but(keys=(frozenset(),)) if len(rows) < 2 else table

    def values(self, table: Relation) -> Any:
        return [cell for (cell,) in self._rows_for_prolog(table)]

    def count(self, table: Relation) -> int:
        return self.database.count(table)

    def count_missing(self, table: Relation, column_name: str) -> None:
        missing = self.database.count(table.where(sql("$a IS NULL", column(column_name))))
        if missing:
            wording = "{rows} had no {column}, and a negation does not keep such rows."
            self.note(
                Note.of("missing-values", wording, rows=counted(missing, "row"), column=column_name)
            )

    def show(self, chart: str, table: Relation, columns: list[str]) -> None:
        self.charts.append((chart, table, columns))

    def _note_omissions(self, table: Relation, rows: Sequence[Sequence[Any]] = ()) -> None:
        for omission in (own for own in table.omissions if own not in self._counted):
            self._counted.add(omission)
            listed = {
                (f.table, f.stored_as): [r[n] for r in rows] for n, f in enumerate(table.fields)
            }
            if finding := omission.count(listed):
                self.note(finding)

    def _account_for_rows(self, term: Controller, given: int, returned: int) -> None:
        """A glossary term may not add rows: a stray join in its code would inflate every sum."""
        counts = f"{term.name} was given {counted(given, 'row')}, and returned {returned:,}."
        if returned > given:
            raise PlanError("type", counts, hint="It should return each row at most once.")
        if returned < given and term.output.columns:
            self.note(
                Note.of(
                    "rows-dropped", "{counts} The others are left out of the answer.", counts=counts
                )
            )

    def _note_caveats(self, read: Iterable[Field]) -> None:
        for stored in (stored for stored in read if stored.stored_as):
            for caveat in self.caveats.about(stored.table, stored.stored_as):
                self.note(caveat)

    def _handle(self, table: Relation) -> Term:
        self._handles.append(table)
        return call(_HANDLE, len(self._handles) - 1)

    def _resolved(self, term: Term) -> Any:
        match term:
            case Compound("$table", (int(number),)) if 0 <= number < len(self._handles):
                return self._handles[number]
            case Compound("$table"):
                raise PlanError("type", f"{shown(term)} is not a table.")
            case list():
                return [self._resolved(item) for item in term]
            case Compound(name, arguments):
                return Compound(name, tuple(map(self._resolved, arguments)))
        return term

    def _rows_for_prolog(self, table: Relation) -> list[list[Any]]:
        rows = self._rows_within(table, self.limits.prolog_rows, "prolog_rows")
        return [[as_json(cell) for cell in row] for row in rows]

    def _rows_for_python(self, table: Relation) -> list[dict[str, Any]]:
        rows = self._rows_within(table, self.limits.python_rows, "python_rows")
        names = table.names
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _rows_within(self, table: Relation, most: int, setting: str) -> list[list[Any]]:
        self._note_caveats(table.fields)
        self._note_omissions(table)
        rows = self.database.rows(table, most + 1)
        if len(rows) > most:
            hint = f"Filter or summarize it first, or raise limits.{setting} in domain.yaml."
            raise PlanError(
                "row-limit", f"The plan fetches a table of over {most:,} rows.", hint=hint
            )
        return rows


def _cell(value: Term) -> Any:
    if isinstance(value, list):
        return [_cell(item) for item in value]
    return write(value) if isinstance(value, Compound) else value
