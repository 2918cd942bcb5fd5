"""One call of an action, given as a name and JSON, as the plan that proposes it."""

import json
from collections.abc import Mapping
from datetime import date, time
from typing import Any

from specgen.apis.arguments import as_pairs
from specgen.diagnostics import SpecgenError, suggest
from specgen.files.text_files import checked_json
from specgen.spec.components import Controller
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import call
from specgen.spec.tools import clipped


def approved_action(spec: Spec, name: Any) -> Controller:
    approved = {c.name: c for c in spec.controllers if c.is_action and c.is_approved}
    if not isinstance(name, str) or name not in approved:
        shown = clipped(ascii(name), 80)
        hint = suggest(shown.strip("'"), approved) if approved else "This domain has none."
        raise SpecgenError("unknown-action", f"There is no approved action {shown}.", hint=hint)
    return approved[name]


def plan_of(action: Controller, arguments: Any) -> Plan:
    return Plan([call(action.name, as_pairs(json_object(arguments, "arguments")), ANSWER)])


def json_object(given: Any, what: str) -> dict[str, Any]:
    """A caller's values, as JSON would carry them. Raises SpecgenError."""
    if not isinstance(given, Mapping):
        raise SpecgenError("bad-value", f"The {what} should be an object of names and values.")
    try:
        text = json.dumps(dict(given), allow_nan=False, default=_iso_format)
        plain: dict[str, Any] = checked_json(json.loads(text), text, f"the {what}")
    except (TypeError, ValueError, RecursionError):
        raise SpecgenError("bad-value", f"The {what} hold a value that is not JSON.") from None
    return plain


def _iso_format(value: Any) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    raise TypeError
