"""Bars side by side, coloured by series."""

from collections.abc import Sequence
from functools import partial

from specgen.charts.cells import in_calendar_order, label, require_distinct, title, with_values
from specgen.charts.kind import ChartKind, Drawing, Picture, Rows, Shape, refusal
from specgen.charts.vega_lite import MOST_BARS, nominal, titled, value_axis

_MOST_SERIES = 20


def bars_by_series(columns: Sequence[str], rows: Rows, step: int, layout: Picture) -> Drawing:
    """`step` is a bar's height, and `layout` the encoding that arranges a category's bars."""
    rows, notes = with_values(columns, rows)
    require_distinct(columns[:2], [(label(row[0]), label(row[1])) for row in rows])
    categories, series = (
        list(dict.fromkeys(label(row[n]) for row in in_calendar_order(rows, n))) for n in (0, 1)
    )
    if len(series) > _MOST_SERIES:
        raise refusal(f"{columns[1]} has over {_MOST_SERIES} values, too many to tell by colour")
    if len(categories) > MOST_BARS:
        notes.append(f"The first {MOST_BARS} of {len(categories):,} categories.")
    values = [
        {"category": label(a), "series": label(b), "value": value, "place": series.index(label(b))}
        for a, b, value in rows
        if label(a) in categories[:MOST_BARS]
    ]
    scheme = "tableau10" if len(series) <= 10 else "tableau20"
    encoding = {
        "y": nominal("category", None),
        "x": value_axis(columns, rows),
        "color": nominal("series", title(columns[1]))
        | {"scale": {"scheme": scheme, "domain": series}},
        **layout,
    }
    size = {"height": {"step": step}}
    return titled(columns, values) | size | {"mark": "bar", "encoding": encoding}, notes


def suits(shape: Shape) -> bool:
    if not (shape.is_grouped_by(2) and len(shape.labels) == 2):
        return False
    series = shape.column(shape.labels[1])
    return float not in map(type, series) and len({*map(label, series)}) <= _MOST_SERIES


GROUPED_BAR = ChartKind(
    name="grouped_bar",
    definition="Compares one number across categories and series, as bars side by side.",
    roles=("category", "series", "value"),
    draw=partial(
        bars_by_series, step=12, layout={"yOffset": {"field": "place", "type": "ordinal"}}
    ),
    suits=suits,
    fits=lambda shape: shape.is_grouped_by(2),
)
