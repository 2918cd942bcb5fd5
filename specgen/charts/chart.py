"""A view's rows, and their picture as Vega-Lite, SVG or PNG."""

import json
import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from specgen.charts.cells import in_calendar_order, is_numeric, label
from specgen.charts.kind import Picture, Shape, refusal
from specgen.charts.registry import CHART_KINDS
from specgen.charts.vega_lite import framed, narrowed
from specgen.diagnostics import SpecgenError, suggest
from specgen.records import Record

_PNG_SCALE = 2


class Chart(Record):
    """A view's result: the kind of chart, and its columns in the order of the view's arguments.

    Drawing raises SpecgenError if the picture would mislead.
    """

    chart: str
    columns: list[str]
    rows: list[list[Any]]
    row_count: int = 0
    """The number of rows in the whole result, of which `rows` may be only the first."""

    @classmethod
    def of(
        cls, kind: str | None, columns: list[str], rows: list[list[Any]], row_count: int = 0
    ) -> Self:
        """Chart a table's last numeric column or, if it has none, each label's count of rows."""
        if kind is not None and kind not in CHART_KINDS:
            message = f"There is no chart {kind}."
            raise SpecgenError("unknown-chart", message, hint=suggest(kind, CHART_KINDS))
        shape = _shape(columns, rows)
        kind = kind or next((k.name for k in CHART_KINDS.values() if k.suits(shape)), "table")
        roles = CHART_KINDS[kind].roles
        if not roles or CHART_KINDS[kind].finds_columns or not rows:
            return cls(chart=kind, columns=columns, rows=rows, row_count=row_count)
        labels, value = shape.labels, shape.value
        wanted = len(roles) - 1
        if len(labels) < wanted:
            raise refusal(f"a {kind} needs {wanted} of the columns for labels, beside a number")
        if value is not None and len(extra := shape.groupings[wanted - 1 :]) > 1:
            # A grouping that the kind has no place for joins its category.
            if roles[0] != "category" or wanted > 1:
                raise refusal(f"a {kind} has no place for {columns[extra[-1]]}")
            joined = [[" / ".join(label(row[n]) for n in extra), row[value]] for row in rows]
            names = [" and ".join(columns[n] for n in extra), columns[value]]
            return cls(chart=kind, columns=names, rows=joined, row_count=row_count)
        labels = labels[:wanted]
        names = [columns[place] for place in labels]
        if value is not None:
            cells = [[row[place] for place in (*labels, value)] for row in rows]
            return cls(
                chart=kind, columns=[*names, columns[value]], rows=cells, row_count=row_count
            )
        if row_count > len(rows):
            raise refusal("the table has no number, and too many rows to count here")
        counts = Counter(json.dumps([row[place] for place in labels]) for row in rows)
        cells = [[*json.loads(label), count] for label, count in counts.items()]
        return cls(chart=kind, columns=[*names, "count"], rows=cells, row_count=len(cells))

    @classmethod
    def kinds_for(cls, columns: list[str], rows: list[list[Any]], row_count: int = 0) -> list[str]:
        """The kinds of chart that can show a table without misleading."""
        shape, found = _shape(columns, rows), []
        for kind in CHART_KINDS.values():
            if kind.roles and len(rows) > 1 and kind.fits(shape):
                with suppress(SpecgenError):
                    cls.of(kind.name, columns, rows, row_count).vega_lite()
                    found.append(kind.name)
        return found

    def vega_lite(self) -> Picture:
        """Return a specification that holds all its data and loads nothing from the network."""
        if not self.rows:
            raise refusal("there are no rows")
        kind = CHART_KINDS[self.chart]
        rows = in_calendar_order(self.rows, 0) if kind.roles else self.rows
        picture, notes = kind.draw(self.columns, rows)
        if self.row_count > len(self.rows):
            notes.append(f"From the first {len(self.rows):,} of {self.row_count:,} rows.")
        return framed(picture, notes)

    def svg(self, width: int | None = None) -> str:
        """With a `width` in pixels, it is laid out to fit that, and its text keeps its size."""
        import vl_convert

        picture = narrowed(self.vega_lite(), width) if width else self.vega_lite()
        return vl_convert.vegalite_to_svg(picture, allowed_base_urls=[])

    def png(self) -> bytes:
        import vl_convert

        return vl_convert.vegalite_to_png(self.vega_lite(), scale=_PNG_SCALE, allowed_base_urls=[])

    def save(self, file: str | os.PathLike[str]) -> None:
        """Write SVG, PNG or Vega-Lite, as the name ends in .svg, .png or .json."""
        path = Path(file)
        match path.suffix.lower():
            case ".svg":
                path.write_bytes(self.svg().encode())
            case ".png":
                path.write_bytes(self.png())
            case ".json":
                path.write_bytes(json.dumps(self.vega_lite()).encode())
            case _:
                message = "a chart's file must end in .svg, .png or .json."
                raise SpecgenError("bad-value", message, str(path))


def _shape(columns: list[str], rows: list[list[Any]]) -> Shape:
    positions = range(len(columns))
    ids = [n for n in positions if columns[n] == "id" or columns[n].endswith("_id")]
    numbers = [n for n in positions if is_numeric([row[n] for row in rows])]
    value = next((n for n in reversed(numbers) if n not in ids), None)
    labels = [n for n in positions if n != value]
    return Shape(rows, sorted(labels, key=lambda n: n in ids), value, columns)
