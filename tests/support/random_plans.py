"""Random tables and kernel plans, with the rows that the reference kernel gives for them."""

import os
from datetime import date
from random import Random

from support.reference_kernel import (
    AGGREGATES,
    COMPARISONS,
    KERNEL,
    TEXT_TESTS,
    Table,
    cells,
)

from specgen.spec.terms import Var, call, write

CASES = int(os.environ.get("KERNEL_CASES", "250"))
DAYS = ["2023-12-31", "2024-01-01", "2024-02-29", "2024-03-31", "2024-04-01"]
VALUES = {
    "int": [-3, 0, 1, 2, 2, 7],
    "real": [-1.5, 0.0, 0.5, 2.0, 2.5],
    "text": ["ab", "Ab", "abc", "b_c", "5%", "o'c"],
    "date": [date.fromisoformat(day) for day in DAYS],
}
# An inexact column is carried and filtered. As a key, its rounding errors would decide ties.
CONSTANTS = VALUES | {"date": [*DAYS, "2024", "2024-Q1", "2024-02"], "inexact": [0.3217, 1.618]}
SIGNATURES = {
    "int": "+ int int, - int int, * int int, // int int, mod int int, abs int, floor real, "
    "ceiling real, length text, - date date, year date, quarter date, month date, weekday date",
    "real": "+ real int, - int real, * real real, abs real",
    "text": "lower text, upper text",
    "date": "+ date int, week_start date, month_start date",
}
NUMBERS = ["int", "real"]
JOINS = ["join", "left_join", "semi_join", "anti_join"]
STEPS = ["filter", "project", "derive", "summarize", "top"] * 2
STEPS += [*JOINS, "count", "distinct", "limit", "union"]


def exact(kinds):
    return [column for column, kind in kinds.items() if kind != "inexact"]


def random_rows(rng, kinds, size):
    rows = [
        {c: rng.choice([*VALUES[k], None, None]) for c, k in kinds.items()} for _ in range(size)
    ]
    return rows + [dict(row) for row in rows if rng.random() < 0.15]


def stored_table(number):
    rng, kinds = Random(number), {f"{kind}_t{number}": kind for kind in VALUES}
    full = {c: rng.choice(VALUES[kind]) for c, kind in kinds.items()}  # a CSV's types are inferred
    return Table(f"t{number}", kinds, [full, *random_rows(rng, kinds, number % 8)])


STORED = [stored_table(number) for number in range(16)]


