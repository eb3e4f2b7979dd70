"""Passes RDF/XML through a full XML parser first.

The RDF parser accepts a file that is cut short, gives no lines, and knows neither CDATA nor
encodings other than UTF-8. Expat settles all of that, and lets entities be limited.
"""

from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from graphstore.readers.rdf.nesting import too_deep
from graphstore.readers.source import MAX_NESTING
from simplifier.errors import InputError

OTHER_OWL = "this OWL syntax is not RDF. Save the ontology as RDF/XML or Turtle."

# Ontology editors write namespaces as entities, so short entities of plain text are allowed.
_MAX_ENTITY_CHARACTERS = 1_000
_MAX_GROWTH = 10


def pieces(content: bytes, name: str) -> tuple[list[tuple[int, str]], dict[str, str]]:
    """The document as plain XML, in pieces with their lines, and its namespace prefixes."""
    copy = _Copy(name, 1_000_000 + _MAX_GROWTH * len(content))
    try:
        copy.parser.Parse(content, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if copy.open and cause == expat.errors.XML_ERROR_NO_ELEMENTS:
            cause = f"the file ends inside <{copy.open[-1][:80]}>"
        raise InputError(f"{name} line {error.lineno} is not valid XML: {cause}.") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"{name} line 1: its encoding is not known. Save it as UTF-8.") from error
    return copy.pieces, copy.prefixes


class _Copy:
    def __init__(self, name: str, room: int) -> None:
        self.pieces: list[tuple[int, str]] = []
        self.prefixes: dict[str, str] = {}
        self.open: list[str] = []
        self._name, self._room = name, room
        self._entities: dict[str, int] = {}
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = lambda text: self._write(escape(text))
        parser.StartDoctypeDeclHandler = self._doctype
        parser.EntityDeclHandler = self._entity

    @property
    def _place(self) -> str:
        return f"{self._name} line {self.parser.CurrentLineNumber}"

    def _write(self, text: str) -> None:
        self._room -= len(text)
        if self._room < 0:
            raise self._bomb()
        self.pieces.append((self.parser.CurrentLineNumber, text))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.open:
            if tag == "Ontology" and not any(name.endswith(":about") for name in attributes):
                raise InputError(f"{self._place}: {OTHER_OWL}")
            self.prefixes = {k[6:]: v for k, v in attributes.items() if k.startswith("xmlns:")}
        self.open.append(tag)
        if len(self.open) > MAX_NESTING:
            raise too_deep(self._place)
        self._write(f"<{tag}{''.join(f' {k}={quoteattr(v)}' for k, v in attributes.items())}>")

    def _end(self, tag: str) -> None:
        self.open.pop()
        self._write(f"</{tag}>")

    def _doctype(self, _name: str, address: str | None, *_: object) -> None:
        if address:
            raise self._external()

    def _entity(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None:
            raise self._external()
        used = [part.partition(";")[0] for part in value.split("&")[1:]]
        self._entities[name] = len(value) + sum(self._entities.get(each, 0) for each in used)
        if self._entities[name] > _MAX_ENTITY_CHARACTERS:
            raise self._bomb()

    def _external(self) -> InputError:
        return InputError(
            f"{self._place}: an external entity or DTD is named, and those are never fetched. "
            "Put its text in the file."
        )

    def _bomb(self) -> InputError:
        return InputError(
            f"{self._place}: XML entities expand too far. The limits are "
            f"{_MAX_ENTITY_CHARACTERS:,} characters each, and {_MAX_GROWTH} times the file in all."
        )
