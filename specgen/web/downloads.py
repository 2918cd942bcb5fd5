"""An answer as a file: all its rows as CSV, or its chart as SVG or PNG."""

import csv
import io
import json
from contextlib import closing
from typing import Any, Literal

from fastapi import APIRouter, Response

from specgen.agent.built_domain import open_built
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.text.names import snake_case
from specgen.web.site import Visit, Visiting

router = APIRouter(prefix="/ask")
_MOST_ROWS = 1_000_000
_NARROW = 340
_FORMULA_STARTS = ("=", "+", "-", "@")


@router.get("/{exchange}/rows.csv")
def rows(visit: Visit, exchange: str) -> Response:
    reply = visit.reply(exchange)
    text = io.StringIO()
    # Every text is quoted, so that no spreadsheet's own separator can start a new cell in it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(as_cell, row) for row in [reply.columns, *_all_rows(visit, reply)])
    return _file(text.getvalue().encode("utf-8-sig"), "text/csv", reply, "csv")


@router.get("/{exchange}/chart.{form}")
def chart(
    visit: Visit,
    exchange: str,
    form: Literal["svg", "png"],
    view: str | None = None,
    narrow: bool = False,
) -> Response:
    reply = visit.reply(exchange)
    drawn = reply.chart(view)
    if form == "png":
        return _file(drawn.png(), "image/png", reply, form)
    return _file(drawn.svg(_NARROW if narrow else None).encode(), "image/svg+xml", reply, form)


def as_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front.

    >>> [as_cell(value) for value in ("=1+1", " @a", "a", -2, True, ["a"])]
    ["'=1+1", "' @a", 'a', -2, 'true', '["a"]']
    """
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula else value


def _all_rows(visit: Visiting, reply: Reply) -> list[list[Any]]:
    """A reply holds only the first rows of a long result, whose plan is then run again."""
    if reply.row_count <= len(reply.rows):
        return reply.rows
    if reply.row_count > _MOST_ROWS:
        raise SpecgenError("too-large", f"A download may have {_MOST_ROWS:,} rows at most.")
    spec, bench = open_built(visit.scoped_folder)
    with closing(bench):
        outcome = bench.run(spec, reply.action, reply.row_count, visit.caller)
    result = outcome.result
    if not result or (result.columns, result.row_count) != (reply.columns, reply.row_count):
        problem = " ".join(map(str, outcome.diagnostics)) or "The data has changed. Ask again."
        raise SpecgenError("stale", f"The rows cannot be read again. {problem}")
    return result.rows


def _file(content: bytes, media_type: str, reply: Reply, suffix: str) -> Response:
    name = snake_case(reply.question).encode("ascii", "ignore").decode()[:60].strip("_")
    headers = {"content-disposition": f'attachment; filename="{name or "answer"}.{suffix}"'}
    return Response(content, media_type=media_type, headers=headers)
