"""Defining a word of the glossary with a form, and seeing its effect before it is saved."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from specgen.agent.wording import Wording
from specgen.data.catalog import open_catalog
from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine.outcome import ROWS_CUT
from specgen.planning.order import Planners
from specgen.planning.request import Request
from specgen.project.edits import history, trial
from specgen.project.folder import Folder
from specgen.project.settings import GlossaryEntry
from specgen.project.yaml_edits import with_entries
from specgen.spec.components import Model
from specgen.spec.english.phrases import describe_expression, describe_filter
from specgen.spec.operators import in_words
from specgen.spec.terms import Var, call, write
from specgen.spec.value_types import NUMERIC
from specgen.web.drafts import drafted
from specgen.web.site import Visit, Visiting, go_to
from specgen.web.typed_values import read_value
from specgen.workflow.build_setup import open_bench

router = APIRouter(prefix="/words")
_OPERATORS = ("=", "\\=", ">", ">=", "<", "=<", "contains")
_SAMPLE_ROWS = 5


class Definition(BaseModel):
    """The form, as it was filled in."""

    word: str = ""
    question: str = ""
    """The question whose gap led here."""
    kind: Literal["filter", "synonym", "formula", "measure", "skeleton"] = "filter"
    column: str = ""
    """As `table.column`."""
    operator: str = "="
    value: str = ""
    name_of: str = ""
    table: str = ""
    formula: str = ""
    means: str = ""
    action: Literal["try", "save"] = "try"


@router.get("")
def words(visit: Visit) -> Response:
    folder = visit.folder
    return visit.page(
        "words.html",
        glossary=folder.settings.glossary,
        readings=_readings(folder),
        edits=history(folder),
    )


@router.get("/define")
def form(visit: Visit, word: str = "", question: str = "") -> Response:
    old = visit.folder.settings.glossary.get(word)
    fields = {"word": word, "question": question} | (_fields_of(old) if old else {})
    return _form(visit, Definition.model_validate(fields))


@router.post("/define")
def define(visit: Visit, typed: Annotated[Definition, Form()]) -> Response:
    word = " ".join(typed.word.split())
    try:
        if not word:
            raise SpecgenError("bad-value", "Give the word that you want to define.")
        with visit.editing() as folder:
            entry = _entry(typed, open_catalog(folder).models)
            if old := folder.settings.glossary.get(word):
                # The form has no place for these.
                kept = {"words", "unit", *(("type", "reads") if "type" in entry else ())}
                entry |= old.model_dump(include=kept, exclude_defaults=True)
            changes = with_entries(folder, "glossary", {word: entry})
            with trial(visit.scoped_folder, changes) as after:
                effect = _effect(after, word, typed.question)
            if typed.action == "save":
                visit.save(changes, f"Defined “{word}”")
                return go_to("/words")
    except SpecgenError as error:
        problem = error.diagnostic
        return _form(visit, typed, error=f"{problem.message} {problem.hint}")
    return _form(visit, typed, effect)


@router.post("/remove")
def remove(visit: Visit, word: Annotated[str, Form()]) -> Response:
    with visit.editing() as folder:
        visit.save(with_entries(folder, "glossary", {word: None}), f"Removed the word “{word}”")
    return go_to("/words")


def _readings(folder: Folder) -> dict[str, str]:
    """Each word's filter or formula in English. One that cannot be read stays as it was written."""
    glossary = folder.settings.glossary
    written = {word: e.filter or e.formula or e.measure for word, e in glossary.items()}
    readings = {word: text for word, text in written.items() if text}
    if readings:
        with suppress(SpecgenError), open_bench(folder, open_catalog(folder)) as bench:
            for word, text in readings.items():
                describe = describe_filter if glossary[word].filter else describe_expression
                with suppress(PlanError):
                    readings[word] = ", ".join(map(describe, bench.engine.read(text)))
    return readings


def _form(
    visit: Visiting, typed: Definition, effect: dict[str, Any] | None = None, error: str = ""
) -> Response:
    folder = visit.folder
    return visit.page(
        "word.html",
        400 if error else 200,
        typed=typed,
        old=folder.settings.glossary.get(typed.word.strip()),
        models=open_catalog(folder).models,
        operators={operator: in_words(operator) for operator in _OPERATORS},
        effect=effect,
        error=error,
    )


def _fields_of(entry: GlossaryEntry) -> dict[str, str]:
    bodies = {"filter": entry.filter, "formula": entry.formula, "measure": entry.measure}
    kinds = [kind for kind, body in (bodies | {"skeleton": entry.type}).items() if body]
    return {
        "kind": kinds[0] if kinds else "synonym",
        "table": entry.table,
        "name_of": f"{entry.table}.{entry.column}".rstrip("."),
        "formula": entry.formula or entry.measure,
        "means": entry.means,
    }


def _entry(typed: Definition, models: list[Model]) -> dict[str, Any]:
    entry: dict[str, Any] = {"table": typed.table}
    if typed.kind == "filter":
        columns = {f"{m.table}.{c.name}": (m.table, c) for m in models for c in m.columns}
        if typed.column not in columns or typed.operator not in _OPERATORS:
            raise SpecgenError("bad-value", "Choose a column and a comparison.")
        (table, column), text = columns[typed.column], typed.value.strip()
        if not text:
            raise SpecgenError("bad-value", f"Give the value to compare {column.name} with.")
        value = read_value(text) if column.type in (*NUMERIC, "boolean") else text
        entry = {"table": table, "filter": write([typed.operator, column.name, value])}
    elif typed.kind == "synonym":
        table, _, name = typed.name_of.partition(".")
        entry = {"table": table, "column": name}
    elif typed.kind == "skeleton":
        entry["type"] = "number"
    elif typed.formula.strip():
        entry[typed.kind] = typed.formula.strip()
    else:
        raise SpecgenError("bad-value", "Give the formula.")
    return {key: value for key, value in (entry | {"means": typed.means.strip()}).items() if value}


def _effect(folder: Folder, word: str, question: str) -> dict[str, Any]:
    """What the word gives on the data, and the reply that the question would then get."""
    entry = folder.settings.glossary[word]
    effect: dict[str, Any] = {"entry": entry, "sample": None, "reply": None}
    with drafted(folder) as (spec, bench):
        controller = next((c for c in spec.controllers if c.words[:1] == [word]), None)
        if controller and controller.clause:
            rows, groups = Var("Rows"), [list[Any]()] * bool(entry.measure)
            goals = [
                call("query_data", entry.table, [], [], rows),
                call(controller.name, rows, *groups, Var("Answer")),
            ]
            outcome = bench.run(spec, [write(goal) for goal in goals], _SAMPLE_ROWS)
            notes = [note for note in outcome.findings if note.code != ROWS_CUT]
            effect |= {"sample": outcome.result, "notes": [*outcome.diagnostics, *notes]}
        request = Request(spec, question, bench.default_caller)
        if question.strip() and (planned := Planners(bench, False).plan(request)):
            effect["reply"] = Wording(spec, bench.engine).of_planned(planned).reply
    return effect
