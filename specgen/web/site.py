"""What the pages share: the domain, its build, who is looking, and rendering."""

from dataclasses import dataclass, field
from typing import Annotated, Any
from urllib.parse import unquote

import jinja2
from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from specgen.agent.conversation.conversation import Conversation
from specgen.agent.reply import Reply
from specgen.domain import Domain, current_user
from specgen.project.folder import Folder
from specgen.resources import bundled
from specgen.spec.interfaces import mode_line, parameter_notes
from specgen.text.english import counted, listed, readable
from specgen.web.builds import Builds
from specgen.workflow.workspace import Workspace

NAME_COOKIE = "specgen_reviewer"

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(bundled("templates") / "web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.filters |= {f.__name__: f for f in (readable, counted, listed, mode_line, parameter_notes)}


@dataclass
class Chat:
    conversation: Conversation
    replies: list[tuple[str, Reply]] = field(default_factory=list)


@dataclass
class Site:
    domain: Domain
    builds: Builds
    chats: dict[str, Chat] = field(default_factory=dict)


class Visiting:
    def __init__(self, request: Request) -> None:
        self.site: Site = request.app.state.site
        self.domain, self.builds = self.site.domain, self.site.builds
        self.name = unquote(request.cookies.get(NAME_COOKIE, "")) or current_user()
        self._path = request.url.path

    @property
    def folder(self) -> Folder:
        return Folder.open(self.domain.path)

    def page(self, template: str, status_code: int = 200, **values: Any) -> HTMLResponse:
        shared = {
            "domain": self.domain.path.resolve().name,
            "path": self._path,
            "reviewer": self.name,
            "is_waiting": template != "error.html" and self._is_waiting(),
            "error": "",
        }
        return HTMLResponse(_PAGES.get_template(template).render(shared | values), status_code)

    def _is_waiting(self) -> bool:
        workspace = None if self.builds.is_running else Workspace.unfinished(self.folder)
        return bool(workspace and workspace.waiting())


Visit = Annotated[Visiting, Depends(Visiting)]


def go_to(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)
