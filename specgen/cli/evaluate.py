import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import specgen
from specgen.cli.common import FAILED, AsJson, Directory, ModelName, Scope
from specgen.cli.console import print_json, say, usage_text

if TYPE_CHECKING:
    from specgen import Evaluation

_LONGEST = 160


def evaluate(
    directory: Directory,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help='JSON Lines, each with "question" and "answer".')
    ],
    threshold: Annotated[
        float,
        typer.Option(min=0, max=1, help="Exit with 1 if less than this share ends as it should."),
    ] = 0,
    max_wrong: Annotated[
        int | None, typer.Option(min=0, help="Exit with 1 if more answers are wrong or invented.")
    ] = None,
    as_json: AsJson = False,
    model: ModelName = None,
    scope: Scope = None,
) -> None:
    """Ask questions whose answers are known, and count how they end."""
    with specgen.Domain(directory, model=model, scope=scope) as domain:
        evaluation = domain.evaluate(file)
    (print_json if as_json else _show)(evaluation)
    wrong = evaluation.counts["wrong"] + evaluation.counts["invented"]
    if evaluation.score < threshold or (max_wrong is not None and wrong > max_wrong):
        raise typer.Exit(FAILED)


def _show(evaluation: "Evaluation") -> None:
    for case in evaluation.cases:
        if case.verdict not in ("right", "refused"):
            style = "yellow" if case.verdict == "abstained" else "red"
            say(f"{case.verdict}: {case.question}", style)
            is_answer = case.reply.status == "answered"
            say(f"  got: {_brief(case.reply.rows) if is_answer else case.reply.result}")
            if case.verdict == "wrong":
                say(f"  expected: {_brief(case.expected)}")
    counts = [f"{count} {verdict}" for verdict, count in evaluation.counts.items()]
    say(f"Answerable: {', '.join(counts[:3])}.")
    say(f"Must refuse: {', '.join(counts[3:5])}.")
    say(f"Errors: {evaluation.counts['error']}.")
    say(f"Score: {evaluation.score:.1%}, in {evaluation.seconds:.1f} s.", "bold")
    if evaluation.usage.calls or evaluation.usage.cached:
        say(f"Right at the first try: {evaluation.right_at_first_try}.")
        say(usage_text(evaluation.usage))


def _brief(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."
