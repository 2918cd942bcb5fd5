"""A pie with a hole."""

from functools import partial

from specgen.charts.kind import ChartKind
from specgen.charts.kinds import pie
from specgen.charts.vega_lite import HEIGHT

DOUGHNUT = ChartKind(
    name="doughnut",
    definition="Shows a few parts of a whole, as a ring.",
    roles=("category", "value"),
    draw=partial(pie.draw, hole=HEIGHT // 4),
    fits=pie.fits,
)
