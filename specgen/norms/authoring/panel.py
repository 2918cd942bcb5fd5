"""Models as judges of whether an encoding is faithful to its paragraph."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from pydantic import BaseModel

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically
from specgen.files.yaml_files import dump_yaml
from specgen.llm.client import ModelClient
from specgen.llm.replies import parse_reply
from specgen.llm.usage import Meter
from specgen.norms.authoring.variants import Variant
from specgen.norms.logic.language import show
from specgen.norms.logic.saved_records import read_cached
from specgen.norms.logic.source import Paragraph
from specgen.norms.logic.theory import Theory
from specgen.project.folder import Folder
from specgen.project.templates import Templates
from specgen.records import Record
from specgen.search import Log, guess_and_check
from specgen.telemetry.threads import ContextThreadPool
from specgen.text.names import digest

Verdict: TypeAlias = Literal["faithful", "interpretation", "unfaithful"]
VERDICTS: tuple[Verdict, ...] = ("faithful", "interpretation", "unfaithful")
FORMAT = 1
_TRIES = 2


class Judgement(BaseModel):
    reason: str
    verdict: Verdict


class Vote(Record):
    format: int = FORMAT
    verdict: Verdict | None
    """None if no reply was usable."""
    reason: str
    seconds: float
    tokens_in: int
    tokens_out: int
    cost: float | None = None


def majority(votes: Iterable[Vote]) -> Verdict | None:
    """The verdict of more than half of the usable votes, or else `interpretation`."""
    counts = Counter(vote.verdict for vote in votes if vote.verdict)
    if not counts:
        return None
    ((verdict, count),) = counts.most_common(1)
    return verdict if 2 * count > counts.total() else "interpretation"


class Panel:
    """Usable votes are saved in .specgen/, so an interrupted run resumes where it stopped."""

    def __init__(self, folder: Folder, theory: Theory, judges: Sequence[str]) -> None:
        self.judges = [name for name in dict.fromkeys(judges) if name not in theory.authors]
        self.recused = [name for name in dict.fromkeys(judges) if name in theory.authors]
        if not self.judges:
            message = "No judge is left: a model does not judge its own translation."
            raise SpecgenError("no-judge", message, hint="Name another with --judge.")
        self._theory, self._templates = theory, Templates(folder.templates)
        self._meter = Meter(folder.settings.model)
        self._clients = {name: ModelClient(name, meter=self._meter) for name in self.judges}
        self._votes_folder = folder.make_state() / "norms" / "votes"

    def judge(self, encodings: Sequence[tuple[Paragraph, Variant]]) -> list[dict[str, Vote]]:
        """For each encoding, each judge's vote. A judge is not told what kind of variant it is."""
        theory = self._theory
        system = self._templates.render(
            "norms/judge.md", theory=theory, askable=map(show, theory.askable)
        )
        requests = [
            self._templates.render(
                "norms/judge_request.md", paragraph=paragraph, own=v.own, rest=v.rest
            )
            for paragraph, v in encodings
        ]
        # Sort by hash, so that a reference does not always come before its mutants.
        jobs = sorted({(name, user) for user in requests for name in self.judges}, key=digest)
        # With more threads than the meter allows calls, a vote's time would include queueing.
        with ContextThreadPool(self._meter.settings.concurrency) as pool:
            found = pool.map(lambda job: self._vote(job[0], system, job[1]), jobs)
            votes = dict(zip(jobs, found, strict=True))
        return [{name: votes[name, user] for name in self.judges} for user in requests]

    def _vote(self, judge: str, system: str, user: str) -> Vote:
        path = self._votes_folder / f"{digest(judge, system, user)}.yaml"
        if saved := read_cached(path, Vote):
            return saved
        client = self._clients[judge].fork(None)

        def oracle(log: Log) -> str:
            return client.complete(system, "\n".join([user, *log.entries]), Judgement)

        def check(text: str, log: Log) -> Judgement | None:
            reply = parse_reply(text, Judgement)
            if isinstance(reply, Judgement):
                return reply
            log.note(reply)
            return None

        start, log = time.perf_counter(), Log()
        found = next(guess_and_check(oracle, check, log, _TRIES), None)
        vote = Vote(
            verdict=found.verdict if found else None,
            reason=found.reason if found else log.entries[0],
            seconds=round(time.perf_counter() - start, 3),
            tokens_in=client.usage.input_tokens,
            tokens_out=client.usage.output_tokens,
            cost=client.usage.cost,
        )
        if found:
            write_atomically(path, dump_yaml(vote.model_dump()))
        return vote
