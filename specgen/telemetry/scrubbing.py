"""Libraries write spans too, and theirs can quote a URL, a query string or an exception."""

from collections.abc import Sequence

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExportResult
from opentelemetry.trace import Status

from specgen.telemetry.spans import SCOPE

_HARMLESS = {
    "error.type",
    "gen_ai.operation.name",
    "gen_ai.tool.name",
    "http.request.method",
    "http.response.status_code",
    "http.route",
    "mcp.method.name",
    "mcp.protocol.version",
    "network.protocol.version",
    "rpc.response.status_code",
    "url.scheme",
}


class ScrubbingExporter(OTLPSpanExporter):
    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        return super().export([*map(_scrubbed, spans)])


def _scrubbed(span: ReadableSpan) -> ReadableSpan:
    scope = span.instrumentation_scope
    if scope and scope.name == SCOPE:
        return span
    return ReadableSpan(
        span.name,
        span.context,
        span.parent,
        span.resource,
        {name: value for name, value in (span.attributes or {}).items() if name in _HARMLESS},
        kind=span.kind,
        status=Status(span.status.status_code),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=scope,
    )
