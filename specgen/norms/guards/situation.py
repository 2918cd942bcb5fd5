"""The facts of one call, as a situation for the reasoner. Whatever is not given is unknown."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.norms.guards.verdict import FactType, UsedFact
from specgen.norms.guards.vocabulary import Input, OpenGuard
from specgen.norms.logic.language import MISSING, atom_from, negated
from specgen.norms.logic.reasoner import Situation
from specgen.spec.terms import Term, Var


def facts_of_the_person(
    opened: OpenGuard, arguments: Mapping[str, Any], stated: Mapping[str, Any]
) -> Iterator[UsedFact]:
    """The asked facts that the call or the person gives. Nothing else that is stated is read."""
    for name, asked in opened.guard.definition.ask.items():
        fact_type = opened.inputs[name].type
        if asked.argument:
            # The argument is what will be sent, so nothing that is stated may stand in for it.
            if (value := arguments.get(asked.argument)) is not None:
                require_type(name, value, fact_type)
                yield UsedFact(name=name, value=value, origin="argument")
        elif has_type(value := stated.get(name), fact_type):
            choices = {choice.casefold(): choice for choice in asked.choices}
            value = choices.get(str(value).strip().casefold()) if choices else value
            if value is not None:
                yield UsedFact(name=name, value=value, origin="stated")


def has_type(value: Any, fact_type: FactType) -> bool:
    is_number = type(value) is int or (type(value) is float and isfinite(value))
    if fact_type == "boolean":
        return isinstance(value, bool)
    # A value that is not a quantity may be named by a number, as an id is.
    return is_number or (fact_type == "text" and isinstance(value, str))


def require_type(name: str, value: Any, fact_type: FactType) -> None:
    if not has_type(value, fact_type):
        wanted = {"boolean": "true or false", "number": "a number", "text": "text"}[fact_type]
        raise SpecgenError("bad-value", f"{name} should be {wanted}, and is {value!r}.")


def situation_of(opened: OpenGuard, facts: Sequence[UsedFact]) -> Situation:
    """A fact that is named after a sort lists an entity. One about no entity holds of them all."""
    sorts = set(opened.entity_columns.values())
    entities = list(dict.fromkeys((f.name, f.value) for f in facts if f.name in sorts))
    if any(entity == MISSING for _, entity in entities):
        raise SpecgenError("bad-value", f"{MISSING} cannot be the name of an entity.")
    # The reasoner lets MISSING pass any comparison, so a text that spells it is unknown.
    values = {(f.name, f.about): f.value for f in facts if f.value not in (None, MISSING)}
    literals: list[Term] = []
    unknown: list[Term] = []
    placeholders: set[tuple[str, Term]] = set()
    for name, found in opened.inputs.items():
        subjects = [entity for sort, entity in entities if sort == found.about]
        for entity in subjects if found.about else [None]:
            subject = [entity] if found.about else []
            value = values.get((name, entity), values.get((name, None)))
            if value is not None:
                require_type(name, value, found.type)
                literals += _literals(found, subject, value)
                continue
            unknown.append(atom_from(name, *subject, *[Var("_")] * len(found.value_sorts)))
            if found.type == "text":
                placeholders.add((found.value_sorts[0], MISSING))
    return Situation(literals, [*entities, *sorted(placeholders)], unknown)


def _literals(found: Input, subject: Sequence[Term], value: Term) -> list[Term]:
    name = found.predicate.name
    if found.type == "boolean":
        atom = atom_from(name, *subject)
        return [atom if value else negated(atom)]
    # A fact has one value, so `~status(open)` holds once the status is known to be another.
    others = [other for other in found.named_values if other != value]
    value = next((named for named in found.named_values if named == value), value)
    return [
        atom_from(name, *subject, value),
        *(negated(atom_from(name, *subject, other)) for other in others),
    ]
