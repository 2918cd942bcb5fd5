import pytest
from support import example
from support.action_domains import SETTINGS, calls, forget_calls, hire_shop

import specgen

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built_shop(tmp_path_factory):
    files = {"domain.yaml": f"{SETTINGS}today: 2027-02-28\n"}
    with specgen.Domain(hire_shop(tmp_path_factory.mktemp("hire"), files)) as domain:
        yield domain


@pytest.fixture
def shop(built_shop):
    forget_calls(built_shop.path)
    return built_shop


def test_missing_arguments_are_asked_for_and_the_scope_is_not(shop):
    talk = shop.conversation("u", scope="ann")
    assert talk.ask("I'd like to reserve a tool").result == "Which tool: drill, saw or ladder?"
    assert talk.ask("the saw, please").result == "How many days?"
    assert talk.ask("0").status == "error"
    offered = talk.ask("three")
    assert offered.proposal.steps[0].arguments == {"member": "ann", "tool": "saw", "days": 3}
    done = talk.ask("Yes, please go ahead.")
    assert (done.status, done.rows) == ("done", [[73]])


def test_a_confirmed_action_keeps_the_trust_of_its_proposal(shop, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("specgen.agent.wording.trust_of", lambda *_: "approved")
        talk = shop.conversation("u", scope="ann")
        assert talk.ask("End hire 1").trust == "approved"
    done = talk.ask("yes")
    assert (done.status, done.trust) == ("done", "approved")


def test_my_means_the_callers_own_rows(shop):
    assert shop.conversation("u", scope="ann").ask("End my hire").result == (
        "Which hire id: 1, 2 or 3?"
    )
    assert shop.conversation("u", scope="bob").ask("End my hire").result.startswith("End hire 4.")


def test_a_change_of_mind_drops_the_old_proposal(shop):
    talk = shop.conversation("u", scope="ann")
    first = talk.ask("End hire 1").proposal
    assert talk.ask("Yes, but hire 2").status == "confirm"
    assert shop.confirm(first.id, user="u", scope="ann").status == "refused"
    assert calls(shop.path) == []
    both = talk.ask("Yes, go ahead. Also, how many hires are there?")
    assert (both.rows, both.confirmed.steps[0].status) == ([[3]], "done")
    assert [call["hire_id"] for call in calls(shop.path)] == [2]


def test_a_word_that_is_not_understood_is_never_dropped(shop):
    talk = shop.conversation("u", scope="ann")
    assert talk.ask("Reserve a cordless saw for 2 days").status == "gap"
    talk.ask("Reserve a saw")
    assert talk.ask("never mind").result == "Nothing was done."


def test_a_person_takes_over_when_asked_or_after_three_failures(shop):
    talk = shop.conversation("u", scope="ann")
    for text in ("End hire 1", "yes", "End hire 2"):
        talk.ask(text)
    passed = talk.ask("Can I speak to a real person, please?").hand_off
    assert (passed.reason, passed.scope, len(passed.messages)) == ("asked", "ann", 4)
    assert passed.summary.endswith("Done: End hire 1.")
    replies = [talk.ask("Delete my account") for _ in range(3)]
    assert [r.hand_off and r.hand_off.reason for r in replies] == [None, None, "cannot_help"]


def test_the_pizza_example_offers_choices_and_takes_a_change_of_mind(tmp_path):
    with example("pizza", tmp_path) as pizza:
        pizza.build(yes=True, expand=0)
        talk = pizza.conversation()
        choices = talk.ask("Order a gourmet Margherita pizza")
        assert choices.findings[1:] == ["La Margherita, price 15", "Forno Rosso, price 14"]
        assert talk.ask("2").result.startswith("Order 1 gourmet Margherita from La Margherita")
        assert talk.ask("actually make it two").result.startswith("Order 2 gourmet Margherita")
        assert talk.ask("no, 11").status == "refused"
        talk.ask("I want to order a gourmet Margherita pizza in 20 minutes")
        assert "Margherita from Forno Rosso" in talk.ask("from Forno Rosso instead").result
        assert talk.ask("yes").rows == [[151]]
        assert talk.ask("Cancel my order").result == "What is the order id?"
        assert talk.ask("151").result == "Cancel order 151. Shall I go ahead?"
        assert len(talk.ask("Order a Margherita").findings) == 12
        assert talk.ask("I want to order a pizza").result.startswith("Which restaurant:")


@pytest.mark.parametrize(
    ("said", "day"),
    [("on 2027-05-01", "2027-05-01"), ("on 1 May 2027", "2027-05-01"), ("tomorrow", "2027-03-01")],
)
def test_a_day_is_read_in_a_request_and_in_a_change_of_mind(shop, said, day):
    talk = shop.conversation("u", scope="ann")
    for messages in ([f"Reserve a saw {said} for 2 days"], ["Reserve a saw for 2 days", said]):
        *_, offered = map(talk.ask, messages)
        assert offered.proposal.steps[0].arguments["start"] == day


@pytest.mark.parametrize("said", ["on May 2027", "on 30 February 2027", "today tomorrow", "on"])
def test_what_is_not_one_day_is_not_taken_for_one(shop, said):
    talk = shop.conversation("u", scope="ann")
    assert talk.ask(f"Reserve a saw for 2 days {said}").status == "gap"


def test_a_bad_answer_is_asked_for_again_and_the_others_are_kept(shop):
    talk = shop.conversation("u", scope="ann", id="again")
    too_few = talk.ask("Reserve a tool for 0 days")
    assert too_few.result == "The days should be at least 1, and not 0. How many days?"
    assert talk.ask("2").result == "Which tool: drill, saw or ladder?"
    unread = talk.ask("the big one over there")
    assert unread.result == "I did not understand that. Which tool: drill, saw or ladder?"
    assert (too_few.status, unread.status) == ("error", "error")
    offered = talk.ask("ladder")
    assert offered.proposal.steps[0].arguments == {"member": "ann", "tool": "ladder", "days": 2}


def test_a_bad_call_is_not_placed_in_a_plan_that_its_caller_never_wrote(shop):
    reply = shop.act("reserve", {"tool": "saw", "days": 0}, scope="ann")
    assert reply.result == "days of reserve should be at least 1, and not 0."
