"""Reads RDF, from files or from a SPARQL endpoint, into facts that a lay reader can follow."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from graphstore.readers.ledger import Ledger
from simplifier.facts import Fact

__all__ = ["TOKEN_VARIABLE", "read_rdf", "read_sparql"]

TOKEN_VARIABLE = "PLAINGRAPH_SPARQL_TOKEN"


def read_rdf(paths: Sequence[Path], ledger: Ledger) -> Iterator[Fact]:
    """The facts of these files as one graph, so that one file can label another's ids."""
    from graphstore.readers.rdf.parsing import parse_file
    from graphstore.readers.rdf.translation import read_documents

    return read_documents(map(parse_file, paths), ledger)


def read_sparql(
    endpoint: str,
    query: str | None,
    ledger: Ledger,
    *,
    graph: str | None = None,
    token_variable: str = TOKEN_VARIABLE,
    page_size: int = 10_000,
    timeout: float = 60,
) -> Iterator[Fact]:
    """The facts of an endpoint: all of them, or those of a CONSTRUCT or a SELECT ?s ?p ?o query.

    `graph` is the IRI of a named graph. The environment variable `token_variable`, if it is set,
    holds a bearer token. `timeout` is in seconds, for each request.
    """
    from graphstore.readers.rdf.endpoint import Endpoint
    from graphstore.readers.rdf.sparql import pull
    from graphstore.readers.rdf.translation import read_documents

    with Endpoint(endpoint, token_variable, timeout) as opened:
        document = pull(opened, query, graph, page_size, ledger)
    yield from read_documents([document], ledger)
