"""The agent core: load the generated files, find a plan, run it, and reply."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from specgen.agent.reply import Reply, Source, reply_to
from specgen.data.catalog import open_catalog
from specgen.diagnostics import SpecgenError
from specgen.engine.outcome import Outcome
from specgen.llm.client import ModelClient, ModelError
from specgen.planning.bench import Bench, Planned
from specgen.planning.recall import Recall
from specgen.spec.files import read_text
from specgen.spec.folder import Folder
from specgen.spec.generated import LIBRARY, PLANNER_PROMPT, read_manifest
from specgen.spec.names import wording
from specgen.spec.storage import built_spec, spec_digest
from specgen.spec.types import Model

if TYPE_CHECKING:
    from specgen.planning.builtin.planner import BuiltinPlanner
    from specgen.planning.model import ModelPlanner


class Agent:
    def __init__(self, folder: Folder, model: str | None) -> None:
        self.folder, self.spec, self._model_name = folder, built_spec(folder), model
        if read_manifest(folder.output).spec != spec_digest(self.spec):
            message = "the generated files are missing, or older than spec.yaml."
            raise SpecgenError(
                "stale", message, str(folder.output), f"Run: specgen build {folder.root}"
            )
        library = read_text(folder.output / LIBRARY)
        self._bench = Bench(folder, open_catalog(folder), lambda _: library)
        self._recall = Recall(self._bench)

    def ask(self, question: str) -> Reply:
        try:
            # Bytes that a terminal could not decode arrive as surrogates, which nothing can encode.
            planned = self._plan(question.encode(errors="replace").decode())
        except ModelError as error:
            return Reply(status="error", source="model", result=str(error), findings=[str(error)])
        sources: dict[str, Source] = {"recall": "recall", "model": "model"}
        source = sources.get(planned.planner, "builtin")
        if planned.outcome:
            return self.reply(planned.outcome, source, planned.explanation)
        choices = " ".join(f"({n}) {reading}" for n, reading in enumerate(planned.readings, 1))
        return Reply(
            status="clarify" if choices else "gap",
            source=source,
            explanation=planned.explanation,
            gaps=planned.gaps,
            findings=planned.readings,
            result=f"Which do you mean? {choices}" if choices else " ".join(planned.gaps),
        )

    def run(self, plan: str | Sequence[str], most_rows: int | None = None) -> Outcome:
        return self._bench.run(self.spec, plan, most_rows)

    def reply(self, outcome: Outcome, source: Source, explanation: str = "") -> Reply:
        return reply_to(
            outcome, source, [self._absence(name) for name in outcome.waits_for], explanation
        )

    def close(self) -> None:
        self._bench.close()

    def _plan(self, question: str) -> Planned:
        if recalled := self._recall.plan(self.spec, question):
            return recalled
        # A seed with no trusted plan still has its known answer, which a new plan must equal.
        seed = next((q for q in self.spec.seeds if wording(q.text) == wording(question)), None)
        text, known = (seed.text, seed.answer) if seed else (question, None)
        if self._model_name:
            return self._model.answer(
                self.spec, read_text(self.folder.output / PLANNER_PROMPT), text, known
            )
        return self._builtin.plan(self.spec, text, known)

    def _absence(self, name: str) -> str:
        component = self.spec.component(name)
        if isinstance(component, Model) and component.source:
            return f"{name} has no rows to read: {component.source} is gone."
        command = f"specgen implement {self.folder.root} {name}"
        return f"{name} is a skeleton that is not implemented yet. Start it with: {command}"

    # Running a plan as written needs neither planner, nor their imports.
    @cached_property
    def _builtin(self) -> "BuiltinPlanner":
        from specgen.planning.builtin.planner import BuiltinPlanner

        return BuiltinPlanner(self._bench, self.folder.settings.glossary)

    @cached_property
    def _model(self) -> "ModelPlanner":
        from specgen.planning.model import ModelPlanner
        from specgen.spec.templates import Templates

        assert self._model_name
        return ModelPlanner(
            ModelClient(self._model_name), self._bench, Templates(self.folder.templates)
        )
