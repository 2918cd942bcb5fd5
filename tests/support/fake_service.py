"""A REST service on loopback whose routes a test writes, and the means to describe it."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TEXT, INTEGER, NUMBER = ({"type": kind} for kind in ("string", "integer", "number"))


@dataclass
class Request:
    method: str
    target: str
    headers: dict
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


@dataclass
class Reply:
    body: object = None
    status: int = 200
    headers: dict = field(default_factory=dict)


class HangUp(Exception):
    """A route raises this to close the connection with no reply."""


class FakeService:
    """`routes` maps a path's first segment to a function from a Request to a Reply or to JSON."""

    def __init__(self, **routes):
        self.routes, self.requests = routes, []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path.split("/")[1])
        reply = route(request) if route else Reply({"message": "no such route"}, 404)
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A client that has timed out is gone before its reply is written."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        try:
            reply = self.server.service.answer(Request(self.command, self.path, headers, body))
        except HangUp:
            self.close_connection = True
            return
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = respond

    def log_message(self, *_):
        pass


def record(required=(), **fields):
    return {"type": "object", "properties": fields, "required": list(required)}


def list_of(item):
    return {"type": "array", "items": item}


def operation(name, reply, *, path=(), body=None, headers=(), **query):
    """`path` and `headers` map the parameters there to their schemas."""
    places = {"path": dict(path), "header": dict(headers), "query": query}
    described = {
        "operationId": name,
        "parameters": [
            {"name": key, "in": place, "schema": schema, "required": place == "path"}
            for place, parameters in places.items()
            for key, schema in parameters.items()
        ],
        "responses": {"200": {"content": {"application/json": {"schema": reply}}}},
    }
    content = {"application/json": {"schema": body}}
    return described | ({"requestBody": {"content": content}} if body else {})


def description(paths, **more):
    """`paths` maps `METHOD /path` to an operation."""
    items = {}
    for key, described in paths.items():
        method, path = key.split()
        items.setdefault(path, {})[method.lower()] = described
    return json.dumps({"openapi": "3.0.3", "paths": items, **more})


def seeds(*plans):
    """A questions.jsonl in which each plan is a seed's own."""
    return "".join(
        json.dumps({"question": f"What does plan {number} give?", "plan": plan}) + "\n"
        for number, plan in enumerate(plans, 1)
    )
