"""From seed questions to a reviewed set of tools, and an agent that answers with checked plans.

The public API is the names in `__all__`. They are imported on first use, so that the command line
starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from specgen.agent.calls import Table
    from specgen.agent.charts.chart import Chart
    from specgen.agent.conversation import Conversation
    from specgen.agent.evaluation import Evaluation
    from specgen.agent.memory import Memory
    from specgen.agent.reply import Reply
    from specgen.design.progress import Progress
    from specgen.design.reviews import Decision, Review
    from specgen.design.status import Status
    from specgen.diagnostics import SpecgenError
    from specgen.domain import Domain
    from specgen.llm.oracle import ModelOracle
    from specgen.spec.findings import Finding
    from specgen.spec.tools import Tool

__all__ = [
    "Chart",
    "Conversation",
    "Decision",
    "Domain",
    "Evaluation",
    "Finding",
    "Memory",
    "ModelOracle",
    "Progress",
    "Reply",
    "Review",
    "SpecgenError",
    "Status",
    "Table",
    "Tool",
]

_HOMES = {
    "Chart": "agent.charts.chart",
    "Conversation": "agent.conversation",
    "Decision": "design.reviews",
    "Domain": "domain",
    "Finding": "spec.findings",
    "Evaluation": "agent.evaluation",
    "Memory": "agent.memory",
    "ModelOracle": "llm.oracle",
    "Progress": "design.progress",
    "Reply": "agent.reply",
    "Review": "design.reviews",
    "SpecgenError": "diagnostics",
    "Status": "design.status",
    "Table": "agent.calls",
    "Tool": "spec.tools",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'specgen' has no attribute {name!r}")
        return getattr(import_module(f"specgen.{_HOMES[name]}"), name)
