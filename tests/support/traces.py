"""A host application's own OpenTelemetry providers, which keep all that they get in memory."""

from contextlib import contextmanager
from unittest.mock import patch

from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from specgen.telemetry import spans


class Host:
    def __init__(self):
        self._exporter, self._reader = InMemorySpanExporter(), InMemoryMetricReader()
        self.traces = TracerProvider(shutdown_on_exit=False)
        self.traces.add_span_processor(SimpleSpanProcessor(self._exporter))
        self.metrics = MeterProvider([self._reader], shutdown_on_exit=False)

    def spans(self, prefix=""):
        return [s for s in self._exporter.get_finished_spans() if s.name.startswith(prefix)]

    def parent(self, span):
        return next(s for s in self.spans() if s.context.span_id == span.parent.span_id)

    def points(self, name):
        (resource,) = self._reader.get_metrics_data().resource_metrics
        metrics = (metric for scope in resource.scope_metrics for metric in scope.metrics)
        return next(metric for metric in metrics if metric.name == name).data.data_points

    def everything(self):
        exported = [*self.spans(), self._reader.get_metrics_data()]
        return "\n".join(each.to_json() for each in exported)


@contextmanager
def hosted():
    """A process can set its global providers only once, so these are lent instead."""
    host = Host()
    with (
        patch("opentelemetry.trace.get_tracer_provider", lambda: host.traces),
        patch("opentelemetry.metrics._internal.get_meter_provider", lambda: host.metrics),
    ):
        _forget_providers()
        try:
            yield host
        finally:
            _forget_providers()


def _forget_providers():
    spans._tracer.cache_clear()
    spans._histogram.cache_clear()
