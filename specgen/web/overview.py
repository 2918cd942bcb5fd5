"""The first page: what works, and what to build. It also starts a build, and follows it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from specgen.emit.curve import render_curve
from specgen.project.added_seeds import seeds_so_far
from specgen.project.templates import Templates
from specgen.web.site import Visit, go_to
from specgen.web.staleness import is_out_of_date
from specgen.web.summary import Summary
from specgen.workflow.status.status import current_spec
from specgen.workflow.workspace import Workspace

router = APIRouter()


@router.get("/")
def overview(visit: Visit) -> Response:
    if visit.builds.is_running:
        return go_to("/build")
    folder, status = visit.folder, visit.domain.status()
    unfinished = Workspace.unfinished(folder)
    spec, is_approved = current_spec(folder)
    return visit.page(
        "overview.html",
        status=status,
        error=visit.builds.error,
        warnings=list(dict.fromkeys([*visit.builds.warnings, *status.warnings])),
        description=folder.settings.description,
        has_seeds=bool(seeds_so_far(folder)),
        is_unfinished=bool(unfinished),
        expand=(unfinished or spec).expand,
        summary=Summary.of(spec, status) if is_approved else None,
        is_out_of_date=is_out_of_date(folder),
        spec=spec,
    )


@router.get("/curve.svg")
def curve(visit: Visit) -> Response:
    picture = render_curve(current_spec(visit.folder)[0], Templates(visit.folder.templates))
    return Response(picture, media_type="image/svg+xml")


@router.post("/build")
def start(visit: Visit, expand: Annotated[int | None, Form(ge=0, le=100)] = None) -> Response:
    visit.builds.start(expand)
    return go_to("/build")


@router.get("/build")
def follow(visit: Visit) -> Response:
    if visit.builds.is_running:
        return visit.page("building.html", progress=visit.builds.progress)
    return go_to("/review" if not visit.builds.error and visit.domain.status().waiting else "/")
