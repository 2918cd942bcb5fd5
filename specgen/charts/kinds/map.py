"""Maps of countries or of points, on shapes from Natural Earth that world.json holds."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from specgen.charts.cells import is_numeric, label, title, with_values
from specgen.charts.kind import ChartKind, Drawing, Picture, Rows, refusal
from specgen.charts.vega_lite import COLOUR
from specgen.text.english import counted, listed
from specgen.text.names import snake_case, spoken

_WIDTH, _HEIGHT = 640, 380
_LEAST_MARGIN = 2
"""In degrees."""
_LEAST_RECOGNISED = 0.75
"""The share of places that must be countries. Half of US state codes are country codes too."""
_LATITUDES, _LONGITUDES = ("latitude", "lat"), ("longitude", "lon", "lng", "long")
_AT = {axis: {"field": axis, "type": "quantitative"} for axis in ("longitude", "latitude")}


def draw(columns: Sequence[str], rows: Rows) -> Drawing:
    cells = [[row[place] for row in rows] for place in range(len(columns))]
    numbers = [place for place, column in enumerate(cells) if is_numeric(column)]
    north, east = (
        next((n for n in numbers if columns[n].rpartition("_")[2] in names), None)
        for names in (_LATITUDES, _LONGITUDES)
    )
    amounts = [n for n in numbers if n not in (north, east) and columns[n].split("_")[-1] != "id"]
    value = amounts[-1] if amounts else None
    if north is not None and east is not None:
        return _points(columns, rows, (east, north), value)
    place = max(range(len(columns)), key=lambda n: _share_of_countries(cells[n]))
    if _share_of_countries(cells[place]) < _LEAST_RECOGNISED:
        raise refusal("a map needs a column of countries, or a latitude and a longitude")
    if value is None:
        counts = Counter(_country(cell) or label(cell) for cell in cells[place])
        return _countries([columns[place], "count"], list(counts.items()))
    return _countries([columns[place], columns[value]], [(r[place], r[value]) for r in rows])


def _countries(columns: Sequence[str], rows: Rows) -> Drawing:
    rows, notes = with_values(columns, rows)
    if unknown := [label(place) for place, _ in rows if not _country(place)]:
        notes.append(f"Not on the map: {listed(unknown[:5])}{' and more' * bool(unknown[5:])}.")
    values = {_country(place): value for place, value in rows if _country(place)}
    if len(values) + len(unknown) < len(rows):
        raise refusal(f"several rows have the same {columns[0]}. Summarize them first")
    if not values:
        raise refusal("no country has a value")
    boxes = {name: _world()["countries"][name]["box"] for name in values}
    shaped = {shape["id"] for shape in _world()["topology"]["objects"]["countries"]["geometries"]}
    # A country that is too small for a shape is a dot.
    dots = [
        {"longitude": (w + e) / 2, "latitude": (s + n) / 2, "value": values[name]}
        for name, (w, s, e, n) in boxes.items()
        if name not in shaped
    ]
    scale = {"range": ["#c6dbef", "#08306b"]}
    colour = {"field": "value", "type": "quantitative", "title": title(columns[1]), "scale": scale}
    table = {"values": [{"id": name, "value": value} for name, value in values.items()]}
    filled = {
        "transform": [
            {"lookup": "id", "from": {"data": table, "key": "id", "fields": ["value"]}},
            {"filter": "isValid(datum.value)"},
        ],
        "mark": {"type": "geoshape", "stroke": "white", "strokeWidth": 0.5, "clip": True},
        "encoding": {"color": colour},
    }
    dotted = {
        "data": {"values": dots},
        "mark": {"type": "circle", "size": 70, "opacity": 1, "stroke": "#555", "strokeWidth": 0.7},
        "encoding": {**_AT, "color": colour},
    }
    corners = [corner for box in boxes.values() for corner in (box[:2], box[2:])]
    heading = f"{title(columns[1])} by {label(spoken(columns[0]))}"
    return _on_the_world(heading, [filled, *[dotted] * bool(dots)], corners), notes


def _points(columns: Sequence[str], rows: Rows, at: tuple[int, int], value: int | None) -> Drawing:
    points = [
        {"longitude": east, "latitude": north, "value": 1 if value is None else row[value]}
        for row in rows
        for east, north in [(row[at[0]], row[at[1]])]
        if east is not None and north is not None and abs(east) <= 180 and abs(north) <= 90
    ]
    points = [point for point in points if point["value"] is not None]
    if not points:
        raise refusal("no row has a place on Earth")
    lost = len(rows) - len(points)
    notes = [f"Not drawn: {counted(lost, 'row')} with no place or no value."] * bool(lost)
    mark = {"type": "circle", "color": COLOUR, "opacity": 0.75, "size": 50, "stroke": "white"}
    encoding: Picture = dict(_AT)
    heading = counted(len(points), "place")
    if value is not None:
        heading = title(columns[value])
        # A size cannot be negative.
        channel = "size" if all(point["value"] > 0 for point in points) else "color"
        encoding[channel] = {"field": "value", "type": "quantitative", "title": heading}
    layer = {"data": {"values": points}, "mark": mark, "encoding": encoding}
    return _on_the_world(heading, [layer], [[p["longitude"], p["latitude"]] for p in points]), notes


def _on_the_world(heading: str, layers: list[Picture], places: list[list[float]]) -> Picture:
    """Draw the layers over a world map that is zoomed to the places."""
    easts, norths = (_span([p[axis] for p in places], end) for axis, end in ((0, 179), (1, 89)))
    frame = {"type": "MultiPoint", "coordinates": [[x, y] for x in easts for y in norths]}
    land = {"mark": {"type": "geoshape", "fill": "#e8e8e8", "stroke": "white", "clip": True}}
    return {
        "title": heading,
        "width": _WIDTH,
        "height": _HEIGHT,
        "data": {
            "values": _world()["topology"],
            "format": {"type": "topojson", "feature": "countries"},
        },
        "projection": {
            "type": "equalEarth",
            "rotate": [-easts[2] if easts[-1] - easts[0] < 180 else 0, 0, 0],
            "fit": {"type": "Feature", "properties": {}, "geometry": frame},
        },
        "layer": [land, *layers],
    }


def _span(degrees: list[float], end: int) -> list[float]:
    """Return five evenly spaced degrees that span the given ones, with a margin."""
    margin = max(_LEAST_MARGIN, 0.08 * (max(degrees) - min(degrees)))
    low, high = max(min(degrees) - margin, -end), min(max(degrees) + margin, end)
    return [low + (high - low) * step / 4 for step in range(5)]


def _share_of_countries(cells: Sequence[Any]) -> float:
    different = {label(cell) for cell in cells if cell is not None}
    return sum(bool(_country(cell)) for cell in different) / max(len(different), 1)


def _country(cell: Any) -> str:
    return _names().get(snake_case(cell).removeprefix("the_"), "") if isinstance(cell, str) else ""


@cache
def _names() -> dict[str, str]:
    countries = _world()["countries"].items()
    return {snake_case(n): name for name, country in countries for n in (name, *country["names"])}


@cache
def _world() -> Any:
    return json.loads(Path(__file__).with_name("world.json").read_bytes())


MAP = ChartKind(
    name="map",
    definition="Shows one number for each place, on a map.",
    roles=("place", "value"),
    draw=draw,
    finds_columns=True,
)
