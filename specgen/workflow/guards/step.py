"""The step of a build that settles its guards."""

from dataclasses import dataclass

from specgen.planning.bench import Bench
from specgen.planning.model.gate import ModelGate
from specgen.spec.spec import Spec
from specgen.workflow.guards.actions import actions_of, with_named_actions


@dataclass(frozen=True)
class GuardStep:
    bench: Bench
    gate: ModelGate | None = None
    model: str = ""

    def __call__(self, spec: Spec) -> Spec:
        """The spec with a guard for each action that has one, and the operations that they read."""
        spec = with_named_actions(spec, self.bench.folder, self.bench.engine)
        if not actions_of(spec, self.bench.engine):
            return spec.but(guards=[], policies={}) if spec.guards else spec
        # The norms package is imported only for a domain that has an action.
        from specgen.workflow.guards.reconcile import with_current_guards

        return with_current_guards(spec, self.bench, self.gate, self.model)
