"""The two tests that keep the rows of a time, said as one phrase."""

from typing import Any

from specgen.spec.english.phrases import describe_value
from specgen.spec.meanings import Validity

_DAY = len("2025-03-01")


def valid_when(tests: list[Any], validity: Validity) -> tuple[list[Any], list[str]]:
    """The other tests, and a phrase such as "valid today" if these have that pair."""
    lasts = ">=" if validity.includes_end else ">"
    for begun in tests:
        for unended in tests:
            match begun, unended:
                case ["=<", start, str(last)], ["or", [end, None], [operator, same, str(first)]]:
                    if (start, end, same, operator) == (*validity.columns, end, lasts):
                        others = [test for test in tests if test not in (begun, unended)]
                        if when := _when(first, last):
                            return others, [f"valid {when}"]
    return tests, []


def _when(first: str, last: str) -> str:
    if first == last == "today":
        return "today"
    if first == last and len(first) == _DAY:
        return f"on {describe_value(first)}"
    is_whole_period = len(last) < _DAY and first == f"{last}-01-01"[:_DAY]
    return f"during {describe_value(last)}" * is_whole_period
