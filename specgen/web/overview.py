"""The first page: coverage, evidence and build order. It also starts a build, and follows it."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Form, Response

from specgen.emit.curve import render_curve
from specgen.project.added_seeds import seeds_so_far
from specgen.project.templates import Templates
from specgen.web.site import Visit, go_to
from specgen.workflow.status.status import current_spec
from specgen.workflow.workspace import Workspace

router = APIRouter()


@router.get("/")
def overview(visit: Visit) -> Response:
    if visit.builds.is_running:
        return go_to("/build")
    folder, status = visit.folder, visit.domain.status()
    unfinished = Workspace.unfinished(folder)
    return visit.page(
        "overview.html",
        status=status,
        error=visit.builds.error,
        warnings=list(dict.fromkeys([*visit.builds.warnings, *status.warnings])),
        description=folder.settings.description,
        has_seeds=bool(seeds_so_far(folder)),
        is_unfinished=bool(unfinished),
        expand=(unfinished or current_spec(folder)[0]).expand,
        kinds=Counter(component.kind for component in status.components),
        coverage={
            title: Counter(q.status for q in status.questions if q.origin == origin)
            for title, origin in (("Seeds", "seed"), ("Expanded", "expanded"))
        },
        headline=status.build_summary,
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
