"""Writing a query's SQL once for each shape, since a recalled plan changes only its values.

A shape is a query's whole tree as nested tuples, with a hole for each value that is compared with
something. Its template is made from the shape alone, so it fits every query of that shape.
"""

import uuid
from typing import Any

from sqlglot import Dialect, exp

from specgen.caches import LruCache
from specgen.engine.worker.exact_numbers import in_decimals
from specgen.engine.worker.sql_text import sql_text

_MOST_CHARACTERS = 500_000
_COMPARISONS = {exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.In, exp.Between}
_HOLE, _STEP, _LIST = "hole", "step", "list"
_MARK = uuid.uuid4().hex
"""Stands on each side of a hole's number. No name or text of a query can hold it."""


class SqlTemplates:
    def __init__(self) -> None:
        self._templates = LruCache[object, list[str]](_MOST_CHARACTERS)
        self._writer = Dialect.get_or_raise("duckdb").generator()

    def exact_text(self, query: exp.Query) -> str:
        """The same as `sql_text(with_decimals(query))`."""
        shaper = _Shaper()
        shape = shaper.shape(query, False), tuple(shaper.steps)
        if (template := self._templates.get(shape)) is None:
            text = sql_text(_tree(*shape))
            self._templates.put(shape, template := text.split(_MARK), len(text))
        parts = template.copy()
        parts[1::2] = [self._writer.sql(shaper.values[int(hole)]) for hole in template[1::2]]
        return "".join(parts)


class _Shaper:
    def __init__(self) -> None:
        self.values: list[exp.Expr] = []
        self.steps: list[object] = []
        """The shape of each subquery, once however many read it, and after those that it reads."""
        self._numbers: dict[int, int] = {}

    def shape(self, node: Any, is_compared: bool) -> object:
        kind = type(node)
        if kind is list:
            return _LIST, *[self.shape(item, is_compared) for item in node]
        if not isinstance(node, exp.Expr):
            return node
        if kind is exp.Literal and is_compared:
            self.values.append(node)
            return _HOLE, len(self.values) - 1
        if kind is exp.Subquery:
            if id(node.this) not in self._numbers:
                self.steps.append(self.shape(node.this, False))
                self._numbers[id(node.this)] = len(self.steps) - 1
            return _STEP, self._numbers[id(node.this)], self.shape(node.args.get("alias"), False)
        if (kind is exp.Mul or kind is exp.Div) and (exact := in_decimals(node)) is not None:
            return self.shape(exact, False)
        is_compared = kind in _COMPARISONS or (is_compared and kind is exp.Cast)
        return kind, *[(key, self.shape(value, is_compared)) for key, value in node.args.items()]


def _tree(shape: object, steps: tuple[object, ...]) -> exp.Query:
    made: list[exp.Query] = []

    def node(part: Any) -> Any:
        if not isinstance(part, tuple):
            return part
        kind, *rest = part
        if kind is _LIST:
            return [node(item) for item in rest]
        if kind is _HOLE:
            return exp.Var(this=f"{_MARK}{rest[0]}{_MARK}")
        if kind is _STEP:
            return exp.Subquery(this=made[rest[0]], alias=node(rest[1]))
        return kind(**{key: node(value) for key, value in rest})

    for step in (*steps, shape):
        made.append(node(step))
    return made[-1]
