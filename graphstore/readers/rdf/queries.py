"""Takes a user's SPARQL query apart, so that its solutions can be fetched a page at a time."""

import re
from dataclasses import dataclass, field
from itertools import count

from pyoxigraph import BlankNode, NamedNode, QueryTriples, Store, Triple

from graphstore.readers.rdf.endpoint import Row
from graphstore.readers.rdf.nesting import QUOTED, check_nesting
from graphstore.readers.rdf.parsing import one_line
from simplifier.errors import InputError

_SLOT = "urn:plaingraph:variable:"
_QUOTED = re.compile(QUOTED, re.S)
_PROLOGUE = re.compile(r"\s*(?:(?:PREFIX\s+[^\s:]*:|BASE)\s*<_*>\s*)*", re.I)
_FROM = re.compile(r"(?<![\w?$:])FROM\s*(?:NAMED\s*)?(?:<_*>|[\w.-]*:[\w.-]*)", re.I)
_VARIABLE = re.compile(r"[?$](\w+)")
_SPO = "?s ?p ?o"


@dataclass(frozen=True, slots=True)
class Query:
    """`template` holds the triples that each solution of `pattern` stands for."""

    pattern: str
    variables: list[str]
    template: list[Triple]
    prologue: str = ""
    dataset: str = ""
    _rows: "count[int]" = field(default_factory=count)

    def triples(self, row: Row) -> list[Triple | None]:
        """None stands for a triple that lacks a part, or has one that RDF does not allow."""
        values = {_SLOT + name: value for name, value in zip(self.variables, row, strict=True)}
        number = next(self._rows)

        def filled(part: object) -> object:
            if isinstance(part, BlankNode):
                return BlankNode(f"{part.value}x{number}")
            if isinstance(part, Triple):
                s, p, o = map(filled, part)
                if isinstance(s, NamedNode | BlankNode) and isinstance(p, NamedNode):
                    return None if o is None else Triple(s, p, o)  # type: ignore[arg-type]
                return None
            return values.get(part.value, part) if isinstance(part, NamedNode) else part

        return [t if isinstance(t, Triple) else None for t in map(filled, self.template)]


def of_pattern(pattern: str, dataset: str) -> Query:
    """The query for a pattern that binds ?s, ?p and ?o."""
    slots = [NamedNode(_SLOT + name) for name in "spo"]
    return Query(pattern, list("spo"), [Triple(*slots)], dataset=dataset)


def take_apart(text: str, dataset: str) -> Query:
    check_nesting(text, "The query,")
    # Both keep every character's position. In `bare`, no string or IRI can pass for syntax.
    text = _QUOTED.sub(lambda m: " " * len(m[0]) if m[0][0] == "#" else m[0], text.lstrip("\ufeff"))
    bare = _QUOTED.sub(lambda m: f"<{'_' * (len(m[0]) - 2)}>", text)
    for clause in list(_FROM.finditer(bare)):
        start, end = clause.span()
        dataset += f" {text[start:end]}"
        text, bare = (each[:start] + " " * (end - start) + each[end:] for each in (text, bare))
    at = len(opening[0]) if (opening := _PROLOGUE.match(bare)) else 0
    prologue, text, bare = text[:at], text[at:], bare[at:]
    if re.match(r"SELECT\b", bare, re.I):
        shown = bare.partition("{")[0]
        is_star = re.match(r"SELECT\s*(DISTINCT|REDUCED)?\s*\*", shown, re.I)
        if not set("spo") <= set(_VARIABLE.findall(bare if is_star else shown)):
            raise InputError(f"A SELECT query must give {_SPO}: subject, predicate and object.")
        whole = of_pattern(f"{{ {text} }}", dataset)
        return Query(whole.pattern, whole.variables, whole.template, prologue, dataset)
    found = re.match(r"CONSTRUCT\s*+(WHERE\s*+)?(\{(?:\{\||\|\}|[^{}])*+\})", bare, re.I)
    if found is None:
        raise InputError(f"The query must be a CONSTRUCT query, or a SELECT of {_SPO}.")
    variables = list(dict.fromkeys(_VARIABLE.findall(found[2])))
    if not variables:
        raise InputError("The CONSTRUCT template has no variable, so it would read nothing.")
    rest = text[found.start(1) :] if found[1] else text[found.end() :]
    pattern = f"{{ SELECT {' '.join('?' + name for name in variables)} {rest} }}"
    template = _template(prologue, text[found.start(2) : found.end(2)], variables)
    return Query(pattern, variables, template, prologue, dataset)


def _template(prologue: str, template: str, variables: list[str]) -> list[Triple]:
    """Running the template alone, on an empty store, parses it."""
    slots = " ".join(f"BIND(<{_SLOT}{name}> AS ?{name})" for name in variables)
    try:
        triples = Store().query(f"{prologue} CONSTRUCT {template} WHERE {{ {slots} }}")
    except SyntaxError as error:
        cause = one_line(str(error))
        raise InputError(f"The query's prefixes or template are not valid: {cause}.") from error
    return list(triples) if isinstance(triples, QueryTriples) else []
