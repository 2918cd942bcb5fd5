"""A task's name, from its question's words or from what a model called its plan."""

import re
from collections.abc import Collection, Sequence

from specgen.spec.tools import short_name
from specgen.text.names import identifier, snake_case, unused

_MOST_WORDS = 6
_SILENT = frozenset(
    re.findall(
        r"\w+",
        "a all an and any are as at be been called can could did do does for from get give had"
        " has have how i in into is it its many me much my named of on or our please s show so"
        " tell than that the their them there these this those to us was we were what when where"
        " which who whose will with would you",
    )
)
# A parameter's name already says which way it bounds.
_PARAMETER = re.compile(
    r"(?:\b(?:over|under|above|below|by|before|after|since|between|at \w+st|\w+ than) \W?)?\{\w+\}"
)
_OPENINGS = {("how", "many"): "count", ("who",): "who", ("when",): "when", ("where",): "where"}
_YES_OR_NO = ("is", "are", "can", "does", "do", "did", "has", "have", "was", "were")


def task_name(wording: str, parameters: Sequence[str], given: str, taken: Collection[str]) -> str:
    """The shortest of the fitting names that is free. `given` is a planner's own, if it has one.

    >>> task_name("What is the status of order {order_id}?", ["order_id"], "", [])
    'order_status'
    >>> task_name("What is the late rate for each branch?", [], "", [])
    'late_rate_by_branch'
    >>> task_name("For each branch, how many loans are open?", [], "", [])
    'count_loans_open_by_branch'
    >>> task_name("How many loans were late in {month}?", ["month"], "", ["count_loans_late"])
    'count_loans_late_by_month'
    """
    words = _words(wording)
    if len(words) == 1 and parameters and words[0] not in parameters[0]:
        words = [parameters[0].removesuffix("_id"), *words]
    short = identifier(given or "_".join(words[:_MOST_WORDS]).removesuffix("_by") or "answer")
    options = [short, identifier("_".join(words)) if words else short]
    options += [f"{short}_by_{'_and_'.join(parameters[:n])}" for n in (1, 2) if parameters]
    free = (name for name in options if name not in taken and short_name(name) == name)
    return next(free, None) or short_name(unused(short, taken))


def _words(wording: str) -> list[str]:
    words = snake_case(_PARAMETER.sub(" ", wording)).split("_")
    opening = [name for start, name in _OPENINGS.items() if tuple(words[: len(start)]) == start]
    if words[0] in _YES_OR_NO and words[1:2] != ["you"]:
        opening = ["check"]
    match words:
        case ["what", _, "the", attribute, "of", *owner] if _is_one_thing(owner):
            words = [*_content(owner), attribute]
        case ["for", "each", group, *rest]:
            return [*_words(" ".join(rest)), "by", group]
    return list(dict.fromkeys([*opening, *_content(words)]))


def _is_one_thing(words: Sequence[str]) -> bool:
    named = _content(words)
    return len(named) < 3 and "by" not in named


def _content(words: Sequence[str]) -> list[str]:
    kept = (word for word in words if word and word.isascii() and word not in _SILENT)
    return ["by" if word in ("each", "per") else word for word in kept]
