"""Freezes what a release stores, and its public interface, for the tests in this folder.

After a release, add what it newly stores to boat_hire.py. Then run this with the Python of an
environment that has that release installed, with its development tools, and commit the result:

    PYTHONPATH=tests RELEASE/.venv/bin/python tests/released/freeze.py COMMIT

The tests find the new folder by themselves. A frozen folder is never edited or made again.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import boat_hire
from fastapi.testclient import TestClient
from support import write_files
from support.public_interface import public_interface
from support.releases import RELEASED, STATE, set_file_times

from specgen import Domain
from specgen.resources import bundled
from specgen.web.app import application
from specgen.web.guard import Access

KEPT_STATE = ("build", "memory", "staged")
OUTPUT_TEMPLATES = ("SPEC.md", "library.pl", "curve.svg", "tools/*", "tests/*")
PROMPT_TEMPLATES = ("prompts/planner.md", "prompts/sections.md", "prompts/answer_request.md")


def freeze(target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        root = write_files(Path(scratch) / "boats", boat_hire.FILES)
        set_file_times(root)
        with Domain(root) as domain:
            while review := domain.build(expand=1).waiting:
                if review.stage == "final":
                    keep_pause(domain, target / "paused_at_final")
                elif "component:takings" in [item.id for item in review.items]:
                    stage_a_rejection(domain, review, "component:takings")
                    keep_pause(domain, target / "paused_at_components")
                    shutil.rmtree(root / ".specgen/staged")
                domain.decide(review, boat_hire.decisions(review), by="reviewer")
            fill_memory(domain)
        keep(root, target / "reviewed")
    keep_templates(target / "templates")
    interface = json.dumps(public_interface(), indent=1, sort_keys=True)
    write_files(target, {"interface.json": interface + "\n"})


def keep(root, target):
    """Copies a domain without its caches. Git ignores .specgen/, so that gets another name."""
    shutil.copytree(root, target, ignore=shutil.ignore_patterns(".specgen", "__pycache__"))
    for name in KEPT_STATE:
        if (root / ".specgen" / name).exists():
            shutil.copytree(root / ".specgen" / name, target / STATE / name)


def keep_pause(domain, target):
    keep(domain.path, target)
    domain.export_review(target / "review.yaml")


def stage_a_rejection(domain, review, item):
    """A decision that was made in the browser and not submitted."""
    client = TestClient(application(domain, Access()), base_url="http://127.0.0.1:8765")
    client.post("/reviewer", data={"name": "reviewer"}).raise_for_status()
    form = {"review": review.id, "item": item, "action": "reject", "reason": "It omits the fees."}
    client.post("/review/decide", data=form).raise_for_status()


def fill_memory(domain):
    talk = domain.conversation("clerk")
    talk.memory.remember("me", "jetty", "North")
    talk.ask("What is the total hours of hires in June 2025?")
    talk.confirm()
    talk.ask("Which skipper is the friendliest?")


def keep_templates(target):
    templates = bundled("templates")
    for pattern in (*OUTPUT_TEMPLATES, *PROMPT_TEMPLATES):
        files = {file.relative_to(templates): file.read_bytes() for file in templates.glob(pattern)}
        write_files(target, files)


if __name__ == "__main__":
    freeze(RELEASED / sys.argv[1])
