"""The `specgen norms` commands that make and check a theory."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from specgen.cli.common import FAILED, AsJson, Directory
from specgen.cli.console import err, out, plain, print_json, say, warn

if TYPE_CHECKING:
    from pydantic import BaseModel

    from specgen import Norms

Model = Annotated[
    str, typer.Option(metavar="NAME", envvar="SPECGEN_MODEL", help="A model at OPENAI_BASE_URL.")
]
TheoryName = Annotated[str, typer.Argument(help="NAME for norms/NAME.pl, or drafts/NAME.")]
_JUDGE = typer.Option("--judge", metavar="MODEL", help="A model on the panel. Repeat it for each.")


def show(record: "BaseModel", as_json: bool) -> None:
    if as_json:
        print_json(record)
    else:
        say(str(record))


def norms_of(directory: Path, model: str | None = None) -> "Norms":
    from specgen import Domain

    return Domain(directory, model=model).norms


def conclusions(
    file: Annotated[Path, typer.Argument(metavar="THEORY.pl")], as_json: AsJson = False
) -> None:
    """List everything that follows from a theory file's own facts."""
    from specgen import Norms

    show(Norms.conclusions(file), as_json)


def check(directory: Directory, theory: TheoryName, as_json: AsJson = False) -> None:
    """Check a theory's vocabulary, quotations and cases, and look for defects."""
    report = norms_of(directory).check(theory)
    show(report, as_json)
    if report.defects:
        raise typer.Exit(FAILED)


def translate(
    directory: Directory,
    document: Annotated[str, typer.Argument(help="A text in the domain's docs/.")],
    model: Model,
    name: Annotated[str, typer.Option(help="The theory's name. By default, the file's.")] = "",
    title: Annotated[str, typer.Option(help="How to cite the text. By default, its heading.")] = "",
    url: Annotated[str, typer.Option(help="The address of the official text.")] = "",
) -> None:
    """Have a model translate a text into a draft theory, and show it for review."""
    draft = norms_of(directory, model).translate(
        document,
        name=name,
        title=title,
        url=url,
        progress=lambda label: err.print(f"Translating {label}", style="dim"),
    )
    review(directory, draft.name)
    say(f"Wrote {draft.path}. Once you agree with it, move it up to norms/, and build.")
    if draft.failed:
        warn(
            f"Not translated: {', '.join(draft.failed)}. To ask the same model again, delete the"
            f" draft and {draft.replies}."
        )
        raise typer.Exit(FAILED)


def review(
    directory: Directory,
    theory: TheoryName,
    judges: Annotated[list[str] | None, _JUDGE] = None,
    as_json: AsJson = False,
) -> None:
    """Show each paragraph beside its rules in English. A panel puts the doubtful ones first."""
    sheet = norms_of(directory).review(theory, judges=judges or [])
    if as_json:
        print_json(sheet)
        return
    table = Table(show_lines=True, expand=True)
    for heading, ratio in (("The text", 2), ("The theory, read back", 3)):
        table.add_column(heading, ratio=ratio, overflow="fold")
    for passage in sheet.passages:
        parts = [
            Text.assemble(plain(found.english), "\n", (plain(found.rule), "dim"))
            for found in passage.rules
        ] or [Text("No rule.", "yellow")]
        remarks = [f"The translator notes: {passage.note}"] if passage.note else []
        remarks += [f"The panel: {passage.verdict or 'no verdict'}"] if passage.votes else []
        remarks += [
            f"- {name}, {v.verdict or 'no verdict'}: {v.reason}"
            for name, v in passage.votes.items()
        ]
        parts += [Text(plain("\n".join(remarks)), "cyan")] if remarks else []
        source = Text.assemble((passage.label, "bold"), "\n", plain(passage.source))
        table.add_row(source, Text("\n\n").join(parts))
    out.print(table, soft_wrap=False)
    for name in sheet.recused:
        say(f"{name} wrote this theory, and did not judge it.")
    say(str(sheet.check))


def calibrate(
    directory: Directory,
    theory: TheoryName,
    judges: Annotated[list[str], _JUDGE],
    output: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="For the figures and plots.")
    ],
    prices: Annotated[
        list[str] | None,
        typer.Option("--price", metavar="MODEL=IN,OUT", help="The price of a million tokens."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure a panel of judges on rewrites and mutants of a theory."""
    rates = dict(map(_price, prices or []))
    norms = norms_of(directory)
    result, files = norms.calibrate(theory, judges=judges, output=output, prices=rates)
    show(result, as_json)
    err.print(plain(f"Wrote {', '.join(file.name for file in files)} to {output}."), style="dim")


def _price(text: str) -> tuple[str, tuple[float, float]]:
    name, _, amounts = text.rpartition("=")
    try:
        sent, received = map(float, amounts.split(","))
    except ValueError:
        raise typer.BadParameter(f"{text} is not a price, such as MODEL=0.15,0.60.") from None
    return name, (sent, received)
