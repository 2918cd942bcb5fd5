"""The agent core: load the generated files, find a plan, run it, and reply."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from specgen.agent.conversation.follow_up import chosen_number, rewordings, with_facts
from specgen.agent.conversation.memory import Background, Turn
from specgen.agent.reply import Reply, Source, reply_to
from specgen.data.catalog import Catalog, open_catalog
from specgen.data.documents import Documents
from specgen.diagnostics import Note, SpecgenError
from specgen.engine.outcome import Outcome, no_scope
from specgen.files.size_limits import QUESTION
from specgen.files.text_files import read_text
from specgen.llm.client import ModelClient, ModelError
from specgen.planning.bench import Bench, Planned, knowing
from specgen.planning.look_up import with_look_up
from specgen.planning.recall.planner import Recall
from specgen.project.folder import Folder
from specgen.project.manifest import LIBRARY, read_manifest
from specgen.project.storage import built_spec, spec_digest
from specgen.search import Log
from specgen.spec.components import View
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.spec.tools import clipped
from specgen.text.names import wording

if TYPE_CHECKING:
    from specgen.agent.norms import Norms
    from specgen.agent.prompt import Prompter
    from specgen.planning.builtin.planner import BuiltinPlanner
    from specgen.project.templates import Templates

_ALONE = Background()
_LONGEST_FOLLOW_UP = 500


class Agent:
    """Threads may share it. They take turns, except while they wait for a model."""

    def __init__(self, folder: Folder, client: ModelClient | None) -> None:
        self.folder, self.spec, self.client = folder, built_spec(folder), client
        if read_manifest(folder.output).spec != spec_digest(self.spec):
            message = "the generated files are missing, or older than spec.yaml."
            raise SpecgenError(
                "stale", message, str(folder.output), f"Run: specgen build {folder.root}"
            )
        library = read_text(folder.output / LIBRARY)
        catalog = open_catalog(folder)
        _require_approved_scopes(folder, self.spec, catalog)
        self._bench = Bench(folder, catalog, lambda _: library)
        self._recall = Recall(self._bench)
        self._turn = threading.Lock()

    def ask(self, question: str, background: Background = _ALONE) -> Reply:
        # Bytes that a terminal could not decode arrive as surrogates, which nothing can encode.
        question = question.encode(errors="replace").decode()
        if len(question) > QUESTION.most:
            problem, start = str(QUESTION.exceeded("The question")), clipped(question, 200)
            return Reply(
                status="error", source="builtin", result=problem, findings=[problem], question=start
            )
        last, number = next(reversed(background.turns), None), chosen_number(question)
        with knowing(background.facts):
            with self._turn:
                if last and last.readings and number is not None:
                    asked, planned = self._choice(last, number, background)
                    meanings = [asked]
                else:
                    asked, meanings = question, self._meanings(question, background)
                    planned = self._without_a_model(meanings, background)
            if planned:
                reply = self._worded(planned).but(question=asked if meanings[1:] else meanings[0])
            else:
                reply = self._with_a_model(asked, meanings, background)
        if reply.status in ("gap", "clarify") and self.spec.scopes and self.folder.scope is None:
            # The cause may be a value that only a scope's own rows have.
            refusal = no_scope(*(model for model in self.spec.models if model.scope))
            said = [str(refusal), *reply.gaps]
            reply = reply.but(status="error", result=" ".join(said), findings=said)
        if reply.status == "clarify":
            return reply  # its findings are the choices, and nothing else
        if (not planned or planned.gaps) and (norms := self._norms_for(question, background)):
            reply = reply.but(findings=[*reply.findings, *norms.notes(bool(self.client))])
        if reply.question == question:
            return reply
        return reply.but(findings=[*reply.findings, f"Read as: {reply.question}"])

    def prompt(self, question: str, background: Background = _ALONE) -> str:
        QUESTION.check(len(question), "The question")
        prompt = self._prompter.prompt(question.encode(errors="replace").decode(), background)
        return self._bench.mask().hide(str(prompt))

    def run(self, plan: str | Sequence[str], most_rows: int | None = None) -> Outcome:
        return self._bench.run(self.spec, plan, most_rows)

    def reply(self, outcome: Outcome, source: Source, explanation: str = "") -> Reply:
        return reply_to(
            outcome, source, [self._absence(name) for name in outcome.waits_for], explanation
        )

    def names_hidden_value(self, text: str) -> bool:
        return self._bench.mask().hide(text) != text

    def close(self) -> None:
        self._bench.close()

    def _meanings(self, question: str, background: Background) -> list[str]:
        """The question as it would be asked alone. A follow-up can be read in several ways."""
        text = with_facts(question, background.facts)
        if not background.turns or len(text) > _LONGEST_FOLLOW_UP:
            return [text]
        last = background.turns[-1]
        return list(dict.fromkeys(rewordings(text, last.question, self._bench.values))) or [text]

    def _choice(
        self, last: Turn, number: int, background: Background
    ) -> tuple[str, Planned | None]:
        """The question that a number picks, and its plan if no model is needed."""
        if not 0 < number <= len(last.readings):
            return last.question, Planned(
                "model" if self.client else "builtin", readings=last.readings
            )
        chosen = last.readings[number - 1]
        if chosen.endswith("?"):
            return chosen, self._without_a_model([chosen], background)
        if self.client:
            return f"{last.question} ({chosen})", None
        # It is planned afresh, since a turn keeps no rows.
        planned = self._without_a_model([last.question], background)
        outcome = planned.choices.get(chosen) if planned else None
        if outcome is None:
            return last.question, planned
        outcome.findings.append(Note.of("reading-chosen", "Chosen: {reading}", reading=chosen))
        return last.question, Planned("builtin", outcome)

    def _without_a_model(self, meanings: list[str], background: Background) -> Planned | None:
        """Recall, and then the built-in planner unless a model is named."""
        text, *others = meanings
        if others:
            return None if self.client else Planned("builtin", readings=meanings)
        if doubt := self._failed_in_another_scope(text):
            return doubt
        known = self._known_answer(text)
        confirmed = [self._with_uses(question) for question in background.confirmed]
        spec = self.spec.but(questions=[*self.spec.questions, *confirmed])
        if self.client:
            return self._recall.plan(spec, text, known)

        def plan() -> Planned:
            return self._recall.plan(spec, text, known) or self._builtin.plan(
                self.spec, text, known
            )

        return with_look_up(self._bench, self.spec, text, plan)

    def _with_a_model(self, question: str, meanings: list[str], background: Background) -> Reply:
        from specgen.agent.repair import Repair
        from specgen.planning.model.gate import ModelPlanner

        assert self.client
        client = self.client.fork(background.replies)
        planner = ModelPlanner(client, self._bench, self._templates)
        known = self._known_answer(question)
        repair = Repair(
            planner, self._prompter, self._bench, self.spec, question, background, known
        )
        norms = self._norms_for(question, background) if known is None else None
        mask, log = self._bench.mask(), Log()
        try:
            consulted = norms.ask(question, background.turns, planner, mask, log) if norms else None
            if consulted and consulted.status == "answered":
                return consulted.but(question=question, log=log.entries, usage=client.usage)
            reply = self._worded(repair.plan())
            if consulted and reply.status == "gap":
                reply = reply.but(findings=[*reply.findings, *consulted.gaps])
        except ModelError as error:
            reply = Reply(status="error", source="model", result=str(error), findings=[str(error)])
        standalone = repair.standalone or (question if meanings[1:] else meanings[0])
        entries = [*log.entries, *repair.log.entries]
        return reply.but(question=standalone, log=entries, usage=client.usage)

    def _norms_for(self, question: str, background: Background) -> "Norms | None":
        if not self.folder.files("norms"):
            return None
        return self.norms if self.norms.may_cover(question, background.turns) else None

    def _known_answer(self, question: str) -> Any:
        """A seed with no trusted plan still has its known answer, which a new plan must equal."""
        seed = self._seed(question)
        if not seed or not self._reads_what_the_build_read(seed):
            return None
        # A remote table moves on, and a plan that once matched is not the worse for that.
        return None if seed.status == "matched" and self.spec.has_remote_tables else seed.answer

    def _failed_in_another_scope(self, question: str) -> Planned | None:
        """Here no known answer would stop the same wrong plan."""
        seed = self._seed(question)
        if not seed or self._reads_what_the_build_read(seed) or self.spec.seed_scope is None:
            return None
        if seed.answer is None or not (seed.is_mismatched or seed.status == "gap"):
            return None
        return Planned("recall", gaps=["The build found no plan that gives its known answer."])

    def _seed(self, question: str) -> Question | None:
        return next((s for s in self.spec.seeds if wording(s.text) == wording(question)), None)

    def _reads_what_the_build_read(self, seed: Question) -> bool:
        is_scoped = any(
            m.scope and (m.name in seed.uses or not seed.plan) for m in self.spec.models
        )
        return not is_scoped or self.folder.scope == self.spec.seed_scope

    def _with_uses(self, question: Question) -> Question:
        plan = " ".join(question.plan)
        names = {c.name: c.name for c in self.spec.components}
        names |= {f"query_data({model.table}": model.name for model in self.spec.models}
        return question.but(uses=sorted({name for text, name in names.items() if text in plan}))

    def _worded(self, planned: Planned) -> Reply:
        sources: dict[str, Source] = {"recall": "recall", "model": "model"}
        source = sources.get(planned.planner, "builtin")
        if outcome := planned.outcome or planned.failure:
            return self.reply(outcome, source, planned.explanation)
        choices = " ".join(f"({n}) {reading}" for n, reading in enumerate(planned.readings, 1))
        return Reply(
            status="clarify" if choices else "gap",
            source=source,
            explanation=planned.explanation,
            gaps=planned.gaps,
            findings=planned.readings,
            result=f"Which do you mean? {choices}" if choices else " ".join(planned.gaps),
        )

    def _absence(self, name: str) -> str:
        component = self.spec.component(name)
        assert component and not isinstance(component, View)
        return self._bench.engine.providers.of(component).why_not_ready(component)

    # Running a plan as written needs neither planner, nor their imports.
    @cached_property
    def _builtin(self) -> "BuiltinPlanner":
        from specgen.planning.builtin.planner import BuiltinPlanner

        return BuiltinPlanner(self._bench, self.folder.settings.glossary)

    @cached_property
    def norms(self) -> "Norms":
        from specgen.agent.norms import Norms

        return Norms(self.folder, self.spec)

    @cached_property
    def _templates(self) -> "Templates":
        from specgen.project.templates import Templates

        return Templates(self.folder.templates)

    @cached_property
    def _prompter(self) -> "Prompter":
        from specgen.agent.prompt import Prompter

        return Prompter(self.spec, self._bench, self._templates, Documents(self.folder))


def _require_approved_scopes(folder: Folder, spec: Spec, catalog: Catalog) -> None:
    """A spec from before a scope holds everyone's values, and a lost scope needs a review."""
    approved = {model.table: model.scope for model in spec.models}
    for model in (m for m in catalog.models if approved.get(m.table, m.scope) != m.scope):
        message = f"the scope of {model.table} is not the one that was approved."
        hint = f"Run: specgen build {folder.root}"
        raise SpecgenError("stale", message, str(folder.settings_file), hint)
