"""What a model may reply, and how a proposed component joins a spec."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from specgen.diagnostics import PlanError, suggest
from specgen.planning.bench import Bench
from specgen.project.action_settings import ActionSettings, ArgumentSettings
from specgen.providers.action.declaration import action_controller, checked_action
from specgen.spec.columns import Identifier
from specgen.spec.components import Component, Controller, Model
from specgen.spec.implementations import Python, clause_or_skeleton
from specgen.spec.interfaces import is_reserved
from specgen.spec.operations import Ownership
from specgen.spec.spec import Spec
from specgen.spec.value_types import ParameterType, ValueType


class Expansion(BaseModel):
    questions: list[str]


class NewColumn(BaseModel):
    name: Identifier
    type: ValueType
    description: str = ""
    values: list[str] = []


class NewJoin(BaseModel):
    column: str
    table: str
    to: str


class NewModel(BaseModel):
    kind: Literal["model"]
    table: Identifier
    definition: str
    key: list[str] = []
    columns: list[NewColumn] = Field(min_length=1)
    joins: list[NewJoin] = []

    def component(self) -> Model:
        model = Model(name=f"get_{self.table}", implementation=Python(), **self.model_dump())
        return model.but(columns=[c.but(unique=[c.name] == self.key) for c in model.columns])


class NewParameter(BaseModel):
    name: Identifier
    type: ParameterType
    description: str = ""
    table: str = ""
    columns: list[NewColumn] = []
    extends: bool = False
    one_row: bool = False


class NewController(BaseModel):
    kind: Literal["controller"]
    name: Identifier
    definition: str
    inputs: list[NewParameter]
    output: NewParameter
    clause: str = ""
    words: list[str] = []
    unit: str = ""

    def component(self) -> Controller:
        return Controller(
            implementation=clause_or_skeleton(self.clause), **self.model_dump(exclude={"clause"})
        )


class NewArgument(NewColumn):
    required: bool = True


class NewAction(BaseModel):
    kind: Literal["action"]
    name: Identifier
    definition: str
    summary: str = ""
    arguments: list[NewArgument]
    returns: list[NewColumn] = []
    ownership: list[Ownership] = []

    def component(self) -> Controller:
        """It is checked when it is admitted, as any other component is."""
        arguments = {
            a.name: ArgumentSettings(
                type=a.type, means=a.description, choices=[*a.values], required=a.required
            )
            for a in self.arguments
        }
        returns = {column.name: column.type for column in self.returns}
        entry = ActionSettings(
            means=self.definition,
            arguments=arguments,
            returns=returns,
            summary=self.summary,
            ownership=self.ownership,
        )
        return action_controller(self.name, entry)


class QuestionPlan(BaseModel):
    id: str
    explanation: str = ""
    gaps: list[str] = []
    action: list[str]
    tool: str = ""


class Design(BaseModel):
    components: list[
        Annotated[NewModel | NewController | NewAction, Field(discriminator="kind")]
    ] = []
    plans: list[QuestionPlan] = []
    describe: list[str] = []
    """Operations that it wants to see, by their names or by words to search for."""


class Naming(BaseModel):
    was: str
    name: Identifier
    definition: str = Field(min_length=1)


class Names(BaseModel):
    names: list[Naming]


class Twins(BaseModel):
    same: list[list[str]]


def admitted(component: Component, spec: Spec, bench: Bench) -> Component:
    """A new component, checked against the spec that it would join. Raises PlanError."""
    known = spec.component(component.name)
    if isinstance(known, Model) and known.is_skeleton and isinstance(component, Model):
        columns = [c for c in component.columns if not known.column(c.name)]
        joins = [join for join in component.joins if join not in known.joins]
        component = known.but(columns=[*known.columns, *columns], joins=[*known.joins, *joins])
    elif known or component.name in bench.engine.operations(spec):
        hint = "Use it as it is, or give the new one another name."
        raise PlanError("twin-component", f"there already is a {component.name}.", hint=hint)
    if is_reserved(component.name, bench.engine.reserved_names):
        message = f"{component.name} is a name of Prolog's, Python's or the kernel's."
        raise PlanError("reserved-name", message, hint="Choose another.")
    checked = well_formed(component, spec, bench)
    if rejection := spec.rejection(checked.content_hash):
        raise PlanError("rejected", f"A reviewer rejected this: {rejection.reason}")
    return checked


def well_formed(component: Component, spec: Spec, bench: Bench) -> Component:
    if isinstance(component, Model):
        names = [column.name for column in component.columns]
        for name in (*component.key, *(join.column for join in component.joins)):
            if name not in names:
                raise PlanError(
                    "unknown-column", f"it has no column {name}.", hint=suggest(name, names)
                )
        _require_different(names)
    if not isinstance(component, Controller):
        return component
    if component.is_action:
        return checked_action(component, spec, has_apis=bool(bench.settings.apis))
    inputs, output = component.inputs, component.output
    _require_different([parameter.name for parameter in inputs])
    if output.extends and not (inputs and inputs[0].type == output.type == "table"):
        raise PlanError("bad-interface", "an output can extend only a first input that is a table.")
    if output.type == "table" and component.is_skeleton and not (output.columns or output.extends):
        raise PlanError("bad-interface", "a skeleton must list the columns of its output.")
    if output.one_row and (output.type != "table" or output.extends or not component.is_skeleton):
        message = "one_row is for a skeleton's output table that extends nothing."
        raise PlanError("bad-interface", message)
    return bench.defined(spec, component)


def _require_different(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise PlanError("bad-interface", f"the name {name} is used twice.")
