"""Any FHIR value in words. Its shape tells its type, since R5 RDF need not name it."""

import re
from collections.abc import Iterable

from graphstore.readers.fhir import quantities
from graphstore.readers.fhir.elements import Element, table, without_type
from graphstore.readers.fhir.index import Resource

_TAG = re.compile(rf"\s*\(({'|'.join(table('words')['snomed_tags'])})\)$")
_APPROVAL_NUMBER = re.compile(r"^(NDA|ANDA|BLA)\d{6} ")
_NUMBERED_NAME = re.compile(r"(?<=[^\W\d]{2})\d+\b")
_NAMES_A_RESOURCE = ("name", "code", "title", "vaccineCode", "description", "deviceName", "type")
_DENIAL = re.compile(
    r"^(no|not|none|nil|never|denies|negative for|unknown|nk[dfe]?a)(?![\w'-])"
    r"|\b(no known|not asked|ruled out|excluded|not done|declined|refused)\b",
    re.I,
)
_UNSPOKEN = ("CodeableConcept", "Reference", "Boolean", "DateTime", "String")
_ANY = {"id", "extension", "modifierExtension"}


def listed(texts: Iterable[str], joint: str = ", ") -> str:
    return joint.join(dict.fromkeys(filter(None, texts)))


def spaced(name: str) -> str:
    """ "NutritionOrder" and "on-hold" as plain words."""
    return re.sub("(?<=[a-z])(?=[A-Z])|[-_]", " ", name).lower().strip()


def quoted(text: str) -> str:
    """In curly quotes: straight ones around a label are taken for a graph's syntax."""
    return f"“{text}”"


def denies(label: str) -> bool:
    """Whether a code says that something is absent or unknown, instead of naming it."""
    return _DENIAL.search(label) is not None


def untagged(label: str) -> str:
    return _APPROVAL_NUMBER.sub("", _TAG.sub("", label))


def concept(element: Element) -> str:
    """What the author wrote, or else a coding's display, or else its code with the system."""
    codings = element.all("coding") or [element]
    for label in (element.text("text"), *(coding.text("display") for coding in codings)):
        if label:
            return untagged(label)
    for coding in codings:
        if code := coding.text("code"):
            system = coding.raw("system")
            if known := table("words")["codes"].get(code):
                return str(known)
            if "hl7.org" in system and re.fullmatch("[a-z-]{4,}", code):
                return spaced(code)
            names = [name for part, name in table("words")["systems"].items() if part in system]
            return " ".join([*names[:1], "code", code])
    return ""


def without_numbering(name: str) -> str:
    """Synthetic records number every part of a name: "Ada12 Lind345"."""
    plain, count = _NUMBERED_NAME.subn("", name)
    return plain if count > 1 else name


def person(names: list[Element]) -> str:
    """The name in use. A practitioner's title is not part of it."""
    order = table("words")["name_uses"]
    for name in sorted(names, key=lambda each: order.get(each.raw("use"), order["other"])):
        parts = " ".join(part.text() for part in name.all("given", "family")).strip()
        if label := name.text("text") or parts:
            return without_numbering(label)
    return ""


def title(resource: Resource) -> str:
    """What another resource calls this one. No reference is followed, so cycles end here."""
    for name in _NAMES_A_RESOURCE:
        if (found := resource.element.all(name)) and (label := _title(name, found)):
            return label
    return ""


def _title(name: str, found: list[Element]) -> str:
    first = found[0]
    if not first.names:
        return first.text()
    return person(found) if name == "name" else first.text("name") or concept(first)


def reference(element: Element, origin: Resource) -> str:
    target = origin.resolve(element)
    return (target and title(target)) or without_numbering(untagged(element.text("display")))


def words(element: Element, origin: Resource) -> str:
    """Empty for what has no words, such as a reference to a resource that is not there."""
    if isinstance(element.value, bool):
        return "yes" if element.value else "no"
    if not isinstance(element.value, dict):
        is_text = not element or isinstance(element.value, str)
        return quantities.date(element) if is_text else quantities.figure(element.number())
    shape = {name for name in element.names if not name.startswith("_")} - _ANY
    if shape <= {"concept", "reference"} and ("concept" in shape or element.one("reference").names):
        return concept(element.one("concept")) or reference(element.one("reference"), origin)
    if shape <= {"coding", "text"} or "authorString" in shape or "authorReference" in shape:
        return concept(element)
    if shape <= {"text", "time", "author"} and "text" in shape:
        return element.text("text")
    if shape <= {"reference", "display", "type", "identifier"} and shape != {"type"}:
        return reference(element, origin)
    if not any(child.names for child in element.all("code", "value")):
        if shape <= {"system", "version", "code", "display", "userSelected"}:
            return concept(element)
        if shape <= {"system", "value", "use", "rank"} and shape != {"value"}:
            return element.text("value")
        if shape <= {"value", "comparator", "unit", "system", "code"}:
            return quantities.quantity(element)
    if shape <= {"low", "high"}:
        return quantities.quantity_range(element)
    if shape <= {"numerator", "denominator"}:
        return quantities.ratio(element)
    if shape <= {"start", "end"}:
        return quantities.period(element)
    if shape & {"family", "given"}:
        return person([element])
    if "data" in shape or "contentType" in shape:
        return element.text("title") or "an attachment that is not shown"
    parts = spelled_out(element, element.names, origin)
    return "(" + listed(f"{name}: {value}" for name, value in parts.items()) + ")" if parts else ""


def all_words(element: Element, origin: Resource, *names: str) -> str:
    return listed((words(child, origin) for child in element.all(*names)), " and ")


def spelled_out(element: Element, names: Iterable[str], origin: Resource) -> dict[str, str]:
    """These children under their own names, for elements that have no wording of their own."""
    found = {}
    for name in names:
        # A resource's text is its narrative HTML. Any other is the author's own words.
        is_own_text = name == "text" and isinstance(element.value.get(name), str)
        if is_own_text or not (name in table("words")["bookkeeping"] or name.startswith("_")):
            value = all_words(element, origin, name)
            if value and not re.fullmatch(r"(\w+://|urn:)\S+", value):
                found[
                    spaced(without_type(name) if name.endswith(_UNSPOKEN) else name) or "other"
                ] = value
    return found


def dated(element: Element, origin: Resource, *, ongoing: bool = False) -> dict[str, str]:
    """Qualifiers that say when, whether by a date, a period, an age or the author's words."""
    text = words(element, origin)
    if {"start", "end"} & set(element.names) and text.startswith(("from ", "until ")):
        opening, _, rest = text.partition(" ")
        return {opening: rest}
    if quantities.moment(element):
        return {"since" if ongoing else "on" if text.count(" ") == 2 else "in": text}
    is_age = {"value", "low", "high"} & set(element.names)
    return {("age at the start" if ongoing else "age") if is_age else "time": text} if text else {}
