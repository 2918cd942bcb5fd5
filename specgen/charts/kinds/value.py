"""One large figure. More than one cell is drawn as a table."""

from collections.abc import Sequence

from specgen.charts.cells import figure, shortened, title
from specgen.charts.kind import ChartKind, Drawing, Rows
from specgen.charts.kinds import table
from specgen.charts.vega_lite import COLOUR


def draw(columns: Sequence[str], rows: Rows) -> Drawing:
    if len(rows) > 1 or len(columns) > 1:
        return table.draw(columns, rows)
    cell = rows[0][0]
    text = ("Yes" if cell else "No") if isinstance(cell, bool) else shortened(figure(cell))
    mark = {"type": "text", "fontSize": 44, "fontWeight": "bold", "color": COLOUR, "align": "left"}
    return {
        "title": title(columns[0]),
        "data": {"values": [{"text": text}]},
        "width": 240,
        "height": 56,
        "mark": mark,
        "encoding": {"text": {"field": "text"}, "x": {"value": 0}},
    }, []


VALUE = ChartKind(
    name="value",
    definition="Shows a single figure, or a yes or no.",
    roles=(),
    draw=draw,
    suits=lambda shape: len(shape.rows) == 1 and len(shape.rows[0]) == 1,
)
