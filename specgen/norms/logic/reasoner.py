"""The reasoner in prolog/norms/, as a process that can be stopped and is restarted when needed."""

import json
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, Literal, Self

from specgen.diagnostics import Diagnostic, SpecgenError
from specgen.engine.process import Channel, ProcessEnded, PrologProcess, require_prolog
from specgen.norms.logic.language import show
from specgen.norms.logic.proof import Proof, Truth, truth
from specgen.resources import bundled
from specgen.spec.terms import Term, call, from_json, write

_MEMORY = "4g"


@dataclass(frozen=True)
class Situation:
    """What is known at one moment."""

    facts: Sequence[Term] = ()
    entities: Sequence[tuple[str, Term]] = ()
    """By sort and name. Whatever a fact names is an entity without being listed."""
    unknown: Sequence[Term] | None = None
    """The atoms that are unknown unless a fact settles them. By default, the askable ones."""

    @property
    def term(self) -> Term:
        entities = [call("-", sort, name) for sort, name in self.entities]
        unknown = "askable" if self.unknown is None else list(self.unknown)
        return call("case", entities, list(self.facts), unknown)


class Reasoner:
    """Each method takes the text of a theory. Threads may share it."""

    def __init__(self, seconds: float = 600) -> None:
        self._seconds = seconds
        self._process = PrologProcess(_spawn)
        self._loaded: str | None = None

    def load(self, theory: str) -> list[Diagnostic]:
        """What is wrong with the shape of its clauses. Each problem's `where` is a line number."""
        with self._process.lock:
            if theory == self._loaded and self._process.is_running:
                return []
            self._loaded = None
            try:
                problems = self._request("load", theory)
            except SpecgenError as error:
                if error.diagnostic.code != "syntax":
                    raise
                return [error.diagnostic]
            self._loaded = None if problems else theory
            return [Diagnostic("bad-clause", message, str(line)) for line, message in problems]

    def read(self, text: str) -> list[tuple[int, Term]]:
        """Each clause, with its line."""
        return [(line, from_json(term)) for line, term in self._request("read", text)]

    def term(self, text: str) -> Term:
        try:
            terms = self.read(f"{text.strip().removesuffix('.')} .")
        except SpecgenError as error:
            raise SpecgenError("syntax", error.diagnostic.message, repr(text)) from None
        if len(terms) != 1:
            raise SpecgenError("syntax", "this should be one term.", repr(text))
        return terms[0][1]

    def require(self, expected: Literal["query", "literal"], term: Term) -> None:
        if message := self._request(call("fault", expected, term)):
            raise SpecgenError(f"bad-{expected}", message)

    def conclusions(
        self, theory: str, situation: Situation
    ) -> tuple[dict[str, list[str]], list[Term]]:
        """The four lists of literals, and the queries that hold together with their opposite."""
        with self._process.lock:
            found = self._about(theory, call("conclusions", situation.term))
            clashes = self._request("contradictions")
        lists = {key: sorted(set(text.split("\n")[:-1])) for key, text in found.items()}
        return lists, [from_json(query) for query in clashes]

    def chained_priorities(self, theory: str) -> list[tuple[str, str]]:
        """Each winner and loser that could lie on a cycle of priorities."""
        return _pairs(self._about(theory, "chained_priorities"))

    def entities(self, theory: str, situation: Situation) -> list[tuple[str, Term]]:
        found = self._about(theory, call("entities", situation.term))
        return [(sort, from_json(name)) for sort, name in found]

    def prove(self, theory: str, situation: Situation, queries: Sequence[Term]) -> Proof:
        found = self._about(theory, call("proof", situation.term, list(queries)))
        return Proof.from_json(found, _pairs(found["priorities"]))

    def values(
        self, theory: str, situations: Sequence[Situation], queries: Sequence[Term]
    ) -> list[list[Truth]]:
        """For each situation, the value of each ground query.

        A query can also be Mode:Literal, whose `p` asks for a strong permission alone.
        """
        request = call("values", [situation.term for situation in situations], list(queries))
        return [[truth(value) for value in row] for row in self._about(theory, request)]

    def checked_values(
        self, theory: str, situations: Sequence[Situation], query: Term
    ) -> list[tuple[Truth, list[Term]]]:
        """For each situation, the value of a ground query and any contradictions."""
        request = call("checked_values", [situation.term for situation in situations], query)
        found = self._about(theory, request)
        return [(truth(value), list(map(from_json, clashes))) for value, clashes in found]

    def close(self) -> None:
        self._process.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _about(self, theory: str, request: Term) -> Any:
        with self._process.lock:
            if problems := self.load(theory):
                raise SpecgenError.of(problems[0])
            return self._request(request)

    def _request(self, request: Term, text: str = "") -> Any:
        message = f"request({write(request)}, {len(text)}).\n{text}\n".encode(errors="replace")
        try:
            reply = json.loads(self._process.exchange(message, self._seconds), strict=False)
        except TimeoutError:
            ending = f"The reasoner was stopped after {self._seconds:g} s."
            raise SpecgenError("time-limit", ending) from None
        except ProcessEnded as ended:
            ending = f"The reasoner ended with status {ended.status}."
            raise SpecgenError("worker-ended", ending) from None
        if "value" not in reply:
            raise SpecgenError(reply["code"], reply["message"], str(reply.get("line", "")))
        return reply["value"]


class _Lines:
    """A channel over standard input and output, on which each reply is one line."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout

    def send(self, message: bytes) -> None:
        self._input.write(message)
        self._input.flush()

    def poll(self, seconds: float | None) -> bool:
        return bool(wait([self._output.fileno()], seconds))

    def recv(self) -> bytes:
        if not (line := self._output.readline()).endswith(b"\n"):
            raise EOFError
        return line

    def close(self) -> None:
        self._output.close()
        with suppress(BrokenPipeError):
            self._input.close()


def _spawn() -> tuple["subprocess.Popen[bytes]", Channel]:
    limits = [f"--stack-limit={_MEMORY}", f"--table-space={_MEMORY}"]
    options = ["-q", "-f", "none", "--no-packs", "--no-signals", "-g", "serve", "-t", "halt"]
    command = [require_prolog(), *limits, *options, str(bundled("prolog") / "norms" / "serve.pl")]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    return process, _Lines(process)


def _pairs(found: Any) -> list[tuple[str, str]]:
    return [(show(from_json(winner)), show(from_json(loser))) for winner, loser in found]
