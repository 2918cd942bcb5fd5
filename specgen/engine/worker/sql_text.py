"""A relation's query as SQL text.

Relations share their inputs, so a query is a graph and not a tree. A step that several others read
is written once, as a common table expression, and computed once.
"""

from collections import Counter
from collections.abc import Callable

from sqlglot import exp

from specgen.engine.kernel.relation import Sql, rebuilt


def sql_text(query: exp.Query) -> str:
    def unmarked(node: Sql) -> Sql | None:
        """DuckDB orders text by code point by default."""
        return rebuilt(node.this, unmarked) if isinstance(node, exp.Collate) else None

    return sql_tree(query, unmarked).sql("duckdb", copy=False)


def sql_tree(query: exp.Query, replacement: Callable[[Sql], Sql | None]) -> exp.Query:
    """A tree of its own, with each node that has a replacement swapped for it."""
    readers = _readers(query)
    names: dict[int, str] = {}
    shared: list[exp.CTE] = []

    def by_name(node: Sql) -> Sql | None:
        if (other := replacement(node)) is not None:
            return other
        if not isinstance(node, exp.Subquery) or readers[id(node.this)] < 2:
            return None
        if id(node.this) not in names:
            step = rebuilt(node.this, by_name)
            name = names[id(node.this)] = f"#step{len(shared) + 1}"
            alias = exp.TableAlias(this=exp.Identifier(this=name, quoted=True))
            shared.append(exp.CTE(this=step, alias=alias, materialized=True))
        name_of_step = exp.Identifier(this=names[id(node.this)], quoted=True)
        return exp.Table(this=name_of_step, alias=node.args["alias"].copy())

    tree: exp.Query = rebuilt(query, by_name)
    if shared:
        tree.set("with_", exp.With(expressions=shared))
    return tree


def _readers(query: exp.Query) -> Counter[int]:
    """How many steps read each step, by its identity."""
    readers: Counter[int] = Counter()
    waiting: list[exp.Expr] = [query]
    while waiting:
        node = waiting.pop()
        if isinstance(node, exp.Subquery):
            readers[id(node.this)] += 1
            if readers[id(node.this)] > 1:
                continue
        waiting.extend(node.iter_expressions())
    return readers
