"""Bars end to end, coloured by series."""

from collections.abc import Sequence

from specgen.charts.cells import adds_up, require_parts
from specgen.charts.kind import ChartKind, Drawing, Rows
from specgen.charts.kinds.grouped_bar import bars_by_series


def draw(columns: Sequence[str], rows: Rows) -> Drawing:
    require_parts(columns[-1])
    return bars_by_series(columns, rows, step=24, layout={"order": {"field": "place"}})


STACKED_BAR = ChartKind(
    name="stacked_bar",
    definition="Shows how series add up within each category, as stacked bars.",
    roles=("category", "series", "value"),
    draw=draw,
    fits=lambda shape: shape.is_grouped_by(2) and adds_up(shape),
)
