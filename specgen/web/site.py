"""What the pages share: the domain, its build, who is looking, and rendering."""

import secrets
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

import jinja2
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from specgen.agent.conversation.stored import StoredConversation
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.domain import Domain, current_user
from specgen.engine.caller import Caller
from specgen.project import edits
from specgen.project.folder import Folder
from specgen.resources import bundled
from specgen.spec.interfaces import mode_line, parameter_notes
from specgen.text.english import counted, listed, readable
from specgen.text.names import digest, spoken
from specgen.web.builds import Builds
from specgen.web.typography import passages, without_yaml
from specgen.workflow.workspace import Workspace

NAME_COOKIE = "specgen_reviewer"
COOKIE_SECONDS = 365 * 24 * 3600
_BROWSER_COOKIE = "specgen_browser"

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(bundled("templates") / "web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_FILTERS = (readable, counted, listed, mode_line, parameter_notes, spoken, passages, without_yaml)
_PAGES.filters |= {f.__name__: f for f in _FILTERS}


@dataclass
class Site:
    domain: Domain
    builds: Builds
    conversations: dict[tuple[str, str], StoredConversation] = field(default_factory=dict)
    """By user and browser. They are stored, but only these objects have what is private."""
    uploads: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For each browser, the upload that waits for an answer, as each answer would leave it."""
    messages: dict[str, list[str]] = field(default_factory=dict)
    """What each browser's next page tells it."""
    deciding: threading.Lock = field(default_factory=threading.Lock)
    """Held by each request that decides, so that a double click is two clicks in turn."""


class Visiting:
    def __init__(self, request: Request) -> None:
        self.site: Site = request.app.state.site
        self.domain: Domain = self.site.domain
        self.builds = self.site.builds
        given = unquote(request.cookies.get(NAME_COOKIE, ""))
        browser = request.cookies.get(_BROWSER_COOKIE, "")
        self.name = given or current_user()
        # A client that keeps no cookies, such as a script, is known by its name alone.
        self.browser = digest("browser", browser) if browser else digest(self.name)
        self.user = given or (f"browser {self.browser}" if browser else self.name)
        """Whose memory a conversation uses."""
        self._path = request.url.path

    @cached_property
    def conversation(self) -> StoredConversation:
        key, known = (self.user, self.browser), self.site.conversations
        if key not in known:
            talk = self.domain.conversation(self.user, id=self.browser)
            talk.keeps_replies, talk.signed_as = True, self.name
            # A browser that has none takes over what it asked before it had its cookie.
            talk.take_over(self._conversation_without_a_cookie())
            known.setdefault(key, talk)
        return known[key]

    def _conversation_without_a_cookie(self) -> StoredConversation:
        known = self.site.conversations.get((self.name, digest(self.name)))
        return known or self.domain.conversation(self.name, id=digest(self.name))

    def reply(self, exchange_id: str) -> Reply:
        if reply := self.conversation.exchange(exchange_id).reply:
            return reply
        raise SpecgenError("no-answer", "That answer is no longer kept. Ask the question again.")

    @property
    def unsubmitted_file(self) -> Path:
        staged = self.folder.state / "staged"
        own = staged / f"{self.browser}.json"
        if not own.exists():
            with suppress(FileNotFoundError):  # Take over what was decided without the cookie.
                (staged / f"{digest(self.name)}.json").rename(own)
        return own

    @property
    def folder(self) -> Folder:
        return Folder.open(self.domain.path)

    @property
    def caller(self) -> Caller:
        return self.domain.memory(self.user).caller()

    @property
    def scoped_folder(self) -> Folder:
        """The folder in the scope that the server was started for."""
        return self.folder.seen_by(self.caller.scope)

    def tell(self, *messages: str) -> None:
        self.site.messages.setdefault(self.browser, []).extend(messages)

    @contextmanager
    def editing(self) -> Iterator[Folder]:
        """The folder, which no other request changes meanwhile."""
        if self.builds.is_running:
            raise SpecgenError("building", "A build is reading the files. Try again after it.")
        with edits.editing(self.folder):
            yield self.folder

    def save(self, changes: edits.Changes, title: str) -> None:
        edits.save(self.folder, changes, title, self.name)

    def page(self, template: str, status_code: int = 200, **values: Any) -> HTMLResponse:
        shared = {
            "domain": self.domain.path.resolve().name,
            "path": self._path,
            "reviewer": self.name,
            "is_waiting": template != "error.html" and self._is_waiting(),
            "error": "",
            "messages": self.site.messages.pop(self.browser, []),
        }
        return HTMLResponse(_PAGES.get_template(template).render(shared | values), status_code)

    def _is_waiting(self) -> bool:
        workspace = None if self.builds.is_running else Workspace.unfinished(self.folder)
        return bool(workspace and workspace.waiting())


Visit = Annotated[Visiting, Depends(Visiting)]


async def identify(request: Request, respond: Callable[[Request], Awaitable[Response]]) -> Response:
    """Give each browser an identity of its own, which outlasts a change of name and a restart."""
    response = await respond(request)
    if _BROWSER_COOKIE not in request.cookies and not request.url.path.startswith("/static/"):
        identity = secrets.token_urlsafe()
        response.set_cookie(_BROWSER_COOKIE, identity, max_age=COOKIE_SECONDS, httponly=True)
    return response


def go_to(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)
