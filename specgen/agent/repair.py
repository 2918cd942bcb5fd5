"""A model's search for one answer. Whatever is wrong with a plan goes back to it through the log.

A plan that fails is refused. One that runs but looks wrong, by matching no row or by naming a value
that its column lacks, is doubted: the model may mend it, give up, or stand by it.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from specgen.agent.conversation.memory import Background
from specgen.agent.prompt import Prompt, Prompter
from specgen.data.value_index import Value
from specgen.diagnostics import Note, PlanError, suggest
from specgen.engine.outcome import NO_SUCH_VALUE, Outcome, no_such_value
from specgen.planning.bench import Bench, Planned, objection, telling_a_model
from specgen.planning.model.gate import Answer, ModelPlanner, gave_up
from specgen.search import Log, guess_and_check
from specgen.spec.spec import Spec
from specgen.spec.terms import (
    Compound,
    Term,
    Var,
    as_conjunction,
    map_leaves,
    variables,
    walk,
    write,
)
from specgen.text.english import listed

_READERS = {"query_data", "table_fact", "domain_value", "search_docs", "known_facts", "known_fact"}
_NO_ROWS = "The plan ran, and no row matched."
_WHAT_NOW = (
    "Mend the plan, or name a gap if the data does not record this. If the plan is right and there"
    " really are no such rows, give the same action again."
)


@dataclass(frozen=True)
class _Guess:
    """Equal for replies that have one plan, however it is spaced and its variables are named."""

    plan: str
    has_gaps: bool
    stands_by: bool
    left_out: list[str]
    reply: Answer = field(compare=False)
    prompt: Prompt = field(compare=False)


@dataclass
class Repair:
    planner: ModelPlanner
    prompter: Prompter
    bench: Bench
    spec: Spec
    question: str
    background: Background
    known: Any
    """The known answer, if the question is a seed."""
    log: Log = field(default_factory=Log)
    standalone: str = ""
    """The model's wording of a question that leans on the conversation."""
    _doubted: dict[str, Planned] = field(default_factory=dict)

    def plan(self) -> Planned:
        mask, tries = self.bench.mask(), self.bench.settings.model.tries

        def oracle(log: Log) -> _Guess | str:
            prompt = self.prompter.prompt(self.question, self.background, log.entries)
            reply = self.planner.consult(prompt.system, prompt.user, Answer, mask, log)
            if isinstance(reply, str):
                return reply
            plan, has_gaps = self._canonical(reply.action), bool(reply.gaps or reply.readings)
            unseen = self._unseen(plan, prompt)
            return _Guess(plan, has_gaps, plan in self._doubted, unseen, reply, prompt)

        with telling_a_model():
            found = next(guess_and_check(oracle, self._check, self.log, tries), None)
        return found or gave_up(Log([e.removesuffix(f" {_WHAT_NOW}") for e in self.log.entries]))

    def _check(self, guess: _Guess | str, log: Log) -> Planned | None:
        if isinstance(guess, str):
            return None
        reply = guess.reply
        self.standalone = reply.standalone if self.background.turns else ""
        if not guess.plan:
            readings = reply.readings if len(reply.readings) > 1 else []
            gaps = reply.gaps or [reply.explanation or "The model found no plan."]
            return Planned(
                "model",
                gaps=[] if readings else gaps,
                readings=readings,
                explanation=reply.explanation,
            )
        if guess.has_gaps:
            log.note(
                f"The reply has a plan, but also says: {' '.join([*reply.gaps, *reply.readings])}"
                " A plan must answer the whole query. Give one or the other."
            )
            return None
        if guess.stands_by:
            return self._doubted[guess.plan]
        if guess.left_out:
            log.note(f"The plan calls {listed(guess.left_out)} without having seen a description.")
            return None
        outcome = self.bench.run(self.spec, reply.action)
        problem = objection(self.spec, self.question, self.known, outcome)
        if problem := problem or self._ungrounded(outcome):
            log.note(problem)
            return None
        return self._unless_doubted(guess, outcome)

    def _unless_doubted(self, guess: _Guess, outcome: Outcome) -> Planned | None:
        absent = [self._absence(value) for value in self._absent_values(outcome)]
        cited = [source for source in guess.prompt.citations if source in guess.reply.sources]
        findings = [
            *(finding for finding in outcome.findings if finding.code != NO_SUCH_VALUE),
            *absent,
            *(
                Note.of("model-note", "The model notes: {note}", note=note)
                for note in guess.reply.findings
            ),
            *(
                Note.of("source", "Source: {source}", source=source)
                for source in dict.fromkeys(cited)
            ),
        ]
        planned = Planned(
            "model", replace(outcome, findings=findings), explanation=guess.reply.explanation
        )
        is_empty = outcome.result is not None and not outcome.result.row_count
        if self.known is not None or not (absent or is_empty):
            return planned
        self._doubted[guess.plan] = planned
        self.log.note(" ".join([*(map(str, absent) if absent else [_NO_ROWS]), _WHAT_NOW]))
        return None

    def _absent_values(self, outcome: Outcome) -> list[Value]:
        """Only those that the plan spells out: others came from rows, or from a controller."""
        written = {part for part in walk(self._goals(outcome)) if isinstance(part, str)}
        values = (Value(*compared) for compared in outcome.compared)
        return [v for v in values if v.text in written and self.bench.lacks(self.spec, v)]

    def _absence(self, value: Value) -> Note:
        privacy = self.bench.settings.privacy
        elsewhere = [
            f"{found.table}.{found.column} has {write(found.text)}"
            for found in self.bench.values.find([value.text]).get(value.text, [])
            if f"{found.table}.{found.column}" not in privacy.private
        ]
        columns = (m.column(value.column) for m in self.spec.models if m.table == value.table)
        options = [option for column in columns if column for option in column.values]
        hint = f"But {listed(elsewhere[:3])}." if elsewhere else suggest(value.text, options)
        return no_such_value(f"{value.table}.{value.column}", write(value.text), hint)

    def _ungrounded(self, outcome: Outcome) -> str:
        """A model could write its own figure into a plan, and have it pass for a result."""
        rules = re.findall(r"^([a-z]\w*)", "\n".join(self.bench.engine.rules.values()), re.M)
        readers = {*_READERS, *self.spec.facts, *self.spec.domains, *rules}
        readers |= {c.name for c in self.spec.components if c.kind != "view"}
        goals = self._goals(outcome)
        asserted = [g for g in goals if isinstance(g, Compound) and g.name.startswith("assert")]
        reached, feeding = {Var("Answer")}, list[Term]()
        for _ in goals:
            feeding = [goal for goal in goals if reached & set(variables(goal))]
            reached |= set(variables(feeding)) - {Var("_")}
        calls = {part.name for part in walk([*feeding, *asserted]) if isinstance(part, Compound)}
        if calls & readers:
            return ""
        return "Answer does not come from any table or tool. If none holds it, that is a gap."

    def _goals(self, outcome: Outcome) -> list[Term]:
        return outcome.plan.goals

    def _unseen(self, plan: str, prompt: Prompt) -> list[str]:
        words = set(re.findall(r"\w+", plan))
        return [name for name in prompt.left_out if name in words]

    def _canonical(self, action: list[str]) -> str:
        text = as_conjunction([goal for goal in action if goal.strip()])
        if len(text) > self.bench.settings.limits.plan_characters:
            return text
        try:
            terms = self.bench.engine.read(text)
        except PlanError:
            return text
        kept = (Var("Answer"), Var("_"))
        names = {v: Var(f"V{n}") for n, v in enumerate(variables(terms)) if v not in kept}
        return "".join(
            write(map_leaves(term, lambda leaf: names.get(leaf, leaf))) for term in terms
        )
