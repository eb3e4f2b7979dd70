"""Divides a selection's texts into spans, each of which a worker can read without the others."""

from bisect import bisect_left
from collections.abc import Iterator

from graphstore.nodes import entity_key
from graphstore.selecting.selection import Selection
from graphstore.selecting.stored import Entity, StoredGraph


class Portion(Selection):
    """The topics of a `span` of the numbers below `most_texts`."""

    def __init__(self, graph: StoredGraph, name: str, about: str | None, span: range) -> None:
        super().__init__(graph, name, about)
        if self._found:
            self._found = self._found[span.start : span.stop]
        elif self.is_per_entity:
            self._graph = _Window(graph, span)
        elif graph.version.ids:
            entities = range(_first_of(graph, span.start), _first_of(graph, span.stop))
            self._graph = _Window(graph, entities)


def spans(texts: int, total: int, facts: int) -> Iterator[tuple[range, int]]:
    """Divides texts of `total` facts into spans of about `facts`, each with its likely facts."""
    width = max(1, facts * texts // max(1, total))
    for start in range(0, texts, width):
        span = range(start, min(texts, start + width))
        yield span, max(1, total * len(span) // texts)


def version_of(selection: Selection) -> str:
    return selection._version.key


class _Window(StoredGraph):
    """Lists only some entities. Their facts still lead to all the others."""

    def __init__(self, graph: StoredGraph, span: range) -> None:
        super().__init__(graph.database, graph.version)
        self._span = slice(span.start, span.stop)

    def pages(self, numbers: range | tuple[int, ...] | None = None) -> Iterator[list[Entity]]:
        numbers = range(self.version.entities) if numbers is None else numbers
        return super().pages(numbers[self._span])


def _first_of(graph: StoredGraph, part: int) -> int:
    """A batch's entities are numbered part by part."""

    def part_of(number: int) -> int:
        found = graph.entities([entity_key(graph.version.key, number)])
        return found[0].part if found else part

    return bisect_left(range(graph.version.entities), part, key=part_of)