class Plan:
    """A random plan, evaluated by the reference as it grows."""

    def __init__(self, seed, source):
        self.rng, self.source, self.goals, self.serial = Random(seed), source, [], 0
        self.unused = self.rng.sample(STORED, len(STORED))

    def text(self, table):
        return ", ".join(map(write, [*self.goals, call("=", Var("Answer"), table.term)]))

    def pick(self, *options):
        return self.rng.choice(options)

    def some(self, options, low, high):
        return self.rng.sample(list(options), min(len(options), self.rng.randint(low, high)))

    def fresh(self, stem="c"):
        self.serial += 1
        return f"{stem}{self.serial}"

    def table(self):
        if self.source == "csv":
            stored, out = self.unused.pop(), Var(self.fresh("T"))
            self.goals.append(call(f"get_{stored.term}", out))
            return Table(out, stored.kinds, stored.rows)
        kinds = {self.fresh(kind): kind for kind in VALUES}
        rows = random_rows(self.rng, kinds, self.rng.randint(0, 7))
        return Table([list(kinds), *cells(rows, kinds)], kinds, rows)

    def add(self, name, kinds, *arguments):
        out = Var(self.fresh("T"))
        terms = [a.term if isinstance(a, Table) else a for a in arguments]
        values = [a.rows if isinstance(a, Table) else a for a in arguments]
        extra = [arguments[1].kinds] if name == "left_join" else []
        self.goals.append(call(name, *terms, out))
        return Table(out, kinds, KERNEL[name](*values, *extra), name == "limit")

    def column(self, kinds, *wanted):
        return self.pick(*[c for c in kinds if kinds[c] in wanted] or [None])

    def expression(self, kinds, kind, depth=2):
        def sub(kind):
            return self.expression(kinds, kind, depth - 1)

        if depth <= 0 or self.rng.random() < 0.4:
            constant = self.pick(*VALUES[kind])
            if kind == "date":
                constant = call("date", constant.year, constant.month, constant.day)
            column = self.column(kinds, kind) if self.rng.random() < 0.85 else None
            return column or (call("text", constant) if kind == "text" else constant)
        match self.pick("if", "coalesce", kind, kind, kind, kind):
            case "if":
                return call("if", self.test(kinds, depth - 1), sub(kind), sub(kind))
            case "coalesce":
                return call("coalesce", sub(kind), sub(kind))
        name, *arguments = self.pick(*SIGNATURES[kind].split(", ")).split()
        return call(name, *map(sub, arguments))

    def test(self, kinds, depth=2):
        if depth > 0 and self.rng.random() < 0.45:
            word = self.pick("and", "or", "or", "not", "not")
            return [word, *(self.test(kinds, depth - 1) for _ in range(1 + (word != "not")))]
        column, op = self.pick(*kinds), self.pick(*COMPARISONS)
        kind = kinds[column]
        one, other = self.rng.choices(CONSTANTS[kind], k=2)
        options = [[column, one], [op, column, one], [column, None], ["\\=", column, None]]
        options += [["in", column, self.some(CONSTANTS[kind], 0, 3)]]
        options += [["between", column, *sorted([one, other])]]
        if kind != "inexact":
            options += [[op, column, call("col", self.column(kinds, kind))]]
        if kind != "inexact" and depth > 0:
            options += [[op, self.expression(kinds, kind, depth), one]]
        if kind == "text":
            options += [[t, column, self.pick("A", "b", "_", "%", "a_", "%C")] for t in TEXT_TESTS]
        return self.pick(*options)

    def computed(self, kinds):
        kind = self.pick(*VALUES, "inexact")
        if kind != "inexact":
            return self.expression(kinds, kind), kind
        return call("/", *(self.expression(kinds, self.pick(*NUMBERS), 1) for _ in "ab")), kind

    def aggregate(self, kinds):
        name = self.pick(*AGGREGATES, "sum", "quantile", "count", "count_distinct", "rows")
        kind = self.pick(*(VALUES if name in ("min", "max") or "count" in name else NUMBERS))
        fraction = [self.pick(0.25, 0.9)] if name == "quantile" else []
        term = call(name, self.expression(kinds, kind, self.pick(0, 0, 1)), *fraction)
        if name in ("rows", "count", "count_distinct"):
            term, kind = "count" if name == "rows" else term, "int"
        elif name not in ("sum", "min", "max"):
            kind = "inexact"
        return call("where", term, self.test(kinds, 1)) if self.rng.random() < 0.3 else term, kind

    def keys(self, kinds, total=False):
        """Total keys leave no ties but those between equal rows."""
        columns = self.some(exact(kinds), *((99, 99) if total else (1, 2))) or [*kinds][:1]
        columns += [c for c in kinds if total and c not in columns]
        return [call(self.pick("asc", "desc"), column) for column in columns]

    def window(self, kinds):
        by, column = self.some(exact(kinds), 0, 1), self.pick(*kinds)
        (term, kind), keys, total = self.aggregate(kinds), self.keys(kinds), self.keys(kinds, True)
        return self.pick(
            (call("over", term, by), kind),
            (call("over", term, by, keys), kind),
            (call("over", term, by, total, self.pick(1, 2, 3)), kind),
            (call("over", self.pick("rank", "dense_rank"), by, keys), "int"),
            (call("over", "row_number", by, total), "int"),
            (call("over", call(self.pick("lag", "lead"), column), by, total), kinds[column]),
        )

    def define(self, out, name, term, kind):
        out[name] = kind
        return call("=", name, term)

    def join(self, name, left):
        right, keys = self.table(), []
        for column in self.some(exact(left.kinds), 0 if self.rng.random() < 0.1 else 1, 2):
            other = self.column(right.kinds, left.kinds[column])
            style = self.pick("pair", "shared", "condition", "filter")
            if style == "shared" and not keys:
                kinds = {column if c == other else c: k for c, k in right.kinds.items()}
                columns = [call("=", *pair) for pair in zip(kinds, right.kinds, strict=True)]
                right = self.add("project", kinds, right, columns)
                keys.append(column)
            elif other not in left.kinds:
                own = {c: k for c, k in (left.kinds | right.kinds).items() if c not in keys}
                condition = [self.pick(*COMPARISONS), column, call("col", other)]
                choices = {"condition": condition, "filter": self.test(own, 1)}
                keys.append(choices.get(style, call("=", column, other)))
        kinds = left.kinds if name in ("semi_join", "anti_join") else left.kinds | right.kinds
        return self.add(name, kinds, left, right, keys)

    def step(self, table):
        name, kinds = self.pick(*STEPS), table.kinds
        match name:
            case "filter":
                return self.add(name, kinds, table, self.test(kinds))
            case "project":
                out = {c: kinds[c] for c in self.some(kinds, 1, 3)}
                columns = [*out, self.define(out, self.fresh(), *self.computed(kinds))]
                return self.add(name, out, table, columns)
            case "derive":
                out, columns = dict(kinds), []
                for column in self.some([self.fresh(), self.fresh(), self.pick(*kinds)], 1, 2):
                    made = self.pick(self.computed, self.window)(out)
                    columns.append(self.define(out, column, *made))
                return self.add(name, out, table, columns)
            case "summarize":
                out = {c: kinds[c] for c in self.some(exact(kinds), 0, 2)}
                by, kind = list(out), self.pick(*VALUES)
                if self.rng.random() < 0.2:
                    by.append(self.define(out, self.fresh(), self.expression(kinds, kind), kind))
                made = [self.aggregate(kinds) for _ in range(self.pick(1, 2))]
                if made[0][1] in NUMBERS and self.rng.random() < 0.3:
                    made.append((call("/", made[0][0], "count"), "inexact"))
                return self.add(
                    name, out, table, by, [self.define(out, self.fresh(), *m) for m in made]
                )
            case "count" | "distinct":
                return self.add(name, {"count": "int"} if name == "count" else kinds, table)
            case "limit":
                table = self.add("order", kinds, table, self.keys(kinds, total=True))
                return self.add(name, kinds, table, self.pick(0, 1, 2, 3, 5, 9))
            case "top":
                by = self.pick([], [self.some(exact(kinds), 1, 2)])
                return self.add(name, kinds, table, self.pick(1, 2, 3), self.keys(kinds), *by)
            case "union":
                other = self.table()
                columns = [
                    call("=", c, self.column(other.kinds, kinds[c].replace("inexact", "real")))
                    for c in self.some(kinds, 99, 99)
                ]
                other = self.pick(table, self.add("project", kinds, other, columns))
                return self.add(name, kinds, table, other)
        return self.join(name, table)


class StoredPlan(Plan):
    """For tables that have further columns, or are kept elsewhere."""

    def __init__(self, seed, tables=STORED):
        super().__init__(seed, "csv")
        self.unused = self.rng.sample(tables, len(tables))

    def table(self):
        stored, out = self.unused.pop(), Var(self.fresh("T"))
        self.goals.append(call("query_data", stored.term, [], list(stored.kinds), out))
        return Table(out, stored.kinds, stored.rows)

    def grown(self):
        table = self.table()
        for _ in range(self.rng.randint(1, 5)):
            table = self.step(table)
        return self.text(table), table
