import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE, Popen

import pytest
from support import write_files
from support.state_places import PLACES, as_a_new_process, as_owner, use_place

from specgen import SpecgenError
from specgen.agent.conversation.memory import Memory
from specgen.project.folder import Folder
from specgen.project.state import leases, schema
from specgen.project.state.leases import Lease
from specgen.project.state.store import StateStore

ON_SERVERS = pytest.mark.parametrize("folder", PLACES[1:], indirect=True)
REMEMBERING = """
import sys
from pathlib import Path
from specgen.agent.conversation.memory import Memory
from specgen.project.folder import Folder

memory = Memory(Folder.open(Path(sys.argv[1])), "u")
print(flush=True), sys.stdin.read()
for number in range(10):
    memory.remember(sys.argv[2], "counts", str(number))
"""


def domain(root, name):
    return Folder.open(write_files(root, {"spec.yaml": f"format: 2\nname: {name}\n"}))


@pytest.fixture(params=PLACES)
def folder(request, tmp_path, monkeypatch):
    use_place(request.param, tmp_path / "state", monkeypatch)
    return domain(tmp_path / "shop", "shop")


def facts(folder):
    return Memory(folder, "u").read().facts


@pytest.mark.slow
def test_processes_that_start_together_migrate_once_and_lose_no_write(folder):
    command = [sys.executable, "-c", REMEMBERING, folder.root]
    started = [Popen([*command, name], stdin=PIPE, stdout=PIPE) for name in "abc"]
    for process in started:
        process.stdout.readline()
    for process in started:
        process.stdin.close()
    for process in started:
        with process:
            assert process.wait(120) == 0
    assert len(facts(folder)) == 30


def test_threads_lose_no_write(folder):
    with ThreadPoolExecutor(12) as threads:
        list(threads.map(lambda n: Memory(folder, "u").remember("me", "n", str(n)), range(24)))
    assert len(facts(folder)) == 24


def test_a_failed_transaction_is_undone(folder):
    with pytest.raises(KeyError), StateStore(folder).transaction("t") as tables:
        Lease("l", "a").take(tables)
        raise KeyError
    assert StateStore(folder).rows("SELECT * FROM specgen_leases") == []


def test_an_older_store_is_migrated_and_a_newer_one_is_refused(folder, monkeypatch):
    Memory(folder, "u").remember("me", "town", "Rye")
    with monkeypatch.context() as later:
        added = ["ALTER TABLE specgen_memories ADD COLUMN age INTEGER"]
        later.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, added])
        as_a_new_process()
        assert StateStore(folder).rows("SELECT age FROM specgen_memories") == [{"age": None}]
        assert facts(folder) == [("me", "town", "Rye")]
    as_a_new_process()
    with pytest.raises(SpecgenError, match="Upgrade specgen"):
        facts(folder)


def test_a_copy_of_a_domain_shares_its_state_and_another_domain_is_refused(folder, tmp_path):
    Memory(folder, "u").remember("me", "town", "Rye")
    assert facts(domain(tmp_path / "copy", "shop")) == facts(folder)
    with pytest.raises(SpecgenError, match='of the domain "shop", and not of "bank"'):
        facts(domain(tmp_path / "elsewhere/shop", "bank"))


def test_a_lease_has_one_holder_until_it_lapses(folder, monkeypatch):
    def tried(step):
        with StateStore(folder).transaction("t") as tables:
            return step(tables)

    first, second = Lease("l", "a"), Lease("l", "b")
    monkeypatch.setattr(leases, "LEASE_SECONDS", 600)
    assert tried(first.take) and not tried(second.take) and not tried(second.release)
    monkeypatch.setattr(leases, "LEASE_SECONDS", -1)
    assert tried(first.renew) and tried(second.take)
    assert not (tried(first.renew) or tried(first.is_held) or tried(first.release))


@ON_SERVERS
def test_a_replica_with_a_wrong_clock_takes_no_living_lease(folder, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 600)
    with StateStore(folder).transaction("t") as tables:
        assert Lease("l", "a").take(tables)
        monkeypatch.setattr("time.time", lambda: 1e10)
        assert not Lease("l", "b").take(tables)


@ON_SERVERS
def test_dropped_connections_heal(folder):
    together = threading.Barrier(2)

    def hold_a_connection(lock):
        with StateStore(folder).transaction(lock):
            together.wait(60)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(hold_a_connection, "ab"))
    for number in range(3):
        as_owner(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE pid <> pg_backend_pid() AND backend_type = 'client backend'"
        )
        if number == 1:
            assert len(facts(folder)) == 1
        Memory(folder, "u").remember("me", "n", str(number))
    assert len(facts(folder)) == 3


@ON_SERVERS
@pytest.mark.parametrize("password", ["hunter2", "hun%zzter2", "hun ter2"])
def test_no_message_has_the_password(folder, password, monkeypatch, caplog):
    address = os.environ["SPECGEN_STATE_URL"].rpartition("@")[2]
    monkeypatch.setenv("SPECGEN_STATE_URL", f"postgresql://tester:{password}@{address}")
    wrong = Folder.open(folder.root)
    with pytest.raises(SpecgenError, match="SPECGEN_STATE_URL") as raised:
        facts(wrong)
    assert "ter2" not in f"{raised.value} {wrong} {caplog.text}"


@pytest.mark.sources
@pytest.mark.parametrize("password", ["hun@ter2", "hun/ter2"])
def test_a_password_that_would_be_taken_for_the_address_is_refused_unseen(password):
    from specgen.project.state.postgresql import _secrets_in

    with pytest.raises(SpecgenError, match="not a URL") as raised:
        _secrets_in(f"postgresql://tester:{password}@127.0.0.1/state")
    assert "ter2" not in str(raised.value)
