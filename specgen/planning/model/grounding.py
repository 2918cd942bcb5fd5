"""Checking that a model's plan takes its answer from the data, and names values that exist."""

from specgen.data.value_index import Value
from specgen.diagnostics import Note, suggest
from specgen.engine.client import Engine
from specgen.engine.outcome import Outcome, no_such_value
from specgen.planning.bench import Bench
from specgen.planning.look_up import is_absent
from specgen.planning.request import Request
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, variables, write
from specgen.text.english import listed

_READERS = {"query_data", "table_fact", "domain_value", "search_docs", "known_facts", "known_fact"}


def is_grounded(plan: Plan, spec: Spec, engine: Engine) -> bool:
    """Whether a table or a tool feeds Answer. Otherwise a model could make up its own figure."""
    readers = {*_READERS, *spec.facts, *spec.domains}
    readers |= {c.name for c in spec.components if c.kind != "view"}
    asserted = [g for g in plan if isinstance(g, Compound) and g.name.startswith("assert")]
    reached, feeding = {ANSWER}, list[Term]()
    for _ in plan:
        feeding = [goal for goal in plan if reached & set(variables(goal))]
        reached |= set(variables(feeding)) - {Var("_")}
    called = Plan([*feeding, *asserted]).functors
    return bool(called & readers or called & _rule_names(engine))


def absent_values(bench: Bench, request: Request, outcome: Outcome) -> list[Note]:
    """A finding for each value that the plan spells out and that its column lacks.

    Other values that were compared came from rows or from a controller, and not from the model.
    """
    written = outcome.plan.atoms
    values = (Value(*compared) for compared in outcome.compared)
    absent = [v for v in values if v.text in written and is_absent(bench, request, v)]
    return [_absence(bench, request, value) for value in absent]


def _absence(bench: Bench, request: Request, value: Value) -> Note:
    elsewhere = [
        f"{found.table}.{found.column} has {write(found.text)}"
        for found in bench.values_for(request.caller).find([value.text]).get(value.text, [])
        if f"{found.table}.{found.column}" not in bench.settings.privacy.private
    ]
    columns = (m.column(value.column) for m in request.spec.models if m.table == value.table)
    options = [option for column in columns if column for option in column.values]
    hint = f"But {listed(elsewhere[:3])}." if elsewhere else suggest(value.text, options)
    return no_such_value(f"{value.table}.{value.column}", write(value.text), hint)


def _rule_names(engine: Engine) -> set[str]:
    """The predicates that the team's own rules define."""
    clauses = (c for text in engine.rules.values() for c in engine.read(text))
    heads = (c.args[0] if isinstance(c, Compound) and c.name == ":-" else c for c in clauses)
    return {head.name for head in heads if isinstance(head, Compound)}
