"""Parses one file into quads, each with its line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import RawIOBase
from itertools import count
from pathlib import Path
from typing import IO, cast
from urllib.parse import quote

from pyoxigraph import Quad, RdfFormat, parse

from graphstore.readers import source
from graphstore.readers.rdf import json_ld, rdf_xml
from graphstore.readers.rdf.graph import MAX_TRIPLES, too_many
from graphstore.readers.rdf.nesting import check_nesting
from simplifier.errors import InputError

_FORMATS = {
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".json": RdfFormat.JSON_LD,
    ".jsonld": RdfFormat.JSON_LD,
    ".xml": RdfFormat.RDF_XML,
}
# .owl and .rdf name a language, not a syntax. Turtle opens with a directive, a comment or an IRI.
_TURTLE_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:[@#]|prefix\s|base\s|<\w+://)", re.I)
_OTHER_OWL_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:Prefix|Ontology)[(:]")
_POSITION = re.compile(r"^Parser error (?:at|between) line [^:]*: ")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


@dataclass(slots=True)
class Document:
    """The quads of one source, with the place of each."""

    name: str
    quads: list[Quad] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    prefixes: dict[str, str] = field(default_factory=dict)


class _Feed(RawIOBase):
    """Hands the parser a line at a time, since it does not say where a quad came from."""

    def __init__(self, pieces: Iterable[tuple[int, str]]) -> None:
        self.line = 1
        self._pieces = iter(pieces)
        self._rest = memoryview(b"")

    def read(self, size: int = -1) -> bytes:
        if not self._rest:
            self.line, text = next(self._pieces, (self.line, ""))
            self._rest = memoryview(text.encode())
        size = len(self._rest) if size < 0 else size
        piece, self._rest = self._rest[:size], self._rest[size:]
        return bytes(piece)


def parse_file(path: Path) -> Document:
    suffix = source.suffix(path)
    syntax = _FORMATS.get(suffix, RdfFormat.TURTLE)
    if suffix in (".owl", ".rdf", ".xml"):
        content = source.read_bytes(path)
        if _OTHER_OWL_START.match(content):
            raise InputError(f"{path.name} line 1: {rdf_xml.OTHER_OWL}")
        if not _TURTLE_START.match(content):
            pieces, prefixes = rdf_xml.pieces(content, path.name)
            return _parse(Document(path.name, prefixes=prefixes), pieces, RdfFormat.RDF_XML)
    text = source.read_text(path)
    check_nesting(text, path.name)
    if syntax == RdfFormat.JSON_LD:
        return _parse_json_ld(text, path.name)
    return _parse(Document(path.name), _lines(text), syntax)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return zip(count(1), (line[0] for line in _LINE.finditer(text)))


def _parse_json_ld(text: str, name: str) -> Document:
    """The parser reads ahead in JSON, so a place names the node in place of a line."""
    whole = [(0, json_ld.self_contained(text, name))]
    document = _parse(Document(name), whole, RdfFormat.JSON_LD)
    document.places = [
        f"{name}, {quad.subject}" if str(quad.subject)[0] == "<" else f"{name}, {quad.predicate}"
        for quad in document.quads
    ]
    return document


def _parse(document: Document, pieces: Iterable[tuple[int, str]], syntax: RdfFormat) -> Document:
    feed = _Feed(pieces)
    stem = quote(document.name.partition(".")[0], errors="replace")
    # A strict JSON-LD parser drops, without a word, a node whose id or key holds a space.
    lenient = syntax == RdfFormat.JSON_LD
    parser = parse(cast(IO[bytes], feed), syntax, base_iri=f"file:///{stem}", lenient=lenient)
    line, place = 0, document.name
    try:
        for quad in parser:
            if feed.line != line:
                line, place = feed.line, f"{document.name} line {feed.line}"
            document.quads.append(quad)
            document.places.append(place)
            if len(document.quads) > MAX_TRIPLES:
                raise too_many(place)
    except (SyntaxError, MemoryError) as error:
        line = 0 if lenient else getattr(error, "lineno", None) or feed.line
        where = f"{document.name} line {line}" if line else document.name
        cause = _POSITION.sub("", getattr(error, "msg", None) or str(error))
        raise InputError(f"{where} is not valid {syntax.name}: {one_line(cause)}.") from error
    document.prefixes |= parser.prefixes
    return document


def one_line(message: str) -> str:
    """Another program's message, short and safe to print."""
    text = " ".join("".join(c if c.isprintable() else " " for c in message[:300]).split())
    return text.rstrip(".") + "…" * (len(message) > 300)
