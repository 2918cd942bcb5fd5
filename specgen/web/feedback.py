"""The team's list of what askers have signalled."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response

from specgen.agent.conversation.signals import Signal, Signals
from specgen.diagnostics import SpecgenError
from specgen.project.added_seeds import seeds_so_far
from specgen.text.names import wording
from specgen.web.seeds import add_seeds, seed_of
from specgen.web.site import Visit, go_to
from specgen.web.typed_values import write_answer

router = APIRouter(prefix="/feedback")


@router.get("")
def feedback(visit: Visit) -> Response:
    groups = Signals(visit.scoped_folder).groups()
    scopes = {signal.scope for group in groups for signal in group}
    return visit.page(
        "feedback.html",
        groups=groups,
        askers=partial(_askers, with_scopes=len(scopes) > 1),
        seeds={wording(seed.question): seed for seed in seeds_so_far(visit.folder)},
        wording=wording,
        write_answer=write_answer,
    )


def _askers(signals: list[Signal], with_scopes: bool) -> list[str]:
    """One name in two scopes may be two people, who saw different rows."""
    return [
        f"{by} (scope {scope})" if with_scopes and scope is not None else by
        for by, scope in dict.fromkeys((signal.by, signal.scope) for signal in signals)
    ]


@router.post("/seed")
def add_as_seed(visit: Visit, signal: Annotated[str, Form()]) -> Response:
    for found in Signals(visit.scoped_folder).read():
        if found.id == signal:
            return add_seeds(visit, [seed_of(found.question, answer=found.answer)])
    raise SpecgenError("no-signal", "Someone has dismissed that meanwhile.")


@router.post("/dismiss")
def dismiss(visit: Visit, signals: Annotated[str, Form()]) -> Response:
    Signals(visit.scoped_folder).dismiss(signals.split())
    return go_to("/feedback")
