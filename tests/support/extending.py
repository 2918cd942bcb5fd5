"""A copy of the package with a few changes, to show how little an extension has to touch."""

import os
import shutil

from support import PROJECT, write_files


def extended(tmp_path, new_files, edits):
    """Return an environment in which `specgen` and its worker run from a changed copy.

    Paths are relative to the project's root, as in `specgen/data/remote/toy.py`. `new_files` maps
    a path to its text, and `edits` maps one to `(old, new)`, where `old` occurs exactly once.
    Use the result as in `cli("run", domain, plan, env=env)`.
    """
    root = tmp_path / "extended"
    for folder in ("specgen", "templates", "prolog", "seeds"):
        # The bytecode is copied too, which saves compiling every module again.
        shutil.copytree(PROJECT / folder, root / folder)
    for name in new_files:
        assert not (root / name).exists(), f"{name} is not a new file"
    write_files(root, new_files)
    for name, (old, new) in edits.items():
        text = (root / name).read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{name} has {old!r} {text.count(old)} times"
        (root / name).write_text(text.replace(old, new), encoding="utf-8")
    # A safe path keeps the working folder, which may be the checkout, from coming first.
    return os.environ | {"PYTHONPATH": str(root), "PYTHONSAFEPATH": "1"}
