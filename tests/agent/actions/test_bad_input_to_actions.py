"""Seeded fuzzing: whatever comes in, a reply or a diagnostic comes out."""

import json
import random
import sqlite3
from contextlib import closing, suppress

import pytest
from support.action_domains import calls, forget_calls, hire_shop

import specgen

pytestmark = pytest.mark.slow
ATOMS = [
    *(None, True, 0, 1, 2, -1, 2.5, 1e308, 2**63, 10**400, float("inf"), b"x", {1}, "", " "),
    *(
        "saw",
        "ann",
        "null",
        "2025-02-30",
        "2025-02-03",
        "\0",
        "\ud800",
        "東京",
        "a'b\\",
        "x" * 5000,
    ),
    *("1], A), halt(", "$proposal", "{hire_id}", "Answer"),
]
CALLS = {
    "end_hire": {"hire_id": 1, "note": "fine"},
    "reserve": {"tool": "saw", "days": 2, "start": "2025-02-03", "member": "ann"},
    "send_receipt": {"reservation": 1, "copies": 2},
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with specgen.Domain(hire_shop(tmp_path_factory.mktemp("hire"))) as domain:
        yield domain


def value(rng, depth=0):
    kind = rng.randrange(6 if depth < 3 else 4)
    if kind == 4:
        return [value(rng, depth + 1) for _ in range(rng.randrange(3))]
    if kind == 5:
        return {rng.choice(["a", "", "name", 3, "\0"]): value(rng, depth + 1)}
    return rng.choice(ATOMS)


def test_any_call_gives_a_reply(shop):
    rng, statuses = random.Random(14), set()
    for _ in range(400):
        name = rng.choice(list(CALLS))
        call = {"action": name, "arguments": dict(CALLS[name]), "stated": {}, "scope": "ann"}
        if rng.random() < 0.25:
            call[rng.choice([*call, "user"])] = value(rng)
        else:
            call["arguments"][rng.choice([*CALLS[name], "other"])] = value(rng)
        reply = shop.act(**call)
        statuses.add(reply.status)
        json.dumps(reply.model_dump(), ensure_ascii=False, allow_nan=False).encode()
        if reply.proposal and isinstance(call["arguments"], dict):
            (step,) = reply.proposal.steps
            assert step.arguments.items() >= call["arguments"].items()
    assert (statuses, calls(shop.path)) == ({"confirm", "refused", "error"}, [])
    assert {shop.confirm(atom).status for atom in ATOMS} == {"refused"}


def test_a_damaged_journal_gives_a_diagnostic_and_never_a_second_call(shop):
    forget_calls(shop.path)
    proposal = shop.act("end_hire", {"hire_id": 1}, scope="ann").proposal.id
    shop.confirm(proposal, scope="ann")
    file, rng, refusals = shop.path / ".specgen/state.sqlite", random.Random(14), 0
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    whole = file.read_bytes()
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(150):
        damaged = bytearray(whole)
        for place in rng.sample(used, rng.choice([1, 3, 30])):
            damaged[place] = rng.randrange(256)
        for part in list(file.parent.glob("state.sqlite*")):
            part.unlink()
        file.write_bytes(damaged[: rng.choice([len(whole)] * 4 + [rng.randrange(len(whole))])])
        try:
            shop.journal().entries()
            shop.confirm(proposal, scope="ann")
        except specgen.SpecgenError:
            refusals += 1
        with suppress(specgen.SpecgenError):
            shop.act("send_receipt", {"reservation": 1})
    assert refusals > 30 and len(calls(shop.path)) == 1


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE specgen_proposals SET content = replace(content, ':1', ':2')", "has been changed"),
        ("UPDATE specgen_proposals SET state = 'opem'", "has no state"),
    ],
)
def test_a_changed_proposal_is_refused(shop, statement, problem):
    forget_calls(shop.path)
    proposal = shop.act("send_receipt", {"reservation": 1}).proposal.id
    with closing(sqlite3.connect(shop.path / ".specgen/state.sqlite")) as database, database:
        database.execute(statement)
    with pytest.raises(specgen.SpecgenError, match=problem):
        shop.confirm(proposal)
    assert calls(shop.path) == []
