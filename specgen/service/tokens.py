"""Who is calling, by a JSON Web Token."""

import asyncio
import math
import time
from typing import Any

import jwt
from starlette.requests import Request

from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.service.refusals import Refusal, try_later
from specgen.service.settings import ServiceSettings

# A published key is never taken for a shared secret, whatever a token's header says.
_PUBLIC_KEY_ALGORITHMS = [
    *(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    "EdDSA",
]
_LONGEST_NAME = 256
_FETCH_SECONDS = 5
_REASONS: dict[type[Exception], str] = {
    jwt.ExpiredSignatureError: "The token has expired.",
    jwt.ImmatureSignatureError: "The token is not valid yet.",
    jwt.InvalidAudienceError: "The token is for another audience.",
    jwt.InvalidIssuerError: "The token is from another issuer.",
}


class Tokens:
    def __init__(self, settings: ServiceSettings) -> None:
        self._settings = settings
        self._keys = _KeySet(settings.jwks_url) if settings.jwks_url else None
        if settings.jwt_secret:
            _check_secret(settings.jwt_secret)

    async def caller_of(self, request: Request) -> Caller:
        token = _bearer_token(request)
        try:
            if self._keys:
                key = await asyncio.to_thread(self._keys.get_signing_key_from_jwt, token)
                claims = self._verified(token, key, _PUBLIC_KEY_ALGORITHMS)
            else:
                claims = self._verified(token, self._settings.jwt_secret, ["HS256"])
        except jwt.MissingRequiredClaimError as error:
            raise _invalid(f"The token has no {error.claim} claim.") from None
        # PyJWT lets the others through for claims such as `"exp": []` or `"exp": 1e999`.
        except (jwt.PyJWTError, TypeError, ValueError, OverflowError) as error:
            reason = _REASONS.get(type(error), "The token is malformed, or wrongly signed.")
            raise _invalid(reason) from None
        return _caller_in(claims, self._settings.jwt_scope_claim)

    def _verified(self, token: str, key: jwt.PyJWK | str, algorithms: list[str]) -> dict[str, Any]:
        return jwt.decode(
            token,
            key,
            algorithms,
            audience=self._settings.jwt_audience or None,
            issuer=self._settings.jwt_issuer or None,
            # A fresh token from an issuer whose clock is a second ahead is a good one.
            options={"require": ["exp", "sub"], "verify_iat": False},
        )


class _KeySet(jwt.PyJWKClient):
    """Fetches take turns, so after one has failed, those that follow fail at once for a while."""

    def __init__(self, url: str) -> None:
        super().__init__(url, timeout=_FETCH_SECONDS)
        self._failed_at = -math.inf

    def fetch_data(self) -> Any:
        if time.monotonic() - self._failed_at > _FETCH_SECONDS:
            try:
                return super().fetch_data()
            except (jwt.PyJWTError, OSError, ValueError):
                self._failed_at = time.monotonic()
        message = "The keys that verify tokens cannot be fetched."
        raise try_later(503, "keys-unavailable", message, _FETCH_SECONDS)


def _check_secret(secret: str) -> None:
    try:
        jwt.get_algorithm_by_name("HS256").prepare_key(secret)
    except jwt.InvalidKeyError:
        message, hint = "this is not a shared secret.", "Publish such a key at SPECGEN_JWKS_URL."
        raise SpecgenError("bad-value", message, "SPECGEN_JWT_SECRET", hint) from None


def _bearer_token(request: Request) -> str:
    headers = request.headers.getlist("authorization")
    if len(headers) > 1:
        raise _invalid("The request has more than one Authorization header.")
    scheme, _, token = "".join(headers).partition(" ")
    if scheme.lower() != "bearer":
        message = "Send a token, in the header Authorization: Bearer TOKEN."
        raise Refusal(401, "no-token", message, {"WWW-Authenticate": "Bearer"})
    return token.strip()


def _caller_in(claims: dict[str, Any], scope_claim: str) -> Caller:
    user, scope = claims["sub"], claims.get(scope_claim)
    scope = str(scope) if type(scope) is int else scope
    if type(claims["exp"]) not in (int, float):
        raise _invalid("The token's exp claim must be a number.")
    if not _is_name(user):
        raise _invalid(f"The token's sub claim must be text of 1 to {_LONGEST_NAME} characters.")
    if scope is not None and not _is_name(scope):
        raise _invalid(f"The token's {scope_claim} claim must be one name or whole number.")
    return Caller(user, scope)


def _is_name(claim: Any) -> bool:
    is_text = isinstance(claim, str) and claim.isprintable()
    return is_text and bool(claim.strip()) and len(claim) <= _LONGEST_NAME


def _invalid(message: str) -> Refusal:
    challenge = {"WWW-Authenticate": 'Bearer error="invalid_token"'}
    return Refusal(401, "invalid-token", message, challenge)
