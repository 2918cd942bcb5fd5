"""curve.svg: components against questions seen. A flat curve means that the seeds suffice.

It is drawn from a template and not by Vega, so that its bytes depend on the spec alone.
"""

import itertools
from collections.abc import Sequence

from specgen.project.templates import Templates
from specgen.spec.reports.evidence import components_expected, components_seen
from specgen.spec.spec import Spec

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 620, 52, 280
_MOST_TICKS = 6
_MOST_POINTS = 200


def render_curve(spec: Spec, templates: Templates) -> str:
    seen = components_seen(spec)
    across, up = _ticks(len(seen) - 1), _ticks(seen[-1])

    def x(questions: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * questions / across[-1], 1)

    def y(components: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * components / up[-1], 1)

    rises = (n for n in range(1, len(seen)) if seen[n] > seen[n - 1])
    steps = "".join(f"H{x(n)}V{y(seen[n])}" for n in rises)
    expected = components_expected(spec)
    return templates.render(
        "curve.svg",
        frame={"left": _LEFT, "right": _RIGHT, "top": _TOP, "bottom": _BOTTOM},
        across={tick: x(tick) for tick in across},
        up={tick: y(tick) for tick in up},
        seen=f"M{x(0)} {y(0)}{steps}H{x(len(seen) - 1)}",
        expected=" ".join(f"{x(n)},{y(expected[n])}" for n in _sample(expected)),
    )


def _ticks(highest: int) -> list[int]:
    """
    >>> _ticks(0), _ticks(19), _ticks(548)
    ([0, 1], [0, 5, 10, 15, 20], [0, 100, 200, 300, 400, 500, 600])
    """
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_TICKS >= highest)
    return list(range(0, max(highest, 1) + step, step))


def _sample(values: Sequence[float]) -> list[int]:
    """The curve bends most at its start, so the points are closest there."""
    last = len(values) - 1
    return sorted({round(last * (n / _MOST_POINTS) ** 2) for n in range(_MOST_POINTS + 1)})
