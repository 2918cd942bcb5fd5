"""An action's controller, from what domain.yaml or a planner says of it."""

import ast
import keyword
import re
from typing import Any

from specgen.diagnostics import PlanError, suggest
from specgen.project.action_settings import ActionSettings, ArgumentSettings
from specgen.providers.python.discovery import TeamTool
from specgen.spec.columns import Parameter
from specgen.spec.components import Controller
from specgen.spec.implementations import PLACEHOLDER, ActionSkeleton
from specgen.spec.operations import Argument, Ownership
from specgen.spec.shapes import UNDESCRIBED
from specgen.spec.spec import Spec
from specgen.spec.value_types import TYPES
from specgen.text.names import spoken

SUPPLIED = ("caller", "idempotency_key")
"""What a function is given beside its arguments, if it takes them."""

_FORMATS = {"date": "date", "timestamp": "date-time"}
_ANNOTATED = {
    spelling: name
    for name, type_ in TYPES.items()
    if type_.sql
    for spelling in (type_.annotation, type_.annotation.removeprefix("datetime."))
}


def action_controller(name: str, entry: ActionSettings, tool: TeamTool | None = None) -> Controller:
    """Raises PlanError if its arguments are not given, and cannot be read from the tool."""
    arguments = _arguments_of(tool) if entry.arguments is None else entry.arguments
    skeleton = ActionSkeleton(
        id=name,
        arguments=[_argument(*named) for named in arguments.items()],
        ownership=entry.ownership,
        result=_result_shape(entry),
        wording=entry.summary,
    )
    return Controller(
        kind="controller",
        name=name,
        definition=entry.means or f"{spoken(name).capitalize()}.",
        implementation=skeleton,
        inputs=[Parameter(name="arguments", type="arguments")],
        output=Parameter(name="proposal", type="table"),
    )


def checked_action(action: Controller, spec: Spec, *, has_apis: bool) -> Controller:
    """The action, with the components that its ownership reads. Raises PlanError."""
    skeleton = action.implementation
    assert isinstance(skeleton, ActionSkeleton)
    names = [argument.name for argument in skeleton.arguments]
    for name in names:
        if name in SUPPLIED or keyword.iskeyword(name):
            raise PlanError("bad-action", f"an argument cannot be named {name}.")
    if any(rule.field for rule in skeleton.ownership):
        hint = "Its result comes too late to protect anything."
        raise PlanError("bad-action", "an action is owned through an `argument`.", hint=hint)
    named = [*(r.argument for r in skeleton.ownership), *re.findall(PLACEHOLDER, skeleton.wording)]
    for name in (name for name in named if name not in names):
        raise PlanError("bad-action", f"it has no argument {name}.", hint=suggest(name, names))
    owners = {_owner(rule, spec, has_apis) for rule in skeleton.ownership if rule.row_of}
    return action.but(uses=sorted(owners))


def _owner(rule: Ownership, spec: Spec, has_apis: bool) -> str:
    """The component that holds a caller's own values. An operation is found when a plan runs."""
    models = {model.table: model for model in spec.models}
    model = models.get(rule.source)
    if model is None and not has_apis:
        message = f"there is no table {rule.source}."
        raise PlanError("bad-ownership", message, hint=suggest(rule.source, models))
    if model and not (model.column(rule.column) and model.scope):
        message = f"{rule.row_of} is not a column of a table that has a scope."
        raise PlanError("bad-ownership", message)
    return model.name if model else rule.source


def _arguments_of(tool: TeamTool | None) -> dict[str, ArgumentSettings]:
    hint = "List them under `arguments`, as in {order_id: integer}."
    if tool is None:
        raise PlanError(
            "bad-action", "tools/ has no such function to take arguments from.", hint=hint
        )
    arguments = {}
    for parameter in (p for p in tool.named if p.name not in SUPPLIED):
        written = _without_none(parameter.annotation)
        if written not in _ANNOTATED:
            message = f"tools/{tool.path.name} does not give {parameter.name} a plain type."
            raise PlanError("bad-action", message, hint=hint)
        settings = {"type": _ANNOTATED[written], "required": parameter.is_required}
        arguments[parameter.name] = ArgumentSettings.model_validate(settings)
    return arguments


def _without_none(annotation: ast.expr | None) -> str:
    match annotation:
        case ast.BinOp(left=left, right=ast.Constant(value=None)):
            return ast.unparse(left)
    return ast.unparse(annotation) if annotation else ""


def _argument(name: str, given: ArgumentSettings) -> Argument:
    schema = {k: v for k, v in TYPES[given.type].json_schema.items() if k != "description"}
    limits = {"enum": given.choices or None, "minimum": given.minimum, "maximum": given.maximum}
    limits = {key: value for key, value in limits.items() if value is not None}
    if "items" in schema:
        schema["items"] = schema["items"] | limits
    else:
        schema |= limits | ({"format": _FORMATS[given.type]} if given.type in _FORMATS else {})
    return Argument(name=name, accepts=schema, required=given.required, description=given.means)


def _result_shape(entry: ActionSettings) -> Any:
    def shape(type_name: str) -> Any:
        item = type_name.removeprefix("list[").removesuffix("]")
        return type_name if item == type_name else [item]

    return {name: shape(type_name) for name, type_name in entry.returns.items()} or UNDESCRIBED
