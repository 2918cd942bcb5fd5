"""Vega-Lite for each kind of chart but the map.

Fields have fixed names, and users' text is only ever data or a title, never an expression.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from specgen.agent.charts.columns import (
    COLOUR,
    HEIGHT,
    WIDTH,
    Drawing,
    Picture,
    Rows,
    figure,
    is_numeric,
    is_time,
    label,
    refusal,
    title,
    with_values,
)
from specgen.text.english import listed
from specgen.text.names import spoken, unused

_MOST_BARS, _MOST_SERIES, _MOST_SLICES, _MOST_ROWS = 40, 20, 10, 30
_MOST_TICKS = 24
_LONGEST_CELL, _CHARACTER_WIDTH, _LINE_HEIGHT = 40, 7, 22
_GREY = "#555"
_STYLE = {
    "view": {"stroke": None},
    "axis": {"labelColor": _GREY, "titleColor": _GREY, "gridColor": "#eee", "labelLimit": 240},
    "legend": {"labelColor": _GREY, "titleColor": _GREY, "labelLimit": 420},
    "title": {"anchor": "start", "fontSize": 15, "subtitleColor": _GREY, "offset": 12},
}


def framed(picture: Picture, notes: list[str]) -> Picture:
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
        **picture,
        # Vega-Lite draws no subtitle below an empty title.
        "title": {"text": picture.get("title", " " * bool(notes)), "subtitle": notes},
        "background": "white",
        "padding": 16,
        "config": _STYLE,
    }


def _bar(columns: Sequence[str], rows: Rows) -> Drawing:
    rows, notes = with_values(columns, rows)
    if len(rows) > _MOST_BARS:
        notes.append(f"The first {_MOST_BARS} of {len(rows):,} rows.")
    picture = _titled(columns, _categories(rows[:_MOST_BARS]))
    picture["height"] = {"step": 24}
    picture["encoding"] = {"y": _nominal("category", None), "x": _value(columns, rows)}
    beside = {"x": {"field": "end", "type": "quantitative"}, "text": {"field": "text"}}
    picture["layer"] = [
        {"mark": {"type": "bar", "color": COLOUR}},
        {"mark": {"type": "text", "align": "left", "dx": 4, "color": _GREY}, "encoding": beside},
    ]
    return picture, notes


def _bars_by_series(columns: Sequence[str], rows: Rows, stacked: bool) -> Drawing:
    rows, notes = with_values(columns, rows)
    _require_distinct(columns[:2], [(label(row[0]), label(row[1])) for row in rows])
    categories, series = (list(dict.fromkeys(label(row[n]) for row in rows)) for n in (0, 1))
    if len(series) > _MOST_SERIES:
        raise refusal(f"{columns[1]} has over {_MOST_SERIES} values, too many to tell by colour")
    if len(categories) > _MOST_BARS:
        notes.append(f"The first {_MOST_BARS} of {len(categories):,} categories.")
    values = [
        {"category": label(a), "series": label(b), "value": value, "place": series.index(label(b))}
        for a, b, value in rows
        if label(a) in categories[:_MOST_BARS]
    ]
    encoding = {
        "y": _nominal("category", None),
        "x": _value(columns, rows),
        "color": _nominal("series", title(columns[1])) | _colours(len(series)),
    }
    encoding |= {"order": {"field": "place"}} if stacked else {"yOffset": _nominal("series", None)}
    size = {"height": {"step": 24 if stacked else 12}}
    return _titled(columns, values) | size | {"mark": "bar", "encoding": encoding}, notes


def _line(columns: Sequence[str], rows: Rows) -> Drawing:
    # An undefined value stays in, as a break in the line.
    _, notes = with_values(columns, rows)
    dated = [row for row in rows if row[0] is not None]
    notes += [f"Not drawn: the rows with no {spoken(columns[0])}."] * (len(dated) < len(rows))
    times = [row[0] for row in dated]
    _require_distinct(columns[:1], [label(time) for time in times])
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
    return _titled(columns, values) | {
        "height": HEIGHT,
        "mark": {"type": "line", "color": COLOUR, "point": point},
        "encoding": {"x": x, "y": _value(columns, rows)},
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


def _pie(columns: Sequence[str], rows: Rows, hole: int) -> Drawing:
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
        for row in _categories(rows)
    ]
    return _titled(columns, [row | {"place": n} for n, row in enumerate(values)]) | {
        "width": HEIGHT,
        "height": HEIGHT,
        "mark": {"type": "arc", "innerRadius": hole, "stroke": "white"},
        "encoding": {
            "theta": {"field": "value", "type": "quantitative"},
            "color": _nominal("category", title(columns[0])),
            "order": {"field": "place"},
        },
    }, notes


def _table(columns: Sequence[str], rows: Rows) -> Drawing:
    notes = [f"The first {_MOST_ROWS} of {len(rows):,} rows."] * (len(rows) > _MOST_ROWS)
    cells: list[Picture] = []
    left = 0
    for place, name in enumerate(columns):
        column = [row[place] for row in rows[:_MOST_ROWS]]
        texts = [_shortened(text) for text in (title(name), *map(label, column))]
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


def _single_value(columns: Sequence[str], rows: Rows) -> Drawing:
    if len(rows) > 1 or len(columns) > 1:
        return _table(columns, rows)
    cell = rows[0][0]
    text = ("Yes" if cell else "No") if isinstance(cell, bool) else _shortened(figure(cell))
    mark = {"type": "text", "fontSize": 44, "fontWeight": "bold", "color": COLOUR, "align": "left"}
    return {
        "title": title(columns[0]),
        "data": {"values": [{"text": text}]},
        "width": 240,
        "height": 56,
        "mark": mark,
        "encoding": {"text": {"field": "text"}, "x": {"value": 0}},
    }, []


def _titled(columns: Sequence[str], values: list[Picture]) -> Picture:
    by = listed([label(spoken(column)) for column in columns[:-1]])
    return {"title": f"{title(columns[-1])} by {by}", "data": {"values": values}, "width": WIDTH}


def _categories(rows: Rows) -> list[Picture]:
    """Rows that share a label are numbered. Vega-Lite would add them up."""
    values: dict[str, Picture] = {}
    for category, value in rows:
        name = unused(label(category), values, " #")
        values[name] = {
            "category": name,
            "value": value,
            "end": max(value, 0),
            "text": figure(value),
        }
    return list(values.values())


def _nominal(field: str, heading: str | None) -> Picture:
    return {"field": field, "type": "nominal", "sort": None, "title": heading}


def _value(columns: Sequence[str], rows: Rows) -> Picture:
    axis = {"tickMinStep": 1} if all(isinstance(row[-1], int | None) for row in rows) else {}
    return {"field": "value", "type": "quantitative", "title": title(columns[-1]), "axis": axis}


def _colours(count: int) -> Picture:
    return {"scale": {"scheme": "tableau10" if count <= 10 else "tableau20"}}


def _require_distinct(columns: Sequence[str], keys: Sequence[Any]) -> None:
    if len(set(keys)) < len(keys):
        raise refusal(f"several rows have the same {listed(columns)}. Summarize them first")


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 1]}…"


DRAWINGS: dict[str, Callable[[Sequence[str], Rows], Drawing]] = {
    "bar": _bar,
    "grouped_bar": partial(_bars_by_series, stacked=False),
    "stacked_bar": partial(_bars_by_series, stacked=True),
    "line": _line,
    "pie": partial(_pie, hole=0),
    "doughnut": partial(_pie, hole=HEIGHT // 4),
    "table": _table,
    "value": _single_value,
}
