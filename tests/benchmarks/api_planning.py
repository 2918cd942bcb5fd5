"""Measure planning over a team's own operations: what is planned, and how small the tools are.

Usage: api_planning.py CASE FOLDER [ENDPOINT...]

CASE is gitea, git, freight or spotify. Its domain is built in FOLDER, with no expansion, from the
model's replies in tests/replay/CASE.replies.yaml. Those that are not there are asked of an
ENDPOINT, such as http://127.0.0.1:8000/v1, and kept. Gitea needs the program on the PATH, and
Spotify the public data in ../shared. No request goes to Spotify, so its plans are only typed.
"""

import json
import os
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import PROJECT, SHARED, planned_services, write_files
from support.gitea import running_gitea
from support.kept_runs import design_each_seed_alone, recording

from specgen import Domain
from specgen.data.catalog import open_catalog
from specgen.emit.schemas import component_definition
from specgen.emit.task_tools import task_definitions
from specgen.project.folder import Folder
from specgen.project.storage import built_spec
from specgen.spec.answers import matches
from specgen.text.names import question_id
from specgen.workflow.build_setup import open_bench

SPOTIFY = SHARED / "data" / "restbench_spotify"


def prepare(case, root, stack):
    """The domain's files, and what is expected of each question."""
    if case == "gitea":
        gitea = stack.enter_context(running_gitea(root.with_name("server")))
        os.environ.update(gitea.environment)
        return gitea.files, planned_services.GITEA
    if case == "git":
        return planned_services.git_domain(root), planned_services.GIT
    if case == "freight":
        return planned_services.FREIGHT_FILES, planned_services.FREIGHT
    requests = map(json.loads, (SPOTIFY / "requests.jsonl").read_text().splitlines())
    files = {
        "domain.yaml": "apis:\n  spotify: {openapi: apis/spotify.json}\n",
        "apis/spotify.json": (SPOTIFY / "openapi.json").read_bytes(),
    }
    return files, {" ".join(r["question"].split()): r["operations"] for r in requests}


def compare_with_the_authors(spec, expected):
    titles = {c.name: c.operation.title for c in spec.operations}
    same = within = 0
    for seed in spec.seeds:
        ours, theirs = {titles[n] for n in seed.uses if n in titles}, set(expected[seed.text])
        same, within = same + (ours == theirs), within + (ours >= theirs)
        if ours != theirs:
            print(f"{seed.text}\n  lacks {sorted(theirs - ours)}, adds {sorted(ours - theirs)}")
    print(f"Statuses: {dict(Counter(seed.status for seed in spec.seeds))}.")
    print(f"The authors' operations: exactly in {same} plans, and all of them in {within}.")


def check_the_answers(domain, expected):
    right = 0
    for question, answer in expected.items():
        reply = domain.ask(question)
        is_right = (
            answer in str(reply.rows) if isinstance(answer, str) else matches(answer, reply.rows)
        )
        right += is_right
        if not is_right:
            print(f"Wrong: {question}\n  {reply.result}")
    print(f"Right answers: {right} of {len(expected)}.")


def report_sizes(folder, spec):
    with open_bench(folder, open_catalog(folder)) as bench:
        catalog = bench.engine.operations(spec)
        everything = [component_definition(catalog[name], []) for name in catalog]
    toolsets = {
        "A tool for every operation": everything,
        "For those in the spec": [component_definition(c, []) for c in spec.operations],
        "Task tools": [definition for definition, _ in task_definitions(spec)],
    }
    for title, tools in toolsets.items():
        listing = [
            {"name": t.name, "description": t.description, "inputSchema": t.schema} for t in tools
        ]
        size = len(json.dumps(listing, separators=(",", ":")))
        print(f"{title}: {len(tools)} tools, {size:,} bytes.")


def main(case, folder, *endpoints):
    root = Path(folder) / case / "domain"
    root.mkdir(parents=True)
    with ExitStack() as stack:
        files, expected = prepare(case, root, stack)
        lines = (json.dumps({"question": question}) for question in expected)
        write_files(root, files | {"questions.jsonl": "\n".join(lines)})
        kept = PROJECT / "tests" / "replay" / f"{case}.replies.yaml"
        # The public requests are not ours to copy, so their replies are kept by id.
        named = question_id if case == "spotify" else str
        model = stack.enter_context(recording(kept, endpoints, named))
        if endpoints:
            design_each_seed_alone(root)
            model.requests.clear()
        status = Domain(root, model="kept").build(yes=True, expand=0)
        print(" ".join(status.coverage.sentences()), f"Model calls: {len(model.requests)}.")
        for question in (q for q in status.questions if q.gaps):
            print(f"Gap: {question.text}\n  {question.gaps[0]}")
        spec = built_spec(Folder.open(root))
        if case == "spotify":
            compare_with_the_authors(spec, expected)
        else:
            check_the_answers(stack.enter_context(Domain(root)), expected)
        report_sizes(Folder.open(root), spec)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
