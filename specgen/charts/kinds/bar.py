"""Horizontal bars, each with its figure beside it."""

from collections.abc import Sequence

from specgen.charts.cells import is_time, with_values
from specgen.charts.kind import ChartKind, Drawing, Rows, Shape
from specgen.charts.vega_lite import (
    COLOUR,
    GREY,
    MOST_BARS,
    categories,
    nominal,
    titled,
    value_axis,
)


def draw(columns: Sequence[str], rows: Rows) -> Drawing:
    rows, notes = with_values(columns, rows)
    if len(rows) > MOST_BARS:
        notes.append(f"The first {MOST_BARS} of {len(rows):,} rows.")
    picture = titled(columns, categories(rows[:MOST_BARS]))
    picture["height"] = {"step": 24}
    picture["encoding"] = {"y": nominal("category", None), "x": value_axis(columns, rows)}
    beside = {"x": {"field": "end", "type": "quantitative"}, "text": {"field": "text"}}
    picture["layer"] = [
        {"mark": {"type": "bar", "color": COLOUR}},
        {"mark": {"type": "text", "align": "left", "dx": 4, "color": GREY}, "encoding": beside},
    ]
    return picture, notes


def suits(shape: Shape) -> bool:
    return shape.is_one_number_by_label and not is_time(shape.column(shape.labels[0]))


BAR = ChartKind(
    name="bar",
    definition="Compares one number across categories, as bars.",
    roles=("category", "value"),
    draw=draw,
    suits=suits,
    fits=lambda shape: not shape.is_grouped_by(2),
)
