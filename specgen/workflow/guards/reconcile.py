"""Bringing a draft's guards up to date with its actions, the team's files and the policy."""

from dataclasses import asdict, dataclass
from functools import partial

from specgen.diagnostics import SpecgenError
from specgen.files.yaml_files import load_yaml
from specgen.norms.guards.checking import checked
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.source import Source
from specgen.planning.bench import Bench
from specgen.planning.model.gate import ModelGate
from specgen.project.folder import Folder
from specgen.project.guard_files import changed_files
from specgen.spec.components import Controller
from specgen.spec.guards import Guard, GuardDefinition, PolicyParagraph
from specgen.spec.spec import Spec
from specgen.telemetry.threads import ContextThreadPool
from specgen.workflow.guards.actions import (
    actions_of,
    parameters_of,
    policies_of,
    required_policies,
)
from specgen.workflow.guards.drafting import Drafter


def with_current_guards(spec: Spec, bench: Bench, gate: ModelGate | None, model: str) -> Spec:
    folder = bench.folder
    with Reasoner() as reasoner, ContextThreadPool(folder.settings.model.concurrency) as pool:
        drafter = Drafter(bench, reasoner, gate, model) if gate else None
        current = partial(_Reconciler(folder, bench, reasoner, drafter).guard_of, spec)
        guards = [guard for guard in pool.map(current, actions_of(spec, bench.engine)) if guard]
    for guard in (guard for guard in guards if not guard.withheld):
        spec = bench.engine.with_operations(spec, guard.definition.plan)
    quoted = sorted({guard.policy for guard in guards if guard.policy and not guard.withheld})
    policies = {policy: _paragraphs(folder, policy) for policy in quoted}
    return spec.but(guards=[], policies=policies).with_guards(*guards)


def _paragraphs(folder: Folder, policy: str) -> list[PolicyParagraph]:
    return [PolicyParagraph(**asdict(each)) for each in Source.open(folder, policy).paragraphs]


@dataclass(frozen=True)
class _Reconciler:
    folder: Folder
    bench: Bench
    reasoner: Reasoner
    drafter: Drafter | None

    def guard_of(self, spec: Spec, action: Controller) -> Guard | None:
        fresh = Guard(action=action.name, parameters=parameters_of(action))
        known = spec.guard(action.name)
        if (self.folder.root / fresh.file).is_file():
            return self._from_file(spec, fresh, known)
        # A guard whose file is deleted goes with it.
        is_drafted = known is not None and known.file not in known.files
        earlier = known.but(parameters=fresh.parameters) if known and is_drafted else fresh
        if earlier.definition.rules:
            is_current = earlier == known and not changed_files(self.folder.root, earlier)
            earlier = self._rechecked(spec, earlier)
            is_decided = not earlier.withheld or spec.rejection(earlier.content_hash)
            # A changed policy may have new provisions, which only a new draft would enforce.
            is_stale = earlier.awaits_draft or not is_current
            if is_decided and not (self.drafter and is_stale):
                return earlier.but(awaits_draft=earlier.awaits_draft and bool(earlier.withheld))
        return self._drafted(spec, action, earlier)

    def _from_file(self, spec: Spec, fresh: Guard, known: Guard | None) -> Guard:
        """A reviewer's edits and decision hold for as long as the file is unchanged."""
        path = self.folder.root / fresh.file
        if known and known.file in set(known.files) - {*changed_files(self.folder.root, known)}:
            guard = known.but(parameters=fresh.parameters)
        else:
            guard = fresh.but(definition=load_yaml(path).validate(GuardDefinition))
        try:
            return self._checked(spec, guard)
        except SpecgenError as error:
            # The fault is not the file's if a reviewer has rejected a component that it reads.
            if known and guard.files and not all(map(spec.component, known.uses)):
                return guard.but(withheld=f"It no longer passes the checks. {error}")
            raise SpecgenError.of(error.diagnostic.at(str(path))) from None

    def _rechecked(self, spec: Spec, guard: Guard) -> Guard:
        try:
            return self._checked(spec, guard)
        except SpecgenError as error:
            return guard.but(withheld=f"It no longer passes the checks. {error}")

    def _checked(self, spec: Spec, guard: Guard) -> Guard:
        spec = self.bench.engine.with_operations(spec, guard.definition.plan)
        guard = checked(self.folder, self.bench, self.reasoner, spec, guard)
        rejection = spec.rejection(guard.content_hash)
        return guard.rejected(rejection.reason) if rejection else guard.but(withheld="")

    def _drafted(self, spec: Spec, action: Controller, earlier: Guard) -> Guard | None:
        """An action that had a guard, or that a policy governs, is never left with none."""
        policies = policies_of(self.folder, action.name)
        policies = policies or [earlier.policy.removeprefix("docs/")] * bool(earlier.policy)
        present = [file for file in policies if (self.folder.root / "docs" / file).is_file()]
        if missing := sorted(set(required_policies(self.folder, action.name)) - set(present)):
            message = f"policies names {missing[0]}, which is not in docs/."
            raise SpecgenError("no-source", message, str(self.folder.settings_file))
        guard = None
        if self.drafter and present:
            guard = self.drafter.draft(spec, action, earlier, present)
        if guard is None and (earlier.drafted_by or required_policies(self.folder, action.name)):
            unwritten = f"No one has written it. Write {earlier.file}, or build with a model."
            guard = earlier.but(withheld=earlier.withheld or unwritten)
        return guard and guard.but(awaits_draft=bool(guard.withheld))
