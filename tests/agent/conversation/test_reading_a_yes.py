import pytest

from specgen.agent.conversation.assent import after_yes
from specgen.agent.proposal import Proposal, ProposedStep


def proposal(*loans):
    steps = [
        ProposedStep(action="renew_loan", arguments={"loan_id": loan, "days": 14}, summary="")
        for loan in loans
    ]
    return Proposal(id="1", summary="", steps=steps, expires_at="")


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Yes, please go ahead. Thank you so much!", ""),
        ("That\u2019s right, renew the loan.", ""),
        ("Yes, renew loan L7", ""),
        ("Yes, please go ahead. Also, what do I owe?", "what do I owe?"),
        ("OK. One more thing: reserve the atlas for me.", "reserve the atlas for me."),
    ],
)
def test_a_yes_may_be_polite_and_go_on_to_another_matter(text, rest):
    assert after_yes(text, proposal("L7")) == rest


@pytest.mark.parametrize(
    "text",
    [
        "Yes, but for 7 days",
        "Yes, renew loan L8",
        "Yes, 7",
        "Yes?",
        "Yes, if it is free",
        "Yes. Also, make it a week.",
        "Yes. Also, I would like 21 days.",
        "Yes. Also, renew the atlas too.",
        "Yes. Also, a week.",
        "Yes, please change it",
        "Yes, with changes",
        "OK, thanks, I want the details",
        "OK, that is all",
        "Yes. No, wait.",
        "Sure, tomorrow",
        "Yesterday",
        "Thanks",
        "",
    ],
)
def test_a_changed_detail_a_condition_or_a_doubt_is_no_yes(text):
    assert after_yes(text, proposal("L7")) is None


def test_naming_one_of_two_steps_confirms_neither():
    assert after_yes("Yes, renew loan L7", proposal("L7", "L8")) is None
    assert after_yes("Yes, go ahead with both", proposal("L7", "L8")) == ""
    assert after_yes("Yes, go ahead with both", proposal("L7")) is None
