"""A relation's query as SQL text.

Relations share their inputs, so a query is a graph and not a tree. A step that several others read
is written once, as a common table expression, and computed once.
"""

from collections import Counter
from typing import Any

from sqlglot import exp


def sql_text(query: exp.Query) -> str:
    readers = _readers(query)
    names: dict[int, str] = {}
    shared: list[exp.CTE] = []

    def copied(node: Any) -> Any:
        if isinstance(node, list):
            return [copied(item) for item in node]
        if not isinstance(node, exp.Expr):
            return node
        if not isinstance(node, exp.Subquery) or readers[id(node.this)] < 2:
            return type(node)(**{key: copied(value) for key, value in node.args.items()})
        if id(node.this) not in names:
            step = copied(node.this)
            name = names[id(node.this)] = f"#step{len(shared) + 1}"
            alias = exp.TableAlias(this=exp.Identifier(this=name, quoted=True))
            shared.append(exp.CTE(this=step, alias=alias, materialized=True))
        name_of_step = exp.Identifier(this=names[id(node.this)], quoted=True)
        return exp.Table(this=name_of_step, alias=copied(node.args["alias"]))

    tree: exp.Query = copied(query)
    if shared:
        tree.set("with_", exp.With(expressions=shared))
    return tree.sql("duckdb", copy=False)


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
