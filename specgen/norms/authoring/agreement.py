"""Agreement between judges, corrected for chance.

The two kappas are written here because statsmodels would bring SciPy and pandas to every install.
The tests compare them with statsmodels.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import quantiles

Ratings = Sequence[Sequence[str]]
"""For each item, the label that each judge gave."""
RESAMPLES = 2000
_BANDS = ((0.8, "almost perfect"), (0.6, "substantial"), (0.4, "moderate"), (0.2, "fair"))


def cohen(ratings: Ratings) -> float | None:
    """Cohen's kappa for two judges. It is undefined if both always give one and the same label.

    >>> cohen(["aa", "bb", "ab", "bb"])
    0.5
    """
    if not ratings:
        return None
    first, second = (Counter(labels) for labels in zip(*ratings, strict=True))
    chance = sum(first[label] * second[label] for label in first) / len(ratings) ** 2
    return _kappa(sum(a == b for a, b in ratings) / len(ratings), chance)


def fleiss(ratings: Ratings) -> float | None:
    """Fleiss's kappa, for any number of judges."""
    if not ratings:
        return None
    judges, totals = len(ratings[0]), Counter(label for item in ratings for label in item)
    pairs = sum(count * (count - 1) for item in ratings for count in Counter(item).values())
    chance = sum((count / totals.total()) ** 2 for count in totals.values())
    return _kappa(pairs / (len(ratings) * judges * (judges - 1)), chance)


def _kappa(observed: float, chance: float) -> float | None:
    return None if chance == 1 else (observed - chance) / (1 - chance)


def bootstrap(
    kappa: Callable[[Ratings], float | None], paragraphs: Sequence[Ratings]
) -> tuple[float, float] | None:
    """The 95% interval. It resamples whole paragraphs, since errors within one are correlated.

    A resample whose kappa is undefined is left out.
    """
    if len(paragraphs) < 2:
        return None
    pick = random.Random(0)
    draws = (pick.choices(paragraphs, k=len(paragraphs)) for _ in range(RESAMPLES))
    values = [kappa([item for paragraph in draw for item in paragraph]) for draw in draws]
    defined = [value for value in values if value is not None]
    if len(defined) < 2:
        return None
    cuts = quantiles(defined, n=40, method="inclusive")
    return cuts[0], cuts[-1]


def band(kappa: float | None) -> str:
    """Describe a kappa on the scale of Landis and Koch (1977)."""
    if kappa is None:
        return "undefined"
    return next(
        (word for floor, word in _BANDS if kappa > floor), "slight" if kappa >= 0 else "poor"
    )
