"""Keeping money exact: decimal arithmetic where it fits, and no floating-point noise elsewhere."""

from typing import Any

from sqlglot import exp

from specgen.engine.kernel.relation import Sql, rebuilt


def in_decimals(node: Sql) -> Sql | None:
    """A product, or a division by 10 or 100, without the cast that keeps it from overflowing."""
    if not isinstance(node, exp.Mul | exp.Div) or type(node.this) is not exp.Cast:
        return None
    if not node.this.is_type("double"):
        return None
    factor = node.expression if isinstance(node, exp.Mul) else _reciprocal(node.expression)
    return None if factor is None else exp.Mul(this=node.this.this, expression=factor)


def with_decimals(query: exp.Query) -> exp.Query:
    """The query with all such arithmetic in decimals. Steps that were shared stay shared."""
    steps: dict[int, Sql] = {}

    def replacement(node: Sql) -> Sql | None:
        if isinstance(node, exp.Subquery):
            if id(node.this) not in steps:
                steps[id(node.this)] = rebuilt(node.this, replacement)
            return exp.Subquery(this=steps[id(node.this)], alias=node.args.get("alias"))
        exact = in_decimals(node)
        return None if exact is None else rebuilt(exact, replacement)

    tree: exp.Query = rebuilt(query, replacement)
    return tree


def _reciprocal(divisor: Sql) -> Sql | None:
    number = divisor.this if isinstance(divisor, exp.Nullif) else None
    digits = number.name.removesuffix(".0") if isinstance(number, exp.Literal) else ""
    zeros = len(digits) - 1
    is_power = 0 < zeros < 7 and digits == f"1{'0' * zeros}"
    return exp.Literal.number(f"0.{'0' * (zeros - 1)}1") if is_power else None


def without_noise(cell: Any) -> Any:
    """A computed number that differs from a short decimal only in its last bits is that decimal.

    >>> [without_noise(cell) for cell in (1.1 * 3 * 0.9, 0.1 + 0.2, 1 / 3)]
    [2.97, 0.3, 0.3333333333333333]
    """
    if not isinstance(cell, float):
        return cell
    short = float(f"{cell:.12g}")
    return short if float(f"{cell:.15g}") == short else cell
