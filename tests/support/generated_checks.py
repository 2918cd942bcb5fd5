"""What any generated folder must pass."""

import sys

from support import BIN, PROJECT, run


def assert_generated_code_is_clean(folder):
    settings = ["--config", PROJECT / "pyproject.toml", "--no-cache"]
    for command in (
        [BIN / "ruff", "check", "--isolated", "--no-cache", "."],
        [BIN / "ruff", "check", *settings, "."],
        [BIN / "ruff", "format", "--isolated", "--no-cache", "--diff", "tools", "tests"],
        [
            BIN / "mypy",
            "--strict",
            "--follow-imports=silent",
            "--cache-dir",
            PROJECT / ".mypy_cache" / "generated",
            "tools",
            "tests",
        ],
        [sys.executable, "-B", "-c", "import tools"],
        [BIN / "pytest", "-q", "-p", "no:cacheprovider", "tests"],
    ):
        done = run(*command, cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
    loaded = run("swipl", "--on-warning=status", "-g", "halt", "library.pl", cwd=folder)
    assert (loaded.returncode, loaded.stderr) == (0, "")
