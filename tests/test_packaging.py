"""Installed outside the checkout, with nothing of it on the path."""

import pytest
from support import PROJECT, run

pytestmark = pytest.mark.packaging


def succeeds(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_specgen_builds_the_example(tmp_path, source):
    if source == "wheel":
        succeeds("uv", "build", "--out-dir", tmp_path, PROJECT)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{PROJECT.as_uri()}"
    succeeds("uv", "venv", "--python", PROJECT / ".venv/bin/python", tmp_path / "env")
    succeeds("uv", "pip", "install", "--python", tmp_path / "env", package, cwd=tmp_path)

    specgen = tmp_path / "env/bin/specgen"
    succeeds(specgen, "init", "pizza", "--example", "pizza", cwd=tmp_path)
    succeeds(specgen, "build", "pizza", "--yes", cwd=tmp_path)
    assert (tmp_path / "pizza/generated/mvc.svg").exists()
    assert "are 12 " in succeeds(specgen, "ask", "pizza", "How many restaurants?", cwd=tmp_path)
    succeeds(specgen, "init", "payments", "--example", "payments", cwd=tmp_path)
    assert "6 matched" in succeeds(specgen, "build", "payments", cwd=tmp_path)
