"""Evaluating one query for many rows. Each row holds the facts about one entity."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from math import isfinite

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.logic.checking import possible_defects
from specgen.norms.logic.defects import Defect, contradiction
from specgen.norms.logic.language import MISSING, NUMERIC, arguments, atoms, negated
from specgen.norms.logic.reasoner import Reasoner, Situation
from specgen.norms.logic.theory import TODAY, Predicate, Theory
from specgen.norms.logic.validation import check_clause
from specgen.spec.terms import Term, Var, call, map_leaves, variables

_ROW = "this"
_BATCH = 2000


def evaluate_rows(
    reasoner: Reasoner, theory: Theory, query: str, rows: Iterable[Mapping[str, object]]
) -> list[bool | None]:
    """The query's value for each row, with None for undefined.

    The query has one variable, which stands for the row. A column is named after a predicate:
    `p(Row)` takes true or false, `p(Row, Value)` takes the value, and `today` takes the day. A
    missing value or column is unknown, and never false. Rows that are equal are evaluated once.
    """
    term = reasoner.term(query)
    reasoner.require("query", term)
    sort = row_sort(theory, term)
    _raise_defect(theory, possible_defects(reasoner, theory))
    distinct: dict[tuple[tuple[str, type, object], ...], int] = {}
    situations: list[Situation] = []
    places = []
    for number, row in enumerate(rows, 1):
        # The key includes the type, because True == 1 in Python.
        key = tuple((name, type(cell), cell) for name, cell in row.items())
        try:
            if key not in distinct:
                distinct[key] = len(situations)
                situations.append(_situation(theory, sort, row))
        except SpecgenError as error:
            raise SpecgenError.of(error.diagnostic.at(f"row {number}")) from None
        except TypeError:
            raise SpecgenError("bad-value", "a cell holds a list.", f"row {number}") from None
        places.append(distinct[key])
    ground = map_leaves(term, lambda leaf: _ROW if isinstance(leaf, Var) else leaf)
    values = []
    for start in range(0, len(situations), _BATCH):
        batch = situations[start : start + _BATCH]
        for value, clashes in reasoner.checked_values(theory.text, batch, ground):
            _raise_defect(theory, [*map(contradiction, clashes)])
            values.append(None if value == "undefined" else value == "true")
    return [values[place] for place in places]


def row_sort(theory: Theory, query: Term) -> str:
    check_clause(theory, call("rule", "query", "strict", "c", query, []))
    if len(variables(query)) != 1:
        raise SpecgenError("bad-query", "The query needs one variable, which stands for the row.")
    return next(
        sort
        for atom in atoms(query)
        for sort, argument in zip(theory.predicate(atom).sorts, arguments(atom), strict=True)
        if isinstance(argument, Var)
    )


def row_facts(theory: Theory, sort: str) -> dict[str, Predicate]:
    """The predicates that can be columns of a row about one entity of this sort, by name."""
    return {
        found.name: found
        for found in theory.inputs
        if found.name == TODAY or (found.sorts[:1] == (sort,) and len(found.sorts) <= 2)
    }


def _situation(theory: Theory, sort: str, row: Mapping[str, object]) -> Situation:
    columns = row_facts(theory, sort)
    for name in row.keys() - columns.keys():
        message = f"{theory.name} takes no fact {name} about one {sort}."
        raise SpecgenError("unknown-predicate", message, hint=suggest(name, columns))
    facts = [_fact(columns[name], cell) for name, cell in row.items() if cell is not None]
    unknown = [found for found in theory.inputs if row.get(found.name) is None]
    # An unknown value may be one that no rule names.
    others = {other for found in unknown for other in found.sorts} - {sort, *NUMERIC}
    entities = [(sort, _ROW), *((other, MISSING) for other in sorted(others))]
    return Situation(facts, entities, [found.pattern for found in unknown])


def _fact(predicate: Predicate, cell: object) -> Term:
    subject = [] if predicate.name == TODAY else [_ROW]
    if len(predicate.sorts) == len(subject):
        if isinstance(cell, bool):
            return call(predicate.name, _ROW) if cell else negated(call(predicate.name, _ROW))
        wanted = "true or false"
    else:
        value = float(cell) if isinstance(cell, Decimal) else cell
        if isinstance(value, int | float) and not isinstance(value, bool) and isfinite(value):
            return call(predicate.name, *subject, value)
        if isinstance(value, str) and not predicate.has_number:
            return call(predicate.name, *subject, value)
        wanted = "a number" if predicate.has_number else "a text or a number"
    raise SpecgenError("bad-value", f"{predicate.name} is {cell!r}, and should be {wanted}.")


def _raise_defect(theory: Theory, defects: Sequence[Defect]) -> None:
    if defects:
        raise SpecgenError("defective-theory", f"{theory.name} has a defect. {defects[0].message}")
