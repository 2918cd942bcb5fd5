"""Telling a request to change something from a question, so that none is answered as a query.

Many verbs of change are nouns too, so what follows the verb decides: "Order a lamp" is a request,
and "Order count by month" and "Order the lamps by price" are questions.
"""

import re
from collections.abc import Sequence
from functools import cache

from specgen.engine.outcome import Outcome
from specgen.files.yaml_files import load_yaml
from specgen.planning.bench import Bench
from specgen.planning.nearest_operations import nearest_operations
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.resources import bundled
from specgen.spec.spec import Spec
from specgen.text.english import listed, singular
from specgen.text.names import spoken

_MOST_OFFERED = 5
_CLAUSE_BREAK = re.compile(r"[.!?;](?:\s+|$)|,? (?:and )?then |, (?=please |so )", re.IGNORECASE)


def asks_for_a_change(request: Request) -> bool:
    last = next(reversed(request.background.turns), None)
    refines_an_answer = last is not None and last.status == "answered"
    clauses = (re.findall(r"[\w#']+", c) for c in _CLAUSE_BREAK.split(_plain(request.text)))
    return any(_is_request(words, request.spec, refines_an_answer) for words in clauses)


def only_reads(request: Request, outcome: Outcome) -> str:
    """The objection to a model's plan that answers a request as a query, or an empty string."""
    if outcome.proposed is not None or not asks_for_a_change(request):
        return ""
    return "This asks for a change, and the plan only reads. Propose an action, or name the gap."


class ChangeRequests:
    """Stands before the built-in planner, which only writes queries."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def plan(self, request: Request) -> Planned | None:
        if not asks_for_a_change(request):
            return None
        gap = _gap(request.spec)
        if request.is_for_a_build:
            gap += f" {nearest_operations(self._bench, request, request.text, has_effect=True)}"
        return Planned("builtin", gaps=[gap.strip()])


def _gap(spec: Spec) -> str:
    actions = [c.name for c in spec.controllers if c.is_action]
    if not actions:
        return "This asks for a change, and this domain has no action, so nothing was done."
    examples = [f'"{q.text}"' for q in spec.seeds if q.has_sound_plan and {*q.uses} & {*actions}]
    offer = f"The actions are {listed([spoken(name) for name in actions])}."
    if examples:
        offer = f"Requests that can be served are like {listed(examples[:_MOST_OFFERED], 'or')}."
    return f"This asks for a change, and no approved plan fits it, so nothing was done. {offer}"


def _is_request(words: list[str], spec: Spec, refines_an_answer: bool) -> bool:
    lists, length = _word_lists(), len(words)
    while words and words[0] in lists["courtesies"]:
        words = words[1:]
    if not words:
        return False
    verb, rest = words[0], words[1:]
    own = {c.name.split("_")[0] for c in spec.controllers if c.is_action} - lists["reading"]
    is_mine = not lists["mine"].isdisjoint(rest[:3])
    if verb in lists["only_of_what_is_mine"] - own:
        return is_mine and not _is_about_the_answer(verb, rest)
    if verb not in own | lists["changing"] | lists["also_refining"]:
        return False
    if refines_an_answer and verb in lists["also_refining"] - own and not is_mine:
        return False
    if _is_about_the_answer(verb, rest):
        return False
    is_surely_a_verb = len(words) < length or bool(rest and rest[0] in lists["determiners"])
    return is_surely_a_verb or not _is_a_noun_phrase(words, spec)


def _is_about_the_answer(verb: str, rest: Sequence[str]) -> bool:
    """As in "Order them by price", "Create a chart" and "Add up the fees"."""
    lists = _word_lists()
    if verb == "order" and (following := _after("by", rest)):
        return not (following[0].isdecimal() or following[0] in lists["times"])
    if verb == "order" and not lists["sorting"].isdisjoint(rest):
        return True
    named = [word for word in rest if word not in lists["determiners"]][:2]
    is_phrasal = " ".join([verb, *rest[:1]]) in lists["phrasal"]
    return is_phrasal or not lists["displays"].isdisjoint(map(singular, named))


def _is_a_noun_phrase(words: Sequence[str], spec: Spec) -> bool:
    """As in "Refund total by month" and "Order 7", where the data has refunds and orders."""
    lists = _word_lists()
    names = (n for m in spec.models for n in (m.table, *(c.name for c in m.columns)))
    terms = (word for c in spec.controllers for word in c.words)
    known = {singular(word) for name in (*names, *terms) for word in spoken(name).lower().split()}
    verb, following, third = singular(words[0]), *[*words[1:3], "", ""][:2]
    is_measured = singular(following) in lists["measures"]
    if not following or is_measured:
        return is_measured or verb in known
    if verb not in known:
        return False
    if following.lstrip("#").isdecimal():
        return not third or singular(third) in known | lists["measures"]
    return singular(following) in known and not third.lstrip("#").isdecimal()


def _after(word: str, words: Sequence[str]) -> Sequence[str]:
    return words[words.index(word) + 1 :] if word in words else []


def _plain(text: str) -> str:
    return text.casefold().replace("\u2019", "'")


@cache
def _word_lists() -> dict[str, frozenset[str]]:
    lists = load_yaml(bundled("templates") / "change_requests.yaml").data
    return {name: frozenset(map(str.strip, text.split(","))) for name, text in lists.items()}
