"""A model drafts the guard of an action from the policy, and repairs it through the log."""

from collections.abc import Sequence

from pydantic import BaseModel

from specgen.diagnostics import SpecgenError
from specgen.norms.guards.cases import rules_without_a_case
from specgen.norms.guards.checking import checked
from specgen.norms.guards.vocabulary import open_guard
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.source import Source
from specgen.planning.bench import Bench
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.log import ModelLog
from specgen.spec.components import Controller
from specgen.spec.guards import AskedFact, Guard, GuardCase, GuardDefinition
from specgen.spec.signatures import type_name
from specgen.spec.spec import Spec
from specgen.text.english import listed

_MOST_READS = 25
_MOST_COLUMNS = 60


class GuardDraft(BaseModel):
    rules: str
    plan: str = ""
    facts: dict[str, list[str]] = {}
    ask: dict[str, AskedFact] = {}
    cases: list[GuardCase] = []
    unenforced: list[str] = []


class Drafter:
    """Threads may share it."""

    def __init__(self, bench: Bench, reasoner: Reasoner, gate: ModelGate, model: str) -> None:
        self._folder, self._bench, self._reasoner = bench.folder, bench, reasoner
        self._gate, self._model = gate, model

    def draft(
        self, spec: Spec, action: Controller, earlier: Guard, policies: Sequence[str]
    ) -> Guard | None:
        """A guard that passes the checks, or a withheld one. None if no policy bears on it."""
        blank = Guard(action=action.name, parameters=earlier.parameters, drafted_by=self._model)

        def check(reply: GuardDraft, log: ModelLog) -> Guard | None:
            if not reply.rules.strip():
                return blank
            guard = blank.but(definition=GuardDefinition.model_validate(reply.model_dump()))
            try:
                return self._admitted(spec, guard, policies)
            except SpecgenError as error:
                log.note_objection(str(error))
                return None

        request = {
            "action": action,
            "arguments": {name: type_name(schema) for name, schema in blank.parameters.items()},
            "earlier": earlier.definition.model_dump_json(exclude_defaults=True)
            if earlier.definition.rules
            else "",
            "objection": earlier.withheld if earlier.definition.rules else "",
        }
        system = self._system_prompt(spec, action, policies)
        found, log = self._gate.search(system, "guard", request, GuardDraft, check)
        if found is None:
            problem = f"No draft passed the checks. {log.last_objection}".strip()
            return earlier.but(withheld=problem, drafted_by=blank.drafted_by)
        return None if found is blank else found

    def _admitted(self, spec: Spec, guard: Guard, policies: Sequence[str]) -> Guard:
        spec = self._bench.engine.with_operations(spec, guard.definition.plan)
        guard = checked(self._folder, self._bench, self._reasoner, spec, guard)
        opened = open_guard(self._folder, self._reasoner, guard)
        if guard.policy.removeprefix("docs/") not in policies:
            raise SpecgenError("no-source", f"The source must be {listed(policies, 'or')}.")
        if any(opened.theory.parts("fact")):
            raise SpecgenError("bad-guard", "Leave out the fact clauses: the plan gives the facts.")
        if untried := rules_without_a_case(self._reasoner, opened):
            raise SpecgenError("no-case", f"Add a case in which {listed(untried, 'or')} applies.")
        if rejection := spec.rejection(guard.content_hash):
            raise SpecgenError("rejected", f"A reviewer rejected this guard: {rejection.reason}")
        return guard

    def _system_prompt(self, spec: Spec, action: Controller, policies: Sequence[str]) -> str:
        providers = self._bench.engine.providers
        controllers = [
            c
            for c in spec.controllers
            if not (c.operation or c.norm or c.fragment or providers.of(c).has_effect(c))
        ]
        return self._gate.templates.render(
            "prompts/guard.md",
            spec=spec,
            reads=self._reads(spec, action),
            controllers=controllers,
            policies=[Source.open(self._folder, file) for file in policies],
        )

    def _reads(self, spec: Spec, action: Controller) -> list[str]:
        """The read operations, or of many those nearest to the action."""
        if not self._folder.settings.apis:
            return []
        catalog = self._bench.engine.operations(spec)
        arguments = action.operation.arguments if action.operation else action.inputs
        words = " ".join([action.name, action.definition, *(a.name for a in arguments)])
        ranked = dict.fromkeys([*(c.name for c in catalog.nearest(words)), *catalog])
        reads = [n for n in ranked if (found := catalog[n].operation) and not found.has_effect]
        return [catalog.signature(name, _MOST_COLUMNS) for name in sorted(reads[:_MOST_READS])]
