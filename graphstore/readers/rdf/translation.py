"""Turns parsed RDF into facts."""

from collections.abc import Iterable, Iterator
from itertools import count

import pyoxigraph

from graphstore.readers.ledger import Ledger
from graphstore.readers.rdf.entities import read_graph
from graphstore.readers.rdf.graph import Graph, Literal, Term, Triple
from graphstore.readers.rdf.parsing import Document
from graphstore.readers.rdf.statements import QUOTED
from simplifier.facts import Fact


def read_documents(documents: Iterable[Document], ledger: Ledger) -> Iterator[Fact]:
    from graphstore.readers.fhir import is_fhir, read_quads

    graph = Graph()
    for number, document in enumerate(documents):
        if is_fhir(document.quads):
            yield from read_quads(document.quads, document.name, ledger)
        else:
            _add(graph, document, f"_:{number}.")
    yield from read_graph(graph, ledger)


def _add(graph: Graph, document: Document, scope: str) -> None:
    """`scope` keeps apart the blank nodes of two files that happen to share a name."""
    shared: dict[str, str] = {}
    quotes = count()

    def node(value: object, place: str) -> str:
        if isinstance(value, pyoxigraph.Triple):
            name = f"{scope} {next(quotes)}"
            for predicate, part in zip(QUOTED, value, strict=True):
                graph.add(Triple(name, predicate, term(part, place), place))
            return name
        if isinstance(value, pyoxigraph.NamedNode):
            return shared.setdefault(value.value, value.value)
        return scope + value.value if isinstance(value, pyoxigraph.BlankNode) else ""

    def term(value: object, place: str) -> Term:
        if isinstance(value, pyoxigraph.Literal):
            return Literal(value.value, node(value.datatype, place), value.language or "")
        return node(value, place)

    graph.prefixes |= document.prefixes
    for quad, at in zip(document.quads, document.places, strict=True):
        said = node(quad.subject, at), node(quad.predicate, at), term(quad.object, at)
        graph.add(Triple(*said, at, node(quad.graph_name, at)))
