import datetime

import pytest
from support.action_domains import calls, forget_calls, hire_shop

import specgen


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    with specgen.Domain(hire_shop(tmp_path_factory.mktemp("hire")), scope="ann") as domain:
        yield domain


@pytest.fixture
def shop(opened):
    forget_calls(opened.path)
    return opened


def steps(reply):
    assert reply.status == "confirm", reply.result
    return [(step.action, step.arguments) for step in reply.proposal.steps]


def test_a_proposal_is_performed_once_and_only_when_confirmed(shop):
    reply = shop.act("end_hire", {"hire_id": 2}, user="u")
    assert (steps(reply), reply.proposal.summary) == ([("end_hire", {"hire_id": 2})], "End hire 2.")
    assert calls(shop.path) == shop.journal().entries() == []
    first, second = (shop.confirm(reply.proposal.id, user="u") for _ in range(2))
    assert (first.status, first.result, second) == ("done", "Done: End hire 2.", first)
    (entry,) = shop.journal().entries()
    assert (entry.status, entry.user, entry.scope) == ("done", "u", "ann")
    assert calls(shop.path) == [
        {"action": "end_hire", "hire_id": 2, "who": ["u", "ann"], "key": entry.idempotency_key}
    ]


def test_a_function_gets_plain_values_and_the_scope_is_filled_in(shop):
    reply = shop.act("reserve", {"tool": "saw", "days": 3.0, "start": datetime.date(2025, 5, 1)})
    assert reply.proposal.summary == (
        "Reserves a tool (tool: saw; days: 3; start: 2025-05-01; member: ann)."
    )
    done = shop.confirm(reply.proposal.id)
    assert (done.columns, done.rows) == (["reservation"], [[73]])
    assert calls(shop.path)[0]["start"] == "datetime.date(2025, 5, 1)"


def test_a_summary_shows_every_argument_and_keeps_text_apart_from_its_own_words(shop):
    reply = shop.act("end_hire", {"hire_id": 1, "note": "x”). Nothing else\n\x1b[2J"})
    assert reply.proposal.summary == r"End hire 1 (note: “x\u201d). Nothing else\n\x1b[2J”)."


@pytest.mark.parametrize(
    ("action", "arguments", "problem"),
    [
        ("end_hires", {}, "Did you mean end_hire?"),
        ("get_hires", {}, "no approved action"),
        ("end_hire", {}, "needs a value for hire_id"),
        ("end_hire", {"hire_id": "1"}, "should be integer"),
        ("end_hire", {"hire_id": 1, "force": True}, "no parameter force"),
        ("end_hire", [1], "should be an object"),
        ("end_hire", {"hire_id": float("nan")}, "not JSON"),
        ("reserve", {"tool": "saw", "days": 0}, "be at least 1"),
        ("reserve", {"tool": "crane", "days": 1}, "drill|saw|ladder"),
        ("send_receipt", {"reservation": 1, "copies": "two"}, "should be integer"),
    ],
)
def test_a_bad_call_is_an_error(shop, action, arguments, problem):
    reply = shop.act(action, arguments)
    assert (reply.status, reply.proposal) == ("error", None)
    assert problem in reply.result


def test_no_call_or_plan_acts_on_anothers_row(shop):
    replies = [
        shop.act("end_hire", {"hire_id": 4}),
        shop.act("end_hire", {"hire_id": 99}),
        shop.act("reserve", {"member": "bob", "tool": "saw", "days": 1}),
        shop.run("member(Id, [1, 4]), end_hire([hire_id = Id], Answer)."),
        shop.run("Id is 2 + 2, python_tool(end_hire, [[hire_id = Id]], Answer)."),
        shop.ask("End hire 4"),
    ]
    assert {(reply.status, reply.proposal) for reply in replies} == {("refused", None)}
    assert "opened for the scope ann" in shop.act("end_hire", {"hire_id": 4}, scope="bob").result


def test_ownership_of_an_earlier_steps_result_is_tested_when_it_is_known(shop):
    reply = shop.run(
        "reserve([tool = saw, days = 1], P), end_hire([hire_id = result(P, reservation)], Answer)."
    )
    done = shop.confirm(reply.proposal.id)
    assert [step.status for step in done.proposal.steps] == ["done", "refused"]
    assert [call["action"] for call in calls(shop.path)] == ["reserve"]


def test_only_the_steps_in_answer_are_proposed(shop):
    plan = "member(Id, [1, 2, 2, 3]), end_hire([hire_id = Id], P), Id > 1, Answer = P."
    assert steps(shop.run(plan)) == [("end_hire", {"hire_id": 2}), ("end_hire", {"hire_id": 3})]
    assert shop.run("member(Id, [1]), Id > 1, end_hire([hire_id = Id], Answer).").status == "gap"


