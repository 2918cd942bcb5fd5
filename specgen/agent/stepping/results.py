"""A plan's result as a model is shown it: compact, bounded, and free of hidden values."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from specgen.engine.outcome import Outcome
from specgen.planning.privacy import may_show_hidden
from specgen.planning.transcript import Line
from specgen.spec.spec import Spec

_LONGEST = 12_000
_WITHHELD = (
    "The result is withheld, since the plan touches a hidden column. Keep to other columns, or"
    " answer with this plan, and the user alone will see its rows."
)


def shown_result(outcome: Outcome, spec: Spec, hidden_columns: Collection[str]) -> Line:
    """A mask knows only whole values, so a result that may hold a part of one is withheld."""
    assert outcome.result
    if may_show_hidden(outcome, spec, hidden_columns):
        return Line("note", _WITHHELD)
    result = outcome.result
    text, count = _json(result.columns), 0
    for row in result.rows:
        if len(longer := f"{text} {_json([_compact(cell) for cell in row])}") > _LONGEST:
            break
        text, count = longer, count + 1
    if count < result.row_count:
        text += f" Only {count} of {result.row_count} rows fit. Filter, project or unnest them."
    return Line("result", text if result.row_count else f"{text} No row matched.")


def _compact(cell: Any) -> Any:
    """Nested records become a header and rows, and pairs of a key and a value an object."""
    if isinstance(cell, str) and cell.startswith("[{"):  # Nested records arrive as JSON text.
        with suppress(ValueError, RecursionError):
            cell = json.loads(cell)
    if not (isinstance(cell, list) and cell and all(isinstance(item, dict) for item in cell)):
        return cell
    names = list(dict.fromkeys(name for item in cell for name in item))
    if names == ["key", "value"]:
        return {str(item.get("key")): item.get("value") for item in cell}
    return [names, *([_compact(item.get(name)) for name in names] for item in cell)]


def _json(value: Any) -> str:
    # A space after each comma keeps two numbers from reading as one.
    return json.dumps(value, ensure_ascii=False, separators=(", ", ":"))
