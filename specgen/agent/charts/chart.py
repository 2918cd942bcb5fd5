"""A view's rows, and their picture as Vega-Lite, SVG or PNG."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any, Self

from specgen.agent.charts import figures, maps
from specgen.agent.charts.columns import Picture, is_numeric, is_time, refusal
from specgen.diagnostics import SpecgenError, suggest
from specgen.records import Record
from specgen.spec.views import CHART_ROLES

_PNG_SCALE = 2


class Chart(Record):
    """A view's result: the kind of chart, and its columns in the order of the view's arguments.

    What cannot be drawn truthfully raises SpecgenError.
    """

    chart: str
    columns: list[str]
    rows: list[list[Any]]
    row_count: int = 0
    """More than `len(rows)` where the list is cut."""

    @classmethod
    def of(
        cls, kind: str | None, columns: list[str], rows: list[list[Any]], row_count: int = 0
    ) -> Self:
        """Any table as a chart of its last number, or else of how many rows each label has."""
        if kind is not None and kind not in CHART_ROLES:
            message = f"There is no chart {kind}."
            raise SpecgenError("unknown-chart", message, hint=suggest(kind, CHART_ROLES))
        kind = kind or _suiting(columns, rows)
        if not CHART_ROLES[kind] or kind == "map" or not rows:
            return cls(chart=kind, columns=columns, rows=rows, row_count=row_count)
        labels, value = _roles(columns, rows)
        wanted = len(CHART_ROLES[kind]) - 1
        if len(labels) < wanted:
            raise refusal(f"a {kind} needs {wanted} of the columns for labels, beside a number")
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

    def vega_lite(self) -> Picture:
        """A specification that holds all its data, and refers to no address."""
        if not self.rows:
            raise refusal("there are no rows")
        draw = maps.draw if self.chart == "map" else figures.DRAWINGS[self.chart]
        picture, notes = draw(self.columns, self.rows)
        if self.row_count > len(self.rows):
            notes.append(f"From the first {len(self.rows):,} of {self.row_count:,} rows.")
        return figures.framed(picture, notes)

    def svg(self) -> str:
        import vl_convert

        return vl_convert.vegalite_to_svg(self.vega_lite(), allowed_base_urls=[])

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


def _roles(columns: list[str], rows: list[list[Any]]) -> tuple[list[int], int | None]:
    """The places of the labels, the best first, and of the value. An id is never a value."""
    places = range(len(columns))
    ids = [n for n in places if columns[n] == "id" or columns[n].endswith("_id")]
    numbers = [n for n in places if is_numeric([row[n] for row in rows])]
    value = next((n for n in reversed(numbers) if n not in ids), None)
    labels = [n for n in places if n != value]
    return sorted(labels, key=lambda n: n in ids), value


def _suiting(columns: list[str], rows: list[list[Any]]) -> str:
    if len(rows) == len(columns) == 1:
        return "value"
    labels, value = _roles(columns, rows)
    if value is None or len(labels) != 1:
        return "table"
    return "line" if is_time([row[labels[0]] for row in rows]) else "bar"
