"""Names for the controllers that minimizing makes, from the domain's own words."""

from collections.abc import Sequence

from specgen.planning.skeletons import free_name
from specgen.spec.components import Controller, Model
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, walk
from specgen.text.english import singular
from specgen.workflow.minimize.goals import JOINS, Components, constants, made_columns
from specgen.workflow.minimize.rewriter import Rewriter

_CONNECTIVES = {"by", "per", "for", "of", "in", "at", "on", "with", "each", "and", "get"}
_COMPARED = {">": "over", ">=": "from", "<": "under", "=<": "up_to", "\\=": "not"}
_MOST_WORDS = 3


def free(name: str, spec: Spec, rewriter: Rewriter) -> str:
    reserved = {*rewriter.bench.engine.reserved_names, *spec.facts, *spec.domains}
    return free_name(name, spec, reserved)


def common_name(first: str, second: str) -> str:
    """
    >>> common_name("late_rate_by_branch", "late_rate_by_format"), common_name("a_b", "c")
    ('late_rate', '')
    """
    words = [word for word in first.split("_") if word in second.split("_")]
    for end in (0, -1):
        while words and words[end] in _CONNECTIVES:
            words.pop(end)
    return "_".join(words)


def fragment_name(goals: Sequence[Compound], subject: str, components: Components) -> str:
    """Name a fragment after its last goal. `subject` is the table that it starts from."""
    last = goals[-1]
    called = [goal.name for goal in goals if isinstance(components.get(goal.name), Controller)]
    if last.name in called:
        return "_of_".join(
            dict.fromkeys([called[-1], called[0]] if called[1:] else [last.name, subject])
        )
    if last.name in JOINS:
        tables = [t for t in dict.fromkeys(tables_in(goals, components)) if t != subject]
        link = {"semi_join": "having", "anti_join": "without"}.get(last.name, "with")
        added = _added_columns(goals) if link == "with" and len(tables) == 1 else []
        if len(added) == 1:
            owner = singular(tables[0])
            tables = added if added[0].startswith(owner) else [f"{owner}_{added[0]}"]
        return f"{subject}_{link}_{'_and_'.join(tables[:_MOST_WORDS]) or subject}"
    if made := made_columns(last):
        return "_and_".join(made[-2:])
    words = [_word(part) for part in walk(last.args[1]) if isinstance(part, str | int | float)]
    values = constants(last)
    if len(values) == 1 and isinstance(values[0], str) and len(words) == 2:
        return f"{values[0]}_{subject}"
    if words[0] in _COMPARED.values():
        words[:2] = words[1::-1]
    return "_".join([subject, "with", *(w for w in words if w != "and")][: 2 + _MOST_WORDS])


def tables_in(goals: Sequence[Compound], components: Components) -> list[str]:
    models = ((goal, components.get(goal.name)) for goal in goals)
    return [
        model.table if isinstance(model, Model) else str(goal.args[0])
        for goal, model in models
        if isinstance(model, Model) or goal.name == "query_data"
    ]


def _added_columns(goals: Sequence[Compound]) -> list[str]:
    """What a join brings in, where its right side was cut down to a few columns."""
    _, right, keys, _ = goals[-1].args
    kept = [g.args[1] for g in goals if g.name == "project" and g.args[-1] == right]
    used = list(walk(keys))
    names = [_source(item) for item in kept[0]] if kept and isinstance(kept[0], list) else []
    return [name for name in names if name not in used]


def _source(item: Term) -> str:
    return str(item.args[0] if isinstance(item, Compound) else item)


def _word(part: object) -> str:
    return _COMPARED.get(str(part), str(part))
