"""The first rows of a table, as a picture."""

from collections.abc import Sequence

from specgen.charts.cells import is_numeric, label, shortened, title
from specgen.charts.kind import ChartKind, Drawing, Picture, Rows

_MOST_ROWS = 30
_CHARACTER_WIDTH, _LINE_HEIGHT = 7, 22


def draw(columns: Sequence[str], rows: Rows) -> Drawing:
    notes = [f"The first {_MOST_ROWS} of {len(rows):,} rows."] * (len(rows) > _MOST_ROWS)
    cells: list[Picture] = []
    left = 0
    for place, name in enumerate(columns):
        column = [row[place] for row in rows[:_MOST_ROWS]]
        texts = [shortened(text) for text in (title(name), *map(label, column))]
        width, is_right = _CHARACTER_WIDTH * max(map(len, texts)), is_numeric(column)
        x, align = (left + width, "right") if is_right else (left, "left")
        cells += [
            {"x": x, "y": _LINE_HEIGHT * (n + 0.5), "text": text, "align": align, "head": not n}
            for n, text in enumerate(texts)
        ]
        left += width + 20
    style = {
        "align": {"expr": "datum.align"},
        "fontWeight": {"expr": "datum.head ? 'bold' : 'normal'"},
    }
    at = {axis: {"field": axis, "type": "quantitative", "scale": None} for axis in "xy"}
    return {
        "data": {"values": cells},
        "width": left - 20,
        "height": _LINE_HEIGHT * (min(len(rows), _MOST_ROWS) + 1),
        "mark": {"type": "text", "fontSize": 12, **style},
        "encoding": {**at, "text": {"field": "text"}},
    }, notes


TABLE = ChartKind(
    name="table",
    definition="Lists rows, as a table.",
    roles=(),
    draw=draw,
)
