"""What specgen reads in one file: a table's rows, a document's text, or an API's operations."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from specgen.agent.actions.calls import plan_of
from specgen.diagnostics import SpecgenError
from specgen.files.text_files import read_text
from specgen.spec.terms import Var, call, write
from specgen.web.drafts import drafted
from specgen.web.seeds import add_seeds, seed_of
from specgen.web.site import Visit, Visiting
from specgen.web.typed_values import read_value
from specgen.web.uploads import SUFFIXES, apis_in, kind_of, tables_in

router = APIRouter(prefix="/files")
_MOST_ROWS = 20
_MOST_CHARACTERS = 20_000


@router.get("/preview")
def preview(visit: Visit, file: str) -> Response:
    kind = kind_of(visit.folder, file)
    try:
        shown = {"data": _tables, "docs": _text, "apis": _operations}[kind](visit, file)
    except SpecgenError as error:  # The page can still replace or remove the file.
        shown = {"error": str(error)}
    return visit.page("file.html", file=file, suffixes=SUFFIXES[kind], **shown)


@router.post("/example")
def add_example(
    visit: Visit,
    operation: Annotated[str, Form()],
    question: Annotated[str, Form()],
    names: Annotated[list[str] | None, Form()] = None,
    values: Annotated[list[str] | None, Form()] = None,
) -> Response:
    """Add a seed whose plan is one call, so that nobody has to write it."""
    with drafted(visit.scoped_folder) as (spec, bench):
        catalog = bench.engine.operations(spec)
        controller = next((catalog[name] for name in catalog if name == operation), None)
    if not (controller and controller.operation):
        raise SpecgenError("unknown-operation", f"There is no operation {operation}.")
    given = dict(zip(names or [], values or [], strict=False))
    arguments = {
        argument.name: text if argument.accepts.get("type") == "string" else read_value(text)
        for argument in controller.operation.offered_arguments
        if (text := given.get(argument.name, "").strip())
    }
    return add_seeds(visit, [seed_of(question, plan=str(plan_of(controller, arguments)))])


def _tables(visit: Visiting, file: str) -> dict[str, Any]:
    """The rows are read by a plan, so that a scope holds here too."""
    with drafted(visit.scoped_folder) as (spec, bench):
        tables = [
            (model, bench.run(spec, write(plan), _MOST_ROWS))
            for model in tables_in(bench.catalog.models, file)
            for plan in [call("query_data", model.table, [], [], Var("Answer"))]
        ]
        notes = [str(note) for note in bench.catalog.warnings if file in str(note)]
    return {"tables": tables, "notes": notes}


def _text(visit: Visiting, file: str) -> dict[str, Any]:
    text = read_text(visit.folder.root / file)
    notes = [f"Only its first {_MOST_CHARACTERS:,} characters are shown here."]
    return {"text": text[:_MOST_CHARACTERS], "notes": notes * (len(text) > _MOST_CHARACTERS)}


def _operations(visit: Visiting, file: str) -> dict[str, Any]:
    folder = visit.scoped_folder
    apis = {name: folder.settings.apis[name] for name in apis_in(folder, file)}
    with drafted(folder) as (spec, bench):
        catalog, providers = bench.engine.operations(spec), bench.engine.providers
        operations = [
            (controller, providers.of(controller).has_effect(controller))
            for controller in (catalog[name] for name in catalog)
            if controller.operation and controller.operation.api in apis
        ]
    notes = [
        f"No request is sent until the server is started with its address in {api.url_env}."
        for api in apis.values()
        if not api.url
    ]
    return {"operations": operations, "notes": notes}
