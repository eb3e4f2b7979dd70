"""The commands that run the HTTP service, and manage its keys and audit trail."""

from contextlib import closing
from typing import Annotated

import typer

from api.cli import access
from api.limits import Limits
from graphstore.connection import Connection
from graphstore.database import Database


def add_commands(app: typer.Typer) -> None:
    app.command()(serve)
    app.command()(access.audit)
    app.add_typer(access.keys_app, name="keys")


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Serve the HTTP API and the page."""
    from api.http import running
    from api.http.app import create_app

    listener = running.listen(host, port)
    with closing(Database("default", Connection(patience=2))) as database:
        running.run(create_app(database, Limits()), listener)
