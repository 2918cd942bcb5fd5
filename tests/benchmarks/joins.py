"""Finding joins in public data: `python tests/benchmarks/joins.py SHARED [DATABASE ...]`.

For each defog database, compares the joins that are found with those that its reference SQL uses,
and lists the found ones that no query uses, for a reader to judge. Exits with 1 under the target.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import networkx as nx
import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope

from specgen.data.catalog import open_catalog
from specgen.project.folder import Folder

TUNED = ["atis", "broker", "car_dealership", "restaurants"]
KEPT_ASIDE = ["derm_treatment", "ewallet", "yelp"]
TARGET = 0.9


def models_of(source):
    with tempfile.TemporaryDirectory() as root:
        for part in ("data", "docs"):
            shutil.copytree(source / part, Path(root) / part, copy_function=shutil.copyfile)
            (Path(root) / part).chmod(0o700)
        (Path(root) / "questions.jsonl").touch()
        return open_catalog(Folder.open(Path(root))).models


def found_joins(models):
    """Each pair of columns, and how it is held: with its table, or as a strong or weak item."""
    found = {}
    for model in models:
        for join in model.all_joins:
            how = "table" if join in model.joins else "item"
            found[f"{model.table}.{join.column}", f"{join.table}.{join.to}"] = how
        for reference in model.references:
            for own, to in zip(reference.by, reference.to, strict=True):
                how = "weak" if reference.weak else "item"
                found[f"{model.table}.{own}", f"{reference.table}.{to}"] = how
    return found


def origin(column, scope):
    """The stored column behind one of a query, through subqueries. None if it is computed."""
    while scope and column.table not in scope.sources:
        scope = scope.parent
    source = scope and scope.sources[column.table]
    if isinstance(source, exp.Table):
        return f"{source.name}.{column.name}"
    if isinstance(source, Scope) and isinstance(source.expression, exp.Select):
        for selected in source.expression.selects:
            if selected.alias_or_name == column.name and isinstance(selected.unalias(), exp.Column):
                return origin(selected.unalias(), source)
    return None


def compared_columns(scope):
    """Both sides of each `a = b` and each `a IN (SELECT b ...)`."""
    inner = {id(child.expression): child for child in scope.subquery_scopes}
    for test in scope.find_all(exp.EQ, exp.In):
        left, right, right_scope = test.this, test.expression, scope
        if (query := test.args.get("query")) and id(query.unnest()) in inner:
            right, right_scope = query.selects[0].unalias(), inner[id(query.unnest())]
        if isinstance(left, exp.Column) and isinstance(right, exp.Column):
            yield origin(left, scope), origin(right, right_scope)


def used_joins(source, models):
    schema = {model.table: {c.name: "text" for c in model.columns} for model in models}
    used = set()
    for name in ("questions.jsonl", "test.jsonl"):
        for line in (source / name).read_text(encoding="utf-8").splitlines():
            if sql := json.loads(line).get("sql"):
                tree = sqlglot.parse_one(sql, read="postgres")
                for table in tree.find_all(exp.Table):
                    table.set("db", None)
                tree = qualify(
                    tree, schema=schema, dialect="postgres", validate_qualify_columns=False
                )
                pairs = (pair for s in traverse_scope(tree) for pair in compared_columns(s))
                used |= {tuple(sorted(pair)) for pair in pairs if all(pair) and len({*pair}) == 2}
    return used


def report(source):
    """How many joins are used, how many are found, and how many the tables were read with."""
    models = models_of(source)
    found, used = found_joins(models), used_joins(source, models)
    held = {tuple(sorted(pair)): how for pair, how in found.items()}
    hits = used & held.keys()
    print(f"{source.name}: {len(hits)} of {len(used)} found")
    linked = nx.Graph(list(found))
    for a, b in sorted(used - hits):
        is_linked = a in linked and b in linked and nx.has_path(linked, a, b)
        print(f"  missed  {a} = {b}{' (both refer to one key)' * is_linked}")
    for (a, b), how in found.items():
        if tuple(sorted((a, b))) not in used:
            print(f"  unused  {a} -> {b} ({how})")
    return len(used), len(hits), sum(held[pair] == "table" for pair in hits)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("databases", nargs="*", default=[*KEPT_ASIDE, *TUNED])
    options = parser.parse_args()
    counts = [report(options.shared / "data" / f"defog_{name}") for name in options.databases]
    used, hits, plain = map(sum, zip(*counts, strict=True))
    print(f"{hits} of {used} found ({hits / used:.0%}), {plain} of them as the tables were read")
    return int(hits < TARGET * used)


if __name__ == "__main__":
    sys.exit(main())
