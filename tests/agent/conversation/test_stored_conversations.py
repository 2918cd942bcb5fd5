"""Each message goes through a new object, as it would on another replica."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.action_domains import FILES, calls, hire_shop
from support.state_places import PLACES, use_place

import specgen
from specgen.agent.conversation import saved
from specgen.agent.conversation.signals import Signals
from specgen.project.folder import Folder
from specgen.project.state.store import StateStore

pytestmark = pytest.mark.slow
PRIVATE = {
    "domain.yaml": FILES["domain.yaml"] + "privacy: {hide_values: [mechanics.email]}\n",
    "data/mechanics.csv": "mechanic_id,email,town\n1,zoe@x.example,Ayr\n2,al@x.example,Rye\n",
}


@pytest.fixture(scope="module", params=PLACES)
def replicas(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        use_place(request.param, tmp_path_factory.mktemp("state"), patch)
        root = hire_shop(tmp_path_factory.mktemp("hire"), PRIVATE)
        with specgen.Domain(root) as one, specgen.Domain(root) as other:
            yield one, other


@pytest.fixture
def talk(replicas, request):
    """Opens a conversation of a user that no other test has, on each replica in turn."""
    (replicas[0].path / "calls.jsonl").unlink(missing_ok=True)
    turns = itertools.cycle(replicas)
    return lambda id="c", user="", scope="ann": next(turns).conversation(
        request.node.name + user, scope=scope, id=id
    )


@pytest.fixture
def folder(replicas):
    return Folder.open(replicas[0].path)


def signals(folder, user, scope=None):
    return [(s.kind, s.question) for s in Signals(folder.seen_by(scope)).read() if s.by == user]


def everything_stored(folder):
    tables = ("conversations", "memories", "signals")
    return str([StateStore(folder).rows(f"SELECT * FROM specgen_{table}") for table in tables])


def test_a_follow_up_a_form_and_a_proposal_go_on_elsewhere(talk, folder):
    assert talk().ask("How many saw hires are there?").rows == [[1]]
    assert talk().ask("And ladder?").question == "How many ladder hires are there?"
    assert talk().ask("I'd like to reserve a tool").result == "Which tool: drill, saw or ladder?"
    assert talk().ask("the saw, please").result == "How many days?"
    assert talk().ask("three").status == "confirm"
    for stranger in (talk(user="other"), talk(scope="bob"), talk(id="d")):
        assert stranger.ask("yes").status == "gap"
    assert (talk().ask("yes").rows, talk().ask("yes").status) == ([[73]], "gap")
    assert len(calls(folder.root)) == 1
    assert talk().ask("Can I speak to a person?").hand_off.summary.count("Done:") == 1


def test_messages_sent_at_once_lose_no_turn(talk):
    questions = [f"How many hires have a hire id above {n}?" for n in range(6)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda each, text: each.ask(text), [talk() for _ in questions], questions))
    assert sorted(each.said for each in talk().exchanges()) == questions
    assert sorted(turn.number for turn in talk().memory.read().turns) == [1, 2, 3, 4, 5, 6]


def test_a_yes_that_waited_does_not_confirm_what_was_proposed_meanwhile(talk, folder, monkeypatch):
    talk().ask("End hire 1")
    is_waiting, sleep, replies = threading.Event(), saved.time.sleep, []
    early = threading.Thread(target=lambda: replies.append(talk().ask("yes")))
    monkeypatch.setattr(saved.time, "sleep", lambda seconds: (is_waiting.set(), sleep(seconds)))
    first = talk()
    answer = first._answer

    def once_the_yes_waits(text):
        early.start()
        assert is_waiting.wait(60)
        return answer(text)

    first._answer = once_the_yes_waits
    assert first.ask("End hire 2").status == "confirm"
    early.join()
    assert (replies[0].status, calls(folder.root)) == ("gap", [])


def test_a_proposal_confirmed_on_both_replicas_at_once_is_performed_once(replicas, talk, folder):
    with ThreadPoolExecutor(6) as threads:
        for count in range(1, 4):
            made = replicas[0].act("end_hire", {"hire_id": count}, scope="ann").proposal.id
            confirming = [threads.submit(r.confirm, made, scope="ann") for r in replicas * 3]
            assert {each.result().status for each in confirming} == {"done"}
            assert len(calls(folder.root)) == count


def test_gaps_and_feedback_reach_the_team_and_only_from_their_own_caller(talk, folder):
    own = talk()
    own.ask("How many zorbs are there?")
    with pytest.raises(specgen.SpecgenError, match="Only an answer"):
        talk().feedback(True)
    own.ask("How many hires are there?")
    with pytest.raises(specgen.SpecgenError, match="no longer kept"):
        talk(scope="bob").feedback(False, "Not mine.", exchange=own.exchange_id)
    with pytest.raises(specgen.SpecgenError, match="Say what is wrong"):
        talk().feedback(False, " ")
    for _ in range(2):
        talk().feedback(False, "It is 4.", exchange=own.exchange_id)
    expected = [("gap", "How many zorbs are there?"), ("wrong", "How many hires are there?")]
    user = own.memory.user
    assert signals(folder, user) == signals(folder, user, "ann") == expected
    assert signals(folder, user, "bob") == []


def test_a_hidden_value_is_never_written_and_no_follow_up_skips_over_it(talk, folder):
    talk().ask("How many mechanics are in Rye?")
    talk().feedback(False, "You forgot al@x.example")
    talk().ask("How many zorbs has zoe@x.example?")
    assert talk().ask("How many mechanics have email zoe@x.example?").rows == [[1]]
    talk().feedback(True)
    assert "x.example" not in everything_stored(folder)
    assert [kind for kind, _ in signals(folder, talk().memory.user)] == ["wrong"]
    assert talk().ask("And Ayr?").question == "And Ayr?"


def test_erasing_a_memory_takes_conversations_and_signals_and_leaves_the_journal(replicas, talk):
    for each, text in itertools.product(("", "other"), ("Any zorbs?", "End hire 1", "yes")):
        talk(user=each).ask(text)
    user, folder = talk().memory.user, Folder.open(replicas[0].path)
    talk().memory.erase()
    assert (talk().exchanges(), talk().memory.read().turns, signals(folder, user)) == ([], [], [])
    assert len(talk(user="other").exchanges()) == 3 and signals(folder, f"{user}other")
    assert [entry.user for entry in replicas[1].journal().entries()].count(user) == 1


def test_a_conversation_is_bounded_and_expires(talk, folder, monkeypatch):
    for number in range(22):
        talk().ask(f"Can I speak to a person about {number}?")
    assert len(talk().exchanges()) == 20
    monkeypatch.setattr(saved, "_SECONDS_KEPT", -1)
    talk().ask("Can I speak to a person about quinces?")
    assert talk().exchanges() == []
    monkeypatch.undo()
    talk(id="new").ask("Can I speak to a person?")
    assert "quinces" not in everything_stored(folder)


def test_odd_text_is_stored_or_refused(talk):
    odd = talk(id="\0\ud800%", user="\0'?%s")
    odd.ask("Any \0 zorbs \ud800?")
    odd.memory.remember("me", "motto", "a\0b")
    assert odd.exchanges()[0].said == "Any \0 zorbs ??"
    assert odd.memory.read().facts == [("me", "motto", "a\0b")]
    with pytest.raises(specgen.SpecgenError, match="half of a character"):
        odd.memory.remember("me", "motto", "\udfff")
    with pytest.raises(specgen.SpecgenError, match="half of a character"):
        talk(user="\ud800").ask("How many hires are there?")
    for refused in ("", "x" * 201, 7):
        with pytest.raises(specgen.SpecgenError, match="1 to 200 characters"):
            talk(id=refused)
