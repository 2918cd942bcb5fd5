"""A proposal in words that a customer can read. Every argument is shown, whole."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from specgen.spec.components import Controller
from specgen.spec.implementations import PLACEHOLDER, ActionSkeleton
from specgen.spec.steps import EarlierResult, Step
from specgen.text.names import snake_case, spoken

_IN_DOUBT = "This was tried before, and it is not known yet whether that went through."


def step_summary(action: Controller, step: Step, is_in_doubt: bool) -> str:
    values = {**step.arguments, **step.from_results}
    skeleton = action.implementation
    wording = skeleton.wording if isinstance(skeleton, ActionSkeleton) else ""
    named = re.findall(PLACEHOLDER, wording)
    if wording and all(name in values for name in named):
        text = re.sub(PLACEHOLDER, lambda found: _value(values[found[1]]), wording)
        values = {name: value for name, value in values.items() if name not in named}
    else:
        text = re.split(r"(?<=\.)\s", action.definition.strip())[0]
    details = f" ({_fields(values)})" if values else ""
    return f"{text.rstrip('.')}{details}." + f" {_IN_DOUBT}" * is_in_doubt


def proposal_summary(steps: Sequence[str], answers: Mapping[str, Any]) -> str:
    numbered = [f"({n}) {step}" for n, step in enumerate(steps, 1)] if len(steps) > 1 else steps
    return " ".join([*numbered, *[f"You stated this: {_fields(answers)}."] * bool(answers)])


def _fields(values: Mapping[str, Any]) -> str:
    return "; ".join(f"{_label(name)}: {_value(value)}" for name, value in values.items())


def _label(name: str) -> str:
    return spoken(snake_case(name)) if name.isascii() and name.isidentifier() else _value(name)


def _value(value: Any) -> str:
    match value:
        case EarlierResult():
            return f"the {spoken(value.field)} from step {value.step}"
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return str(int(value))
        case None | []:
            return "none"
        case list():
            return ", ".join(map(_value, value))
        case dict():
            return f"({_fields(value)})" if value else "empty"
        case str() if not re.fullmatch(r"[\w#@/:+'-]+(?:[ .][\w#@/:+'-]+){0,2}", value):
            # Quoted and escaped, a value cannot pass for the summary's own words.
            shown = (c if c.isprintable() and c not in "“”" else ascii(c)[1:-1] for c in value)
            return f"“{''.join(shown)}”"
    return str(value)
