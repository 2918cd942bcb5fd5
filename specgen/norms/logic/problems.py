"""Reporting the problems of a theory file."""

from specgen.diagnostics import Diagnostic, SpecgenError

_MOST_PROBLEMS = 20


def in_file(problem: Diagnostic, file: str) -> Diagnostic:
    """Put the file's name before a problem's line number."""
    where = ":".join(filter(None, [file, problem.where]))
    return Diagnostic(problem.code, problem.message, where, problem.hint)


def raise_problems(problems: list[Diagnostic]) -> None:
    """Raise one error that lists the problems, if there are any."""
    if len(problems) == 1:
        raise SpecgenError.of(problems[0])
    if problems:
        lines = [f"There are {len(problems):,} problems.", *map(str, problems[:_MOST_PROBLEMS])]
        raise SpecgenError(problems[0].code, "\n".join(lines))
