"""Outliers, by the modified z-score of Iglewicz and Hoaglin.

A value is an outlier when 0.6745 * |x - median| / MAD exceeds 3.5, where MAD is the median of
|x - median|. Where more than half of the values are equal and MAD is 0, the mean of |x - median|
times 1.2533 stands in for MAD / 0.6745. Unlike a mean and a standard deviation, these are not
dragged along by the outliers themselves.
"""

from typing import Any

from specgen.data.schema.profiling import is_identifier
from specgen.diagnostics import Note, PlanError
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.joins import join
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import Relation, as_list
from specgen.engine.kernel.tables import project, summarize
from specgen.spec.terms import call
from specgen.spec.value_types import NUMERIC
from specgen.text.english import listed
from specgen.text.names import unused

_THRESHOLD = 3.5


def anomaly(context: Context, table: Relation, columns: Any = None) -> Relation:
    """Put `is_anomaly` first: whether any column, by default of all measures, is an outlier."""
    measures = [f.name for f in table.fields if f.type in NUMERIC and not is_identifier(f.name)]
    names = as_list(columns or measures, "the columns")
    if not names:
        raise PlanError("type", "anomaly needs a column of numbers that is not an identifier.")
    wording = "An anomaly has a modified z-score above {threshold} in {columns}."
    context.note(
        Note.of("anomaly-method", wording, threshold=_THRESHOLD, columns=listed(names, "or"))
    )
    # Each figure comes from a summary that is joined back, since PostgreSQL has no median `over`.
    centres, spreads, flags = list[Any](), list[Any](), list[Any]()
    for name in dict.fromkeys(table.field(name).name for name in names):
        centre, spread = (unused(f"{name}_{end}", table.names) for end in ("centre", "spread"))
        value = call("per_row", call("col", name))
        gap = call("per_row", call("abs", call("-", value, centre)))
        mad, mean_gap = call("median", gap), call("avg", gap)
        width = call("if", [">", mad, 0], call("/", mad, 0.6745), call("*", mean_gap, 1.2533))
        centres.append(call("=", centre, call("median", value)))
        spreads.append(call("=", spread, width))
        flags.append([call("if", [">", gap, call("*", spread, _THRESHOLD)], True, False), True])
    scored = table
    for figures in (centres, spreads):
        scored = join(context, scored, summarize(context, scored, [], figures), [])
    kept = [name for name in table.names if name != "is_anomaly"]
    return project(context, scored, [call("=", "is_anomaly", ["or", *flags]), *kept])


PREDICATES = tuple(
    Predicate("anomaly", anomaly, "Mark the outliers in {0}", terms=terms) for terms in (0, 1)
)
