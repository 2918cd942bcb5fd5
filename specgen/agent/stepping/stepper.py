"""Answering one message in several steps, with a model that may see the caller's own results.

The model can read and propose. Nothing here confirms a proposal or states a fact for a guard.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from specgen.agent.hand_off import HandOff
from specgen.agent.reply import Reply
from specgen.agent.stepping.figures import unsupported_numbers, with_sums
from specgen.agent.stepping.results import shown_result
from specgen.agent.wording import Wording
from specgen.engine.outcome import Outcome
from specgen.planning.bench import Bench
from specgen.planning.change_requests import asks_for_a_change
from specgen.planning.judging import objection
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.grounding import is_grounded
from specgen.planning.model.log import ModelLog
from specgen.planning.model.prompt import Prompt
from specgen.planning.model.step_prompt import StepPrompter
from specgen.planning.request import Request
from specgen.planning.transcript import Line, Transcript
from specgen.spec.steps import Step
from specgen.text.english import listed

Propose = Callable[[Reply, Sequence[Step]], Reply]
"""Puts steps to their guards, and gives the proposal or the refusal."""
_MOST_PLANS = 6
_UNCHANGED = "Nothing has been changed."
_HANDED_OFF = "This needs a person, so I am passing it on with a summary."


class Move(BaseModel):
    step: Literal["look", "answer", "ask", "propose", "decline", "hand_off"]
    plans: list[str] = []
    say: str = ""


class _SentBack(Exception):
    """Its text tells the model why its step was not taken."""


@dataclass
class Stepper:
    """It answers one message, and then holds the log of its steps."""

    request: Request
    gate: ModelGate
    prompter: StepPrompter
    bench: Bench
    wording: Wording
    propose: Propose
    log: ModelLog = field(default_factory=ModelLog)

    def __post_init__(self) -> None:
        self._transcript = self.request.background.transcript or Transcript()
        self._hidden = self.bench.settings.privacy.hide_values
        self._refusal: Reply | None = None

    def reply(self) -> Reply:
        mask, most = self.bench.mask(self.request.caller), self.bench.settings.model.steps
        for left in range(most, 0, -1):
            prompt = self.prompter.step(self.request, self._transcript, left)
            move = self.gate.consult(prompt.system, prompt.user, Move, mask, self.log)
            if isinstance(move, str):
                self._add("note", move)
                continue
            try:
                if move.step != "look":
                    return self._ending(move, prompt)
                self._look(move.plans)
            except _SentBack as problem:
                self._add("note", f"Your step {move.step} did not reach the user. {problem}")
                self.log.note_objection(str(problem))
        return self._refusal or _handed_off(f"The model did not finish in {most} steps.")

    def _look(self, plans: Sequence[str]) -> None:
        if not 0 < len(plans) <= _MOST_PLANS:
            raise _SentBack(f"A look has from 1 to {_MOST_PLANS} plans.")
        for plan in plans:
            self._add("plan", plan)
            try:
                outcome = self._run(plan, proposes=False)
                self._transcript.steps.append(
                    shown_result(outcome, self.request.spec, self._hidden)
                )
            except _SentBack as problem:
                self._add("note", str(problem))
                self.log.note_objection(str(problem))

    def _ending(self, move: Move, prompt: Prompt) -> Reply:
        if move.step == "hand_off":
            return _handed_off(move.say)
        said = self._checked(move, prompt)
        if move.step == "propose":
            return _after(said, self._proposal(move.plans))
        if move.step == "ask":
            return Reply(status="clarify", source="model", result=said, explanation=said)
        if self._refusal:
            return _after(said, self._refusal)
        if move.step == "decline" or asks_for_a_change(self.request):
            result = f"{said} {_UNCHANGED}".strip()
            return Reply(status="gap", source="model", result=result, gaps=[said], explanation=said)
        if len(move.plans) > 1:
            raise _SentBack("An answer has at most one plan.")
        for plan in move.plans:
            self._add("plan", plan)
            return _after(said, self.wording.of_outcome(self._run(plan, proposes=False), "model"))
        return Reply(status="answered", source="model", result=said, explanation=said)

    def _checked(self, move: Move, prompt: Prompt) -> str:
        """The model's words, if each number in them comes from somewhere other than the model."""
        if not (move.say.strip() or (move.plans and move.step in ("answer", "propose"))):
            raise _SentBack("It has nothing to say.")
        lines = [*self._transcript.earlier, *self._transcript.steps]
        sources = [line.text for line in lines if line.kind in ("user", "reply", "result")]
        sources += [self.request.text, *self.prompter.documents_in(prompt)]
        if numbers := unsupported_numbers(move.say, sources):
            raise _SentBack(
                f"No result, document or message has {listed(numbers)}. Look it up or compute it"
                f" with a plan, put a sum in braces, or leave it out. You wrote: {move.say}"
            )
        return with_sums(move.say.strip())

    def _proposal(self, plans: Sequence[str]) -> Reply:
        steps: list[Step] = []
        replies = []
        for plan in plans:
            self._add("plan", plan)
            outcome = self._run(plan, proposes=True)
            replies.append(self.wording.of_outcome(outcome, "model"))
            if steps and any(step.from_results for step in outcome.proposed or []):
                raise _SentBack("Only the first plan may have a step that uses another's result.")
            steps += [step for step in outcome.proposed or [] if step not in steps]
        if not steps:
            raise _SentBack("It proposes no action.")
        whole = next((reply for reply in replies if reply.trust == "unreviewed"), replies[0]).but(
            action=[goal for reply in replies for goal in reply.action],
            plan=[step for reply in replies for step in reply.plan],
        )
        reply = self.propose(whole, steps)
        if reply.status == "refused":
            self._refusal = reply
            raise _SentBack("A guard refused it." + f" {reply.result}" * (not self._hidden))
        return reply

    def _run(self, plan: str, *, proposes: bool) -> Outcome:
        request, text = self.request, f"{plan.strip().removesuffix('.')}."
        outcome = self.bench.run(request.spec, text, caller=request.caller)
        reply = self.wording.of_outcome(outcome, "model") if outcome.result is None else None
        if outcome.is_refused:
            self._refusal = reply
        if outcome.is_faulty and not self._hidden:
            raise _SentBack(" ".join(map(str, outcome.diagnostics)))
        if problem := objection(request, outcome, for_model=True) or (reply and reply.result):
            raise _SentBack(problem)
        if proposes != (outcome.proposed is not None):
            raise _SentBack("A plan calls an action in the step propose, and in no other.")
        if not is_grounded(outcome.plan, request.spec, self.bench.engine):
            raise _SentBack("Answer does not come from any table or tool.")
        return outcome

    def _add(self, kind: Literal["plan", "note"], text: str) -> None:
        self._transcript.steps.append(Line(kind, text))


def _after(said: str, reply: Reply) -> Reply:
    """The model's words come first, so that what the person answers is specgen's own text."""
    if not said:
        return reply.but(explanation="")
    return reply.but(result=f"{said}\n{reply.result}", explanation=said, trust="unreviewed")


def _handed_off(note: str) -> Reply:
    hand_off = HandOff(reason="cannot_help", summary="", note=note)
    return Reply(
        status="gap", source="model", result=_HANDED_OFF, gaps=[_HANDED_OFF], hand_off=hand_off
    )
