"""The public API: all that the commands do."""

import copy
import getpass
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from specgen.agent.keeper import Keeper
from specgen.agent.tools.tool_state import ToolState
from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.engine.cancellation import Cancellation
from specgen.project.folder import Folder
from specgen.resources import PROGRAMS

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from langgraph.graph.state import CompiledStateGraph
    from langgraph.types import Checkpointer

    from specgen.agent.actions.decisions import Decisions
    from specgen.agent.actions.journal import Journal
    from specgen.agent.agent import Agent
    from specgen.agent.conversation.conversation import Conversation
    from specgen.agent.conversation.memory import Memory
    from specgen.agent.conversation.stored import StoredConversation
    from specgen.agent.evaluation import Evaluation
    from specgen.agent.reply import Reply
    from specgen.norms.api import Norms
    from specgen.spec.reports.findings import Finding
    from specgen.spec.tools import Tool
    from specgen.workflow.progress import Progress
    from specgen.workflow.rejection_list import Rejected
    from specgen.workflow.review.reviews import Decision, Review, Reviewer, ReviewItem
    from specgen.workflow.status.status import Status
    from specgen.workflow.workspace import BuildRequest

# Each method imports what it needs, so that no command waits for another's imports.


class Domain:
    """A domain's folder. Bad input raises SpecgenError.

    Of a table with a scope column, only the rows of `scope` are read, and without one none are.
    A model is used only if it is named, here or by SPECGEN_MODEL. Plans run in worker
    processes, which start as they are needed, follow changes to the folder, and end with `close`.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        model: str | None = None,
        scope: str | int | None = None,
    ) -> None:
        self.path = Path(path)
        self._model = model or os.environ.get("SPECGEN_MODEL") or None
        self._scope, self._is_view = scope, False
        folder = self._folder = self._caller_folder()
        self._caller = Caller(current_user(), folder.scope)
        self._keeper = Keeper(folder, self._model)
        self._tool_state = _tool_state(folder)

    def for_caller(
        self, user: str, scope: str | int | None = None, *, cancellation: Cancellation | None = None
    ) -> Self:
        """A view that acts as this user in this scope, and as no one else.

        It shares this domain's workers, so one can be made for each request. Closing it closes
        nothing. `cancellation` stops what is asked through it, but never a confirmation.
        While a new build is opened, or if that is broken, a view answers from the last one.
        """
        if not isinstance(user, str) or not user:
            raise SpecgenError("bad-value", f"A user is named by text, and not by {user!r}.")
        view, caller = copy.copy(self), self._caller_for(user, scope)
        view._caller = replace(caller, cancellation=cancellation or caller.cancellation)
        view._scope, view._folder = caller.scope, self._folder.seen_by(caller.scope)
        view._is_view = True
        return view

    @classmethod
    def init(
        cls,
        path: str | os.PathLike[str],
        *,
        example: str | None = None,
        model: str | None = None,
        openapi: str | os.PathLike[str] | None = None,
    ) -> Self:
        """Start a domain, blank or from an example or an OpenAPI file. No file is overwritten."""
        from specgen.emit.starters import start_domain

        start_domain(Path(path), example, None if openapi is None else Path(openapi))
        return cls(path, model=model)

    @staticmethod
    def doctor() -> list[str]:
        """Each program that is missing, with the command that installs it."""
        return [program.missing() for program in PROGRAMS if not program.path]

    @property
    def caller(self) -> Caller:
        """The user and the scope for which it acts."""
        return self._caller

    @property
    def output(self) -> Path:
        """The generated folder."""
        return self._build_folder().output

    @property
    def norms(self) -> "Norms":
        """The theories in norms/, to query, check, translate and judge. No build is needed."""
        from specgen.norms.api import Norms

        return Norms(self.path, self._model)

    # Building and reviewing. Each call opens the folder afresh, and uses no shared worker.

    def build(
        self,
        *,
        yes: bool = False,
        expand: int | None = None,
        one_round: bool | None = None,
        reviewer: "Reviewer | None" = None,
        progress: "Callable[[Progress], None] | None" = None,
    ) -> "Status":
        """Run or resume the workflow. If it stops for a review, the status is `waiting`.

        `yes` approves everything, on record as automatic. Otherwise `reviewer(review, submit)` may
        call `submit(decisions, name)` to let the build go on. `expand` is the number of questions
        to grow from each seed: that of the last build, or at first 10. `one_round` takes all seeds
        together at each step, for three reviews at most.
        """
        from specgen.llm.usage import Meter
        from specgen.workflow.build import build
        from specgen.workflow.status.status import status

        folder, report = self._build_folder(), progress or (lambda _: None)
        meter = Meter(folder.settings.model)
        warnings = build(
            folder, self._build_request(yes, expand, one_round), reviewer, report, meter
        )
        return status(folder, warnings).but(usage=meter.spent)

    def workflow(
        self,
        *,
        yes: bool = False,
        expand: int | None = None,
        one_round: bool | None = None,
        checkpointer: "Checkpointer" = None,
    ) -> "CompiledStateGraph[Any, Any, Any, Any]":
        """`build` as a LangGraph graph, which interrupts at each review.

        Resume it with `Command(resume={"decisions": [...], "by": name})`. As a node of another
        graph it uses that graph's checkpointer, and alone it needs its own.
        """
        from specgen.workflow.embedded import embedded_workflow

        request = self._build_request(yes, expand, one_round)
        return embedded_workflow(self._build_folder(), request, checkpointer)

    def status(self) -> "Status":
        from specgen.workflow.status.status import status

        return status(self._build_folder())

    def decide(
        self,
        review: "Review",
        decisions: "Sequence[Decision]",
        *,
        by: str | None = None,
        dry_run: bool = False,
    ) -> "list[ReviewItem]":
        """Check and log one decision for each item of the waiting review. `build` then goes on.

        A dry run logs nothing, and gives each edited item with its new meaning and result.
        """
        from specgen.workflow.waiting_review import decide

        return decide(self._build_folder(), review.id, decisions, by or current_user(), dry_run)

    def undo(self, *, by: str | None = None) -> None:
        """Take back the last review of an unfinished build. `build` then comes to it again."""
        from specgen.workflow.waiting_review import undo

        undo(self._build_folder(), by or current_user())

    def rejections(self) -> "list[Rejected]":
        """What reviewers have rejected or edited, each with the `id` that `lift` takes."""
        from specgen.workflow.rejection_list import rejections

        return rejections(self._build_folder())

    def lift(self, rejection: str, *, by: str | None = None) -> "Rejected":
        """Let the next build propose that content again."""
        from specgen.workflow.rejection_list import lift

        return lift(self._build_folder(), rejection, by or current_user())

    def export_review(self, file: str | os.PathLike[str]) -> "Review":
        """Write the waiting review as YAML, or as JSON if the file is named so."""
        from specgen.workflow.review.review_file import export_review

        review = self.status().waiting
        if review is None:
            raise SpecgenError(
                "no-review", "No review is waiting.", hint=f"Run: specgen build {self.path}"
            )
        export_review(review, Path(file))
        return review

    def apply_review(
        self, file: str | os.PathLike[str], *, by: str | None = None, dry_run: bool = False
    ) -> "list[ReviewItem]":
        """Decide the waiting review as an exported file says."""
        from specgen.workflow.review.review_file import decisions_in, read_review_file
        from specgen.workflow.waiting_review import require_waiting

        sent, document = read_review_file(Path(file))
        review = require_waiting(self._build_folder(), sent.review)
        decisions = decisions_in(sent, document, review)
        return self.decide(review, decisions, by=by or sent.reviewer, dry_run=dry_run)

    def implement(self, name: str) -> Path:
        """Copy a skeleton into the team's tools/, once, and return the file to fill in."""
        from specgen.emit.starters import start_tool

        return start_tool(self._build_folder(), name)

    def check(self) -> list[str]:
        """The findings, as text."""
        return [str(finding) for finding in self.findings()]

    def findings(self, *, data: bool = True) -> "list[Finding]":
        """All that has drifted from the approved spec. Without `data`, no table is read."""
        from specgen.workflow.status.drift import findings

        return findings(self._build_folder(), data)

    # Answering, through the agent that the keeper holds.

    def tools(self, toolset: str = "components") -> "list[Tool]":
        """The approved components, `ask`, `run_plan` and `read_guide`, for another agent.

        The toolset `tasks` has instead one tool for each approved seed, which takes its values.
        """
        from specgen.agent.tools.toolbox import Toolbox

        return Toolbox(self._held, self._tool_state, self._caller).of(toolset)

    def ask(self, question: str) -> "Reply":
        """A right answer with its plan, a question back, or a named gap. Nothing is remembered."""
        from specgen.planning.request import Background

        with self._held() as agent:
            replies = agent.replies_of(self._caller)
            return agent.ask(question, self._caller, Background(replies=replies)).reply

    @overload
    def conversation(
        self, user: str | None = None, *, scope: str | int | None = None, id: None = None
    ) -> "Conversation": ...

    @overload
    def conversation(
        self, user: str | None = None, *, scope: str | int | None = None, id: str
    ) -> "StoredConversation": ...

    def conversation(
        self, user: str | None = None, *, scope: str | int | None = None, id: str | None = None
    ) -> "Conversation":
        """Questions that follow on each other, with a user's memory. By default, the login's.

        With an `id` it is stored, and goes on from where this user in this scope left it.
        """
        self._keeper.spawn_ahead()
        from specgen.agent.conversation.conversation import Conversation
        from specgen.agent.conversation.memory import Memory
        from specgen.agent.conversation.stored import StoredConversation

        caller = self._caller_for(user, scope)
        folder = self._folder.seen_by(caller.scope)
        parts = self._held, Memory(folder, caller.user), self._decisions, caller.cancellation
        return Conversation(*parts) if id is None else StoredConversation(folder, id, *parts)

    def memory(self, user: str | None = None) -> "Memory":
        from specgen.agent.conversation.memory import Memory

        return Memory(self._caller_folder(), self._caller_for(user, None).user)

    def report_gap(self, question: str, gap: str) -> None:
        """Put a gap from `ask` on the team's list, unless it names a hidden value."""
        from specgen.agent.conversation.signals import Signals

        with self._held() as agent:
            if not agent.names_hidden_value(f"{question}\n{gap}", self._caller):
                Signals(self._folder).add_gap(self._caller.user, question, gap)

    def seed_gaps(self) -> list[str]:
        """Add this scope's unanswered questions to questions.added.jsonl, and return the new."""
        from specgen.agent.conversation.seeding import seed_gaps

        return seed_gaps(self._caller_folder())

    def evaluate(self, file: str | os.PathLike[str]) -> "Evaluation":
        """Ask each question of a JSON Lines file on its own, and compare it with its `answer`."""
        from specgen.agent.evaluation import evaluate

        with self._held() as agent:
            return evaluate(agent, self._caller, Path(file))

    def run(self, plan: str | Sequence[str]) -> "Reply":
        """Check and run a plan, given as Prolog text or as a list of goals."""
        with self._held() as agent:
            return agent.reply_to(agent.run(plan, self._caller), self._caller)

    def call(self, component: str, *arguments: Any) -> Any:
        """A component's Table, value or Chart. The generated tools are typed wrappers of this."""
        from specgen.agent.tools.calls import call_component

        return call_component(self._held, self._caller, component, arguments)

    # Proposing and confirming actions.

    def act(
        self,
        action: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        stated: Mapping[str, Any] | None = None,
        user: str | None = None,
        scope: str | int | None = None,
    ) -> "Reply":
        """Propose one action, if its guard permits it. Nothing is performed.

        `stated` has the facts that only the person has. `scope` is for a Domain that has none.
        """
        from specgen.agent.wording import error_reply

        with self._held() as agent:
            try:
                caller = self._caller_for(user, scope)
            except SpecgenError as error:
                return error_reply(str(error), "plan")
            values, facts = ({} if given is None else given for given in (arguments, stated))
            return agent.proposer.act(action, values, caller, facts)

    def confirm(
        self, proposal: str, *, user: str | None = None, scope: str | int | None = None
    ) -> "Reply":
        """Perform a proposal, once. Call it only when the person has agreed to its summary."""
        return self._decisions().confirm(proposal, self._caller_for(user, scope))

    def drop(
        self, proposal: str, *, user: str | None = None, scope: str | int | None = None
    ) -> "Reply":
        """The person has said no to a proposal, which can then never be confirmed."""
        return self._decisions().drop(proposal, self._caller_for(user, scope))

    def state_facts(
        self,
        proposal: str,
        facts: Mapping[str, Any],
        *,
        user: str | None = None,
        scope: str | int | None = None,
    ) -> "Reply":
        """Give the person's answers to a proposal's `missing` facts, and get a new proposal."""
        return self._decisions().state_facts(proposal, facts, self._caller_for(user, scope))

    def journal(self) -> "Journal":
        """What was confirmed and what became of it: in this scope, or with none in every scope.

        A view from `for_caller` has only its caller's own entries.
        """
        from specgen.agent.actions.journal import Journal
        from specgen.agent.actions.ledger import Ledger

        return Journal(Ledger(self._folder), self._caller.scope, self._caller.user, self._is_view)

    def close(self) -> None:
        if not self._is_view:
            self._keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _held(self) -> "AbstractContextManager[Agent]":
        return self._keeper.held(is_serving=self._is_view)

    def _decisions(self) -> "Decisions":
        from specgen.agent.actions.decisions import Decisions
        from specgen.agent.actions.ledger import Ledger

        return Decisions(self._held, Ledger(self._folder))

    def _caller_for(self, user: str | None, scope: str | int | None) -> Caller:
        """The caller that a method names. A view, or a domain with a scope, refuses any other."""
        own, given = self._caller.scope, self._folder.seen_by(scope).scope
        if self._is_view and (
            (user or self._caller.user) != self._caller.user or given not in (None, own)
        ):
            raise SpecgenError("bad-value", "This view acts for one user in one scope alone.")
        if own is not None and given not in (None, own):
            raise SpecgenError("bad-value", f"This domain was opened for the scope {own} alone.")
        return replace(self._caller, user=user or self._caller.user, scope=own or given)

    def _build_request(
        self, yes: bool, expand: int | None, one_round: bool | None
    ) -> "BuildRequest":
        from specgen.workflow.workspace import BuildRequest

        if expand is not None and expand < 0:
            raise SpecgenError("bad-value", "expand cannot be negative.")
        return BuildRequest(yes=yes, expand=expand, one_round=one_round, model=self._model)

    def _build_folder(self) -> Folder:
        """The folder as it is now, in its seed scope, as every build sees it."""
        folder = Folder.open(self.path)
        return folder.seen_by(folder.settings.seed_scope)

    def _caller_folder(self) -> Folder:
        """A view keeps to the last good settings, so that a broken file does not stop a service."""
        folder = self._keeper.folder if self._is_view else Folder.open(self.path)
        return folder.seen_by(self._scope)


def _tool_state(folder: Folder) -> ToolState:
    """State outside the folder may be shared by replicas, and any of them may get the next call."""
    if folder.keeps_its_own_state:
        return ToolState()
    from specgen.agent.tools.stored_tool_state import StoredToolState

    return StoredToolState(folder)


def current_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"
