"""Every operation of a domain's APIs. One joins the spec only when a plan needs it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from specgen.apis.described import Described
from specgen.apis.openapi.description import read_operations
from specgen.apis.service import ToolList
from specgen.apis.team_settings import with_team_settings
from specgen.apis.tool_lists import kept_tools, tools_as_operations
from specgen.diagnostics import Note
from specgen.project.folder import Folder
from specgen.spec.columns import Parameter
from specgen.spec.components import Controller
from specgen.spec.interfaces import is_reserved
from specgen.spec.plan import Plan
from specgen.spec.signatures import signature
from specgen.spec.spec import Api, Spec
from specgen.text.names import digest, identifier, spoken, unused
from specgen.text.similarity import Index

_ARGUMENTS = Parameter(name="arguments", type="arguments")
_RESULT = Parameter(name="table", type="table")


class Descriptions:
    """What the team's descriptions say. They are read once, when first needed.

    `tools` gives the tools of a server or a module. `only` leaves out the APIs of other kinds.
    """

    def __init__(
        self, folder: Folder, tools: Callable[[Folder, str], ToolList] = kept_tools, only: str = ""
    ) -> None:
        self._folder, self._tools, self._only = folder, tools, only
        self._catalogs: dict[object, OperationCatalog] = {}

    @property
    def warnings(self) -> list[Note]:
        return self._read[1]

    def catalog(self, spec: Spec, reserved: Collection[str]) -> "OperationCatalog":
        """The operations, under names that are free in this spec and in Prolog."""
        taken = frozenset([*spec.facts, *(c.name for c in spec.components if not c.operation)])
        kept = frozenset((c.operation.key, c.name) for c in spec.components if c.operation)
        if (taken, kept) not in self._catalogs:
            named = _named(self._read[0], dict(kept), taken, reserved)
            self._catalogs = {(taken, kept): OperationCatalog(named)}
        return self._catalogs[taken, kept]

    @cached_property
    def _read(self) -> tuple[list[Described], list[Note]]:
        found: list[Described] = []
        warnings: list[Note] = []
        for api, settings in self._folder.settings.apis.items():
            if self._only in ("", settings.kind):
                found += with_team_settings(self._folder, api, list(self._of(api, warnings)))
        return found, warnings

    def _of(self, api: str, warnings: list[Note]) -> Iterable[Described]:
        if (kind := self._folder.settings.apis[api].kind) == "openapi":
            return read_operations(api, self._folder.description_of(api), warnings.append)
        return tools_as_operations(api, kind, self._tools(self._folder, api), warnings.append)


class OperationCatalog:
    """Each operation as the controller that it would be in the spec, by name."""

    def __init__(self, named: dict[str, Described]) -> None:
        self._named = named

    def __len__(self) -> int:
        return len(self._named)

    def __iter__(self) -> Iterator[str]:
        return iter(self._named)

    def __contains__(self, name: object) -> bool:
        return name in self._named

    def __getitem__(self, name: str) -> Controller:
        described = self._named[name]
        operation = described.operation
        # A team names the source of an ownership rule by its id, which may not be its name here.
        own = {
            identifier(other.operation.id): other_name
            for other_name, other in (self._named.items() if operation.ownership else ())
            if other.operation.api == operation.api
        }
        rules = [
            rule.but(row_of=f"{own[rule.source]}.{rule.column}") if rule.source in own else rule
            for rule in operation.ownership
        ]
        return Controller(
            kind="controller",
            name=name,
            definition=described.summary or f"{spoken(identifier(operation.id)).capitalize()}.",
            implementation=operation.but(ownership=rules),
            inputs=[_ARGUMENTS],
            output=_RESULT,
            uses=sorted({rule.source for rule in rules if rule.source in self._named}),
        )

    @property
    def apis(self) -> list[Api]:
        ids: dict[str, list[str]] = {}
        for described in self._named.values():
            ids.setdefault(described.operation.api, []).append(described.operation.id)
        return [
            Api(name=n, operations=len(its), digest=digest(sorted(its))) for n, its in ids.items()
        ]

    def nearest(self, text: str, most: int | None = None) -> list[Controller]:
        """The operations that share a word with the text, best first."""
        return [self[name] for name in self.nearest_names(text, most)]

    def nearest_names(self, text: str, most: int | None = None) -> list[str]:
        return self._index.nearest(spoken(text), most)

    def signature(self, name: str, most_columns: int = 30) -> str:
        """One line for a prompt: the call, its columns and what it does."""
        described = self._named[name]
        return f"{signature(name, described.operation, most_columns)}. {described.summary}".strip()

    def added_to(self, spec: Spec, plan: Plan) -> Spec:
        """The spec with the operations that a plan names, less those that a reviewer rejected."""
        return self._with(spec, (name for name in plan.functors if not spec.component(name)))

    def refreshed(self, spec: Spec) -> Spec:
        """The spec with its operations as they are described now. A changed one needs a review."""
        known = {c.name: c for c in spec.operations if not c.is_skeleton}
        # A plan outlives an operation that has gone, and runs again if that comes back.
        lost = {n for q in spec.questions for n in q.uses if not spec.component(n)}
        spec = self._with(spec.without_components(*known), {*known, *lost})
        same = (
            known[c.name]
            for c in spec.controllers
            if c.name in known and known[c.name].content_hash == c.content_hash
        )
        return spec.with_components(*same)

    def _with(self, spec: Spec, names: Iterable[str]) -> Spec:
        for controller in [self[name] for name in sorted(names) if name in self._named]:
            if not spec.rejection(controller.content_hash):
                spec = spec.with_components(controller)
                spec = self._with(spec, (n for n in controller.uses if not spec.component(n)))
        return spec

    @cached_property
    def _index(self) -> Index[str]:
        def text(name: str) -> str:
            described = self._named[name]
            operation = described.operation
            words = [name, name, operation.path, *(a.name for a in operation.offered_arguments)]
            return spoken(" ".join([*words, described.summary, described.keywords]))

        return Index(self._named, text)


def _named(
    operations: list[Described],
    kept: dict[tuple[str, str], str],
    taken: Collection[str],
    reserved: Collection[str],
) -> dict[str, Described]:
    """An operation that is in the spec keeps its name, whatever has been added since."""
    keys = {described.operation.key for described in operations}
    used, named = {*taken, *(name for key, name in kept.items() if key in keys)}, {}
    for described in operations:
        operation = described.operation
        name = kept.pop(operation.key, None)
        if name is None:
            name = identifier(operation.id)
            if name in used or is_reserved(name, reserved):
                name = unused(f"{operation.api}_{name}", used)
        used.add(name)
        named[name] = described
    return named
