"""The model planner for a user's question. Each fault of a plan goes back to the model in the log.

A plan that fails is refused. A plan that runs but matches no row, or names a value that its column
lacks, is doubted: the model may repair it, give up, or repeat it to confirm it.
"""

from dataclasses import dataclass, field, replace

from specgen.diagnostics import Note, PlanError
from specgen.engine.outcome import NO_SUCH_VALUE, Outcome
from specgen.planning.bench import Bench
from specgen.planning.change_requests import only_reads
from specgen.planning.judging import objection
from specgen.planning.model.gate import Answer, ModelGate
from specgen.planning.model.grounding import absent_values, is_grounded
from specgen.planning.model.log import ModelLog
from specgen.planning.model.prompt import Prompt, Prompter
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.search import Log, guess_and_check
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import Var, as_conjunction
from specgen.text.english import listed

_NO_ROWS = "The plan ran, and no row matched."
_UNGROUNDED = "Answer does not come from any table or tool. If none holds it, that is a gap."
_ADVICE_ON_A_DOUBT = (
    "Mend the plan, or name a gap if the data does not record this. If the plan is right and there"
    " really are no such rows, give the same action again."
)


@dataclass(frozen=True)
class _Guess:
    """Two replies with one plan are equal, however it is spaced and its variables are named."""

    plan: Plan | str
    """It stays text if it cannot be read."""
    has_gaps: bool
    confirms_a_doubted_plan: bool
    undescribed: list[str]
    """The components that it uses, and that the prompt named without describing."""
    reply: Answer = field(compare=False)
    prompt: Prompt = field(compare=False)


class ModelPlanner:
    """It plans one request, and then holds the log of that search."""

    def __init__(self, gate: ModelGate, prompter: Prompter, bench: Bench) -> None:
        self._gate, self._prompter, self._bench = gate, prompter, bench
        self._doubted: dict[Plan | str, Planned] = {}
        self.log = ModelLog()
        self.standalone = ""
        """The model's rewording of a follow-up as a question that stands alone."""

    def plan(self, request: Request) -> Planned:
        mask, tries = self._bench.mask(request.caller), self._bench.settings.model.tries

        def oracle(_: Log) -> _Guess | str:
            prompt = self._prompter.prompt(request, self.log)
            reply = self._gate.consult(prompt.system, prompt.user, Answer, mask, self.log)
            return reply if isinstance(reply, str) else self._guess(reply, prompt)

        def check(guess: _Guess | str, _: Log) -> Planned | None:
            return None if isinstance(guess, str) else self._check(request, guess)

        return next(guess_and_check(oracle, check, self.log, tries), None) or self.log.as_gap()

    def _guess(self, reply: Answer, prompt: Prompt) -> _Guess:
        plan = self._canonical(reply.action)
        names = plan.names if isinstance(plan, Plan) else set()
        undescribed = [name for name in prompt.left_out if name in names]
        has_gaps = bool(reply.gaps or reply.readings)
        return _Guess(plan, has_gaps, plan in self._doubted, undescribed, reply, prompt)

    def _canonical(self, action: list[str]) -> Plan | str:
        """The plan with its variables numbered in order, or its text if it cannot be read."""
        text = as_conjunction([goal for goal in action if goal.strip()])
        try:
            plan = self._bench.engine.read_plan(text) if text else Plan()
        except PlanError:
            return text
        numbered = {v: Var(f"V{n}") for n, v in enumerate(plan.variables) if v != ANSWER}
        return plan.renamed(lambda variable: numbered.get(variable, variable))

    def _check(self, request: Request, guess: _Guess) -> Planned | None:
        reply = guess.reply
        self.standalone = reply.standalone if request.background.turns else ""
        if not guess.plan:
            return _without_a_plan(reply)
        if guess.has_gaps:
            problem = (
                f"The reply has a plan, but also says: {' '.join([*reply.gaps, *reply.readings])}"
                " A plan must answer the whole query. Give one or the other."
            )
        elif guess.confirms_a_doubted_plan:
            return self._doubted[guess.plan]
        elif guess.undescribed:
            names = listed(guess.undescribed)
            problem = f"The plan calls {names} without having seen a description."
        else:
            outcome = self._bench.run(request.spec, reply.action, caller=request.caller)
            problem = objection(request, outcome, for_model=True) or only_reads(request, outcome)
            if outcome.is_refused:
                return Planned("model", gaps=[problem], failure=outcome)
            if not problem and is_grounded(outcome.plan, request.spec, self._bench.engine):
                return self._unless_doubted(request, guess, outcome)
        self.log.note_objection(problem or _UNGROUNDED)
        return None

    def _unless_doubted(self, request: Request, guess: _Guess, outcome: Outcome) -> Planned | None:
        reply, absent = guess.reply, absent_values(self._bench, request, outcome)
        cited = dict.fromkeys(s for s in guess.prompt.citations if s in reply.sources)
        findings = [
            *(finding for finding in outcome.findings if finding.code != NO_SUCH_VALUE),
            *absent,
            *(Note.of("model-note", "The model notes: {note}", note=n) for n in reply.findings),
            *(Note.of("source", "Source: {source}", source=source) for source in cited),
        ]
        outcome = replace(outcome, findings=findings)
        planned = Planned("model", outcome, explanation=reply.explanation)
        is_empty = outcome.result is not None and not outcome.result.row_count
        if request.answer is not None or not (absent or is_empty):
            return planned
        self._doubted[guess.plan] = planned
        self.log.note_objection(" ".join(map(str, absent)) or _NO_ROWS, _ADVICE_ON_A_DOUBT)
        return None


def _without_a_plan(reply: Answer) -> Planned:
    if len(reply.readings) > 1:
        return Planned("model", readings=reply.readings, explanation=reply.explanation)
    gaps = reply.gaps or [reply.explanation or "The model found no plan."]
    return Planned("model", gaps=gaps, explanation=reply.explanation)
