"""The commands export over OTLP, here to a receiver on loopback."""

import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from support import BIN, built, cli, run
from support.processes import free_port, serving

from specgen.telemetry.export import configure

QUESTION = "How many tools of the kind zqkind are there?"


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.setdefault(self.path, []).append(body)
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def received(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received = {}
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        yield server.received
        server.shutdown()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("tools")
    built(root, {"data/tools.csv": "tool_id,kind\n1,zqkind\n2,saw\n"}).close()
    return root


def traces(received):
    return ExportTraceServiceRequest.FromString(b"".join(received["/v1/traces"]))


def span_names(received):
    scopes = (scope for sent in traces(received).resource_spans for scope in sent.scope_spans)
    return {span.name for scope in scopes for span in scope.spans}


@pytest.mark.slow
def test_a_command_flushes_its_spans_and_metrics_at_exit(folder, received, monkeypatch):
    monkeypatch.setenv("OTEL_SERVICE_NAME", "hire-desk")
    done = cli("ask", folder, QUESTION, "--user", "zquser")
    assert (done.returncode, done.stderr) == (0, "")
    assert span_names(received) == {"invoke_agent specgen", "run_plan", "query"}
    metrics = ExportMetricsServiceRequest.FromString(b"".join(received["/v1/metrics"]))
    for sent in (str(traces(received)), str(metrics)):
        assert "hire-desk" in sent and "zqkind" not in sent and "zquser" not in sent
    assert "specgen.reply.duration" in str(metrics)


@pytest.mark.slow
def test_a_librarys_span_loses_its_url(folder, received, monkeypatch):
    monkeypatch.setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
    port = free_port()
    with serving([BIN / "specgen", "serve", folder, "--port", str(port)], port):
        httpx.get(f"http://127.0.0.1:{port}/graph?q=zqquery")
        for _ in range(600):
            if "/v1/traces" in received and "GET /graph" in span_names(received):
                break
            threading.Event().wait(0.1)
    assert "GET /graph" in span_names(received)
    assert "zqquery" not in str(traces(received))


@pytest.mark.slow
def test_unless_configured_a_question_imports_no_opentelemetry(folder):
    command = [sys.executable, "-X", "importtime", BIN / "specgen", "ask", folder, QUESTION]
    done = run(*command)
    assert done.returncode == 0 and "specgen.telemetry.spans" in done.stderr
    assert "opentelemetry" not in done.stderr and "langgraph" not in done.stderr


@pytest.mark.parametrize(
    ("variables", "warning"),
    [
        ({}, "pip install 'specgen[telemetry]'"),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, "over http/protobuf, and not grpc"),
        ({"OTEL_TRACES_EXPORTER": "zipkin"}, "can be otlp or none"),
        ({"OTEL_SDK_DISABLED": "true"}, ""),
        ({"OTEL_TRACES_EXPORTER": "none", "OTEL_METRICS_EXPORTER": "none"}, ""),
    ],
)
def test_what_cannot_be_exported_is_a_warning(variables, warning, received, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "opentelemetry.sdk.trace", None)
    monkeypatch.setattr(os, "environ", os.environ | variables)
    configure.__wrapped__()
    said = capsys.readouterr().err
    assert warning in said and bool(said) == bool(warning)
