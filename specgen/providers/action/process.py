"""Calling a team's action in a process of its own, which can be stopped if it hangs.

What the function prints goes to standard error, so it cannot get into a reply.
"""

import json
import os
import pickle
import subprocess
import sys
from dataclasses import asdict, dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from specgen.apis.arguments import Arguments
from specgen.apis.service import Performance
from specgen.diagnostics import Declined
from specgen.engine.caller import Caller
from specgen.providers.python.discovery import TeamTool
from specgen.providers.python.invocation import import_tool
from specgen.spec.implementations import Operation

_FROM_TEXT: dict[Any, Any] = {"date": date.fromisoformat, "date-time": datetime.fromisoformat}


@dataclass(frozen=True)
class Call:
    tool: TeamTool
    operation: Operation
    arguments: Arguments
    caller: Caller
    key: str


def perform_apart(call: Call, seconds: float) -> Performance:
    command = [sys.executable, "-P", "-m", __name__]
    try:
        ended = subprocess.run(
            command, input=pickle.dumps(call), stdout=subprocess.PIPE, timeout=seconds, check=False
        )
        return Performance(**json.loads(ended.stdout))
    except OSError as error:
        return Performance("not_sent", f"No process could be started: {error.strerror}.")
    except subprocess.TimeoutExpired:
        return Performance("unknown", f"{call.operation.id} was stopped after {seconds:g} s.")
    except ValueError:
        return Performance("unknown", f"{call.operation.id} ended without giving a result.")


def _perform(call: Call) -> Performance:
    name = call.operation.id
    try:
        function, keywords = getattr(import_tool(call.tool), name), _keywords(call)
    except Exception as error:
        return Performance("not_sent", f"tools/{call.tool.path.name} raised {error!r} on import.")
    try:
        result = function(**keywords)
        # A generator does its work only as it is read.
        return Performance("done", reply=list(result) if hasattr(result, "__next__") else result)
    except Declined as declined:
        return Performance("refused", str(declined))
    except Exception as error:
        return Performance("unknown", f"{name} raised {error!r}, perhaps after making its change.")


def _keywords(call: Call) -> dict[str, Any]:
    """An optional argument that is left out has the function's own default, or else None."""
    keywords = dict.fromkeys(p.name for p in call.tool.named if p.is_required)
    for name, value in call.arguments.items():
        argument = call.operation.argument(name)
        parse = _FROM_TEXT.get(argument.accepts.get("format")) if argument else None
        keywords[name] = parse(value) if parse and value else value
    supplied = {"caller": call.caller, "idempotency_key": call.key}
    return keywords | {p.name: supplied[p.name] for p in call.tool.named if p.name in supplied}


def _as_json(value: Any) -> Any:
    return float(value) if isinstance(value, Decimal) else str(value)


def _main() -> None:
    call = pickle.load(sys.stdin.buffer)  # It comes from the parent process alone.
    with os.fdopen(os.dup(1), "w") as replies:
        os.dup2(2, 1)
        performance = _perform(call)
        try:
            replies.write(json.dumps(asdict(performance), default=_as_json, allow_nan=False))
        except (TypeError, ValueError, RecursionError):
            replies.write(json.dumps({"status": "done", "message": "Its result is not JSON."}))


if __name__ == "__main__":
    _main()
