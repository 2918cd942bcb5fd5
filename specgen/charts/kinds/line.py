"""A line over dates, numbers or ordered labels."""

from collections.abc import Sequence

from specgen.charts.cells import is_numeric, is_time, label, require_distinct, title, with_values
from specgen.charts.kind import ChartKind, Drawing, Picture, Rows, Shape
from specgen.charts.vega_lite import COLOUR, HEIGHT, titled, value_axis
from specgen.text.calendar_words import MONTHS, WEEKDAYS
from specgen.text.names import spoken

_MOST_TICKS = 24
_PERIODS = ("year", "quarter", "month", "week", "weekday", "day", "hour")


def draw(columns: Sequence[str], rows: Rows) -> Drawing:
    # An undefined value stays in, as a break in the line.
    _, notes = with_values(columns, rows)
    dated = [row for row in rows if row[0] is not None]
    notes += [f"Not drawn: the rows with no {spoken(columns[0])}."] * (len(dated) < len(rows))
    times = [row[0] for row in dated]
    require_distinct(columns[:1], [label(time) for time in times])
    x: Picture = {"field": "time", "title": title(columns[0])}
    if is_time(times):
        # In UTC throughout, so that no machine's zone can move a point to another day.
        times = [f"{time}Z" if "T" in time else time for time in times]
        x |= {"type": "temporal", "scale": {"type": "utc"}, "axis": _time_axis(times)}
    elif is_numeric(times):
        axis: Picture = {"format": "~f", "labelOverlap": True}  # a year has no comma
        axis |= {"values": times} if len(times) <= _MOST_TICKS else {}
        x |= {"type": "quantitative", "scale": {"zero": False, "nice": False}, "axis": axis}
    else:
        times = [label(time) for time in times]
        x |= {"type": "ordinal", "sort": None, "axis": {"labelAngle": 0, "labelOverlap": True}}
    values = [{"time": time, "value": row[1]} for time, row in zip(times, dated, strict=True)]
    point = {"color": COLOUR} if len(values) <= 60 else False
    return titled(columns, values) | {
        "height": HEIGHT,
        "mark": {"type": "line", "color": COLOUR, "point": point},
        "encoding": {"x": x, "y": value_axis(columns, rows)},
    }, notes


def _time_axis(times: list[str]) -> Picture:
    is_monthly = all(time.endswith("-01") for time in times)
    timed = any("T" in time for time in times)
    form = "%b %Y" if is_monthly else "%d %b %Y %H:%M" if timed else "%d %b %Y"
    axis: Picture = {"format": form, "labelOverlap": True, "labelSeparation": 12, "grid": False}
    if len(times) <= _MOST_TICKS and not timed:
        parts = (map(int, time.split("-")) for time in sorted(times))
        axis["values"] = [{"year": y, "month": m, "date": d, "utc": True} for y, m, d in parts]
    return axis


def suits(shape: Shape) -> bool:
    return shape.is_one_number_by_label and is_time(shape.column(shape.labels[0]))


def fits(shape: Shape) -> bool:
    """A line says that its labels follow each other."""
    if not shape.is_grouped_by(1):
        return False
    place = shape.labels[0]
    cells = [cell for cell in shape.column(place) if cell is not None]
    is_period = shape.columns[place].rpartition("_")[2] in _PERIODS
    return is_time(cells) or (is_period and (is_numeric(cells) or _is_named_period(cells)))


def _is_named_period(cells: Sequence[object]) -> bool:
    return all(cell in (*WEEKDAYS, *MONTHS) for cell in cells)


LINE = ChartKind(
    name="line",
    definition="Follows one number over time, as a line.",
    roles=("time", "value"),
    draw=draw,
    suits=suits,
    fits=fits,
)
