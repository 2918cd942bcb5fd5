"""The parts of a Vega-Lite specification that the kinds of chart share.

Fields have fixed names, and users' text is only ever data or a title, never an expression.
"""

import textwrap
from collections.abc import Sequence

from specgen.charts.cells import figure, label, title
from specgen.charts.kind import Picture, Rows
from specgen.text.english import listed
from specgen.text.names import spoken, unused

WIDTH, HEIGHT = 520, 300
COLOUR, GREY = "#3b6ea8", "#555"
MOST_BARS = 40
_STYLE: dict[str, Picture] = {
    "view": {"stroke": None},
    "axis": {"labelColor": GREY, "titleColor": GREY, "gridColor": "#eee", "labelLimit": 240},
    "legend": {"labelColor": GREY, "titleColor": GREY, "labelLimit": 420},
    "title": {"anchor": "start", "fontSize": 15, "subtitleColor": GREY, "offset": 12},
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


def narrowed(picture: Picture, width: int) -> Picture:
    """A framed picture for a small screen, with its legend below it and its title wrapped."""
    heading, notes = picture["title"]["text"], picture["title"]["subtitle"]
    wrapped = {
        "text": textwrap.wrap(heading, width // 9) or heading,
        "subtitle": [line for note in notes for line in textwrap.wrap(note, width // 7)],
    }
    style = {
        "axis": _STYLE["axis"] | {"labelLimit": width // 3, "labelFontSize": 11},
        "legend": _STYLE["legend"]
        | {
            "orient": "bottom",
            "direction": "vertical",
            "labelLimit": width - 60,
            "labelFontSize": 11,
        },
    }
    size = {"width": width, "autosize": {"type": "fit-x", "contains": "padding"}, "padding": 14}
    if "projection" in picture:
        size["height"] = picture["height"] * width // picture["width"]
    return picture | size | {"title": wrapped, "config": _STYLE | style}


def titled(columns: Sequence[str], values: list[Picture]) -> Picture:
    by = listed([label(spoken(column)) for column in columns[:-1]])
    return {"title": f"{title(columns[-1])} by {by}", "data": {"values": values}, "width": WIDTH}


def categories(rows: Rows) -> list[Picture]:
    """Number the rows that share a label, because Vega-Lite would add them up."""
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


def nominal(field: str, heading: str | None) -> Picture:
    return {"field": field, "type": "nominal", "sort": None, "title": heading}


def value_axis(columns: Sequence[str], rows: Rows) -> Picture:
    axis = {"tickMinStep": 1} if all(isinstance(row[-1], int | None) for row in rows) else {}
    return {"field": "value", "type": "quantitative", "title": title(columns[-1]), "axis": axis}
