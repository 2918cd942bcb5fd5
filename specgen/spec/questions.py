"""A question with its plan, and the words that seeds have taught."""

from typing import Any, Literal, TypeAlias

from pydantic import JsonValue

from specgen.records import Record
from specgen.spec.approval import Approval
from specgen.text.names import digest

Status: TypeAlias = Literal["gap", "typed", "ran", "matched"]
Planner: TypeAlias = Literal["seed", "recall", "builtin", "model", "reviewer"]


class Drafted(Record):
    """A plan as its planner wrote it, kept once minimizing has rewritten it."""

    hash: str
    size: int
    uses: list[str]


class Question(Record):
    id: str
    text: str
    origin: Literal["seed", "expanded", "asked"]
    seed: str = ""
    """The id of the seed that an expanded question came from."""
    varied: bool = False
    """It was made by changing one slot of its seed, and so says nothing new about the domain."""
    answer: JsonValue = None
    priority: int | float | str | None = None
    owner: str = ""
    declared: str = ""
    """For a seed, a hash of the text, answer and plan that the team wrote."""
    expanded_to: int = 0
    status: Status
    gaps: list[str] = []
    planner: Planner | None = None
    """Who planned it last, with or without success. None while it waits to be planned."""
    plan: list[str] = []
    uses: list[str] = []
    flow: list[str] = []
    """Which component feeds which, each as `a -> b`."""
    waits_for: list[str] = []
    assumptions: list[str] = []
    """Its planner's assumptions. The reviewer is shown them, and approval clears them."""
    reopened_by: list[str] = []
    """The controllers that it calls and that have changed since it was reviewed."""
    drafted: Drafted | None = None
    tool_name: str = ""
    """What a model would call its plan as a task tool."""
    is_private: bool = False
    """It spells a value of a scoped table, and so is never shown as an example."""
    approval: Approval | None = None

    @property
    def seed_id(self) -> str:
        return self.seed or self.id

    @property
    def content_hash(self) -> str:
        return digest(self.text, self.plan)

    @property
    def is_approved(self) -> bool:
        return self.approval is not None and self.approval.hash == self.content_hash

    @property
    def has_sound_plan(self) -> bool:
        return self.status != "gap" and not self.is_mismatched

    @property
    def is_mismatched(self) -> bool:
        return self.status == "ran" and self.answer is not None

    def without_plan(self, *gaps: str, planner: Planner | None) -> "Question":
        cleared: dict[str, Any] = {"plan": [], "uses": [], "flow": [], "waits_for": []}
        cleared |= {"assumptions": [], "reopened_by": [], "drafted": None, "approval": None}
        return self.but(status="gap", gaps=list(gaps), planner=planner, **cleared)


class Word(Record):
    """A word that the seeds' known answers taught the built-in planner."""

    phrase: str
    table: str = ""
    """With no table, it only joins other words, as `in` does."""
    column: str = ""
    counts: bool = False
    """The column holds how many of them there are."""
    above: int | float | None = None
    """It is an adjective for the rows whose column is above this."""
    ranks: bool = False
    """It is a superlative, which ranks the table's rows by the column."""
    seeds: list[str] = []
    """The ids of a few seeds that confirm it."""

    @property
    def meaning(self) -> str:
        place = f"{self.table}.{self.column}"
        if not self.table:
            return "adds nothing to a question"
        if not self.column:
            return f"means the rows of {self.table}"
        if self.above is not None:
            return f"means {place} above {self.above:,}"
        return f"ranks by {place}" if self.ranks else f"means {place}"

    def __str__(self) -> str:
        return f'"{self.phrase}" {self.meaning}'

    @property
    def content_hash(self) -> str:
        # A rejected meaning must not come back with another threshold.
        return digest("word", self.phrase, self.table, self.column)
