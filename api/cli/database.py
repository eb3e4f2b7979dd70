"""The commands that manage the local Neo4j server."""

from contextlib import closing

import typer

from api.cli.options import Json
from api.cli.output import print_json
from graphstore.database import Database, own_server
from graphstore.managed import ManagedServer
from simplifier.errors import InputError

app = typer.Typer(help="Start, stop and look at the local Neo4j server.", no_args_is_help=True)


@app.command()
def status(as_json: Json = False) -> None:
    """Say which server is in use, and whether it is running. Starts nothing."""
    if own_server():
        with closing(Database("default")) as database:
            uri, version = database.address, database.server_version
        record = {"managed": False, "running": True, "uri": uri, "version": version}
        line = f"Your own Neo4j {version} is running at {uri}."
    else:
        server = ManagedServer()
        now = server.status()
        record = {"managed": True, "running": now.running, "uri": now.uri, "version": now.version}
        record |= {"pid": now.pid, "folder": str(now.folder)}
        line = f"Neo4j is not running. Its data is kept in {now.folder}."
        if now.running:
            line = (
                f"Neo4j {now.version} is running at {now.uri} (process {now.pid}).\n"
                f"Its login is in {server.connection_file}."
            )
    print_json(record) if as_json else print(line)


@app.command()
def start(as_json: Json = False) -> None:
    """Start the local server. Other commands do this when they need it."""
    if own_server():
        raise InputError("NEO4J_URI is set, so the local server is not used. Unset it first.")
    ManagedServer().start()
    status(as_json)


@app.command()
def stop(as_json: Json = False) -> None:
    """Stop the local server. A server that NEO4J_URI names is never stopped."""
    stopped = ManagedServer().stop()
    line = "Stopped the local Neo4j." if stopped else "The local Neo4j was not running."
    print_json({"stopped": stopped}) if as_json else print(line)
