"""A reply as the JSON result of a tool, cut to a size that suits a model's context."""

import json
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from specgen.agent.reply import Reply
from specgen.engine.outcome import ROUTINE, Outcome, rows_cut
from specgen.spec.tools import Json, clipped

MOST_ROWS = 100
ROW_CHARACTERS = 20_000
TEXT_CHARACTERS = 4_000


def tool_result(reply: Reply, outcome: Outcome | None, most_rows: int = MOST_ROWS) -> Json:
    result: Json = {"status": reply.status, "result": clipped(reply.result, TEXT_CHARACTERS)}
    if outcome and outcome.is_checked:
        result["trust"] = reply.trust
    routine = [str(note) for note in outcome.findings if note.code in ROUTINE] if outcome else []
    findings = [f for f in reply.findings if f not in reply.result and f not in routine]
    if reply.proposal:
        result["proposal"] = reply.proposal.model_dump(mode="json")
    if reply.status == "answered" or reply.rows:
        rows = _within(reply.rows[:most_rows], ROW_CHARACTERS)
        truncated = len(rows) < reply.row_count
        result |= {
            "columns": reply.columns,
            "rows": rows,
            "row_count": reply.row_count,
            "truncated": truncated,
        }
        if truncated and most_rows:
            findings.insert(0, str(rows_cut(len(rows), reply.row_count)))
    charts = [{"chart": chart.chart, "columns": chart.columns} for chart in reply.charts]
    lists: Json = {"findings": findings, "action": reply.action, "charts": charts}
    for key, items in lists.items():
        if items:
            kept = _within(items, TEXT_CHARACTERS)
            result[key] = kept if len(kept) == len(items) else [*kept, "[cut]"]
    return result


def _within(items: Sequence[Any], characters: int) -> list[Any]:
    """As many whole items, from the first, as fit in so many characters of JSON."""
    sizes = accumulate(len(json.dumps(item, ensure_ascii=False)) for item in items)
    return [item for item, size in zip(items, sizes, strict=True) if size <= characters]
