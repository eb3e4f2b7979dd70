"""Reads FHIR, as JSON or as RDF, into a few plain facts about each patient."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from graphstore.readers.fhir import records
from graphstore.readers.fhir.elements import Element
from graphstore.readers.fhir.index import Index
from graphstore.readers.fhir.rdf import Trees, is_fhir
from graphstore.readers.ledger import Ledger
from simplifier.facts import Fact

if TYPE_CHECKING:
    from pyoxigraph import Quad

__all__ = ["is_fhir", "read_quads", "read_resources"]


def read_resources(
    resources: Iterable[tuple[dict[str, Any], str]], ledger: Ledger
) -> Iterator[Fact]:
    """Facts from parsed resources or bundles, each with its place. They may refer to each other."""
    index = Index(ledger)
    for resource, place in resources:
        index.add(Element(resource, place))
    yield from records.facts(index, ledger)


def read_quads(quads: Sequence[Quad], name: str, ledger: Ledger) -> Iterator[Fact]:
    """Facts from the FHIR RDF in the file `name`."""
    index = Index(ledger)
    for resource, place, address in Trees(quads, name, ledger).resources():
        index.add(Element(resource, place), address)
    yield from records.facts(index, ledger)
