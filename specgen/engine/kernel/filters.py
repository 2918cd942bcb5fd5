"""Filters: the paper's nested lists, typed and turned into SQL conditions.

As in SQL, a comparison with a missing value is neither true nor false, and neither is its
negation: the row is left out both ways. The answer says how many rows that was.
"""

from datetime import datetime, time
from typing import Any, Protocol

from sqlglot import exp

from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.functions import ITEM_TYPES, LISTS, sql
from specgen.engine.kernel.own_order import comparable
from specgen.engine.kernel.relation import Relation, Sql, Unknown, shown
from specgen.engine.kernel.typed_sql import Typed, common_type, literal
from specgen.engine.outcome import no_such_value
from specgen.spec.terms import Compound, walk
from specgen.spec.value_types import DATED, NUMERIC
from specgen.text.periods import span

COMPARISONS = {
    **dict.fromkeys(["=", "==", "=:="], "="),
    **dict.fromkeys(["\\=", "\\==", "=\\="], "<>"),
    **{"<": "<", ">": ">", "=<": "<=", ">=": ">="},
}
_TEXT_TESTS = {
    "contains": "CONTAINS(LOWER($a), LOWER($b))",
    "starts_with": "STARTS_WITH(LOWER($a), LOWER($b))",
    "ends_with": "ENDS_WITH(LOWER($a), LOWER($b))",
    "like": "$a ILIKE $b",
}
OPERATORS = (*COMPARISONS, *_TEXT_TESTS, "in", "has", "between")
# A date stands for every moment of its day, and a month for every day: $b starts it, $c follows it.
_PERIOD_TESTS = {
    "=": "($a >= $b AND $a < $c)",
    "<>": "($a < $b OR $a >= $c)",
    "<": "$a < $b",
    "<=": "$a < $c",
    ">": "$a >= $c",
    ">=": "$a >= $b",
}
# A quotient is a binary fraction, whose last bits must not decide whether it reaches a bound.
_BELOW, _ABOVE = (f"($b {sign} ABS(CAST($b AS DOUBLE)) * 2e-15)" for sign in "-+")
_NEAR_TESTS = {
    "=": f"($a >= {_BELOW} AND $a <= {_ABOVE})",
    "<>": f"($a < {_BELOW} OR $a > {_ABOVE})",
    "<": f"$a < {_BELOW}",
    "<=": f"$a <= {_ABOVE}",
    ">": f"$a > {_ABOVE}",
    ">=": f"$a >= {_BELOW}",
}


class Scope(Protocol):
    """What a filter needs of `expressions.Scope`. Filters and expressions nest in each other."""

    @property
    def context(self) -> Context: ...
    @property
    def table(self) -> Relation: ...
    @property
    def origins(self) -> dict[str, tuple[str, str]] | None: ...
    def value(self, term: Any) -> Typed: ...


def condition(scope: Scope, term: Any) -> Typed:
    names = [part for part in walk(term) if isinstance(part, str)]
    sources = [field.sources for field in scope.table.fields if field.name in names]
    test = exp.Paren(this=_test(scope, term, negated=False))
    return Typed(test, "boolean", frozenset().union(*sources))


def fixed_columns(table: Relation, term: Any) -> set[str]:
    """The columns that a filter holds to one value, so that a key no longer needs them."""
    match term:
        case ["and", *parts]:
            return set().union(*(fixed_columns(table, part) for part in parts))
        case [str(name), value] | ["=", str(name), value] if name in table.names:
            is_one = isinstance(value, str | int | float | Unknown)
            return {name} if is_one and table.field(name).type not in DATED else set()
    return set()


def compared_columns(term: Any) -> list[Any]:
    """What a filter holds to be above or below a number."""
    match term:
        case ["<" | ">" | "=<" | ">=" | "between", left, int() | float() as bound, *_] if bound:
            return [left]
        case list():
            return [name for part in term for name in compared_columns(part)]
    return []


