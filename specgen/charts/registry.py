"""Every kind of chart. Of those that suit a table, the first is its default."""

from specgen.charts.kinds.bar import BAR
from specgen.charts.kinds.doughnut import DOUGHNUT
from specgen.charts.kinds.grouped_bar import GROUPED_BAR
from specgen.charts.kinds.line import LINE
from specgen.charts.kinds.map import MAP
from specgen.charts.kinds.pie import PIE
from specgen.charts.kinds.stacked_bar import STACKED_BAR
from specgen.charts.kinds.table import TABLE
from specgen.charts.kinds.value import VALUE

CHART_KINDS = {
    kind.name: kind
    for kind in (
        BAR,
        GROUPED_BAR,
        STACKED_BAR,
        LINE,
        PIE,
        DOUGHNUT,
        MAP,
        TABLE,
        VALUE,
    )
}
