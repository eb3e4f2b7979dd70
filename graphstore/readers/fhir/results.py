"""Observations: one statement for each value."""

import re
from collections.abc import Iterator

from graphstore.readers.fhir import quantities, values
from graphstore.readers.fhir.elements import Element, table
from graphstore.readers.fhir.entries import Entry, Statement

_SETTLED = ("final", "amended", "corrected")
# LOINC's property and its commonest method: the unit already tells a reader what was measured.
_LOINC_PARTS = re.compile(
    r" \[(#|Mass|Moles|Units|Volume|Entitic|Enzymatic|Score|Presence|Ratio|Type)\b[^\]]*\]"
    r"| \[#/\w+\]| by Automated count"
)


def observation(entry: Entry) -> Iterator[Statement]:
    notes = entry.notes() | entry.dated(entry.when)
    if entry.status not in _SETTLED:
        notes["status"] = entry.status_words
    name = _LOINC_PARTS.sub("", entry.label)
    components = entry.element.all("component")
    is_group = components or entry.element.all("hasMember")
    if not is_group or entry.element.all("value[x]", "dataAbsentReason", "interpretation"):
        yield _result(entry, entry.element, name, notes)
    for part in components:
        label = _LOINC_PARTS.sub("", entry.words(part.one("code"))) or "an unnamed part"
        whole = {} if name.lower() in label.lower() else {"test": name}
        yield _result(entry, part, label, notes | whole)


def _value(entry: Entry, value: Element) -> str:
    if "value" in value.names and value.one("value").names == []:
        return quantities.quantity(value, rounded=True)
    text = entry.words(value)
    return (
        text
        if text[:1].isdigit() or {"low", "high"} & set(value.names)
        else text and values.quoted(text)
    )


def _flag(entry: Entry, element: Element) -> str:
    known = table("words")["interpretations"]
    flags = (known.get(each.code()) or entry.words(each) for each in element.all("interpretation"))
    return values.listed(flags, " and ")


def _reference_range(entry: Entry, limits: Element) -> str:
    scope = values.all_words(limits, entry.resource, "type", "appliesTo")
    age = entry.words(limits.one("age"))
    text = quantities.quantity_range(limits) or limits.text("text")
    return text and values.listed([text, scope, age and f"at age {age}"])


def _result(entry: Entry, element: Element, name: str, notes: dict[str, str]) -> Statement:
    value, flag = _value(entry, element.one("value[x]")), _flag(entry, element)
    ranges = (_reference_range(entry, each) for each in element.all("referenceRange"))
    notes = notes | {"marked": flag, "reference range": values.listed(ranges, " or ")}
    if not value and flag:
        return entry.say("had a result for", "result", name).noting(notes)
    if not value:
        why = entry.words(element.one("dataAbsentReason"))
        return entry.say("has no result on record for", "other", name).noting(
            notes | {"reason": why}
        )
    is_flagged = flag.lower() not in ("", "normal", "negative", "not detected")
    return entry.say(
        "had a flagged result of" if is_flagged else "had a result of",
        "flagged result" if is_flagged else "result",
        f"{value} for {name}",
        datatype="string",
        series=("result", name, *map(notes.get, ("test", "site", "concerns"))),
        supersedes=entry.status in _SETTLED and bool(entry.name),
        earlier="had an earlier result of",
    ).noting(notes)
