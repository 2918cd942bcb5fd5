"""A new kernel predicate takes one file and its registration."""

import json

import pytest
from support import cli, write_files
from support.extending import extended

TOY = """
from specgen.engine.kernel import tables
from specgen.engine.kernel.predicate import Predicate
from specgen.spec.terms import call


def largest(context, table, name):
    return tables.top(context, table, 1, [call("desc", name)])


PREDICATES = [Predicate("largest", largest, "Keep the rows of {0} with the largest {1}", terms=1)]
"""
LIST = "_MODULES = ("
REGISTERED = f"from specgen.engine.kernel import toy\n{LIST}toy, "


@pytest.mark.slow
def test_it_is_checked_run_and_read_back(tmp_path):
    edits = {"specgen/engine/kernel/predicates.py": (LIST, REGISTERED)}
    env = extended(tmp_path, {"specgen/engine/kernel/toy.py": TOY}, edits)
    files = {"data/lakes.csv": "name,depth\nAsh,3\nBow,9\n", "questions.txt": "How many lakes?"}
    domain = write_files(tmp_path / "lakes", files)
    assert cli("build", domain, "--yes", "--expand", "0", env=env).returncode == 0

    def run(column):
        plan = f"get_lakes(L), largest(L, {column}, Answer)"
        return json.loads(cli("run", domain, plan, "--json", env=env).stdout)

    reply = run("depth")
    assert reply["rows"] == [["Bow", 9]]
    assert reply["plan"][-1] == "Keep the rows of the lakes with the largest depth."
    assert "Did you mean depth?" in run("dept")["result"]
