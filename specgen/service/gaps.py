"""Questions that stand alone are not stored, but the team still learns of their gaps."""

from contextlib import suppress

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.spec.tools import Json, Tool


def call_reporting_gaps(domain: Domain, tool: Tool, arguments: Json) -> Json:
    result = tool.call(**arguments)
    if tool.name == "ask" and result["status"] == "gap":
        report_gap(domain, arguments["question"], result["result"])
    return result


def report_gap(domain: Domain, question: str, gap: str) -> None:
    with suppress(SpecgenError):  # The asker is owed the reply, even if the list cannot be written.
        domain.report_gap(question, gap)
