"""The command that runs a node of a cluster."""

import signal
from typing import Annotated

import typer


def serve_node(
    join: Annotated[
        str | None, typer.Option(help="The first node's address. Without it, this is the first.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address at which the other nodes reach this machine.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The first node's port. 0 takes a free one.")
    ] = 6379,
    workers: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=1024,
            help="Each holds its own models.",
            show_default="one for each GPU, or as the cores and the memory allow",
        ),
    ] = None,
) -> None:
    """Run a node of a Ray cluster, for the --cluster option of simplify, split and serve.

    PLAINGRAPH_CLUSTER_TOKEN must hold the secret that the whole cluster shares.
    """
    from api.cluster import library, node

    first = library.checked(join or library.joined(host, port))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        node.run(host, port, first if join else None, workers)
    except KeyboardInterrupt:
        typer.echo("Stopped.", err=True)
