"""An SQL back end takes one new file, and one line in the registry."""

import json

import pytest
from support import cli, write_files
from support.extending import extended
from support.saved_files import sqlite_file

TOY = """
import sqlite3

from sqlglot import exp

from specgen.data.remote.backend import Backend
from specgen.data.remote.tables import RemoteColumn
from specgen.data.remote.translation import Dialect
from specgen.project.source_settings import SourceSettings

TYPES = {"INTEGER": "integer", "TEXT": "text"}
RULES = {exp.Contains: "(INSTR({this}, {expression}) > 0)", exp.Collate: "{this}"}


class ToySettings(SourceSettings, extra="forbid"):
    path: str


class Toy(Backend, kind="toy"):
    dialect = Dialect("sqlite", "JSON_ARRAY({})", RULES)
    settings_type = ToySettings

    def __init__(self, name, settings, seconds):
        super().__init__(name, settings, seconds)
        self._database = sqlite3.connect(settings.path, check_same_thread=False)

    def estimated_rows(self, name):
        return 0

    def close(self):
        self._database.close()

    def _columns(self, name):
        found = self._database.execute("SELECT name, type FROM pragma_table_info(?)", [name])
        return [RemoteColumn(label=n, type=TYPES[t], read=f'"{n}"') for n, t in found]

    def _run(self, sql):
        return self._database.execute(sql).fetchall()
"""
REGISTRY = "specgen/data/remote/backends/__init__.py"
LAST_LINE = "import Spark as Spark\n"
NEW_LINE = "from specgen.data.remote.backends.toy import Toy as Toy\n"
PLAN = (
    "get_orders(A), filter(A, [contains, city, 'er'], B),"
    " summarize(B, [], [total = sum(amount)], Answer)"
)


@pytest.mark.slow
def test_a_plan_is_answered_through_a_new_backend(tmp_path):
    new_files = {"specgen/data/remote/backends/toy.py": TOY}
    env = extended(tmp_path, new_files, {REGISTRY: (LAST_LINE, LAST_LINE + NEW_LINE)})
    script = (
        "CREATE TABLE orders (city TEXT, amount INTEGER);"
        "INSERT INTO orders VALUES ('Bern', 5), ('Oslo', 7), ('Berlin', 11);"
    )
    write_files(tmp_path, {"shop.db": sqlite_file(script)})
    settings = {
        "sources": {"shop": {"kind": "toy", "path": str(tmp_path / "shop.db")}},
        "tables": {"orders": {"source": "shop"}},
    }
    files = {"domain.yaml": json.dumps(settings), "questions.txt": "How many orders are there?"}
    domain = write_files(tmp_path / "shop", files)
    build = cli("build", domain, "--yes", "--expand", "0", env=env)
    assert build.returncode == 0, build.stderr

    # The build's sample lacks this row, so only the back end can count it.
    script += "INSERT INTO orders VALUES ('Perth', 100);"
    write_files(tmp_path, {"shop.db": sqlite_file(script)})
    reply = cli("run", domain, PLAN, "--json", env=env)
    assert reply.returncode == 0, reply.stdout + reply.stderr
    assert json.loads(reply.stdout)["rows"] == [[116]]
