"""Translating the kernel's SQL, which is DuckDB's, into another dialect with the same meaning."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from sqlglot import ErrorLevel, exp
from sqlglot.errors import UnsupportedError

from specgen.diagnostics import PlanError

Rules: TypeAlias = Mapping[type[exp.Expr], str | Callable[[exp.Expr], str | None]]
"""By kind of node, a template of SQL, or a function that returns one or None.

A template names the node's arguments as {this}, {expression} and so on.
"""


@dataclass(frozen=True)
class Dialect:
    """SQLGlot translates most SQL. A dialect corrects what it leaves alone or gets wrong."""

    name: str
    """SQLGlot's name for the dialect."""
    text_list: str
    """The SQL for a list of texts, with {} for its items."""
    rules: Rules = field(default_factory=dict)
    prepare: Callable[[exp.Expr], None] = lambda node: None
    """Rewrites each node in place before the rules apply. It may raise `UnsupportedError`."""
    has_exact_decimals: bool = False
    """Its products of decimals neither overflow nor lose digits."""

    def translate(self, query: exp.Expr) -> str:
        query = query.copy()
        try:
            for node in list(query.walk()):
                self.prepare(node)
            for node in reversed(list(query.walk())):  # each node comes after its arguments
                rule = self.rules.get(type(node))
                if template := rule(node) if callable(rule) else rule:
                    arguments = node.args.items()
                    parts = {k: self._sql(v) for k, v in arguments if isinstance(v, exp.Expr)}
                    node.replace(exp.Var(this=template.format(**parts)))
            return self._sql(query)
        except UnsupportedError as error:
            message = f"This cannot be run in {self.name}: {error}"
            raise PlanError("not-in-source", message) from None

    def _sql(self, node: exp.Expr) -> str:
        return node.sql(self.name, unsupported_level=ErrorLevel.RAISE, copy=False)
