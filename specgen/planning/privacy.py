"""Deciding which outcomes are private, and keeping cells out of their diagnostics."""

from collections.abc import Callable, Collection
from dataclasses import replace

from specgen.diagnostics import Diagnostic
from specgen.engine.outcome import NO_SCOPE, Outcome
from specgen.planning.masking import Mask
from specgen.spec.spec import Spec
from specgen.spec.symbols import symbols

# Any other error of a run may quote a cell, and a hostile plan could make it do so.
_QUOTES_NO_DATA = (
    "row-limit",
    "memory-limit",
    "many-tables",
    "unbound",
    NO_SCOPE,
    "two-sources",
    "source-changed",
    "not-in-source",
    "call-limit",
    "reply-limit",
    "cut-list",
    "bad-reply",
    "bad-environment",
)


def mark_private(outcome: Outcome, spec: Spec, hidden_columns: Collection[str]) -> None:
    """Record whether the outcome holds scoped or hidden values, which no file may store."""
    scoped = [model for model in spec.models if model.scope]
    outcome.is_scoped = any(c.is_scoped and c.name in outcome.uses for c in spec.components)
    outcome.is_private = outcome.is_scoped or may_show_hidden(outcome, spec, hidden_columns)
    outcome.names_scoped_value = any(
        model.table == table and column.name == name and text not in column.values
        for model in scoped
        for table, name, text in outcome.compared
        for column in model.columns
    )


def mask_diagnostics(outcome: Outcome, new_mask: Callable[[], Mask]) -> None:
    """Mask hidden values, since a diagnostic can end up in the spec or in a stored review."""
    outcome.diagnostics = [
        replace(d, message=new_mask().hide(d.message), hint=new_mask().hide(d.hint))
        for d in outcome.diagnostics
    ]


def without_data(diagnostic: Diagnostic) -> str:
    """The text of a run's error, or only its code if the text may quote a cell."""
    if diagnostic.code in _QUOTES_NO_DATA:
        return str(diagnostic)
    return (
        f"The plan passed the checker, and its run stopped with the error `{diagnostic.code}`."
        " The details are withheld, since they may quote the data."
    )


def may_show_hidden(outcome: Outcome, spec: Spec, hidden_columns: Collection[str]) -> bool:
    tables = {model.table for model in spec.models if model.name in outcome.uses}
    places = (name.partition(".") for name in hidden_columns)
    hidden = [column for table, _, column in places if table in tables]
    if not hidden or outcome.result is None:
        return False
    # Plain Prolog takes cells by position, and leaves a result with no types.
    if "any" in outcome.result.types:
        return True
    clauses = (c.clause for c in spec.controllers if c.name in outcome.uses)
    names = {*outcome.plan.names, *symbols(clauses), *outcome.result.columns}
    # A join or an aggregate puts a column's name inside a longer one.
    return any(column in name for column in hidden for name in names)
