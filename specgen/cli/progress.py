"""A build's progress on standard error: a live line in a terminal, and else a line now and then."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, ParamSpec, Self

from rich.text import Text

from specgen.cli.console import err, plain

if TYPE_CHECKING:
    from specgen import Progress

Arguments = ParamSpec("Arguments")
_SECONDS_BETWEEN_LINES = 3


class ProgressDisplay:
    def __init__(self) -> None:
        self._spinner = err.status("")
        self._last_line: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._spinner.stop()

    def show(self, progress: "Progress") -> None:
        where = (
            f" seed {progress.done + 1} of {progress.total}: {progress.seed}"
            if progress.seed
            else ""
        )
        line = plain(progress.activity + where)
        if err.is_terminal:
            self._spinner.update(Text(line, no_wrap=True, overflow="ellipsis"))
            self._spinner.start()
        elif self._last_line is None:
            self._last_line = time.monotonic()
        elif time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            err.print(line)

    def pausing(self, function: Callable[Arguments, None]) -> Callable[Arguments, None]:
        """Clear the line while a function has the terminal."""

        def paused(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
            self._spinner.stop()
            function(*arguments, **options)

        return paused
