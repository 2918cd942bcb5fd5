"""What the engine asks of its worker. Each request is typed by its result."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from specgen.data.catalog import Catalog
from specgen.engine.caller import Caller
from specgen.engine.outcome import Outcome
from specgen.project.folder import Folder
from specgen.spec.components import Component, Controller
from specgen.spec.plan import Plan
from specgen.spec.terms import Term

Result = TypeVar("Result")


class Request(Generic[Result]):
    """The worker sends back its result, or a SpecgenError."""


@dataclass(frozen=True)
class Start(Request[None]):
    folder: Folder
    catalog: Catalog


@dataclass(frozen=True)
class Load(Request[None]):
    library: str
    components: list[Component]
    rules: dict[str, str]
    """The text of each of the team's rule files, by its path."""


@dataclass(frozen=True)
class RunPlan(Request[Outcome]):
    plan: Plan | str
    most_rows: int
    caller: Caller


@dataclass(frozen=True)
class Stop:
    """Cuts short the request that is running, which still replies. It has no reply of its own."""


@dataclass(frozen=True)
class ReadPlan(Request[Plan]):
    text: str


@dataclass(frozen=True)
class ReadTerms(Request[list[Term]]):
    text: str


@dataclass(frozen=True)
class TidyClause(Request[Controller]):
    controller: Controller


@dataclass(frozen=True)
class CheckDefinition(Request[Controller]):
    name: str


@dataclass(frozen=True)
class ReservedNames(Request[frozenset[str]]):
    pass
