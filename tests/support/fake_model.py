"""An OpenAI-compatible endpoint on loopback, driven by a queue of replies or by a kept run."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml


@dataclass
class Response:
    """A whole HTTP response, for a server that misbehaves."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Retry-After-Ms": "1"})


def completion(reply, finish_reason=None, **more):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    message = {"role": "assistant", "content": text}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return Response({"choices": [choice], **more}, reply if isinstance(reply, int) else 200)


class FakeModel:
    """A reply is text, something to send as JSON, an HTTP status, or a Response."""

    def __init__(self):
        self.requests = []
        self.addressed = []
        self.queue = []
        self.reply_to = lambda request: self.queue.pop(0)
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                fake.requests.append(request)
                fake.addressed.append((self.path, self.headers))
                reply = fake.reply_to(request)
                response = reply if isinstance(reply, Response) else completion(reply)
                body = json.dumps(response.body).encode()
                self.send_response(response.status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body)))
                for header in response.headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def replay(self, name):
        path = Path(__file__).parents[1] / "replay" / f"{name}.replies.yaml"
        kept = {
            (entry["step"], entry["question"], entry["try"]): entry["reply"]
            for entry in yaml.safe_load(path.read_text(encoding="utf-8"))
        }
        self.reply_to = lambda request: kept.get(step_of(request), 404)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def prompt_of(request):
    return "\n".join(message["content"] for message in request["messages"])


def step_of(request):
    asked = request["messages"][-1]["content"]
    question = re.search(r"<query>\n(.*?)\n</query>", asked, re.DOTALL)[1]
    step = request["response_format"]["json_schema"]["name"]
    return step, question, asked.count("You replied:") + 1
