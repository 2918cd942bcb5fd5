"""The kernel in plain Python, written from templates/prompts/kernel.md and not from the engine.

A table is a list of dicts. A filter gives True, False or None (unknown). Where the page is silent:
nulls sort last, `top` drops a null first key, null keys never join, `//` and `mod` are Prolog's,
and tied rows share a running aggregate.
"""

import math
import operator
import re
import statistics
from dataclasses import dataclass
from datetime import date, timedelta

from specgen.spec.terms import Compound

COMPARISONS = {
    "=": operator.eq,
    "\\=": operator.ne,
    "<": operator.lt,
    "=<": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
TEXT_TESTS = {
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
    "like": lambda text, pattern: bool(
        re.fullmatch(re.escape(pattern).replace("%", ".*").replace("_", "."), text)
    ),
}
# Each is null if an argument is.
FUNCTIONS = {
    "+": lambda a, b: a + (timedelta(b) if isinstance(a, date) else b),
    "-": lambda a, b: (a - b).days if isinstance(a, date) else a - b,
    "*": operator.mul,
    "/": lambda a, b: a / b if b else None,
    "//": lambda a, b: math.trunc(a / b) if b else None,
    "mod": lambda a, b: a % b if b else None,
    "abs": abs,
    "floor": math.floor,
    "ceiling": math.ceil,
    "lower": str.lower,
    "upper": str.upper,
    "length": len,
    "date": date,
    "year": lambda day: day.year,
    "quarter": lambda day: (day.month + 2) // 3,
    "month": lambda day: day.month,
    "weekday": date.isoweekday,
    "week_start": lambda day: day - timedelta(day.weekday()),
    "month_start": lambda day: day.replace(day=1),
}
# Each takes the values that are not null, and there is at least one.
AGGREGATES = {
    "sum": sum,
    "avg": statistics.fmean,
    "min": min,
    "max": max,
    "median": statistics.median,
    "stddev": lambda values: statistics.stdev(values) if len(values) > 1 else None,
}


def value(expression, row):
    match expression:
        case str(column) | Compound("col", (column,)):
            return row[column]
        case Compound("text", (text,)):
            return text
        case Compound("if", (test, then, otherwise)):
            return value(then if passes(test, row) else otherwise, row)
        case Compound("coalesce", (first, second)):
            return value(second if value(first, row) is None else first, row)
        case Compound(name, arguments):
            return apply(name, [value(argument, row) for argument in arguments])
    return expression


def apply(name, arguments):
    return None if None in arguments else FUNCTIONS[name](*arguments)


def passes(test, row):
    match test:
        case ["and" | "or" as word, first, second]:
            decisive, both = word == "or", (passes(first, row), passes(second, row))
            return decisive if decisive in both else None if None in both else not decisive
        case ["not", inner]:
            result = passes(inner, row)
            return None if result is None else not result
        case [column, wanted]:
            return passes(["=", column, wanted], row)
        case ["=" | "\\=" as op, expression, None]:
            return (value(expression, row) is None) == (op == "=")
        case ["between", expression, low, high]:
            return passes(["and", [">=", expression, low], ["=<", expression, high]], row)
    op, expression, right = test
    left = value(expression, row)
    right = value(right, row) if isinstance(right, Compound) else right
    if left is None or right is None:
        return None
    if op == "in":
        return any(compare("=", left, item) for item in right)
    if op in TEXT_TESTS:
        return TEXT_TESTS[op](left.lower(), right.lower())
    return compare(op, left, right)


def compare(op, left, right):
    if isinstance(left, date) and isinstance(right, str):
        # Name the day's own period of the same length. Such names sort as the periods do.
        quarter = f"{left.year}-Q{(left.month + 2) // 3}"
        left = quarter if "Q" in right else left.isoformat()[: len(right)]
    return COMPARISONS[op](left, right)


def aggregate(term, rows):
    match term:
        case "count":
            return len(rows)
        case Compound("where", (inner, test)):
            return aggregate(inner, filter_rows(rows, test))
        case Compound(name, arguments) if name in FUNCTIONS:
            return apply(name, [aggregate(argument, rows) for argument in arguments])
    values = [found for row in rows if (found := value(term.args[0], row)) is not None]
    if term.name in ("count", "count_distinct"):
        return len(values if term.name == "count" else set(values))
    if not values:
        return None
    if term.name == "quantile":
        values, at = sorted(values), term.args[1] * (len(values) - 1)
        low, high = values[math.floor(at)], values[math.ceil(at)]
        return low + (high - low) * (at % 1)
    return AGGREGATES[term.name](values)


def window(rows, row, function, partition, keys=(), last=None):
    """The value of over(...) for one row."""
    part = order([other for other in rows if all(other[c] == row[c] for c in partition)], keys)
    at = next(index for index, other in enumerate(part) if other is row)
    marks = [tuple(value(key.args[0], other) for key in keys) for other in part]
    first_tie = marks.index(marks[at])
    match function:
        case "row_number":
            return at + 1
        case "rank":
            return first_tie + 1
        case "dense_rank":
            return len(set(marks[: at + 1]))
        case Compound("lag" | "lead" as name, (expression,)):
            at += 1 if name == "lead" else -1
            return value(expression, part[at]) if 0 <= at < len(part) else None
    if last:
        return aggregate(function, part[max(0, at + 1 - last) : at + 1])
    return aggregate(function, part[: first_tie + marks.count(marks[at])])


def named(items):
    return [(item, item) if isinstance(item, str) else item.args for item in items]


def filter_rows(rows, test):
    return [row for row in rows if passes(test, row)]


def project(rows, columns):
    return [{name: value(term, row) for name, term in named(columns)} for row in rows]


def derive(rows, columns):
    for name, term in named(columns):
        if isinstance(term, Compound) and term.name == "over":
            rows = [{**row, name: window(rows, row, *term.args)} for row in rows]
        else:
            rows = [{**row, name: value(term, row)} for row in rows]
    return rows


def summarize(rows, group_by, aggregates):
    groups = {} if group_by else {(): []}
    for row, key in zip(rows, project(rows, group_by), strict=True):
        groups.setdefault(tuple(key.items()), []).append(row)
    return [
        dict(key) | {name: aggregate(term, group) for name, term in named(aggregates)}
        for key, group in groups.items()
    ]


def latest(rows, dated_by, until=None):
    early = filter_rows(rows, ["=<", dated_by, until]) if until else rows
    return [row for row in early if row[dated_by] == max(other[dated_by] for other in early)]


def mixes(rows, group_by, measure, axis):
    """Whether a group has values of the measure on several dates, or in several units."""
    seen = {}
    for row, key in zip(rows, project(rows, group_by), strict=True):
        if row[measure] is not None:
            seen.setdefault(tuple(key.items()), set()).add(row[axis])
    return any(len(values) > 1 for values in seen.values())


def distinct(rows):
    return [row for index, row in enumerate(rows) if row not in rows[:index]]


def order(rows, keys):
    for key in reversed(keys):
        pairs = [(value(key.args[0], row), row) for row in rows]
        known = [pair for pair in pairs if pair[0] is not None]
        known.sort(key=operator.itemgetter(0), reverse=key.name == "desc")
        rows = [row for _, row in known] + [row for found, row in pairs if found is None]
    return rows


def top(rows, n, keys, group_by=()):
    rows = [row for row in rows if value(keys[0].args[0], row) is not None]
    return [row for row in rows if window(rows, row, "rank", group_by, keys) <= n]


def matches(row, right, keys):
    def holds(key, other):
        if isinstance(key, list):
            return passes(key, other | row)
        [(mine, theirs)] = named([key])
        return row[mine] is not None and row[mine] == other[theirs]

    return [other for other in right if all(holds(key, other) for key in keys)]


def join(left, right, keys):
    """The sides must share no name but their keys: prefixes are not modelled."""
    return [other | row for row in left for other in matches(row, right, keys)]


def left_join(left, right, keys, right_columns):
    blank = dict.fromkeys(right_columns)
    return [other | row for row in left for other in matches(row, right, keys) or [blank]]


KERNEL = {
    "filter": filter_rows,
    "project": project,
    "derive": derive,
    "summarize": summarize,
    "count": lambda rows: [{"count": len(rows)}],
    "distinct": distinct,
    "order": order,
    "limit": lambda rows, n: rows[:n],
    "top": top,
    "join": join,
    "left_join": left_join,
    "semi_join": lambda left, right, keys: [r for r in left if matches(r, right, keys)],
    "anti_join": lambda left, right, keys: [r for r in left if not matches(r, right, keys)],
    "union": lambda first, second: [dict(row) for row in first + second],  # rows need identities
}


def cells(rows, columns):
    return [[str(r[c]) if isinstance(r[c], date) else r[c] for c in columns] for r in rows]


@dataclass
class Table:
    """A table's term in a plan, each column's kind, and the rows that it should have."""

    term: object
    kinds: dict
    rows: list
    ordered: bool = False

    def difference(self, reply):
        """How the engine's reply differs from this table, or None."""
        if reply.status != "answered":
            return str(reply.result)
        if sorted(reply.columns) != sorted(self.kinds):
            return f"columns {reply.columns}, expected {list(self.kinds)}"
        got, wanted = (
            [[round(v, 8) if isinstance(v, float) else v for v in row] for row in rows]
            for rows in (reply.rows, cells(self.rows, reply.columns))
        )
        if not self.ordered:
            for rows in got, wanted:
                rows.sort(key=lambda row: [(v is None, isinstance(v, str), v) for v in row])
        return None if got == wanted else f"{reply.columns}\n   got {got}\nwanted {wanted}"
