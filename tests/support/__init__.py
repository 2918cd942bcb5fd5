"""What the tests share: domains made from text, the command line, and the public data."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import specgen

PROJECT = Path(__file__).resolve().parents[2]
SHARED = PROJECT.parent / "shared"
BIN = Path(sys.executable).parent


def write_files(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def built(root, files, expand=0):
    """A domain built with automatic approval. It needs one seed, and any will do."""
    has_seeds = any(name.startswith("questions.") for name in files)
    write_files(root, files if has_seeds else {"questions.txt": "Anything?", **files})
    domain = specgen.Domain(root)
    domain.build(yes=True, expand=expand)
    return domain


def example(name, root):
    """A fresh copy of an example, without what a build in the checkout may have left there."""
    domain = specgen.Domain.init(root, example=name)
    if name == "pizza":
        for left in ("spec.yaml", "reviews.jsonl"):
            (root / left).unlink(missing_ok=True)
    return domain


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"the public data is not beside this checkout: {path}")
    return path


def copy_shared(name, root):
    for file in (f for f in shared(f"data/{name}").rglob("*") if f.is_file()):
        copy = root / file.relative_to(SHARED / "data" / name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return root


def run(*command, **options):
    options.setdefault("input", "")
    return subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", **options)


def cli(*arguments, **options):
    return run(BIN / "specgen", *arguments, **options)


def rows(domain, plan):
    reply = domain.run(plan)
    assert reply.status == "answered", reply.result
    return reply.rows


def snapshot(root):
    """The spec and every generated file, as bytes."""
    files = [root / "spec.yaml", *(root / "generated").rglob("*")]
    return {str(f.relative_to(root)): f.read_bytes() for f in files if f.is_file()}
