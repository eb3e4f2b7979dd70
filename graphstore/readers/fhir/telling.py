"""Chooses how a resource is told. What can reverse its meaning is looked at first."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from graphstore.readers.fhir import care, problems, quantities, results, values
from graphstore.readers.fhir.elements import Element, table
from graphstore.readers.fhir.entries import IN_ERROR, Entry, Statement, a
from graphstore.readers.fhir.index import Resource
from graphstore.readers.ledger import Ledger

_NO_KNOWN = re.compile(r"no known (.+)", re.I)
_CAN_DENY = (
    "AllergyIntolerance",
    "Condition",
    "MedicationStatement",
    "MedicationRequest",
    "Procedure",
    "Immunization",
)
# These are few and matter most, so whatever their sentence leaves out is kept as one more fact.
_DETAILED = (
    "Patient",
    "AllergyIntolerance",
    "Condition",
    "MedicationRequest",
    "MedicationStatement",
    "FamilyMemberHistory",
)


def _patient(entry: Entry) -> Iterator[Statement]:
    element = entry.element
    element.all("name")
    death = element.one("deceased[x]")
    if entry.words(death) not in ("", "no") and not quantities.moment(death):
        yield entry.say("is recorded as", "death", "deceased", datatype="string")
    for verb, rank, day in (
        ("died", "death", death),
        ("was born", "person", element.one("birthDate")),
    ):
        if quantities.moment(day):
            for link, text in entry.dated(day).items():
                yield entry.say(f"{verb} {link}", rank, text, datatype="date")
    if (gender := element.code("gender")) in ("female", "male"):
        yield entry.say("is recorded as", "person", gender, datatype="string")
    else:
        element.read.discard("gender")


_TELLERS: dict[str, Callable[[Entry], Iterator[Statement]]] = {
    "Patient": _patient,
    "AllergyIntolerance": problems.allergy,
    "Condition": problems.condition,
    "FamilyMemberHistory": problems.family_history,
    "MedicationRequest": care.prescription,
    "ServiceRequest": care.order,
    "DeviceRequest": care.order,
    "CarePlan": care.care_plan,
    "Observation": results.observation,
}


def tell(resource: Resource, ledger: Ledger) -> list[Statement]:
    entry = Entry(resource)
    named = entry.named_resource()
    if entry.status == IN_ERROR:
        return [entry.say(f"has {a(entry.noun)} entered in error for", "error")]
    if modifiers := resource.modifiers + (named.modifiers if named else []):
        return [_unreadable(entry, modifiers)]
    if resource.type in _CAN_DENY and values.denies(entry.name):
        statements = [_denial(entry)]
    else:
        teller = _TELLERS.get(resource.type) or (care.event if entry.is_known else care.other)
        statements = list(teller(entry))
    if not statements and resource.type != "Patient":
        ledger.skipped[f"{resource.type} resources that only group other results"] += 1
        return []
    if entry.name and resource.type != "Observation" and "coding" in entry.what.names:
        codes = {coding.raw("code") for coding in entry.what.all("coding")} - {""}
        ledger.aliases[statements[0].object] |= codes
    element = resource.element
    unread = [name for name in element.names if name not in element.read]
    if resource.type in _DETAILED:
        return statements + _details(entry, unread, statements)
    untold = (name for name in unread if name not in table("words")["routine"])
    if count := len(values.spelled_out(element, untold, resource)):
        ledger.skipped[f"minor elements of {resource.type} resources"] += count
    return statements


def _unreadable(entry: Entry, modifiers: list[Element]) -> Statement:
    """FHIR forbids reading a resource as if such an extension were not there."""
    addresses = (each.raw("url") if each.names else each.raw() for each in modifiers)
    names = values.listed(
        values.spaced(re.split("[/:#]", url.rstrip("/"))[-1]) for url in addresses
    )
    warning = f'it carries the special rule "{names or "unnamed"}", which may reverse its meaning'
    label = "personal details" if entry.resource.type == "Patient" else ""
    said = entry.say("has a record of unclear meaning about", "warning", label)
    return said.noting({"warning": warning})


def _denial(entry: Entry) -> Statement:
    """A code such as "No known allergy" names no allergy, so the usual verbs would reverse it."""
    stands = entry.status in ("", "active", "unknown", "recorded")
    stands = stands and entry.verification in ("", "confirmed", "unconfirmed")
    if stands and (absent := _NO_KNOWN.fullmatch(entry.name)):
        words = (word.lower() if word.istitle() else word for word in absent[1].split())
        said = entry.say("has no known", "denial", " ".join(words), datatype="string")
    else:
        said = entry.say(
            "has a record worded as", "denial", values.quoted(entry.name), datatype="string"
        )
    doubted = not stands or entry.verification == "unconfirmed"
    return said.noting(entry.notes() | {"status": entry.statuses * doubted})


def _details(entry: Entry, unread: list[str], told: list[Statement]) -> list[Statement]:
    kind, notes = entry.resource.type, values.spelled_out(entry.element, unread, entry.resource)
    if kind == "MedicationRequest":
        notes["written"] = entry.words(entry.when)
    elif kind == "Condition" and told[0].rank != "condition":
        notes["start"] = entry.all_words("onset[x]")
    if not any(notes.values()):
        return []
    said = entry.say("has record details for", "details")
    if kind == "Patient":
        return [
            replace(said, object="contact and background", object_id="", datatype="string").noting(
                notes
            )
        ]
    if values.denies(entry.name):
        said = replace(said, object=values.quoted(entry.name), datatype="string")
    elif kind == "AllergyIntolerance":
        said = replace(said, object=told[0].object, object_id=told[0].object_id)
    notes["do not perform"] = "yes" * entry.element.flag("doNotPerform")
    return [said.noting(notes | {"record status": entry.statuses})]
