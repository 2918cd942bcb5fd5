"""Bars end to end, coloured by series."""

from functools import partial

from specgen.charts.kind import ChartKind
from specgen.charts.kinds.grouped_bar import bars_by_series

STACKED_BAR = ChartKind(
    name="stacked_bar",
    definition="Shows how series add up within each category, as stacked bars.",
    roles=("category", "series", "value"),
    draw=partial(bars_by_series, step=24, layout={"order": {"field": "place"}}),
)
