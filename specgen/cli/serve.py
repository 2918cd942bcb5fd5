import os
import secrets
from typing import Annotated

import typer

import specgen
from specgen.cli.common import Directory, ModelName, Scope
from specgen.cli.console import say


def serve(
    directory: Directory,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    host: Annotated[str, typer.Option(help="Beyond loopback, a token is needed.")] = "127.0.0.1",
    name: Annotated[
        list[str] | None, typer.Option(help="Another name of this server, as behind a proxy.")
    ] = None,
    model: ModelName = None,
    scope: Scope = None,
) -> None:
    """Add seeds, build, review and ask in a browser."""
    from specgen.web import app
    from specgen.web.guard import Access, is_loopback

    is_open = bool(name) or not is_loopback(host)
    token = os.environ.get("SPECGEN_TOKEN") or (secrets.token_urlsafe() if is_open else "")
    access = Access(host, token, tuple(each.lower() for each in name or ()))
    with specgen.Domain(directory, model=model, scope=scope) as domain:
        app.serve(domain, port, access, lambda url: say(f"Serving {directory} at {url}"))
