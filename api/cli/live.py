"""The commands for graphs that live on a server."""

from dataclasses import asdict
from typing import Annotated

import typer

from api.cli.graphs import print_import
from api.cli.options import Json, Workspace
from api.cli.output import print_json, printable
from graphstore import Store
from graphstore.readers.ledger import Ledger
from simplifier.errors import InputError


def pull(
    name: Annotated[str, typer.Option(help="The graph's name.")],
    neo4j: Annotated[
        str | None,
        typer.Option(
            metavar="URI",
            help="Your Neo4j. Log in with PLAINGRAPH_SOURCE_USERNAME, _PASSWORD and _DATABASE.",
        ),
    ] = None,
    sparql: Annotated[str | None, typer.Option(metavar="URL", help="A SPARQL endpoint.")] = None,
    label: Annotated[
        list[str] | None, typer.Option(help="Only Neo4j nodes with this label. Can be repeated.")
    ] = None,
    query: Annotated[str | None, typer.Option(help="A Cypher or SPARQL query that reads.")] = None,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Copy a graph from Neo4j or a SPARQL endpoint, over a read-only connection."""
    ledger = Ledger()
    if neo4j is not None and sparql is None:
        from graphstore.live import read_neo4j

        facts = read_neo4j(neo4j, ledger, labels=label or (), query=query)
    elif sparql is not None and neo4j is None and not label:
        from graphstore.readers.rdf import read_sparql

        facts = read_sparql(sparql, query, ledger)
    else:
        raise InputError("Give either --neo4j URI or --sparql URL. --label is for Neo4j only.")
    with Store(workspace) as store:
        print_import(store.import_facts(facts, name, ledger), as_json)


def write_back(
    runs: Annotated[list[str], typer.Argument(metavar="RUN...", help="Finished runs.")],
    name: Annotated[str, typer.Option("--property", help="The property that takes the text.")],
    neo4j: Annotated[
        str | None,
        typer.Option(metavar="URI", envvar="NEO4J_URI", help="The Neo4j that was pulled from."),
    ] = None,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Write each run's text to the node in your Neo4j that it is about."""
    from graphstore import live

    if not neo4j:
        raise InputError("Name the server that the graph was pulled from, with --neo4j URI.")
    with Store(workspace) as store:
        written = live.write_back(store, runs, name, neo4j)
    for each in written:
        if as_json:
            print_json(asdict(each))
        else:
            print(printable(f"Wrote the text of {each.run} to {name} of the node {each.node}."))
