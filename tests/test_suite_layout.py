"""The rules that keep the tests independent of each other."""

import ast
from collections import Counter

from support import PROJECT

TESTS = PROJECT / "tests"
# What a release generated is kept as it was written.
FILES = [file for file in TESTS.rglob("*.py") if "generated" not in file.relative_to(TESTS).parts]
TEST_MODULES = Counter(file.stem for file in FILES if file.name.startswith("test_"))


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module or "").split(".")
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (part for alias in node.names for part in alias.name.split("."))


def test_no_test_imports_another():
    imports = [
        f"{file.relative_to(PROJECT)} imports {name}"
        for file in FILES
        for name in imported_names(file)
        if name in TEST_MODULES or name == "conftest"
    ]
    assert imports == [], "Move what they share into tests/support/."


def test_no_two_test_files_have_one_name():
    assert [name for name, count in TEST_MODULES.items() if count > 1] == []
