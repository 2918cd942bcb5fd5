"""Serving the app on a port, until a signal asks the process to end."""

import logging
import signal
import socket
from collections.abc import Callable

import uvicorn

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.service.app import Service
from specgen.service.loopback import HOW_TO_OPEN, is_loopback
from specgen.service.request_log import LOGGER
from specgen.service.settings import ServiceSettings

_KEEP_ALIVE_SECONDS = 75
"""Longer than most proxies keep an idle connection, so that none is closed as they reuse it."""


def serve(domain: Domain, toolset: str, host: str, port: int, say: Callable[[str], None]) -> None:
    """SIGTERM and SIGINT stop new connections. This returns once all that has begun is done."""
    settings = ServiceSettings.read({})
    if not settings.has_key and not is_loopback(host):
        raise SpecgenError("no-key", "With no key, only loopback is served.", hint=HOW_TO_OPEN)
    service = Service(domain, toolset, settings)
    listener = _listen(host, port)
    LOGGER.addHandler(logging.StreamHandler())
    LOGGER.setLevel(logging.INFO)
    LOGGER.propagate = False
    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # It quotes a malformed request.
    config = uvicorn.Config(
        service,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        ws="none",
    )
    server = uvicorn.Server(config)
    for ending in (signal.SIGTERM, signal.SIGINT):
        # uvicorn raises the signal again once it has stopped, and the default would end us at once.
        signal.signal(ending, server.handle_exit)
    whom = "holders of a token" if settings.has_key else "this machine alone, with no key,"
    name = f"[{host}]" if ":" in host else host
    say(f"Serving {domain.path} to {whom} at http://{name}:{listener.getsockname()[1]}")
    server.run([listener])
    service.finish()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise SpecgenError("no-port", message, hint="Choose another --port.") from None
    # Connections inherit this. Without it, each response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
