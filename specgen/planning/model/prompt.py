"""What a model is sent for one question, within the budget of model.prompt_tokens.

The system message is the same for every question while the whole spec fits, so that providers can
cache it. Where it does not fit, the components nearest to the question are kept.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from specgen.data.documents import Documents, Passage
from specgen.llm.client import ModelError
from specgen.llm.usage import estimated_tokens
from specgen.planning.bench import Bench
from specgen.planning.model.hints import examples_for, is_accident
from specgen.planning.model.log import ModelLog
from specgen.planning.request import Request
from specgen.project.templates import Templates
from specgen.spec.components import Component, Controller, Model
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.spec.symbols import symbols
from specgen.text.similarity import Index

if TYPE_CHECKING:
    from specgen.data.value_index import Value, ValueIndex

_EXAMPLES, _PASSAGES, _FACTS, _TURNS, _EARLIER, _VALUES = 6, 6, 30, 6, 3, 20
_SHARE_FOR_THE_SPEC = 0.7
"""The share of the budget that remains after the instructions."""
_MOST_COLUMNS = 40
_LONGEST_ENTRY = 3000
Sections = dict[str, Sequence[Any]]


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str
    citations: list[str]
    left_out: list[str]
    """The components that are named, but not described."""

    def __str__(self) -> str:
        return f"# system\n{self.system}\n# user\n{self.user}"


class Prompter:
    def __init__(
        self, spec: Spec, bench: Bench, templates: Templates, documents: Documents
    ) -> None:
        self._spec, self._bench, self._templates = spec, bench, templates
        self._documents, self._budget = documents, bench.settings.model.prompt_tokens
        templates.leave_out(bench.settings.privacy.private)

    def prompt(self, request: Request, log: ModelLog) -> Prompt:
        question, background = request.text, request.background
        index = self._bench.values_for(request.caller)
        # A follow-up has few words, so the previous question is searched for too.
        subject = " ".join([*(turn.question for turn in background.turns[-1:]), question])
        values = self._values(question, index)
        examples = self._examples(subject, background.confirmed, index)
        plans = [goal for turn in background.turns[-1:] for goal in turn.plan]
        spec = self._relevant(subject, values, examples, [*plans, *log.entries])
        system = self._whole if spec is self._spec else self._system(spec)
        left_out = [c for c in self._components.ranked(subject) if not spec.component(c.name)]
        # In the order in which they are kept, when there is not room for all.
        wanted: Sections = {
            "turns": background.turns[::-1][:_TURNS],
            "values": values,
            "facts": Index(request.caller.facts, " ".join).ranked(subject)[:_FACTS],
            "examples": examples,
            "passages": self._passages(subject, system),
            "left_out": [[c.name for c in left_out[n : n + 25]] for n in range(0, 200, 25)],
            "rules": list(self._bench.engine.rules.values()),
            "earlier": Index(background.earlier, lambda t: t.question).nearest(subject, _EARLIER),
        }

        def fits(sections: Sections, entries: Sequence[str]) -> bool:
            return estimated_tokens(system, self._user(question, sections, entries)) <= self._budget

        shown = {n: entry[:_LONGEST_ENTRY] for n, entry in enumerate(log.entries)}
        while shown and not fits(_only_turns(wanted, 1), list(shown.values())):
            # The oldest replies go first, since the objections to them are worth more.
            del shown[min(shown.keys() & log.reply_positions or shown.keys())]
        entries = list(shown.values())
        if not fits(_only_turns(wanted, 0), entries):
            message = f"The question and the instructions need over {self._budget:,} tokens."
            hint = "Shorten it, or raise model.prompt_tokens in domain.yaml."
            raise ModelError("prompt-budget", message, hint=hint)
        kept = _only_turns(wanted, 0)
        for depth in range(_FACTS):
            for name, items in wanted.items():
                more = {**kept, name: items[: depth + 1]}
                if len(kept[name]) == depth < len(items) and fits(more, entries):
                    kept = more
        citations = [passage.citation for passage in kept["passages"]]
        user = self._user(question, kept, entries)
        return Prompt(system, user, citations, [component.name for component in left_out])

    def _user(self, question: str, sections: Sections, log: Sequence[str]) -> str:
        values = {
            **sections,
            "turns": sections["turns"][::-1],
            "left_out": [name for names in sections["left_out"] for name in names],
            "rules": "\n".join(sections["rules"]),
        }
        return self._templates.render(
            "prompts/answer_request.md", question=question, log=log, **values
        )

    def _system(self, spec: Spec) -> str:
        return self._templates.render("prompts/planner.md", spec=spec)

    @cached_property
    def _whole(self) -> str:
        return self._system(self._spec)

    @cached_property
    def _system_budget(self) -> float:
        fixed = estimated_tokens(self._system(self._only([])))
        return fixed + _SHARE_FOR_THE_SPEC * (self._budget - fixed)

    def _values(self, question: str, index: "ValueIndex") -> list["Value"]:
        """The values that the question names. A model learns only their columns and spelling."""
        private = self._bench.settings.privacy.private
        named = (v for v in index.named_in(question) if f"{v.table}.{v.column}" not in private)
        return [value for value in named if not is_accident(value, question)][:_VALUES]

    def _passages(self, subject: str, system: str) -> list[Passage]:
        """The nearest passage, and then those with lines that the system message lacks."""

        def is_new(line: str) -> bool:
            return line.rpartition("`: ")[2].strip("-` ") not in system

        found = self._documents.search(subject, 10 * _PASSAGES)
        others = [passage for passage in found[1:] if any(map(is_new, passage.text.split("\n")))]
        return [*found[:1], *others][:_PASSAGES]

    def _examples(
        self, subject: str, confirmed: Sequence[Question], index: "ValueIndex"
    ) -> list[Question]:
        trusted = [
            q for q in (*confirmed, *self._spec.questions) if q.is_approved and q.has_sound_plan
        ]
        nearest = examples_for(subject, trusted, 2 * _EXAMPLES)
        return [q for q in nearest if self._may_be_shown(q, index)][:_EXAMPLES]

    def _may_be_shown(self, question: Question, index: "ValueIndex") -> bool:
        """Whether an example is free of private data. Expanded questions may quote any cell."""
        if question.is_private:
            return False
        private = self._bench.settings.privacy.private
        if {name.partition(".")[2] for name in private} & set(symbols(question.plan)):
            return False
        if question.origin != "expanded":
            return True
        listed = {v for model in self._spec.models for c in model.columns for v in c.values}
        return all(value.text in listed for value in index.named_in(question.text))

    @cached_property
    def _components(self) -> Index[Model | Controller]:
        return Index([*self._spec.models, *self._spec.controllers], _description)

    def _relevant(
        self, subject: str, values: list["Value"], examples: list[Question], plans: list[str]
    ) -> Spec:
        if estimated_tokens(self._whole) <= self._system_budget:
            return self._spec
        called = set(re.findall(r"\w+", " ".join(plans)))
        tables = {model.table: model for model in self._spec.models}
        nearest = self._components.nearest(subject)
        leading = [
            *(c for c in self._components.ranked(subject) if _names(c) & called),
            *nearest[:3],
            *(tables[value.table] for value in values if value.table in tables),
        ]
        names = [component.name for component in leading]
        names += [name for component in leading for name in self._neighbours(component)]
        names += [name for example in examples[:2] for name in example.uses]
        names += [component.name for component in nearest]
        found = filter(None, map(self._spec.component, dict.fromkeys(names)))
        words = " ".join([subject, *(value.column for value in values), *called])
        ranked = [_narrowed(component, words) for component in found]

        def fits(count: int) -> bool:
            return estimated_tokens(self._system(self._only(ranked[:count]))) <= self._system_budget

        return self._only(ranked[: _most(len(ranked), fits)])

    def _neighbours(self, component: Model | Controller) -> list[str]:
        if isinstance(component, Controller):
            tables = {parameter.table for parameter in component.inputs}
            return [*component.uses, *(m.name for m in self._spec.models if m.table in tables)]
        tables = {join.table for join in component.all_joins}
        return [model.name for model in self._spec.models if model.table in tables]

    def _only(self, components: Sequence[Component]) -> Spec:
        spec = self._spec.but(components=[]).with_components(*components, *self._spec.views)
        names = {name for m in spec.models for name in (m.table, *(c.name for c in m.columns))}
        return spec.but(
            facts=[name for name in spec.facts if name in names],
            domains=[name for name in spec.domains if name in names],
        )


def _only_turns(sections: Sections, count: int) -> Sections:
    """Empty every section but the latest `count` turns, which a follow-up needs."""
    return {name: items[: count if name == "turns" else 0] for name, items in sections.items()}


def _most(limit: int, fits: Callable[[int], bool]) -> int:
    return bisect_left(range(1, limit + 1), True, key=lambda count: not fits(count))


def _names(component: Model | Controller) -> set[str]:
    return {component.name, component.table} if isinstance(component, Model) else {component.name}


def _description(component: Model | Controller) -> str:
    if isinstance(component, Controller):
        return " ".join([component.name, component.name, *component.words, component.definition])
    columns = (f"{c.name} {c.description} {' '.join(c.values)}" for c in component.columns)
    return " ".join([*[component.table] * 3, component.definition, *columns])


def _narrowed(component: Component, words: str) -> Component:
    """A wide table, with its keys and the columns nearest to the question."""
    if not isinstance(component, Model) or len(component.columns) <= _MOST_COLUMNS:
        return component
    ranked = Index(component.columns, lambda c: f"{c.name} {c.description}").ranked(words)
    kept = {*component.key, *(join.column for join in component.all_joins)}
    kept |= {column.name for column in ranked[:_MOST_COLUMNS]}
    return component.but(
        columns=[column for column in component.columns if column.name in kept],
        definition=f"{component.definition} Only the columns nearest to the query are listed.",
    )
