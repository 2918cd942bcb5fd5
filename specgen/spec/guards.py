"""A guard: the theory of norms that decides an action, and the plan that gives it its facts."""

from typing import Any, Literal, TypeAlias

from specgen.records import Record
from specgen.spec.approval import Approval
from specgen.spec.columns import Identifier
from specgen.text.names import digest

FactValue: TypeAlias = bool | int | float | str | None
"""The value of one fact. None is unknown."""


class AskedFact(Record):
    """A fact that only the person has."""

    question: str
    choices: list[str] = []
    """The answers that a fact of text may have. With none, any text is an answer."""
    argument: str = ""
    """The argument of the call that states it, if one does."""


class GuardCase(Record):
    """An example, and the verdict that it should get."""

    name: str
    facts: dict[str, FactValue] = {}
    """A case after the first lists only the facts in which it differs from the first."""
    expect: Literal["permitted", "refused", "incomplete"]


class GuardDefinition(Record):
    """What a team writes in guards/ACTION.yaml, a model drafts, and a reviewer edits."""

    rules: str = ""
    """The text of the theory."""
    theory: str = ""
    """In place of `rules`, the name of a theory in norms/."""
    query: str = ""
    """What must hold for the action to be permitted. By default it is `perm(ACTION)`."""
    plan: str = ""
    """Goals that bind the tables in `facts`."""
    facts: dict[str, list[str]] = {}
    """For each of those tables, the columns that are facts. Each is named after a predicate."""
    ask: dict[str, AskedFact] = {}
    cases: list[GuardCase] = []
    unenforced: list[str] = []
    """What the policy requires of this action and no rule enforces, with the reason."""


class PolicyParagraph(Record):
    label: str
    line: int
    text: str


class Guard(Record):
    action: Identifier
    parameters: dict[str, dict[str, Any]] = {}
    """The JSON Schema of each of the action's arguments."""
    definition: GuardDefinition = GuardDefinition()
    files: dict[str, str] = {}
    """The digest of each of the team's files that it rests on, by its path in the domain."""
    drafted_by: str = ""
    """The model that wrote it. With none, it comes from the team's file."""
    uses: list[str] = []
    """The components that its plan reads."""
    enforces: list[int] = []
    """The first line of each paragraph of the policy that a rule quotes."""
    in_english: list[str] = []
    """Each rule, read back with its citation."""
    withheld: str = ""
    """Why it permits nothing: a reviewer rejected it, or no draft passed the checks."""
    awaits_draft: bool = False
    """A build with a model drafts it again."""
    approval: Approval | None = None

    @property
    def file(self) -> str:
        return guard_file(self.action)

    @property
    def query(self) -> str:
        return self.definition.query or f"perm({self.action})"

    @property
    def policy(self) -> str:
        """The path of the text that its rules quote, if they quote one."""
        return next((path for path in self.files if path.startswith("docs/")), "")

    @property
    def content_hash(self) -> str:
        content: Any = {"action", "parameters", "definition", "files"}
        return digest(self.model_dump(include=content, exclude_defaults=True))

    @property
    def is_approved(self) -> bool:
        is_pinned = self.approval is not None and self.approval.hash == self.content_hash
        return is_pinned and not self.withheld

    @property
    def awaits_review(self) -> bool:
        return not (self.is_approved or self.withheld)

    @property
    def refusal(self) -> str:
        return f"{self.action} is refused, because its guard is withheld. {self.withheld}"

    def rejected(self, reason: str) -> "Guard":
        return self.but(withheld=f"A reviewer rejected it: {reason}", approval=None)


def guard_file(action: str) -> str:
    return f"guards/{action}.yaml"
