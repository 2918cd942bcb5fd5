"""Sending spans and metrics to a collector, as the standard OTEL_ variables say."""

import os
import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opentelemetry.sdk.resources import Resource

_INSTALL = "Install it with: pip install 'specgen[telemetry]'"
_PROTOCOL = "http/protobuf"


@cache
def configure() -> None:
    """Export each signal that has an endpoint, and flush it at exit. Only a command calls this.

    A problem is a warning, since a platform may set these variables for every program.
    """
    if os.environ.get("OTEL_SDK_DISABLED", "").strip().lower() == "true":
        return
    try:
        if _is_wanted("TRACES"):
            _export_traces()
        if _is_wanted("METRICS"):
            _export_metrics()
    except ImportError:
        _warn(f"An OTEL_ variable asks for it, and the telemetry extra is missing. {_INSTALL}")
    except ValueError as error:
        _warn(str(error))


def _is_wanted(signal: str) -> bool:
    def setting(name: str) -> str:
        own, shared = f"OTEL_EXPORTER_OTLP_{signal}_{name}", f"OTEL_EXPORTER_OTLP_{name}"
        return os.environ.get(own) or os.environ.get(shared, "")

    default = "otlp" if setting("ENDPOINT") else "none"
    exporter = os.environ.get(f"OTEL_{signal}_EXPORTER", "").strip().lower() or default
    if exporter == "none":
        return False
    if exporter != "otlp":
        raise ValueError(f"OTEL_{signal}_EXPORTER can be otlp or none, and is {exporter}.")
    if (protocol := setting("PROTOCOL") or _PROTOCOL) != _PROTOCOL:
        raise ValueError(f"specgen speaks OTLP over {_PROTOCOL}, and not {protocol}.")
    return True


def _export_traces() -> None:
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
    from opentelemetry.trace import set_tracer_provider

    from specgen.telemetry.scrubbing import ScrubbingExporter

    provider = TracerProvider(resource=_resource())
    provider.add_span_processor(BatchSpanProcessor(ScrubbingExporter()))
    set_tracer_provider(provider)


def _export_metrics() -> None:
    from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
    from opentelemetry.metrics import set_meter_provider
    from opentelemetry.sdk.metrics import MeterProvider
    from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader

    reader = PeriodicExportingMetricReader(OTLPMetricExporter())
    set_meter_provider(MeterProvider([reader], _resource()))


@cache
def _resource() -> "Resource":
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource

    named_by_the_team = OTELResourceDetector().detect()
    return Resource.create({"service.name": "specgen"}).merge(named_by_the_team)


def _warn(reason: str) -> None:
    print(f"warning: Telemetry is not exported. {reason}", file=sys.stderr)