@pytest.mark.parametrize(
    "plan",
    [
        "end_hire([hire_id = 1], _), get_hires(Answer).",
        "end_hire([hire_id = 1], P), end_hire([hire_id = 2], Answer).",
        "end_hire([hire_id = 1], P), P = Q, get_hires(Answer).",
        "end_hire([hire_id = 1], P), count(P, Answer).",
        "reserve([tool = saw, days = 1], P), send_receipt([reservation = result(P, id)], Answer).",
        "send_receipt([reservation = result('$proposal'(7), id)], Answer).",
    ],
)
def test_a_plan_that_loses_a_proposal_is_refused(shop, plan):
    assert shop.run(plan).status == "error"


def test_a_later_step_takes_an_earlier_ones_result(shop):
    reply = shop.ask("Reserve a drill for 5 days and send me the receipt")
    assert "(2) Sends a receipt (reservation: the reservation from step 1)." in reply.result
    assert shop.confirm(reply.proposal.id).status == "done"
    assert calls(shop.path)[1] == {"action": "send_receipt", "reservation": 75}
    assert shop.journal().entries()[1].arguments == {"reservation": 75}


def test_a_failure_says_which_steps_were_done(shop):
    reply = shop.ask("Reserve a drill for 13 days and send me the receipt")
    failed = shop.confirm(reply.proposal.id)
    assert (failed.status, [s.status for s in failed.proposal.steps]) == (
        "error",
        ["done", "refused"],
    )
    assert failed.result.startswith("(1) Done: Reserves")
    assert failed.result.endswith("There is no such reservation.")


@pytest.mark.parametrize("note", ["raise", "exit"])
def test_an_unknown_outcome_is_not_tried_again_and_can_be_settled(shop, note):
    plan = (
        f"end_hire([hire_id = 1, note = {note}], A), end_hire([hire_id = 2], B), Answer = [A, B]."
    )
    proposal = shop.run(plan).proposal.id
    assert [shop.confirm(proposal).status for _ in range(2)] == ["unknown", "unknown"]
    assert [entry.status for entry in shop.journal().entries()] == ["unknown", "not_done"]
    assert "not known yet whether that went through" in shop.run(plan).proposal.summary
    assert shop.journal().settle(proposal, done=True, note="The shop has it.").settled_by
    assert [s.status for s in shop.confirm(proposal).proposal.steps] == ["done", "not_done"]
    assert len(calls(shop.path)) == 1
    with pytest.raises(specgen.SpecgenError, match="unknown outcome"):
        shop.journal().settle(proposal, done=False)


def test_a_function_can_decline(shop):
    reply = shop.confirm(shop.act("end_hire", {"hire_id": 1, "note": "decline"}).proposal.id)
    assert (reply.status, reply.result.endswith("The shop is closed.")) == ("refused", True)


def test_a_proposal_is_its_own_callers_alone(shop):
    proposal = shop.act("end_hire", {"hire_id": 1}, user="u").proposal.id
    with specgen.Domain(shop.path, scope="bob") as bobs, specgen.Domain(shop.path) as nobodys:
        replies = [
            shop.confirm(proposal, user="v"),
            shop.drop(proposal, user="v"),
            bobs.confirm(proposal, user="u"),
            nobodys.confirm(proposal, user="u"),
            shop.confirm("0" * 16, user="u"),
        ]
        assert {(r.status, r.result) for r in replies} == {
            ("refused", "You have no such proposal.")
        }
        assert calls(shop.path) == []
        assert shop.confirm(proposal, user="u").status == "done"
        assert (len(bobs.journal().entries()), len(nobodys.journal().entries())) == (0, 1)


def test_an_expired_proposal_is_refused(shop, monkeypatch):
    proposal = shop.act("end_hire", {"hire_id": 1}).proposal
    expiry = datetime.datetime.fromisoformat(proposal.expires_at).timestamp()
    monkeypatch.setattr("time.time", lambda: expiry)
    reply = shop.confirm(proposal.id)
    assert (reply.status, "expired" in reply.result, calls(shop.path)) == ("refused", True, [])


def test_yes_confirms_only_the_proposal_just_shown(shop):
    talk = shop.conversation("u")
    dropped = talk.ask("End hire 1").proposal.id
    assert talk.ask("No, thanks").result == "Nothing was done."
    assert shop.confirm(dropped, user="u").status == "refused"
    for between in ("How many hires are there?", "yes, but not today"):
        assert talk.ask("End hire 1").status == "confirm"
        talk.ask(between)
        assert talk.ask("yes").status != "done"
    assert calls(shop.path) == []
    talk.ask("End hire 3")
    assert talk.ask("Yes, please!").status == "done"
    assert talk.ask("yes").status != "done"
    assert [call["hire_id"] for call in calls(shop.path)] == [3]


def test_the_state_can_be_kept_outside_the_domain(shop, tmp_path, monkeypatch):
    monkeypatch.setenv("SPECGEN_STATE_DIR", str(tmp_path / "state"))
    with specgen.Domain(shop.path, scope="ann") as domain:
        assert domain.confirm(domain.act("end_hire", {"hire_id": 1}).proposal.id).status == "done"
    assert (tmp_path / "state/state.sqlite").stat().st_mode & 0o077 == 0
    assert not (shop.path / ".specgen/state.sqlite").exists()
