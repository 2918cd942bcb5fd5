"""What the seeds' known answers say about a question that a user asks."""

from typing import Any

from specgen.engine.caller import Caller
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.names import wording


class KnownAnswers:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._seeds = {wording(seed.text): seed for seed in reversed(spec.seeds)}

    def answer(self, question: str, caller: Caller) -> Any:
        """The answer that a plan for this question must give, or None if it is not known."""
        seed = self._seeds.get(wording(question))
        if not seed or not self._reads_the_same_rows(seed, caller):
            return None
        # A remote table changes after the build, which does not make a matched plan wrong.
        return None if seed.status == "matched" and self._spec.has_remote_tables else seed.answer

    def failed_in_seed_scope(self, question: str, caller: Caller) -> bool:
        """Known answers are checked only in the seed scope, so others refuse what failed there."""
        seed = self._seeds.get(wording(question))
        if not seed or self._reads_the_same_rows(seed, caller) or self._spec.seed_scope is None:
            return False
        return seed.answer is not None and (seed.is_mismatched or seed.status == "gap")

    def _reads_the_same_rows(self, seed: Question, caller: Caller) -> bool:
        """Whether this caller would read the rows that the build read for the seed."""
        scoped = (c for c in self._spec.components if c.is_scoped)
        is_scoped = any(model.name in seed.uses or not seed.plan for model in scoped)
        return not is_scoped or caller.scope == self._spec.seed_scope
