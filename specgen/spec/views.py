"""The standard views. There is one for each kind of chart, whatever its subject."""

from specgen.charts.registry import CHART_KINDS
from specgen.spec.columns import Parameter
from specgen.spec.components import View

STANDARD_VIEWS = {
    f"display_{chart.name}": View(
        kind="view",
        name=f"display_{chart.name}",
        definition=chart.definition,
        chart=chart.name,
        inputs=[
            Parameter(name="rows", type="table"),
            *(Parameter(name=role, type="column") for role in chart.roles),
        ],
    )
    for chart in CHART_KINDS.values()
}
CHART_ROLES = {chart.name: chart.roles for chart in CHART_KINDS.values()}
