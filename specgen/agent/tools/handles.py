"""Tables between tool calls. A handle is a Prolog variable, kept with the goals that bind it.

No rows are kept, so a handle costs little and always reads today's data. It is named by a hash of
its goals, so one from an earlier process is either the same table or unknown.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from specgen.diagnostics import SpecgenError
from specgen.text.names import digest, unused

_MOST_HANDLES = 10_000
_HANDLE = re.compile(r"Table_[0-9a-f]{8}")
_SUFFIX = re.compile(r"_[0-9a-f]{8}$")
# Quoted text is matched whole, so that no word inside it is taken for a variable.
_TOKEN = re.compile(r"""'(?:\\x[0-9a-f]+\\|\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|\w+""")


class Handles:
    def __init__(self) -> None:
        self._goals: dict[str, list[str]] = {}

    def goals_for(self, handles: Iterable[str]) -> list[str]:
        """The goals that bind these handles, each once and in an order that runs."""
        goals: list[str] = []
        for handle in handles:
            if handle not in self._goals:
                raise SpecgenError(
                    "unknown-table",
                    f"{handle[:60]!r} is not the handle of a table.",
                    hint="Call the tool that gives the table, and pass the `table` of its result.",
                )
            goals += self._goals[handle]
        return list(dict.fromkeys(goals))

    def add(self, earlier: Sequence[str], goals: Sequence[str]) -> str:
        """A handle for the Answer of `goals`, as the engine wrote them, run after `earlier`."""
        suffix = digest(goals)[:8]
        handle = f"Table_{suffix}"

        def apart(variable: str) -> str:
            if variable == "Answer":
                return handle
            return variable if _HANDLE.fullmatch(variable) else f"{variable}__{suffix}"

        self._goals.pop(handle, None)
        self._goals[handle] = [*earlier, *_renamed(goals, apart)]
        if len(self._goals) > _MOST_HANDLES:
            del self._goals[next(iter(self._goals))]
        return handle


def handles_in(plan: str) -> list[str]:
    return [word for word in words(plan) if _HANDLE.fullmatch(word)]


def words(plan: str) -> list[str]:
    return _TOKEN.findall(plan)


def standalone(goals: Sequence[str]) -> list[str]:
    """Goals with plain names for their variables: a plan that runs anywhere.

    >>> standalone(["get_a(Table_0a1b2c3d)", "filter(Table_0a1b2c3d, [b, 'Table'], Table)"])
    ['get_a(Table2)', "filter(Table2, [b, 'Table'], Table)"]
    """
    names = {word: word for goal in goals for word in words(goal) if not _SUFFIX.search(word)}

    def plain(variable: str) -> str:
        if variable not in names:
            names[variable] = unused(_SUFFIX.sub("", variable).rstrip("_"), names.values(), "")
        return names[variable]

    return _renamed(goals, plain)


def _renamed(goals: Sequence[str], rename: Callable[[str], str]) -> list[str]:
    def replace(token: re.Match[str]) -> str:
        word = token[0]
        is_variable = word != "_" and (word[0].isupper() or word[0] == "_")
        return rename(word) if is_variable else word

    return [_TOKEN.sub(replace, goal) for goal in goals]
