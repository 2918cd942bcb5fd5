"""The spec: one pydantic model, of which every output is a pure function."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, JsonValue, StringConstraints

from specgen.records import Record
from specgen.text.names import digest

FORMAT = 1
DEFAULT_EXPANSION = 10

ValueType: TypeAlias = Literal[
    "text",
    "integer",
    "number",
    "boolean",
    "date",
    "timestamp",
    "time",
    "list[text]",
    "list[integer]",
    "list[number]",
]
ParameterType: TypeAlias = ValueType | Literal["table", "column", "columns"]
Chart: TypeAlias = Literal[
    "bar", "grouped_bar", "stacked_bar", "line", "pie", "doughnut", "table", "map", "value"
]
Status: TypeAlias = Literal["gap", "typed", "ran", "matched"]
Planner: TypeAlias = Literal["seed", "recall", "builtin", "model", "reviewer"]
Identifier: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]

NUMERIC = ("integer", "number")
DATED = ("date", "timestamp")


def list_of(item: str) -> ValueType:
    """The type of a list of such items. Any but numbers are kept as text."""
    lists: dict[str, ValueType] = {"integer": "list[integer]", "number": "list[number]"}
    return lists.get(item, "list[text]")


class Approval(Record):
    by: str
    hash: str
    automatic: bool = False


class Column(Record):
    name: str
    type: ValueType
    label: str = ""
    """The name as the source spells it, where that differs."""
    description: str = ""
    unique: bool = False
    nullable: bool = False
    empty: bool = False
    """No row has a value, so nothing shows its real type."""
    values: list[str] = []
    """Every value of a categorical column. In a remote table, there may be others."""


class Join(Record):
    """Each row's `column` names at most one row of `table`, by that table's column `to`."""

    column: str
    table: str
    to: str
    optional: bool = False
    """Some rows name no row there."""


class Parameter(Record):
    name: Identifier
    type: ParameterType
    description: str = ""
    columns: list[Column] = []
    """For a table: the columns that an input must have, or that the output has."""
    table: str = ""
    """For an input table: the table whose rows it is meant for."""
    extends: bool = False
    """For the output table: it also keeps every column of the first input."""


class _Component(Record):
    name: Identifier
    definition: str
    declared: str = ""
    """For a component that the data or the glossary declares, a hash of that declaration."""
    replaces: list[str] = []
    """The proposals that were merged into it."""
    approval: Approval | None = None

    @property
    def content_hash(self) -> str:
        # What merely follows the rows of the data is no one's decision.
        columns = {"columns": {"__all__": {"values", "unique", "nullable", "empty"}}}
        observed = {
            **columns,
            "inputs": {"__all__": columns},
            "joins": {"__all__": {"optional"}},
        }
        history = dict.fromkeys(["approval", "declared", "uses", "replaces", "fragment"], True)
        exclude: Any = history | observed
        return digest(self.model_dump(exclude=exclude, exclude_defaults=True))

    @property
    def is_approved(self) -> bool:
        return self.approval is not None and self.approval.hash == self.content_hash


class Model(_Component):
    """A table. Without a source it is a Python skeleton that returns the rows."""

    kind: Literal["model"]
    table: str
    source: str = ""
    """A file under data/, or `name:table` in one of the domain's sources."""
    scope: str = ""
    """The column that says whose each row is. Keys and uniqueness then hold within one scope."""
    key: list[str] = []
    columns: list[Column]
    joins: list[Join] = []

    @property
    def is_skeleton(self) -> bool:
        return not self.source

    @property
    def is_remote(self) -> bool:
        return ":" in self.source.partition("/")[0]

    @property
    def inputs(self) -> list[Parameter]:
        return []

    @property
    def output(self) -> Parameter:
        return Parameter(name="rows", type="table", columns=self.columns)

    def column(self, name: str) -> Column | None:
        return next((column for column in self.columns if column.name == name), None)


class Norm(Record):
    """What a controller asks of a theory in norms/."""

    theory: str
    source: str = ""
    """The theory's text, under docs/."""
    digest: str
    """Of the theory and that text, so that an edit to either reopens the review."""
    one_of: int
    """How many controllers the theory declares."""
    query: str = ""
    """Its one variable stands for a row. With no query, the controller lists the rules."""
    facts: list[Column] = []
    """The columns that it reads, where a table has them."""

    @property
    def file(self) -> str:
        return f"norms/{self.theory}.pl"


