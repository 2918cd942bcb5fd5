"""A request whose arguments are gathered over several messages, with no model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from specgen.agent.actions.responses import yes_or_no
from specgen.agent.agent import Agent
from specgen.agent.conversation.arguments import (
    Row,
    arguments_of,
    implied_count,
    new_detail,
    requested_action,
    type_of,
    values_in,
)
from specgen.agent.conversation.assent import begins_with
from specgen.agent.follow_up import chosen_number
from specgen.agent.proposal import Proposal
from specgen.agent.reply import Reply
from specgen.apis.arguments import check_value
from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine.caller import Caller
from specgen.records import Record
from specgen.spec.components import Controller
from specgen.spec.operations import Argument
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import call
from specgen.text.english import listed, singular
from specgen.text.names import spoken

_MOST_CHOICES = 12


class SavedForm(Record):
    """A form between two messages. Its offers are left out, and looked up again."""

    action: str
    values: dict[str, Any]
    asked: str
    choices: list[dict[str, Any]]


@dataclass(frozen=True)
class Form:
    action: Controller
    offers: Sequence[Row] | None
    """The rows from which some arguments are chosen, if the action has such rows."""
    values: Row = field(default_factory=dict)
    asked: Argument | None = None
    choices: Sequence[Row] = ()
    """What the last question offered, by number."""

    @classmethod
    def of_request(cls, text: str, agent: Agent, caller: Caller) -> Self | None:
        if (action := requested_action(agent.spec, text)) is None:
            return None
        if any(a.required and type_of(a) in ("array", "object") for a in arguments_of(action)):
            return None
        form = cls(action, _offers(action, agent, caller), implied_count(text, action))
        values = form._values_in(text, agent)
        return None if values is None else form._with(values)

    @classmethod
    def of_change(cls, text: str, shown: Proposal, agent: Agent, caller: Caller) -> Self | None:
        """A lone step with a detail changed. The others stay, as far as they are on offer."""
        step, *others = shown.steps
        action = agent.spec.component(step.action)
        if others or not isinstance(action, Controller):
            return None
        if requested_action(agent.spec, new_detail(text)):
            return None  # It is a whole request, which keeps nothing of the last.
        form = cls(action, _offers(action, agent, caller))
        if not (changes := form._values_in(new_detail(text), agent)):
            return None
        form = form._with(changes)
        for name, value in step.arguments.items():
            kept = form._with({name: value})
            form = kept if name not in changes and (kept._fitting or not form.offers) else form
        return form

    @classmethod
    def resumed(cls, saved: SavedForm, agent: Agent, caller: Caller) -> Self | None:
        """None if a build has taken its action away, or its offers can no longer be listed."""
        action = agent.spec.component(saved.action)
        if not (isinstance(action, Controller) and action.is_action):
            return None
        asked = next((a for a in arguments_of(action) if a.name == saved.asked), None)
        try:
            return cls(action, _offers(action, agent, caller), saved.values, asked, saved.choices)
        except SpecgenError as error:
            if error.diagnostic.code != "bad-offers":
                raise
            return None

    def saved(self) -> SavedForm:
        return SavedForm(
            action=self.action.name,
            values=dict(self.values),
            asked=self.asked.name if self.asked else "",
            choices=[dict(row) for row in self.choices],
        )

    def answered(self, text: str, agent: Agent, _: Caller) -> Self | None:
        """None if the text is no answer to the last question."""
        if self.choices and (number := chosen_number(text)) is not None:
            return self._with(self.choices[number - 1]) if 0 < number <= len(self.choices) else self
        if (requested := requested_action(agent.spec, text)) == self.action:
            return None  # It is a whole request, which keeps nothing of the last.
        asked = self.asked
        name = asked.name if asked else ""
        if values := self._values_in(new_detail(text), agent):
            return self._with(values)
        if asked is None or "enum" in asked.accepts or self._is_offered(name):
            return None
        if type_of(asked) == "boolean" and (said := yes_or_no(text)) is not None:
            return self._with({name: said})
        is_value = type_of(asked) == "string" and yes_or_no(text) is None and "?" not in text
        is_value = is_value and not (requested or begins_with("reconsidering", text))
        return self._with({name: text.strip()}) if is_value else None

    def advanced(self, agent: Agent, caller: Caller) -> tuple[Reply, Self | None]:
        """The next question and the form that waits for its answer, or else the proposal."""
        for argument in arguments_of(self.action):
            try:
                check_value(
                    argument, self.values.get(argument.name), f"The {spoken(argument.name)}"
                )
            except PlanError as error:
                return self._asking_again(argument, error.diagnostic.message)
        missing = [a for a in self._required if a.name not in self.values]
        if self.offers is not None and not self._fitting:
            wanted = [f"{spoken(n)} {v}" for n, v in self.values.items() if self._is_offered(n)]
            gap = f"I found nothing for that{f' ({listed(wanted)})' if wanted else ''}."
            return Reply(status="gap", source="builtin", result=gap, gaps=[gap]), None
        if offered := [argument for argument in missing if self._is_offered(argument.name)]:
            return self._choosing(offered, agent, caller)
        if missing:
            return self._asking(missing[0], missing[0].accepts.get("enum", []))
        names = {argument.name for argument in arguments_of(self.action)}
        arguments = {name: value for name, value in self.values.items() if name in names}
        return agent.proposer.act(self.action.name, arguments, caller, {}), None

    def _choosing(
        self, offered: Sequence[Argument], agent: Agent, caller: Caller
    ) -> tuple[Reply, Self | None]:
        rows = _distinct(self._fitting, [argument.name for argument in offered])
        if len(rows) == 1:
            return self._with(rows[0]).advanced(agent, caller)
        differing = [a for a in offered if len(_distinct(rows, [a.name])) > 1]
        # A number that is typed must not be both a value and a place in the list.
        if len(rows) > _MOST_CHOICES or len(differing) == 1 or type_of(differing[0]) != "string":
            name = differing[0].name
            return self._asking(differing[0], [row[name] for row in _distinct(rows, [name])])
        labels = [", ".join(_label(a, row[a.name]) for a in differing) for row in rows]
        numbered = " ".join(f"({n}) {label}" for n, label in enumerate(labels, 1))
        result = f"Which would you like? {numbered}"
        reply = Reply(status="clarify", source="builtin", result=result, findings=labels)
        return reply, replace(self, asked=None, choices=rows)

    def _asking(self, argument: Argument, values: Sequence[Any]) -> tuple[Reply, Self]:
        label, shown = spoken(argument.name), [str(value) for value in values[:_MOST_CHOICES]]
        is_count = type_of(argument) == "integer" and singular(label) != label
        question = f"How many {label}?" if is_count else f"What is the {label}?"
        if shown:
            more = [f"one of {len(values) - len(shown)} others"] * (len(values) > len(shown))
            question = f"Which {label}: {listed([*shown, *more], 'or')}?"
        reply = Reply(status="clarify", source="builtin", result=question)
        return reply, replace(self, asked=argument, choices=())

    def _asking_again(self, argument: Argument, problem: str) -> tuple[Reply, Self]:
        """The status is `error`, so that a person takes over if it keeps going wrong."""
        values = {name: value for name, value in self.values.items() if name != argument.name}
        reply, form = replace(self, values=values)._asking(argument, [])
        return reply.but(status="error", result=f"{problem} {reply.result}"), form

    def _values_in(self, text: str, agent: Agent) -> Row | None:
        today, asked = agent.folder.settings.current_date(), self.asked.name if self.asked else ""
        return values_in(text, self.action, self.offers or [], today, asked)

    def _with(self, values: Row) -> Self:
        return replace(self, values={**self.values, **values})

    def _is_offered(self, name: str) -> bool:
        return bool(self.offers and name in self.offers[0])

    @property
    def _fitting(self) -> list[Row]:
        given = self.values.items()
        return [row for row in self.offers or [] if all(row.get(n, v) == v for n, v in given)]

    @property
    def _required(self) -> list[Argument]:
        """An argument that must equal the caller's scope is filled in, and so is never asked."""
        rules = self.action.operation.ownership if self.action.operation else []
        filled = {rule.argument for rule in rules if not rule.row_of}
        return [a for a in arguments_of(self.action) if a.required and a.name not in filled]


def _offers(action: Controller, agent: Agent, caller: Caller) -> list[Row] | None:
    """The rows of the action's plan under `offers`, or else the caller's own rows."""
    plan: Plan | str | None = agent.folder.settings.offers.get(action.name)
    for rule in action.operation.ownership if action.operation and not plan else []:
        if rule.argument and any(model.table == rule.source for model in agent.spec.models):
            columns = [call("=", rule.argument, rule.column)]
            plan = Plan([call("query_data", rule.source, [], columns, ANSWER)])
    if not plan:
        return None
    outcome = agent.run(plan, caller)
    result = outcome.result
    if result is None or outcome.proposed is not None or result.row_count > len(result.rows):
        why = " ".join(map(str, outcome.diagnostics)) or "Its plan must only read, and fit a reply."
        raise SpecgenError("bad-offers", f"The choices for {action.name} cannot be listed. {why}")
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]


def _distinct(rows: Sequence[Row], names: Sequence[str]) -> list[Row]:
    picked = ({name: row[name] for name in names} for row in rows)
    return list({repr(row): row for row in picked}.values())


def _label(argument: Argument, value: Any) -> str:
    return (
        value if isinstance(value, str) else f"{spoken(argument.name)} {value}".removesuffix(".0")
    )
