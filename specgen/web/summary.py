"""Where a domain stands, for someone who reads no code."""

from collections import Counter
from dataclasses import dataclass

from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.english import counted, listed
from specgen.text.names import spoken
from specgen.workflow.status.status import Status


@dataclass(frozen=True)
class Summary:
    """It counts the team's own questions, and not those that were grown from them."""

    working: list[Question]
    blocked: list[Question]
    """They have a plan, which needs something that does not exist yet."""
    unanswered: list[Question]
    to_build: list[str]
    """What the blocked questions need, best first."""

    @classmethod
    def of(cls, spec: Spec, status: Status) -> "Summary":
        planned = [seed for seed in spec.seeds if seed.has_sound_plan]
        blocked = [seed for seed in planned if seed.status == "typed"]
        needed = Counter(name for seed in blocked for name in seed.waits_for)
        order = [step.skeleton for step in status.build_order if step.skeleton in needed]
        return cls(
            working=[seed for seed in planned if seed.status != "typed"],
            blocked=blocked,
            unanswered=[seed for seed in spec.seeds if not seed.has_sound_plan],
            to_build=order,
        )

    def sentences(self) -> dict[str, str]:
        return {"Works": self._works(), "Missing": self._missing(), "First": self._first()}

    def _works(self) -> str:
        total = len(self.working) + len(self.blocked) + len(self.unanswered)
        checked = sum(seed.status == "matched" for seed in self.working)
        said = f"The assistant handles {len(self.working):,} of your {counted(total, 'question')}"
        if not self.working:
            return f"{said}."
        return f"{said}, with {f'{checked:,}' if checked else 'none'} checked by a known answer."

    def _missing(self) -> str:
        needs = listed([spoken(name) for name in self.to_build]) or "data or a service"
        lacks = [
            f"{reason} for {counted(len(questions), 'question')}"
            for reason, questions in ((needs, self.blocked), ("a right answer", self.unanswered))
            if questions
        ]
        return (
            f"It lacks {', and '.join(lacks)}." if lacks else "Nothing that they need is missing."
        )

    def _first(self) -> str:
        if self.to_build:
            first = self.to_build[0]
            waiting = counted(sum(first in seed.waits_for for seed in self.blocked), "question")
            return f"Have an engineer build {spoken(first)}, which is needed by {waiting}."
        if self.blocked:
            return "Have an engineer connect what the blocked questions need, and build again."
        if self.unanswered:
            return "Define the unknown words, or reword the questions that are listed below."
        return "There is nothing to build, so try other questions under Ask."