class Controller(_Component):
    """A measure, segment, rule or algorithm. With no clause or norm, it is a Python skeleton."""

    kind: Literal["controller"]
    inputs: list[Parameter]
    output: Parameter
    clause: str = ""
    norm: Norm | None = None
    uses: list[str] = []
    words: list[str] = []
    """What questions call it."""
    unit: str = ""
    fragment: str = ""
    """For a controller that names what several plans repeated, a hash of those goals."""

    @property
    def is_skeleton(self) -> bool:
        return not (self.clause or self.norm)


class View(_Component):
    """A result shape, and the chart that suits it."""

    kind: Literal["view"]
    chart: Chart
    inputs: list[Parameter]

    @property
    def is_skeleton(self) -> bool:
        return False

    @property
    def output(self) -> None:
        return None


Component: TypeAlias = Annotated[Model | Controller | View, Field(discriminator="kind")]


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
    """What its planner took for granted. They are for its reviewer, and go once it is approved."""
    drafted: Drafted | None = None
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
        cleared |= {"assumptions": [], "drafted": None, "approval": None}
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


class Rejection(Record):
    """Something that a reviewer turned down. It is never proposed again."""

    kind: Literal["question", "plan", "component", "merge", "orphan", "word"]
    subject: str
    hash: str
    also: list[str] = []
    """The hashes of the same thing, spelled in other ways."""
    reason: str


class Spec(Record):
    format: int
    name: str
    description: str = ""
    expand: int = DEFAULT_EXPANSION
    seed_scope: str | None = None
    """The scope in which the questions were run, and of which their known answers hold."""
    components: list[Component] = []
    facts: list[str] = []
    """The tables that are small enough to be Prolog facts too."""
    domains: list[str] = []
    """The columns of those tables that have a predicate for their values."""
    codes: dict[str, list[str]] = {}
    """For each `table.column`, the values that docs/ lists and no row has."""
    words: list[Word] = []
    selection_gap: float = 0
    """How far the last selection's cost may be above the least, as a share of that cost."""
    questions: list[Question] = []
    rejections: list[Rejection] = []

    @property
    def models(self) -> list[Model]:
        return [c for c in self.components if isinstance(c, Model)]

    @property
    def scopes(self) -> dict[str, str]:
        return {model.table: model.scope for model in self.models if model.scope}

    @property
    def has_remote_tables(self) -> bool:
        return any(model.is_remote for model in self.models)

    @property
    def controllers(self) -> list[Controller]:
        return [c for c in self.components if isinstance(c, Controller)]

    @property
    def views(self) -> list[View]:
        return [c for c in self.components if isinstance(c, View)]

    @property
    def seeds(self) -> list[Question]:
        return [q for q in self.questions if q.origin == "seed"]

    def component(self, name: str) -> Component | None:
        return next((c for c in self.components if c.name == name), None)

    def question(self, question_id: str) -> Question:
        return next(q for q in self.questions if q.id == question_id)

    def family(self, seed_id: str) -> list[Question]:
        """A seed and the questions expanded from it."""
        return [q for q in self.questions if q.seed_id == seed_id]

    def users(self, component: str) -> list[Question]:
        return [q for q in self.questions if component in q.uses]

    def rejection(self, content_hash: str) -> Rejection | None:
        return next((r for r in self.rejections if content_hash in (r.hash, *r.also)), None)

    def with_components(self, *components: Component) -> "Spec":
        """Add or replace components. They stay in one order: by kind, then by name."""
        merged = {c.name: c for c in (*self.components, *components)}
        kinds = ["model", "controller", "view"]
        ordered = sorted(merged.values(), key=lambda c: (kinds.index(c.kind), c.name))
        return self.but(components=ordered)

    def without_components(self, *names: str) -> "Spec":
        return self.but(components=[c for c in self.components if c.name not in names])

    def with_questions(self, *questions: Question) -> "Spec":
        """Add or replace questions. Each seed is followed by its own."""
        merged = {q.id: q for q in (*self.questions, *questions)}
        place = {question_id: index for index, question_id in enumerate(merged)}
        return self.but(questions=sorted(merged.values(), key=lambda q: place[q.seed_id]))
