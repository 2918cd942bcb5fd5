"""What each column that a clause names is computed from, traced back to the tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from specgen.spec.components import Controller
from specgen.spec.english.phrases import describe_expression, describe_filter
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, conjuncts, variables, write
from specgen.text.english import listed
from specgen.text.names import spoken

_SUMMARIES = ("sum", "avg", "min", "max", "median")
_COUNTS = ("count", "count_distinct")
_TRANSPARENT = ("per_row", "across", "round", "col")
"""Functions that do not change what their first argument means."""
_COMMUTATIVE = ("+", "*")


@dataclass(frozen=True)
class Meaning:
    """A formula over stored columns, and the rows that it is taken over."""

    formula: Term
    tables: frozenset[str] = frozenset()
    conditions: tuple[Term, ...] = ()

    def agrees_with(self, other: "Meaning") -> bool:
        """A sum of a figure, or its rounding, is still that figure. A parameter can be anything."""
        (own, own_tests), (theirs, their_tests) = self._essence(), other._essence()
        are_apart = self.tables and other.tables and not self.tables & other.tables
        return not are_apart and own_tests == their_tests and _unifies(own, theirs)

    def in_english(self) -> str:
        tables = listed([spoken(table) for table in sorted(self.tables)])
        where = f" where {describe_filter([*self.conditions])}" if self.conditions else ""
        if self.formula is None:
            return f"the rows{f' of {tables}' * bool(tables)}{where}"
        rows = f", over {tables or 'the rows'}{where}" if tables or where else ""
        return describe_expression(self.formula) + rows

    @property
    def column(self) -> Term:
        """The formula without what only sums, rounds or filters it."""
        return self._essence()[0]

    def _essence(self) -> tuple[Term, set[str]]:
        formula, conditions = _plain(self.formula), [*self.conditions]
        while True:
            match formula:
                case Compound(name, (inner,)) if name in _SUMMARIES:
                    formula = inner
                case Compound("where", (inner, test)) | Compound("if", (test, inner, 0 | None)):
                    formula, conditions = inner, [*conditions, *_tests(test)]
                case _:
                    return formula, {write(_plain(condition)) for condition in conditions}


@dataclass(frozen=True)
class _Table:
    tables: frozenset[str] = frozenset()
    conditions: tuple[Term, ...] = ()
    formulas: Mapping[str, Term] = field(default_factory=dict)
    """Each column that is not a stored one."""
    borrowed: frozenset[str] = frozenset()
    """The columns that another controller has defined."""

    def where(self, test: Term) -> "_Table":
        tests = (self.traced_test(part) for part in _tests(test))
        return replace(self, conditions=(*self.conditions, *tests))

    def traced(self, formula: Term) -> Term:
        match formula:
            case str():
                return self.formulas.get(formula, formula)
            case Compound("text", _):
                return formula
            case Compound("where", (value, test)):
                return Compound("where", (self.traced(value), self.traced_test(test)))
            case Compound("if", (test, *branches)):
                return Compound("if", (self.traced_test(test), *map(self.traced, branches)))
            case Compound(name, arguments):
                return Compound(name, tuple(map(self.traced, arguments)))
        return formula

    def traced_test(self, test: Term) -> Term:
        """In a filter, an atom on the right is a value and not a column."""
        match test:
            case ["and" | "or" | "not" as connective, *parts]:
                return [connective, *map(self.traced_test, parts)]
            case [list(), *_]:
                return [self.traced_test(part) for part in test]
            case [column, value]:
                return ["=", self.traced(column), value]
            case [operator, left, *values]:
                right = (self.traced(v) if isinstance(v, Compound) else v for v in values)
                return [operator, self.traced(left), *right]
        return test


class Lineage:
    """Reads clauses as the kernel would run them, keeping formulas in the place of rows."""

    def __init__(self, spec: Spec, read: Callable[[str], Sequence[Term]]) -> None:
        self._read = read
        self._tables = {model.name: model.table for model in spec.models}
        self._controllers = {c.name: c for c in spec.controllers if c.clause}

    def of(self, controller: Controller) -> tuple[dict[str, Meaning], Meaning]:
        """The columns that its own clause defines, shown or not, and the rows that it keeps."""
        given = [_Table(frozenset(filter(None, [p.table]))) for p in controller.inputs]
        defined: dict[str, Meaning] = {}
        result = self._called(controller, given, defined, [])
        return defined, Meaning(None, result.tables, result.conditions)

    def _called(
        self,
        controller: Controller,
        given: Sequence[_Table | None],
        defined: dict[str, Meaning],
        callers: Sequence[str],
    ) -> _Table:
        match self._read(controller.clause):
            case [Compound(":-", (Compound(_, (*inputs, output)), body))]:
                pass
            case _:
                return _Table()  # Several clauses have no one formula.
        typed = zip(inputs, given, controller.inputs, strict=False)
        bound = {v: t for v, t, p in typed if isinstance(v, Var) and t and p.type == "table"}
        for goal in conjuncts(body):
            match goal:
                case Compound(name, (*arguments, Var() as out)):
                    tables = [bound.get(a) if isinstance(a, Var) else None for a in arguments]
                    path = [*callers, controller.name]
                    if result := self._after(name, arguments, tables, defined, path):
                        bound[out] = result
        return bound.get(output, _Table()) if isinstance(output, Var) else _Table()

    def _after(
        self,
        name: str,
        arguments: Sequence[Term],
        tables: Sequence[_Table | None],
        defined: dict[str, Meaning],
        callers: Sequence[str],
    ) -> _Table | None:
        """The table that a goal gives."""
        if name in self._tables:
            return _Table(frozenset([self._tables[name]]))
        if (callee := self._controllers.get(name)) and name not in callers:
            # A fragment only names some of its caller's own goals.
            theirs = defined if callee.fragment else {}
            result = self._called(callee, tables, theirs, callers)
            return replace(result, borrowed=result.borrowed | (theirs.keys() - defined.keys()))
        match name, arguments, tables:
            case "query_data", [str(table), test, columns], _:
                return _with_columns(_Table(frozenset([table])).where(test), columns, defined)
            case "filter", [_, test], [_Table() as rows, _]:
                return rows.where(test)
            case "derive" | "project" | "summarize", [*_, columns], [_Table() as rows, *_]:
                return _with_columns(rows, columns, defined, name)
            case "join" | "left_join" | "semi_join", _, [_Table() as left, _Table() as right, _]:
                return _Table(
                    left.tables | right.tables,
                    (*left.conditions, *right.conditions),
                    {**right.formulas, **left.formulas},
                    left.borrowed | right.borrowed,
                )
        return next(filter(None, tables), None)


def _with_columns(
    rows: _Table, columns: Term, defined: dict[str, Meaning], goal: str = "project"
) -> _Table:
    after = rows
    for column in columns if isinstance(columns, list) else []:
        match column:
            case Compound("=", (str(name), written)):
                formula = (after if goal == "derive" else rows).traced(written)
                if formula in (0, 1) or isinstance(formula, Var):
                    # It only fills a column that a later goal expects, as a parameter would.
                    after = replace(after, formulas={**after.formulas, name: Var(spoken(name))})
                    continue
                # A formula for each row means the same whichever rows are left.
                is_over_rows = goal == "summarize" or isinstance(formula, str)
                is_restated = Meaning(written).column == name
                meaning = Meaning(formula, rows.tables, rows.conditions * is_over_rows)
                if not is_restated or (name not in rows.borrowed and goal == "summarize"):
                    defined[name] = meaning
                after = replace(after, formulas={**after.formulas, name: formula})
    return after


def is_count(meaning: Meaning) -> bool:
    formula = meaning.column
    return (formula.name if isinstance(formula, Compound) else formula) in _COUNTS


def _tests(test: Term) -> list[Term]:
    """The parts that must all hold. One that has a parameter is the caller's choice."""
    match test:
        case ["and", *parts] | [*parts] if all(isinstance(part, list) for part in parts):
            return [inner for part in parts for inner in _tests(part)]
    return [] if variables(test) else [test]


def _plain(term: Term) -> Term:
    match term:
        case Compound(name, (inner, *_)) if name in _TRANSPARENT:
            return _plain(inner)
        case Compound("coalesce", (inner, 0)):
            return _plain(inner)
        case Compound(name, arguments):
            return Compound(name, tuple(map(_plain, arguments)))
        case list():
            return [_plain(item) for item in term]
    return term


def _unifies(left: Term, right: Term) -> bool:
    if isinstance(left, Var) or isinstance(right, Var):
        return True
    if isinstance(left, Compound) and isinstance(right, Compound) and left.name == right.name:
        orders = [right.args, *[right.args[::-1]] * (left.name in _COMMUTATIVE)]
        return any(_unifies([*left.args], [*order]) for order in orders)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(_unifies, left, right))
    return left == right
