"""Only a verified token says who is calling."""

import base64
import hashlib
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from jwt.algorithms import ECAlgorithm, RSAAlgorithm
from support import cli
from support.replicas import SECRET, bearer, refusal, replica, token
from support.tenant_domain import TOTAL, tenants_in, total_of

pytestmark = pytest.mark.slow


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def with_payload_of(signed, other):
    header, _, signature = signed.split(".")
    return f"{header}.{other.split('.')[1]}.{signature}"


BAD_TOKENS = {
    "expired": token(exp=1),
    "unsigned": token(key=None, algorithm="none"),
    "wrongly signed": token(key=SECRET[::-1]),
    "another algorithm": token(algorithm="HS512"),
    "edited": with_payload_of(token(), token("t001")),
    "not yet valid": token(nbf=2**40),
    "for an audience": token(aud="another app"),
    "not a token": "a.b.c",
    **{f"no {claim}": token(**{claim: None}) for claim in ("exp", "sub")},
    **{f"exp {odd}": token(exp=odd) for odd in (str(2**40), [], float("inf"), float("nan"))},
    **{f"sub {odd!r:.9}": token(sub=odd) for odd in (7, "", ["ann"], "a\x00", "a" * 300)},
    **{f"tenant {odd!r}": token(odd) for odd in (["t000"], {}, True, 1.5, "", " ", "t000\n")},
}


@pytest.mark.parametrize("name", BAD_TOKENS)
def test_a_bad_token_is_refused(api, name):
    for path in ("/v1/ask", "/mcp"):
        headers = {"Authorization": f"Bearer {BAD_TOKENS[name]}"}
        response = api.http.post(path, json={"question": TOTAL}, headers=headers)
        assert refusal(response) == (401, "invalid-token")
        assert response.headers["www-authenticate"] == 'Bearer error="invalid_token"'


def test_every_route_but_two_needs_a_token(api):
    paths = api.http.get("/openapi.json").json()["paths"] | {"/mcp": {"post": {}, "get": {}}}
    del paths["/healthz"]
    for path, methods in paths.items():
        for method in methods:
            response = api.http.request(method, f"{path}?access_token={token()}")
            assert refusal(response) == (401, "no-token")
            assert response.headers["www-authenticate"] == "Bearer"


def test_a_token_with_no_scope_sees_no_tenant(api, signals):
    replies = [
        api.ask(TOTAL, None),
        api.ask("How many orders have the item anvil?", None, conversation="c"),
        api.reply("/v1/tools/run_plan", {"plan": "get_orders(Answer)"}, None),
        api.reply("/v1/act", {"action": "ship", "arguments": {"order_id": 1}}, None),
    ]
    assert {reply["status"] for reply in replies} <= {"error", "refused"}
    assert not any(reply.get("rows") for reply in replies) and not tenants_in(str(replies))


class KeyServer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def keys():
    with ThreadingHTTPServer(("127.0.0.1", 0), KeyServer) as server:
        server.fetches, server.url = 0, f"http://127.0.0.1:{server.server_port}/keys"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_published_keys_with_an_audience_an_issuer_and_another_claim(tenants, keys):
    rsa_key, ec_key = rsa.generate_private_key(65537, 2048), ec.generate_private_key(ec.SECP256R1())
    published = [
        RSAAlgorithm.to_jwk(rsa_key.public_key(), as_dict=True) | {"kid": "rsa"},
        ECAlgorithm.to_jwk(ec_key.public_key(), as_dict=True) | {"kid": "ec"},
        {"kty": "oct", "kid": "shared", "k": encoded(SECRET.encode())},
    ]
    keys.body = json.dumps({"keys": published}).encode()

    def signed(kid="rsa", key=rsa_key, algorithm="RS256", **claims):
        claims = {"aud": "shop", "iss": "login", "org": "t005"} | claims
        return token("t000", key, algorithm, {"kid": kid}, **claims)

    pem = rsa_key.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    message = signed("rsa", SECRET, "HS256").rpartition(".")[0]
    by_the_public_key = f"{message}.{encoded(hmac.digest(pem, message.encode(), hashlib.sha256))}"
    settings = {"jwt_audience": "shop", "jwt_issuer": "login", "jwt_scope_claim": "org"}
    with replica(tenants, jwt_secret="", jwks_url=keys.url, **settings) as api:

        def ask(given):
            headers = {"Authorization": f"Bearer {given}"}
            return api.http.post("/v1/ask", json={"question": TOTAL}, headers=headers)

        for good in (signed(), signed("ec", ec_key, "ES256")):
            assert ask(good).json()["rows"] == [[total_of("t005")]]
        assert keys.fetches == 1
        for bad in (
            by_the_public_key,
            signed("shared", SECRET, "HS256"),
            signed("rsa", None, "none"),
            signed("rsa", ec_key, "ES256"),
            signed(key=rsa.generate_private_key(65537, 2048)),
            signed("unknown"),
            *(signed(**{claim: odd}) for claim in ("aud", "iss") for odd in ("other", None)),
        ):
            assert refusal(ask(bad)) == (401, "invalid-token")


def test_keys_that_cannot_be_fetched_admit_no_one(tenants, keys):
    keys.body = b"<html>Down for maintenance</html>"
    with replica(tenants, jwt_secret="", jwks_url=keys.url) as api:
        response = api.http.get("/v1/tools", headers=bearer(headers={"kid": "any"}))
    assert refusal(response) == (503, "keys-unavailable") and response.headers["retry-after"]


def test_with_no_key_only_this_machines_programs_are_served(tenants):
    with replica(tenants, "--scope", "t002", jwt_secret="") as api:

        def ask(**headers):
            return api.http.post("/v1/ask", json={"question": TOTAL}, headers=headers)

        for headers in ({}, {"Host": "localhost:1"}, {"Host": "[::1]"}, {"Origin": api.url}):
            assert ask(**headers).json()["rows"] == [[total_of("t002")]]
        assert ask(**bearer("t003")).json()["rows"] == [[total_of("t002")]]
        for headers in (
            {"Host": "shop.example"},
            {"Host": "localhost.shop.example"},
            {"Origin": "https://shop.example"},
            {"Origin": "null"},
            {"X-Forwarded-For": "127.0.0.1"},
        ):
            assert refusal(ask(**headers)) == (403, "loopback-only")


def test_with_no_key_it_does_not_listen_beyond_loopback(tenants):
    done = cli("api", tenants, "--host", "0.0.0.0", "--port", "0", timeout=120)
    assert done.returncode == 2 and "SPECGEN_JWT_SECRET" in done.stderr
