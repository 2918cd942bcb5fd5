"""Crashes and races. Each confirmation here is a process of its own."""

import itertools
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import BIN, run
from support.action_domains import GUARDED, SETTINGS, TOOLS, calls, forget_calls, hire_shop

import specgen

TWO_STEPS = "end_hire([hire_id = 1], A), end_hire([hire_id = 2], B), Answer = [A, B]."
# It kills itself just before or just after one of the writes that a confirmation makes.
DYING = """
import os, signal, sys
import specgen
from specgen.agent.actions import ledger
from specgen.project.state import leases

root, proposal, points = sys.argv[1], sys.argv[2], iter(range(int(sys.argv[3]), -1, -1))
leases.LEASE_SECONDS = 0.5

def mortal(write):
    def wrapped(*arguments):
        next(points) or os.kill(os.getpid(), signal.SIGKILL)
        result = write(*arguments)
        next(points) or os.kill(os.getpid(), signal.SIGKILL)
        return result
    return wrapped

for name in ("claim", "begin", "record", "release"):
    setattr(ledger.Ledger, name, mortal(getattr(ledger.Ledger, name)))
with specgen.Domain(root, scope="ann") as domain:
    domain.confirm(proposal)
"""


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    with specgen.Domain(hire_shop(tmp_path_factory.mktemp("hire")), scope="ann") as domain:
        yield domain


@pytest.fixture
def shop(opened):
    forget_calls(opened.path)
    return opened


@pytest.mark.slow
def test_killed_at_each_step_the_journal_is_true_and_nothing_is_done_twice(shop):
    seen = []
    for point in itertools.count():
        forget_calls(shop.path)
        proposal = shop.run(TWO_STEPS).proposal.id
        ended = run(sys.executable, "-c", DYING, shop.path, proposal, point)
        if ended.returncode != -signal.SIGKILL:
            assert ended.returncode == 0, ended.stderr
            break
        statuses = [entry.status for entry in shop.journal().entries()]
        seen.append((" ".join(statuses), len(calls(shop.path))))
        reply = shop.confirm(proposal)
        assert len(calls(shop.path)) == (seen[-1][1] if statuses else 2)
        assert (reply.status == "unknown") == ("unknown" in statuses)
        assert (reply.status == "done") == (set(statuses) <= {"done"})
    assert list(dict.fromkeys(seen)) == [
        ("", 0),
        ("not_done not_done", 0),
        ("unknown not_done", 0),
        ("unknown not_done", 1),
        ("done not_done", 1),
        ("done unknown", 1),
        ("done unknown", 2),
        ("done done", 2),
    ]


@pytest.mark.slow
def test_processes_that_confirm_at_once_get_one_outcome(shop):
    proposal = shop.act("end_hire", {"hire_id": 1, "note": "slow"}).proposal.id
    command = [BIN / "specgen", "confirm", shop.path, proposal, "--scope", "ann", "--json"]
    racing = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    (printed,) = {process.communicate()[0] for process in racing}
    assert ('"status": "done"' in printed, len(calls(shop.path))) == (True, 1)


def test_threads_that_confirm_at_once_get_one_outcome(shop):
    proposal = shop.run(TWO_STEPS).proposal.id
    with ThreadPoolExecutor(6) as threads:
        statuses = {reply.status for reply in threads.map(shop.confirm, [proposal] * 6)}
    assert (statuses, [call["hire_id"] for call in calls(shop.path)]) == ({"done"}, [1, 2])


@pytest.mark.slow
def test_two_proposals_cannot_both_pass_a_guard_that_allows_one(tmp_path):
    gives_it_back = """
def end_hire(hire_id, note):
    time.sleep(1)
    _called("end_hire")
    table = ROOT / "data/hires.csv"
    table.write_text(table.read_text().replace("drill,out", "drill,back"))
"""
    root = hire_shop(tmp_path, GUARDED | {"tools/shop.py": TOOLS + gives_it_back})
    with specgen.Domain(root, scope="ann") as shop, ThreadPoolExecutor(2) as threads:
        offers = [shop.act("end_hire", {"hire_id": 1}, stated={"undamaged": True}) for _ in "ab"]
        replies = threads.map(shop.confirm, [offer.proposal.id for offer in offers])
        assert sorted(reply.status for reply in replies) == ["done", "refused"]
    assert len(calls(root)) == 1


@pytest.mark.slow
def test_a_function_that_hangs_is_stopped_and_its_outcome_is_unknown(tmp_path):
    files = {
        "domain.yaml": SETTINGS + "limits: {seconds: 6}\n",
        "tools/shop.py": TOOLS.replace("sleep(1)", "sleep(600)"),
    }
    with specgen.Domain(hire_shop(tmp_path, files), scope="ann") as shop:
        reply = shop.confirm(shop.act("end_hire", {"hire_id": 1, "note": "slow"}).proposal.id)
    assert (reply.status, "stopped after 6 s" in reply.result) == ("unknown", True)
