"""Calling a REST service: time-outs, retries of reads, and redirects within its origin."""

import json
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cached_property
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx

from specgen.apis.arguments import Arguments
from specgen.apis.endpoint import Endpoint
from specgen.apis.openapi.requests import linked_url, make_request
from specgen.apis.replies import misfit
from specgen.apis.service import (
    NOT_FOUND,
    SERVICE_FAILED,
    SERVICE_REFUSED,
    Budget,
    Page,
    Performance,
    Service,
)
from specgen.diagnostics import PlanError, SpecgenError
from specgen.files.text_files import checked_json
from specgen.project.folder import Folder
from specgen.spec.implementations import Operation
from specgen.spec.shapes import UNDESCRIBED

_PASSING = (408, 429, 500, 502, 503, 504)
_FIRST_PAUSE = 0.2
_MOST_REDIRECTS = 5
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


@dataclass(frozen=True)
class _Received:
    response: httpx.Response
    text: str


class RestService(Service):
    def __init__(self, folder: Folder, api: str) -> None:
        super().__init__(folder, api)
        self._lock = threading.Lock()
        self._client: httpx.Client | None = None
        self._resume_at = 0.0
        """When the service has asked for a pause, every thread keeps it."""

    def why_not_ready(self) -> str:
        if not self.settings.url_env:
            return f"Give {self.api} a url_env in domain.yaml, and set that to its base URL."
        return "" if self.settings.url else f"Set {self.settings.url_env} to its base URL."

    def fetch(self, operation: Operation, arguments: Arguments, link: str, budget: Budget) -> Page:
        endpoint = self._endpoint
        request = make_request(endpoint, operation, arguments)
        if link:
            url = linked_url(endpoint, operation, request.url, link)
            request = make_request(endpoint, operation, arguments, url)
        for _ in range(_MOST_REDIRECTS + 1):
            received = self._with_retries(operation, request, budget)
            response = received.response
            if not response.has_redirect_location:
                break
            url = request.url.join(response.headers["location"]).copy_with(userinfo=b"")
            if not endpoint.holds(url):
                message = f"{operation.title} redirects to another origin, which is not called."
                raise PlanError(SERVICE_FAILED, message, hint=f"Check {self.settings.url_env}.")
            request = make_request(endpoint, operation, arguments, url)
        if not response.is_success:
            raise self._failure(operation, received)
        if response.status_code == 204 and isinstance(operation.result, list):
            return Page(None, {"x-total-count": "0"})
        if response.status_code == 202 or (
            response.status_code == 206 and "content-range" not in response.headers
        ):
            raise misfit(operation, f"its status, {_status(response)}, says that it is not whole")
        following = (k for k in response.links.values() if "next" in k.get("rel", "").split())
        link = next((each["url"] for each in following), "")
        return Page(_body(operation, received), response.headers, link)

    def perform(self, operation: Operation, arguments: Arguments, key: str) -> Performance:
        try:
            request = make_request(Endpoint.of(self.settings), operation, arguments)
        except PlanError as error:
            return Performance("not_sent", str(error))
        request.headers["Idempotency-Key"] = key
        try:
            # On a connection of its own, a failure to connect cannot be taken for a lost reply.
            with self._new_client() as client:
                received = self._send(client, operation, request)
        except _NEVER_SENT:
            return Performance("not_sent", self._unreachable(operation).diagnostic.message)
        except (httpx.HTTPError, PlanError):
            return Performance("unknown", f"{operation.title} was sent, and no whole reply came.")
        if not received.response.is_success:
            message = self._failure(operation, received).diagnostic.message
            return Performance(
                "refused" if received.response.is_client_error else "unknown", message
            )
        try:
            return Performance("done", reply=_body(operation, received))
        except PlanError as error:
            return Performance("done", str(error))

    @cached_property
    def _endpoint(self) -> Endpoint:
        """For reads. They are made in the worker, whose environment does not change."""
        return Endpoint.of(self.settings)

    def _with_retries(
        self, operation: Operation, request: httpx.Request, budget: Budget
    ) -> _Received:
        budget.spend()
        with self._lock:
            client = self._client = self._client or self._new_client()
        for attempt in range(self.limits.api_retries + 1):
            if (wait := self._resume_at - time.monotonic()) > 0:
                time.sleep(wait)
            asked = None
            try:
                received = self._send(client, operation, request)
                if received.response.status_code not in _PASSING:
                    return received
                failure, asked = self._failure(operation, received), _retry_after(received.response)
            except httpx.TimeoutException:
                raise self.timed_out(operation) from None
            except httpx.HTTPError:
                failure = self._unreachable(operation)
            pause = _FIRST_PAUSE * 2**attempt if asked is None else asked
            if pause >= budget.seconds_left:
                hint = f"It asks for a wait of {pause:,.0f} s." if asked else ""
                raise PlanError(SERVICE_FAILED, failure.diagnostic.message, hint=hint)
            if asked:
                self._resume_at = max(self._resume_at, time.monotonic() + asked)
            elif attempt < self.limits.api_retries:
                time.sleep(pause)
        raise failure

    def _new_client(self) -> httpx.Client:
        # A cookie that one caller's request earned must not go with another's.
        cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        # Loading the certificates is slow, and every request stays at the configured origin.
        return httpx.Client(cookies=cookies, verify=not self.settings.url.startswith("http://"))

    def _send(
        self, client: httpx.Client, operation: Operation, request: httpx.Request
    ) -> _Received:
        seconds = self.limits.api_seconds
        request.extensions["timeout"] = httpx.Timeout(seconds).as_dict()
        deadline, content = time.monotonic() + seconds, bytearray()
        with closing(client.send(request, stream=True)) as response:
            for chunk in response.iter_bytes():
                content += chunk
                self.require_size(operation, len(content))
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("The reply came too slowly.")
        text = content.decode(response.encoding or "utf-8", "replace").removeprefix("\ufeff")
        return _Received(response, self.without_secrets(text))

    def _unreachable(self, operation: Operation) -> PlanError:
        message = f"{operation.title} could not be reached, or broke off its reply."
        return PlanError(SERVICE_FAILED, message, hint=f"Check {self.settings.url_env}.")

    def _failure(self, operation: Operation, received: _Received) -> PlanError:
        status, hint = received.response.status_code, ""
        said = self.quoted(_explanation(received.text)).rstrip(".")
        message = (
            f"{operation.title} answered {_status(received.response)}{': ' * bool(said)}{said}."
        )
        if status in (401, 403):
            name = self.settings.token_env
            hint = f"Check {name}." if name else f"Give {self.api} a token_env in domain.yaml."
        is_refusal = 400 <= status < 500 and status not in (401, *_PASSING)
        code = NOT_FOUND if status == 404 else SERVICE_REFUSED if is_refusal else SERVICE_FAILED
        return PlanError(code, message, hint=hint)


def _status(response: httpx.Response) -> str:
    code = response.status_code
    return f"{code} {httpx.codes.get_reason_phrase(code)}".strip()


def _body(operation: Operation, received: _Received) -> Any:
    is_json = "json" in received.response.headers.get("content-type", "")
    if operation.result == "text" and not is_json:
        return received.text
    try:
        return checked_json(json.loads(received.text), received.text, "")
    except (ValueError, RecursionError, SpecgenError):
        if operation.result == UNDESCRIBED and not (is_json and received.text):
            return received.text or None
        raise misfit(
            operation, "it is not whole JSON" if received.text else "it is empty"
        ) from None


def _explanation(text: str) -> str:
    with suppress(ValueError, RecursionError):
        said = json.loads(text)
        while isinstance(said, dict) and (keys := said.keys() & {"detail", "error", "message"}):
            said = said[max(keys)]
        return said if isinstance(said, str) else json.dumps(said, ensure_ascii=False)
    return "" if text.lstrip().startswith("<") else text


def _retry_after(response: httpx.Response) -> float | None:
    """Retry-After holds seconds or a date."""
    text = response.headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(text))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(text).timestamp() - time.time())
    return None
