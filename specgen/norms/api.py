"""`Domain.norms`: all that the `specgen norms` commands do."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory import Theory
from specgen.norms.logic.theory_files import open_theory
from specgen.project.folder import Folder
from specgen.records import Record

if TYPE_CHECKING:
    from specgen.norms.authoring.calibration import Calibration
    from specgen.norms.authoring.review import Sheet
    from specgen.norms.authoring.translation import Draft
    from specgen.norms.consulting.results import Answers
    from specgen.norms.consulting.session import Session
    from specgen.norms.guards.cases import Trial
    from specgen.norms.logic.checking import Report
    from specgen.norms.logic.conclusions import Conclusions

# Each method imports what it needs, so that no command waits for another's imports.


class Norms:
    """A domain's theories as they are in its norms/ folder, whether reviewed or not."""

    def __init__(self, path: Path, model: str | None = None) -> None:
        self._path, self._model = path, model

    def call(self, tool: str, /, **arguments: Any) -> Record:
        """Run one tool, such as `ask_query`. Recorded answers are saved for later calls."""
        from specgen.norms.consulting.tools import run_tool

        with self._session() as session:
            return run_tool(session, tool, arguments)

    def interview(
        self,
        query: str,
        ask: Callable[[str], str | None],
        *,
        case: str = "blank",
        day: str | None = None,
    ) -> "Answers":
        """Settle a query by putting questions to `ask`, which may return None to stop.

        The replies are not saved.
        """
        from specgen.norms.consulting.interview import interview

        with self._session() as session:
            session.stop_saving()
            return interview(session, query, case, day, ask)

    @staticmethod
    def conclusions(file: str | os.PathLike[str]) -> "Conclusions":
        """List everything that follows from a theory file's own facts. It needs no domain."""
        from specgen.norms.logic.conclusions import conclusions_of_file

        return conclusions_of_file(Path(file))

    def check(self, theory: str) -> "Report":
        """Check a theory's vocabulary, quotations and cases, and look for defects."""
        from specgen.norms.logic.checking import check_theory

        with self._opened(theory) as opened:
            return check_theory(*opened)

    def try_guard(self, action: str) -> "list[Trial]":
        """Put each of its cases to an action's guard, as it was built. Nothing is looked up."""
        from specgen.norms.guards.cases import try_cases
        from specgen.norms.guards.vocabulary import open_guard
        from specgen.project.storage import built_spec

        folder = Folder.open(self._path)
        spec = built_spec(folder)
        if (guard := spec.guard(action)) is None:
            hint = suggest(action, (guard.action for guard in spec.guards))
            raise SpecgenError("no-guard", f"{action} has no guard.", hint=hint)
        if not (guard.definition.rules or guard.definition.theory):
            raise SpecgenError("no-guard", guard.refusal)
        with Reasoner() as reasoner:
            return try_cases(reasoner, open_guard(folder, reasoner, guard))

    def translate(
        self,
        document: str,
        *,
        name: str = "",
        title: str = "",
        url: str = "",
        progress: Callable[[str], None] = lambda _: None,
    ) -> "Draft":
        """Have the domain's model draft a theory. `progress` gets each paragraph's label."""
        from specgen.llm.client import ModelClient
        from specgen.llm.usage import Meter
        from specgen.norms.authoring.translation import replies_folder, translate
        from specgen.norms.logic.source import Source

        if not self._model:
            hint = "Name one, or set SPECGEN_MODEL."
            raise SpecgenError("no-model", "Translating a text needs a model.", hint=hint)
        folder = Folder.open(self._path)
        source = Source.open(folder, document, title, url)
        folder.make_state()
        client = ModelClient(self._model, replies_folder(folder), Meter(folder.settings.model))
        with Reasoner() as reasoner:
            return translate(folder, reasoner, client, source, name, lambda p: progress(p.label))

    def review(self, theory: str, *, judges: Sequence[str] = ()) -> "Sheet":
        """Set each paragraph beside its rules in English. With judges, the doubtful come first."""
        from specgen.norms.authoring.review import review_sheet

        with self._opened(theory) as opened:
            return review_sheet(*opened, judges)

    def calibrate(
        self,
        theory: str,
        *,
        judges: Sequence[str],
        output: str | os.PathLike[str],
        prices: Mapping[str, tuple[float, float]] | None = None,
    ) -> "tuple[Calibration, list[Path]]":
        """Measure a panel of judges. Return the figures, and the files written to `output`."""
        from specgen.norms.authoring.calibration import calibrate
        from specgen.norms.authoring.panel import Panel
        from specgen.norms.authoring.plots import write_calibration

        with self._opened(theory) as (folder, reasoner, opened):
            result = calibrate(reasoner, opened, Panel(folder, opened, judges), prices or {})
        return result, write_calibration(result, Path(output))

    def _session(self) -> "Session":
        from specgen.norms.consulting.session import Session

        folder = Folder.open(self._path)
        return Session(folder, folder.state / "norms" / "session.yaml")

    @contextmanager
    def _opened(self, theory: str) -> Iterator[tuple[Folder, Reasoner, Theory]]:
        folder = Folder.open(self._path)
        with Reasoner() as reasoner:
            yield folder, reasoner, open_theory(folder, reasoner, theory, drafts=True)
