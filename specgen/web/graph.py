"""The MVC graph, in which each component is a link to all that the spec says of it."""

from functools import lru_cache

from fastapi import APIRouter, Response
from markupsafe import Markup

from specgen.emit.graph import build_graph
from specgen.emit.graph_picture import draw, graph_dot
from specgen.resources import DOT
from specgen.spec.reports.needed import needed
from specgen.web.site import Visit
from specgen.workflow.status.status import current_spec

router = APIRouter()


@router.get("/graph")
def graph(visit: Visit) -> Response:
    spec, is_approved = current_spec(visit.folder)
    source = graph_dot(build_graph(spec), spec, linked=True)
    picture = _picture(source) if spec.components else None
    return visit.page(
        "graph.html",
        spec=spec,
        needed=needed(spec),
        is_approved=is_approved,
        picture=picture,
        error="" if DOT.path else DOT.missing(),
    )


@lru_cache(maxsize=4)
def _picture(source: str) -> Markup | None:
    """It is safe to put in the page: graph_dot escapes every label, and Graphviz escapes again."""
    svg = draw(source)
    return Markup(svg[svg.index("<svg") :]) if svg else None
