"""`specgen api` in a process of its own, and its callers."""

import json
import os
import re
import subprocess
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import httpx
import httpx2
import jwt
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from support import BIN

SECRET = "a secret that only these tests know, and long enough for any HMAC" * 2


def token(tenant="t000", key=SECRET, algorithm="HS256", headers=None, **claims):
    """A claim that is given as None is left out."""
    claims = {"sub": "ann", "tenant": tenant, "exp": int(time.time()) + 3600} | claims
    payload = json.dumps({name: value for name, value in claims.items() if value is not None})
    return jwt.api_jws.encode(payload.encode(), key, algorithm, headers)


def bearer(tenant="t000", **claims):
    return {"Authorization": f"Bearer {token(tenant, **claims)}"}


class Replica:
    def __init__(self, process, url, http, log):
        self.process, self.url, self.http, self._log = process, url, http, log

    def post(self, path, body=None, tenant="t000", **claims):
        return self.http.post(path, json=body, headers=bearer(tenant, **claims))

    def reply(self, path, body=None, tenant="t000", **claims):
        response = self.post(path, body, tenant, **claims)
        assert response.status_code == 200, response.text + self.log()[-2000:]
        return response.json()

    def ask(self, question, tenant="t000", conversation=None, **claims):
        body = {"question": question, "conversation": conversation}
        return self.reply("/v1/ask", body, tenant, **claims)

    def propose(self, tenant="t000", **arguments):
        """The path of a new proposal to ship an order."""
        reply = self.reply("/v1/act", {"action": "ship", "arguments": arguments}, tenant)
        assert reply["status"] == "confirm", reply["result"]
        return f"/v1/proposals/{reply['proposal']['id']}"

    @asynccontextmanager
    async def mcp(self, tenant="t000", **options):
        async with (
            httpx2.AsyncClient(headers=bearer(tenant), timeout=120, trust_env=False) as http,
            Client(streamable_http_client(f"{self.url}/mcp", http_client=http), **options) as mcp,
        ):
            yield mcp

    def log(self):
        return self._log.read_text()


@contextmanager
def replica(domain, *arguments, **settings):
    """Each setting becomes a variable, as `jwt_secret` does SPECGEN_JWT_SECRET."""
    settings = {"jwt_secret": SECRET, "queue_seconds": 120} | settings
    environment = os.environ | {f"SPECGEN_{n.upper()}": str(v) for n, v in settings.items()}
    command = [BIN / "specgen", "api", domain, "--port", "0", *arguments]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, env=environment, text=True
        ) as process,
    ):
        try:
            announced = re.search(r"http://\S+", process.stdout.readline())
            assert announced, Path(log.name).read_text()
            limits = httpx.Limits(max_connections=None)
            with httpx.Client(
                base_url=announced[0], timeout=120, trust_env=False, limits=limits
            ) as http:
                yield Replica(process, announced[0], http, Path(log.name))
        finally:
            process.kill()


def refusal(response):
    """The status and the code of an error, which must have the one shape."""
    assert response.headers["content-type"] == "application/json"
    (error,) = response.json().values()
    assert sorted(error) == ["code", "message"] and error["message"]
    return response.status_code, response.json()["error"]["code"]
