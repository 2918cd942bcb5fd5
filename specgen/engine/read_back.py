"""A plan read back in English, generated from the plan itself."""

from collections.abc import Mapping
from typing import Any

from specgen.spec.components import Component, Controller, Model, View
from specgen.spec.operators import in_words
from specgen.spec.terms import Compound, Term, Var, write
from specgen.text.english import listed
from specgen.text.names import spoken

_AGGREGATES = {
    "sum": "the total of",
    "avg": "the average of",
    "min": "the lowest",
    "max": "the highest",
    "median": "the median of",
    "count": "the number of values of",
    "count_distinct": "the number of different",
}
_JOINS = {
    "join": "Join {0} with {1}{2}",
    "left_join": "Join {0} with {1}{2}, keeping the rows that have no match",
    "semi_join": "Keep the rows of {0} that have a match in {1}{2}",
    "anti_join": "Keep the rows of {0} that have no match in {1}{2}",
}


def describe(goal: Term, components: Mapping[str, Component]) -> str:
    if isinstance(goal, Compound) and goal.name in components:
        return _component(components[goal.name], goal.args)
    match goal:
        case Compound("show", (table, str(chart), list(columns))):
            of = f" chart of {_names(columns)}" if columns else ""
            return f"Show {write(table)} as a {spoken(chart)}{of}."
        case Compound("visualize_map", (table,)):
            return f"Show {write(table)} on a map."
        case Compound("known_fact", (subject, relation, value)):
            return f"Recall the {write(relation)} of {write(subject)}, as {write(value)}."
    if isinstance(goal, Compound) and goal.args and (text := _kernel(goal.name, *goal.args[:-1])):
        return f"{text}, as {write(goal.args[-1])}."
    return f"Solve {write(goal)}."


def _component(component: Component, arguments: tuple[Term, ...]) -> str:
    given = [_names(a) if isinstance(a, list) else _value(a) for a in arguments if a != []]
    match component:
        case Model():
            return f"Read {component.table}, as {listed(given)}."
        case View():
            columns = f" of {listed(given[1:])}" if given[1:] else ""
            shape = spoken(component.chart) + (" chart" if columns else "")
            return f"Show {listed(given[:1])} as a {shape}{columns}."
        case Controller():
            applied = f" to {listed(given[:-1])}" if given[:-1] else ""
            return (
                f"Apply {component.name}{applied}, as {listed(given[-1:])}: {component.definition}"
            )


def _kernel(name: str, first: Any = None, *rest: Any) -> str:
    table = write(first)
    match name, *rest:
        case "query_data", condition, columns:
            where = f" where {describe_filter(condition)}" if condition else ""
            return f"Read {f'{_names(columns)} from ' if columns else ''}{table}{where}"
        case "filter", condition:
            return f"Keep the rows of {table} where {describe_filter(condition)}"
        case "project", columns:
            return f"Keep {_names(columns) or 'every column'} of {table}"
        case "derive", columns:
            return f"Add {_names(columns)} to {table}"
        case "summarize", groups, aggregates:
            each = f" for each {_names(groups)}" if groups else ""
            return f"From {table}, compute {_names(aggregates)}{each}"
        case "order", keys:
            return f"Sort {table} by {_names(keys)}"
        case "top", number, keys, *groups:
            each = f" in each {_names(groups[0])}" if groups else ""
            return (
                f"Keep the first {write(number)} of {table} by {_names(keys)}{each}, with any ties"
            )
        case "limit", number:
            return f"Keep the first {write(number)} rows of {table}"
        case "union", other:
            return f"Put the rows of {table} and {write(other)} together"
        case "unnest", column:
            return f"Give each item of {write(column)} in {table} a row of its own"
        case "calendar", column, unit:
            return f"List every {write(unit)} from the first {write(column)} in {table} to the last"
        case "search_docs", number:
            return f"Find the {write(number)} passages of the documents nearest to {table}"
        case "scalar" | "column", column:
            return f"Take the value{'s' * (name == 'column')} of {write(column)} in {table}"
        case _, other, keys if name in _JOINS:
            on = (
                f" on {listed([_key(key) for key in keys])}"
                if keys and isinstance(keys, list)
                else ""
            )
            return _JOINS[name].format(table, write(other), on)
    return {
        "count": f"Count the rows of {table}",
        "distinct": f"Drop the repeated rows of {table}",
        "known_facts": "Read the remembered facts",
        "exists": f"Tell whether {table} has any row",
        "anomaly": f"Mark the outliers in {table}",
    }.get(name, "")


def _key(key: Any) -> str:
    return describe_filter(key) if isinstance(key, list) else write(key)


def _names(items: Any) -> str:
    return (
        listed([describe_expression(item) for item in items])
        if isinstance(items, list)
        else write(items)
    )


def describe_expression(term: Any) -> str:
    match term:
        case Compound("=", (name, "count")):
            return f"{write(name)} (the number of rows)"
        case Compound("=", (name, value)):
            return f"{write(name)} ({describe_expression(value)})"
        case Compound("asc" | "desc" as direction, (value,)):
            first = "highest" if direction == "desc" else "lowest"
            return f"{describe_expression(value)}, {first} first"
        case Compound("where", (value, condition)):
            return f"{describe_expression(value)} where {describe_filter(condition)}"
        case Compound(name, (value,)) if name in _AGGREGATES:
            return f"{_AGGREGATES[name]} {describe_expression(value)}"
    return write(term)


def _value(term: Any) -> str:
    if isinstance(term, list):
        return listed([_value(item) for item in term], "or") or "nothing"
    return "missing" if term is None else term.name if isinstance(term, Var) else write(term)


def describe_filter(term: Any, nested: bool = False) -> str:
    match term:
        case ["not", list(inner)]:
            return f"it is not so that {describe_filter(inner, nested=True)}"
        case ["and" | "or" as connective, *parts] if all(isinstance(p, list) for p in parts):
            text = f" {connective} ".join(describe_filter(part, nested=True) for part in parts)
            return f"({text})" if nested else text
        case [list(), *_]:
            return describe_filter(["and", *term], nested)
        case [left, right]:
            return f"{describe_expression(left)} is {_value(right)}"
        case ["between", left, low, high]:
            return f"{describe_expression(left)} is from {_value(low)} to {_value(high)}"
        case [str(operator), left, right]:
            relation = in_words(operator)
            return f"{describe_expression(left)} {relation} {_value(right)}"
    return write(term) if term else "anything holds"
