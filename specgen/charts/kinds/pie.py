"""A pie, whose last slice holds all the smallest parts."""

from collections.abc import Sequence

from specgen.charts.cells import adds_up, is_time, require_parts, title, with_values
from specgen.charts.kind import ChartKind, Drawing, Rows, Shape, refusal
from specgen.charts.vega_lite import HEIGHT, categories, nominal, titled

_MOST_SLICES = 10


def draw(columns: Sequence[str], rows: Rows, hole: int = 0) -> Drawing:
    require_parts(columns[-1])
    rows, notes = with_values(columns, rows)
    total = sum(row[1] for row in rows)
    if not total or any(row[1] < 0 for row in rows):
        raise refusal("the parts of a whole cannot be negative, or all zero")
    rows = sorted(rows, key=lambda row: -row[1])
    if len(rows) > _MOST_SLICES:
        rest = rows[_MOST_SLICES - 1 :]
        rows = [*rows[: _MOST_SLICES - 1], [f"{len(rest):,} others", sum(row[1] for row in rest)]]
    values = [
        {**row, "category": f"{row['category']}: {row['text']} ({row['value'] / total:.1%})"}
        for row in categories(rows)
    ]
    return titled(columns, [row | {"place": n} for n, row in enumerate(values)]) | {
        "width": HEIGHT,
        "height": HEIGHT,
        "mark": {"type": "arc", "innerRadius": hole, "stroke": "white"},
        "encoding": {
            "theta": {"field": "value", "type": "quantitative"},
            "color": nominal("category", title(columns[0])),
            "order": {"field": "place"},
        },
    }, notes


def fits(shape: Shape) -> bool:
    is_by_category = shape.is_grouped_by(1) and not is_time(shape.column(shape.labels[0]))
    return is_by_category and adds_up(shape)


PIE = ChartKind(
    name="pie",
    definition="Shows a few parts of a whole, as a pie.",
    roles=("category", "value"),
    draw=draw,
    fits=fits,
)