def has_negation(term: Any) -> bool:
    match term:
        case [str(operator), *rest] if operator == "not" or COMPARISONS.get(operator) == "<>":
            return rest[-1:] != [None]
    return isinstance(term, list) and any(map(has_negation, term))


def _test(scope: Scope, term: Any, negated: bool) -> Sql:
    match term:
        case [] | Unknown():
            return exp.true()
        case ["not", list(inner)]:
            return sql("NOT ($a)", _test(scope, inner, not negated))
        case ["and" | "or" as connective, *parts] if all(isinstance(p, list) for p in parts):
            return _joined(connective, [_test(scope, part, negated) for part in parts])
        case [list(), *_]:
            return _test(scope, ["and", *term], negated)
        case [left, right]:
            is_set = isinstance(right, list)
            return _test(scope, ["in" if is_set else "=", left, right], negated)
        case ["between", left, low, high]:
            return _test(scope, ["and", [">=", left, low], ["=<", left, high]], negated)
        case [str(operator), left, right] if operator in OPERATORS:
            subject = scope.value(left)
            right = _as_read(scope, subject, operator, right)
            excludes = negated != (COMPARISONS.get(operator) == "<>") and right is not None
            if excludes and subject.field and subject.field.nullable and not scope.origins:
                scope.context.count_missing(scope.table, subject.field.name)
            return _relate(scope, operator, subject, right, term)
        case [operator, _, _]:
            hint = "Write =<." if operator == "<=" else suggest(operator, OPERATORS)
            raise PlanError("bad-filter", f"there is no operator {shown(operator)}.", hint=hint)
    hint = "Write [Column, Value], [Operator, Column, Value], or and, or, not over those."
    raise PlanError("bad-filter", f"{shown(term)} is not a filter.", hint=hint)


def _as_read(scope: Scope, subject: Typed, operator: str, value: Any) -> Any:
    """A value as the table's reader has respelled it in the subject's column."""
    if operator == "in" and isinstance(value, list):
        return [_as_read(scope, subject, "=", item) for item in value]
    if subject.field and isinstance(value, str) and COMPARISONS.get(operator) in ("=", "<>"):
        return scope.context.as_read(subject.field, value)
    return value


