"""Answering queries about one case, from their proofs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.consulting.abduction import abduce
from specgen.norms.consulting.explanation import Explanation, strength
from specgen.norms.consulting.results import Answer, Answers, Pending, Question, Showing
from specgen.norms.logic.cases import Case, checked_literal
from specgen.norms.logic.defects import Defect, contradiction, crossed_priorities, loop
from specgen.norms.logic.language import NUMERIC, arguments, atom_of, atoms, negated, show
from specgen.norms.logic.proof import Condition, Proof
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory import ANY, TODAY, Theory, signature
from specgen.norms.logic.timeline import Change, Moment, moment
from specgen.norms.logic.undefined import causes_of_undefined
from specgen.norms.logic.wording import phrase
from specgen.spec.terms import Compound, Term, Var, variables


@dataclass(frozen=True)
class Inquiry:
    reasoner: Reasoner
    theory: Theory
    case: Case
    changes: Sequence[Change] = ()
    day: int | None = None

    @cached_property
    def moment(self) -> Moment:
        return moment(self.theory, self.case, self.changes, self.day)

    @cached_property
    def entities(self) -> list[tuple[str, Term]]:
        found = self.reasoner.entities(self.theory.text, self.moment.situation)
        return [(sort, name) for sort, name in found if sort not in NUMERIC]

    def change(self, text: str) -> Change:
        match self.reasoner.term(text):
            case Compound("add" | "remove" as verb, (literal,)):
                self._check_names(checked_literal(self.reasoner, self.theory, literal))
                if signature(atom_of(literal)) == (TODAY, 1):
                    raise SpecgenError("bad-change", "To change the day, give the query a day.")
                return Change(verb == "add", literal)
        hint = "Write add(L), add(~L) or remove(L)."
        raise SpecgenError("bad-change", f"{text} is not a change.", hint=hint)

    def ask(self, text: str) -> Answers:
        proof = self._prove(self._query(text))
        return Answers(**self._context, answers=[self._answer(proof, a) for a in proof.answers])

    def pending(self, text: str) -> Pending:
        answers = self.ask(text).answers
        questions = {question.fact: question for a in answers for question in a.questions}
        defects = {defect.message: defect for a in answers for defect in a.defects}
        return Pending(
            **self._context, questions=[*questions.values()], defects=[*defects.values()]
        )

    def showing(self, text: str) -> Showing:
        proof = self._prove(self._query(text))
        if len(proof.answers) > 1:
            hint = f"Name one, as in {show(proof.answers[0].term)}."
            raise SpecgenError("bad-query", f"{text} is about several entities.", hint=hint)
        (answer,) = proof.answers
        found = abduce(self.reasoner, self.theory.text, self.moment.situation, proof, answer)
        named = [
            *(L for literals in found.sets for L in literals),
            *found.matters,
            *found.needs_value,
        ]
        return Showing(
            **self._context,
            answer=self._answer(proof, answer),
            sets=[[*map(show, literals)] for literals in found.sets],
            readings={show(literal): phrase(self.theory, literal) for literal in named},
            method=found.method,
            complete=found.complete,
            can_matter=[*map(show, found.matters)],
            needs_value=[*map(show, found.needs_value)],
        )

    @property
    def _context(self) -> dict[str, Any]:
        names = {"theory": self.theory.name, "case": self.case.name}
        return names | {"day": self.moment.day, "changes": [*map(str, self.changes)]}

    def _query(self, text: str) -> Term:
        query = self.reasoner.term(text)
        self.reasoner.require("query", query)
        self._check_names(query)
        return query

    def _check_names(self, condition: Term) -> None:
        for atom in atoms(condition):
            for sort, name in zip(self.theory.predicate(atom).sorts, arguments(atom), strict=True):
                known = [entity for its, entity in self.entities if sort in (its, ANY)]
                if sort not in NUMERIC and not isinstance(name, Var) and name not in known:
                    message = f"{self.case.name} has no {sort.replace(ANY, 'entity')} {show(name)}."
                    hint = suggest(show(name), map(show, known))
                    raise SpecgenError("unknown-entity", message, hint=hint)

    def _prove(self, query: Term) -> Proof:
        proof = self.reasoner.prove(self.theory.text, self.moment.situation, [query])
        if not proof.answers:
            names = ", ".join(variable.name for variable in variables(query))
            message = f"{self.case.name} has nothing that {names} could stand for."
            raise SpecgenError("no-entities", message)
        return proof

    def _answer(self, proof: Proof, answer: Condition) -> Answer:
        explanation = Explanation(self.theory, self.moment, proof, answer)
        causes = causes_of_undefined(proof, [answer])
        return Answer(
            query=show(answer.term),
            claim=phrase(self.theory, answer.term),
            value=answer.value,
            permission=strength(proof, answer),
            explanation=explanation.sentences,
            provisions=explanation.provisions,
            questions=[self._question(atom) for atom in causes.unknown],
            defects=[*map(loop, causes.loops), *self._clashes(proof, answer)],
        )

    def _question(self, atom: Term) -> Question:
        return Question(
            fact=show(atom),
            text=f"Is it the case that {phrase(self.theory, atom)}?",
            yes=str(Change(True, atom)),
            no=str(Change(True, negated(atom))),
        )

    def _clashes(self, proof: Proof, answer: Condition) -> list[Defect]:
        goals = proof.reach(answer)
        both = [
            contradiction(goal.query) for goal in goals if goal.value == goal.opposite == "true"
        ]
        rules = {rule.id for goal in goals for rule in (*goal.team, *goal.attackers)}
        crossed = crossed_priorities(self.reasoner.chained_priorities(self.theory.text), rules)
        return [*crossed, *{defect.message: defect for defect in both}.values()]
