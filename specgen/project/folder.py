"""Where each thing lives in a domain's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically, writing
from specgen.project.settings import Settings, read_settings
from specgen.text.names import digest

_NOT_CONTENT = (".", "~$", "__")


@dataclass(frozen=True)
class Folder:
    root: Path
    settings: Settings
    scope: str | None = None
    """The scope whose rows are read from scoped tables. With None, those tables cannot be read."""
    state_dir: Path | None = None
    """Where the state and the caches are kept, if not in the folder."""
    state_url: str = field(default="", repr=False)
    """The PostgreSQL database that has the state, if one has. It may hold a password."""

    @classmethod
    def open(cls, root: Path) -> "Folder":
        if not root.is_dir():
            problem = "this is a file, not a folder." if root.exists() else "no such folder."
            hint = "" if root.exists() else f"Start a domain there with: specgen init {root}"
            raise SpecgenError("no-domain", problem, str(root), hint)
        state_dir = os.environ.get("SPECGEN_STATE_DIR")
        return cls(
            root,
            read_settings(root / "domain.yaml"),
            state_dir=Path(state_dir).absolute() if state_dir else None,
            state_url=os.environ.get("SPECGEN_STATE_URL", ""),
        )

    def seen_by(self, scope: str | int | None) -> "Folder":
        if scope is not None and (type(scope) not in (str, int) or not _is_legible(str(scope))):
            message = f"A scope is a whole number, or printable text, and not {scope!r}."
            raise SpecgenError("bad-value", message)
        return replace(self, scope=None if scope is None else str(scope))

    # The paths that each request looks at are made once.
    @cached_property
    def settings_file(self) -> Path:
        return self.root / "domain.yaml"

    @cached_property
    def spec_file(self) -> Path:
        return self.root / "spec.yaml"

    @property
    def review_log(self) -> Path:
        return self.root / "reviews.jsonl"

    @property
    def tools(self) -> Path:
        return self.root / "tools"

    @property
    def rules(self) -> list[Path]:
        return [path for path in self.files("rules") if path.suffix == ".pl"]

    @property
    def templates(self) -> Path:
        return self.root / "templates"

    @cached_property
    def output(self) -> Path:
        return Path(os.path.normpath(self.root / self.settings.output))

    @cached_property
    def state(self) -> Path:
        """An unfinished build and other working files, and by default the state and the caches."""
        return self.root / ".specgen"

    @property
    def keeps_its_own_state(self) -> bool:
        return not (self.state_dir or self.state_url)

    @property
    def cache(self) -> Path:
        """What can be made again. It is outside the folder whenever the state is."""
        if self.keeps_its_own_state:
            return self.state
        if self.state_dir:
            home = self.state_dir / "cache"
        else:
            home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "specgen"
        return home / digest(os.path.abspath(self.root))  # noqa: PTH100 (a link may be repointed)

    @property
    def own_cache(self) -> Path:
        """This scope's caches, apart from those of every other scope."""
        return self.cache / self._scope_subfolder

    def cache_of(self, user: str) -> Path:
        return self.own_cache / "users" / digest(user)

    def replies_of(self, user: str) -> Path | None:
        """Where a model's replies to one user in this scope are cached, if they are."""
        return self.cache_of(user) / "replies" if self.settings.model.cache else None

    @property
    def released_memories(self) -> Path:
        """Where an earlier release kept this scope's memories, in one folder for each user."""
        return self.state / self._scope_subfolder / "memory"

    @property
    def _scope_subfolder(self) -> str:
        return "" if self.scope is None else f"scopes/{digest(self.scope)}"

    @property
    def sampling_stamp(self) -> Path:
        """A file that changes whenever remote tables are to be profiled again."""
        return self.cache / "sampled"

    def description_of(self, api: str) -> Path:
        """The team's OpenAPI file, or the kept list of a server's or a module's tools."""
        return self.root / (self.settings.apis[api].openapi or f"apis/{api}.tools.json")

    def make_state(self) -> Path:
        with keeping_state(self.state):
            write_atomically(self.state / ".gitignore", "*\n")
        return self.state

    def make_cache(self) -> Path:
        if self.keeps_its_own_state:
            return self.make_state()
        with keeping_state(self.cache):
            self.cache.mkdir(mode=0o700, parents=True, exist_ok=True)  # It has a copy of the data.
        return self.cache

    def files(self, subfolder: str) -> list[Path]:
        return [Path(path) for path in files_under(self.root / subfolder)]


@contextmanager
def keeping_state(place: Path) -> Iterator[None]:
    """Report a failure to write there, with the setting that names another place."""
    try:
        with writing(place):
            yield
    except SpecgenError as error:
        if error.diagnostic.code != "unwritable":
            raise
        hint = "To answer from a read-only folder, set SPECGEN_STATE_DIR to one that is writable."
        raise SpecgenError("unwritable", error.diagnostic.message, str(place), hint) from None


def files_under(root: str | Path) -> list[str]:
    """The files under a folder, in order, except hidden ones, caches and editors' lock files."""
    found = []
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(_NOT_CONTENT)]
        found += [f"{parent}/{name}" for name in names if not name.startswith(_NOT_CONTENT)]
    return sorted(found)


def _is_legible(scope: str) -> bool:
    return bool(scope.strip()) and scope.isprintable()