def _joined(connective: str, tests: list[Sql]) -> Sql:
    """A balanced tree, since a long chain would overflow the stack."""
    if len(tests) < 2:
        return tests[0] if tests else exp.Boolean(this=connective == "and")
    halves = tests[: len(tests) // 2], tests[len(tests) // 2 :]
    return sql(f"($a {connective} $b)", *(_joined(connective, half) for half in halves))


def _relate(scope: Scope, operator: str, subject: Typed, right: Any, term: Any) -> Sql:
    if operator in COMPARISONS:
        return _compare(scope, COMPARISONS[operator], subject, right, term)
    if operator == "in":
        return _member(scope, subject, right, term)
    if operator == "has" and subject.type in LISTS:
        item = Typed(subject.sql, ITEM_TYPES[subject.type])
        return sql("LIST_CONTAINS($a, $b)", subject.sql, _operand(scope, item, right, term).sql)
    if operator in _TEXT_TESTS and subject.type in ("text", "any"):
        pattern = _operand(scope, Typed(subject.sql, "text"), right, term)
        return sql(_TEXT_TESTS[operator], subject.sql, pattern.sql)
    message = f"in {shown(term)}, {operator} does not apply to {subject.type}."
    hint = "Give each record a row with unnest first." if subject.type == "records" else ""
    raise PlanError("type", message, hint=hint)


def _member(scope: Scope, subject: Typed, values: Any, term: Any) -> Sql:
    if isinstance(values, Unknown):
        return exp.true()
    if not isinstance(values, list):
        raise PlanError("bad-filter", f"in {shown(term)}, the values should be a list.")
    _require_single(subject, term)
    if not values:
        return sql("$a <> $a", subject.sql)  # false, but for a missing value
    if subject.type in DATED or None in values:
        return _joined("or", [_compare(scope, "=", subject, value, term) for value in values])
    options = [_operand(scope, subject, value, term).sql for value in values]
    return exp.In(this=subject.sql, expressions=options)


def _compare(scope: Scope, operator: str, subject: Typed, right: Any, term: Any) -> Sql:
    if right is None and operator in ("=", "<>"):
        return sql("$a IS NULL" if operator == "=" else "$a IS NOT NULL", subject.sql)
    _require_single(subject, term)
    if subject.type in DATED and isinstance(right, str | int) and (days := span(str(right))):
        return sql(_PERIOD_TESTS[operator], subject.sql, *(literal(day).sql for day in days))
    if subject.type == "text" and isinstance(right, int | float) and operator not in ("=", "<>"):
        hint = "Compare to_number(Column) instead."
        raise PlanError("type", f"{shown(term)} orders text against a number.", hint=hint)
    other = _operand(scope, subject, right, term)
    both = [subject, other]
    sides = [side.sql for side in (both if operator in ("=", "<>") else comparable(both, term))]
    if {subject.type, other.type} == set(DATED) and (
        isinstance(right, Compound) or right == "today"
    ):
        sides = [sql("CAST($a AS DATE)", side) for side in sides]
    if any(map(_is_computed_number, (subject, other))) and "any" not in (subject.type, other.type):
        return sql(_NEAR_TESTS[operator], *sides)
    return sql(f"$a {operator} $b", *sides)


def _is_computed_number(value: Typed) -> bool:
    is_stored = value.field and value.field.stored_as
    return value.type == "number" and bool(value.sources) and not is_stored


def _require_single(subject: Typed, term: Any) -> None:
    if subject.type in LISTS:
        hint = "Use [has, Column, Value], or [length(Column), 0] for an empty list."
        raise PlanError("type", f"{shown(term)} compares a list.", hint=hint)


def _operand(scope: Scope, subject: Typed, term: Any, whole: Any) -> Typed:
    """The right side of a test, where a bare atom is a value and `col(Name)` is a column."""
    is_expression = isinstance(term, Compound) or (term == "today" and subject.type in DATED)
    other = scope.value(term) if is_expression else _coerced(term, subject.type)
    try:
        common_type([subject, other], whole)
    except PlanError as error:
        is_column = term in scope.table.names
        hint = f"To compare with that column, write col({term})." if is_column else ""
        raise PlanError("type", error.diagnostic.message, hint=hint) from None
    field = subject.field
    if field and field.stored_as and field.type == "text" and isinstance(term, str):
        scope.context.compared[field.table, field.stored_as, term] = None
    if field and field.values and isinstance(term, str) and term not in field.values:
        hint = suggest(term, field.values)
        scope.context.note(no_such_value(field.name, shown(term), hint))
    return other


def _coerced(value: Any, wanted: str) -> Typed:
    """A value in its column's type, where it has one reading there. The paper's are all text."""
    try:
        if isinstance(value, str) and wanted in NUMERIC and any(map(str.isdigit, value)):
            return literal(int(value) if value.lstrip("-").isdigit() else float(value))
        if isinstance(value, str) and wanted in DATED:
            given = datetime.fromisoformat(value)
            moment: Sql = exp.Literal.string(given.isoformat())
            moment = sql("CAST($a AS TIMESTAMPTZ)", moment) if given.tzinfo else moment
            return Typed(sql("CAST($a AS TIMESTAMP)", moment), "timestamp")
        if isinstance(value, str) and wanted == "time":
            moment = exp.Literal.string(time.fromisoformat(value).isoformat())
            return Typed(sql("CAST($a AS TIME)", moment), "time")
    except ValueError:
        return literal(value)
    if wanted == "boolean" and isinstance(value, str) and value.lower() in ("true", "false"):
        return literal(value.lower() == "true")
    if wanted == "text" and isinstance(value, int):
        return literal(str(value).lower())
    return literal(value)
