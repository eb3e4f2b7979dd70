"""Literals as a reader should see them."""

import re
from decimal import Decimal

from graphstore.readers.labels import words_of_id
from graphstore.readers.rdf.graph import RDF, Literal, local_name
from graphstore.readers.rdf.vocabulary import RECORDS, clean

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_SCIENTIFIC = re.compile(r"[-+]?\d{1,20}(\.\d{0,20})?[eE][-+]?[01]?\d")
_PART = r"(?:(\d+(?:\.\d+)?){})?"
_DURATION = re.compile(
    "P{}(?:T{})?".format(*("".join(map(_PART.format, marks)) for marks in ("YMWD", "HMS")))
)
_PERIODS = ("year", "month", "week", "day", "hour", "minute", "second")
# OWL editors and RDF/XML put namespaces on tags, which plain_text would not know as markup.
_XML_TAG = re.compile(r"</?\w+:\w[^<>]*>")


def datatype(literal: Literal) -> str:
    name = local_name(literal.datatype)
    return "string" if literal.datatype.startswith(RDF) or not name else name


def text(literal: Literal) -> str:
    """The value in words, or "" where there is nothing to read."""
    is_xml = literal.datatype == RDF + "XMLLiteral"
    value = clean(_XML_TAG.sub(" ", literal.text) if is_xml else literal.text)
    kind = datatype(literal)
    if kind == "string":
        return value
    if kind == "boolean":
        return {"1": "true", "0": "false"}.get(value, value)
    if kind == "dateTime":
        return re.sub(r"T00:00:00Z?$", "", value)
    if kind.lower().endswith("duration") and (parts := _DURATION.fullmatch(value)):
        counts = zip(parts.groups(), _PERIODS, strict=True)
        return " ".join(f"{n} {unit}{'s' * (n != '1')}" for n, unit in counts if n) or value
    if _SCIENTIFIC.fullmatch(value):
        value = f"{Decimal(value):f}".removesuffix(".0")
    if _NUMBER.fullmatch(value) and "www.w3.org/" not in literal.datatype and _is_unit(kind):
        return f"{value} {RECORDS['unit_codes'].get(kind) or words_of_id(literal.datatype)}"
    return value


def _is_unit(kind: str) -> bool:
    """A number's own datatype is its unit ("5"^^ex:milligram), unless it names a kind of number."""
    return not re.search("(?i)int(eger)?$|number|float|double|decimal|date|ucum|code|id$", kind)


def truth(value: object) -> bool | None:
    if not isinstance(value, Literal):
        return None
    answers = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    return answers.get(value.text.strip().lower())
