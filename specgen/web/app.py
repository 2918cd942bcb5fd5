"""The application, and the server that runs it."""

import socket
from collections.abc import Callable
from typing import Annotated
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI, Form, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.project import edits
from specgen.resources import bundled
from specgen.web import (
    ask,
    downloads,
    feedback,
    files,
    graph,
    overview,
    previews,
    review,
    seeds,
    words,
)
from specgen.web.builds import Builds
from specgen.web.guard import Access, Guard
from specgen.web.site import COOKIE_SECONDS, NAME_COOKIE, Site, Visit, Visiting, go_to, identify

_LONGEST_NAME = 80
_PLACES = ("/seeds", "/files", "/words", "/review", "/graph", "/ask", "/feedback")


def application(domain: Domain, access: Access) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.site = Site(domain, Builds(domain))
    for page in (overview, seeds, files, previews, words, review, graph, ask, downloads, feedback):
        app.include_router(page.router)
    app.post("/reviewer")(_set_name)
    app.post("/undo")(_undo)
    app.mount("/static", StaticFiles(directory=bundled("templates") / "web" / "static"))
    for kind in (SpecgenError, OSError, RequestValidationError, 404):
        app.add_exception_handler(kind, _problem)
    app.middleware("http")(identify)
    app.add_middleware(Guard, access=access)
    return app


def serve(domain: Domain, port: int, access: Access, announce: Callable[[str], None]) -> None:
    family = socket.AF_INET6 if ":" in access.host else socket.AF_INET
    try:
        listener = socket.create_server((access.host, port), family=family)
    except OSError as error:
        message = f"Cannot listen on {access.host}, port {port}: {error.strerror}."
        raise SpecgenError("no-port", message, hint="Choose another --port.") from None
    host = f"[{access.host}]" if ":" in access.host else access.host
    query = f"?token={quote(access.token)}" if access.token else ""
    announce(f"http://{host}:{listener.getsockname()[1]}/{query}")
    # The access log would hold the token.
    config = uvicorn.Config(application(domain, access), log_level="warning", access_log=False)
    uvicorn.Server(config).run([listener])


def _set_name(name: Annotated[str, Form()] = "", back: Annotated[str, Form()] = "") -> Response:
    response = _go_back(back)
    tidy = " ".join(name.split())[:_LONGEST_NAME]
    response.set_cookie(NAME_COOKIE, quote(tidy, safe=""), max_age=COOKIE_SECONDS, httponly=True)
    return response


def _undo(
    visit: Visit, edit: Annotated[str, Form()], back: Annotated[str, Form()] = ""
) -> Response:
    with visit.editing() as folder:
        visit.tell(f"Undone: {edits.undo(folder, edit).title}")
    return _go_back(back)


def _go_back(path: str) -> Response:
    return go_to(next((place for place in _PLACES if path.startswith(place)), "/"))


def _problem(request: Request, error: Exception) -> Response:
    status, message = 404, "There is no such page."
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, message = 400, f"{first['loc'][-1]}: {first['msg']}."
    elif isinstance(error, SpecgenError | OSError):
        is_stale = isinstance(error, SpecgenError) and error.diagnostic.code == "stale-review"
        if is_stale:
            return review.stale_page(Visiting(request), str(error))
        status, message = 400, str(error)
    return Visiting(request).page("error.html", status, error=message)
