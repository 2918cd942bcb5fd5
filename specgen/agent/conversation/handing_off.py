"""Passing a conversation to a person, when the user asks for one or cannot be helped."""

import re
from collections.abc import Sequence

from specgen.agent.conversation.assent import plain_words
from specgen.agent.hand_off import HandOff
from specgen.agent.proposal import ProposedStep
from specgen.agent.reply import Reply
from specgen.engine.caller import Caller
from specgen.spec.tools import clipped

PASSING_ON = "I am passing this to a person, with a summary."
_PERSON = (
    r"(?:an? |the |your )?(?:real |live |human |actual )?"
    r"(?:human(?: being)?|person|agent|representative|operator|manager|supervisor|someone|somebody)"
)
_WISH = r"(?:i (?:want|need|would like|demand)|id like|(?:can|could|may) i|let me)"
_ASKS_FOR_A_PERSON = re.compile(
    rf"(?:(?:please|no|ok|then|just|(?:can|could) you) )*"
    rf"(?:(?:{_WISH} )?(?:to )?(?:talk|speak|chat) (?:to|with) "
    rf"|(?:transfer|connect|put|pass) me (?:through |on )?(?:to|with) |get me |{_WISH} )"
    rf"{_PERSON}(?: (?:please|now|instead|about .*|\?))*"
    r"|(?:a )?(?:human|real person)(?: please)?"
)
_MESSAGES_IN_A_SUMMARY = 5


def asks_for_a_person(text: str) -> bool:
    """
    >>> [asks_for_a_person(t) for t in ("Can I talk to a human?", "Who did I talk to?")]
    [True, False]
    """
    sentences = re.split(r"[.!]\s", text)
    return any(_ASKS_FOR_A_PERSON.fullmatch(plain_words(sentence)) for sentence in sentences)


def on_request() -> Reply:
    hand_off = HandOff(reason="asked", summary="")
    return Reply(status="gap", source="builtin", result=PASSING_ON, hand_off=hand_off)


def after_failing(reply: Reply) -> Reply:
    hand_off = HandOff(reason="cannot_help", summary="")
    return reply.but(result=f"{reply.result} {PASSING_ON}", hand_off=hand_off)


def summarized(
    hand_off: HandOff, caller: Caller, messages: Sequence[str], steps: Sequence[ProposedStep]
) -> HandOff:
    why = "asked for a person" if hand_off.reason == "asked" else "could not be helped"
    quoted = " ".join(f"“{clipped(m, 300)}”" for m in messages[-_MESSAGES_IN_A_SUMMARY:])
    outcomes = [f"{step.status.replace('_', ' ').capitalize()}: {step.summary}" for step in steps]
    summary = [f"The user {why}.", f"They wrote: {quoted}", *(outcomes or ["Nothing was done."])]
    return hand_off.but(
        summary=" ".join(summary),
        user=caller.user,
        scope=caller.scope,
        messages=list(messages),
        steps=list(steps),
    )
