"""From seed questions to a reviewed set of tools, and an agent that answers with checked plans.

The public API is the names in `__all__`. They are imported on first use, so that the command line
starts fast.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from specgen.agent.actions.journal import Journal
    from specgen.agent.actions.ledger import JournalEntry
    from specgen.agent.conversation.conversation import Conversation
    from specgen.agent.conversation.memory import Memory
    from specgen.agent.evaluation import Evaluation
    from specgen.agent.graph import agent_graph
    from specgen.agent.proposal import Proposal
    from specgen.agent.reply import Reply
    from specgen.agent.tools.calls import Table
    from specgen.charts.chart import Chart
    from specgen.diagnostics import Declined, SpecgenError
    from specgen.domain import Domain
    from specgen.engine.caller import Caller
    from specgen.engine.cancellation import Cancellation
    from specgen.llm.oracle import ModelOracle
    from specgen.llm.usage import Usage
    from specgen.norms.api import Norms
    from specgen.project.revisions import diff
    from specgen.service.app import asgi_app
    from specgen.spec.reports.findings import Finding
    from specgen.spec.tools import Tool
    from specgen.workflow.progress import Progress
    from specgen.workflow.review.pending_decisions import PendingDecisions
    from specgen.workflow.review.reviews import Decision, Review, ReviewItem
    from specgen.workflow.status.status import Status

__all__ = [
    "Caller",
    "Cancellation",
    "Chart",
    "Conversation",
    "Decision",
    "Declined",
    "Domain",
    "Evaluation",
    "Finding",
    "Journal",
    "JournalEntry",
    "Memory",
    "ModelOracle",
    "Norms",
    "PendingDecisions",
    "Progress",
    "Proposal",
    "Reply",
    "Review",
    "ReviewItem",
    "SpecgenError",
    "Status",
    "Table",
    "Tool",
    "Usage",
    "agent_graph",
    "asgi_app",
    "diff",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        match name:
            case "Chart":
                from specgen.charts.chart import Chart as found
            case "Conversation":
                from specgen.agent.conversation.conversation import Conversation as found
            case "Decision":
                from specgen.workflow.review.reviews import Decision as found
            case "Domain":
                from specgen.domain import Domain as found
            case "Evaluation":
                from specgen.agent.evaluation import Evaluation as found
            case "Finding":
                from specgen.spec.reports.findings import Finding as found
            case "Caller":
                from specgen.engine.caller import Caller as found
            case "Cancellation":
                from specgen.engine.cancellation import Cancellation as found
            case "Declined":
                from specgen.diagnostics import Declined as found
            case "Journal":
                from specgen.agent.actions.journal import Journal as found
            case "JournalEntry":
                from specgen.agent.actions.ledger import JournalEntry as found
            case "Proposal":
                from specgen.agent.proposal import Proposal as found
            case "Memory":
                from specgen.agent.conversation.memory import Memory as found
            case "ModelOracle":
                from specgen.llm.oracle import ModelOracle as found
            case "Norms":
                from specgen.norms.api import Norms as found
            case "Progress":
                from specgen.workflow.progress import Progress as found
            case "Reply":
                from specgen.agent.reply import Reply as found
            case "Review":
                from specgen.workflow.review.reviews import Review as found
            case "SpecgenError":
                from specgen.diagnostics import SpecgenError as found
            case "Status":
                from specgen.workflow.status.status import Status as found
            case "Table":
                from specgen.agent.tools.calls import Table as found
            case "Tool":
                from specgen.spec.tools import Tool as found
            case "PendingDecisions":
                from specgen.workflow.review.pending_decisions import PendingDecisions as found
            case "ReviewItem":
                from specgen.workflow.review.reviews import ReviewItem as found
            case "Usage":
                from specgen.llm.usage import Usage as found
            case "asgi_app":
                from specgen.service.app import asgi_app as found
            case "agent_graph":
                from specgen.agent.graph import agent_graph as found
            case "diff":
                from specgen.project.revisions import diff as found
            case _:
                raise AttributeError(f"module 'specgen' has no attribute {name!r}")
        return found
