"""The views: one for each kind of chart, whatever its subject, so that no two are twins."""

from specgen.spec.columns import Parameter
from specgen.spec.components import Chart, View

_CHARTS: dict[Chart, tuple[str, list[str]]] = {
    "bar": ("Compares one number across categories, as bars.", ["category", "value"]),
    "grouped_bar": (
        "Compares one number across categories and series, as bars side by side.",
        ["category", "series", "value"],
    ),
    "stacked_bar": (
        "Shows how series add up within each category, as stacked bars.",
        ["category", "series", "value"],
    ),
    "line": ("Follows one number over time, as a line.", ["time", "value"]),
    "pie": ("Shows a few parts of a whole, as a pie.", ["category", "value"]),
    "doughnut": ("Shows a few parts of a whole, as a ring.", ["category", "value"]),
    "map": ("Shows one number for each place, on a map.", ["place", "value"]),
    "table": ("Lists rows, as a table.", []),
    "value": ("Shows a single figure, or a yes or no.", []),
}

STANDARD_VIEWS = {
    f"display_{chart}": View(
        kind="view",
        name=f"display_{chart}",
        definition=definition,
        chart=chart,
        inputs=[
            Parameter(name="rows", type="table"),
            *(Parameter(name=role, type="column") for role in roles),
        ],
    )
    for chart, (definition, roles) in _CHARTS.items()
}
CHART_ROLES: dict[str, list[str]] = {chart: roles for chart, (_, roles) in _CHARTS.items()}
