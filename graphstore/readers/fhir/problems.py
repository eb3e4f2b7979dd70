"""Allergies, conditions and family history."""

import re
from collections.abc import Iterator

from graphstore.readers.fhir import values
from graphstore.readers.fhir.elements import Element, table
from graphstore.readers.fhir.entries import Entry, Statement, a

_ALLERGY = "allergy|allergic reaction|allergic|hypersensitivity|intolerance"
_NAMES_SUBSTANCE = re.compile(rf"(?:({_ALLERGY}) to )(.+)|(.+) ({_ALLERGY})", re.I)
# In "Seasonal allergy" and "Multiple drug allergy", what comes first is no substance.
_NO_SUBSTANCE = re.compile(
    r"\b(seasonal|environmental|perennial|multiple|drug|food|contact)$", re.I
)
_DOUBTS = ("unconfirmed", "provisional", "differential", "presumed", "suspected")


def _is_doubtful(entry: Entry) -> bool:
    return entry.verification not in ("", "confirmed")


def _ruled_out(entry: Entry, predicate: str, label: str = "") -> Statement:
    return entry.say(predicate, "denial", label).noting({"status": "ruled out"} | entry.notes())


def _doubt(entry: Entry) -> str:
    return entry.verification if entry.verification in _DOUBTS else "unconfirmed"


def allergy(entry: Entry) -> Iterator[Statement]:
    element = entry.element
    noun, label, link = "allergy", entry.name, "to"
    if element.code("type") == "intolerance":
        noun = "intolerance"
    if named := _NAMES_SUBSTANCE.fullmatch(label):
        noun = "intolerance" if (named[1] or named[4]).lower() == "intolerance" else noun
        label = named[2] or named[3]
    if _NO_SUBSTANCE.search(label) or re.search("allerg|intoleran|adverse reaction", label, re.I):
        label, link = entry.name, "recorded as"
    substance, risk = _exposure_risk(entry)
    label = label or substance
    if risk == "no-known-reaction-risk":
        said = entry.say("has no known risk of a reaction to", "denial", label)
        sure = entry.status in ("", "active") and not _is_doubtful(entry)
        yield said.noting({} if sure else {"status": entry.statuses})
        return
    if entry.verification == "refuted":
        yield _ruled_out(entry, f"does not have {a(noun)} {link}", label)
        return
    status, rank = table("kinds")["allergy_statuses"].get(entry.status, ["recorded", "allergy"])
    notes = entry.notes()
    if status == "recorded" and entry.status:
        notes["status"] = entry.status_words
    if _is_doubtful(entry):
        status += f" but {_doubt(entry)}"
    criticality = element.code("criticality")
    notes["risk of serious harm"] = table("kinds")["criticality"].get(criticality, criticality)
    notes["reaction"] = values.listed((_reaction(entry, r) for r in element.all("reaction")), "; ")
    yield entry.say(f"has {a(status)} {noun} {link}", rank, label).noting(notes)


def _exposure_risk(entry: Entry) -> tuple[str, str]:
    """A standard extension that stands in for the code, and can deny the allergy."""
    for extension in entry.element.all("extension"):
        if extension.raw("url").endswith("substanceExposureRisk"):
            parts = {part.raw("url"): part.one("value[x]") for part in extension.all("extension")}
            if "substance" in parts and "exposureRisk" in parts:
                return entry.words(parts["substance"]), parts["exposureRisk"].code()
    return "", ""


def _reaction(entry: Entry, reaction: Element) -> str:
    signs = values.all_words(reaction, entry.resource, "manifestation")
    cause = entry.words(reaction.one("substance"))
    return values.listed(
        [
            signs,
            reaction.text("severity"),
            f"from {cause}" if cause not in ("", entry.name) else "",
            reaction.text("description").rstrip("."),
            values.all_words(reaction, entry.resource, "note").rstrip("."),
        ]
    )


def condition(entry: Entry) -> Iterator[Statement]:
    if entry.verification == "refuted":
        yield _ruled_out(entry, "does not have a diagnosis of")
        return
    element, notes = entry.element, entry.notes()
    known = table("kinds")["condition_statuses"].get(entry.status)
    predicate, rank, notes["status"] = known or ["has a recorded diagnosis of", "condition", ""]
    if not known:
        notes["status"] = values.spaced(entry.status)
        if entry.all_words("abatement[x]") not in ("", "no"):
            predicate, rank = "has a history of", "past condition"
            notes["status"] = notes["status"] or "ended or in remission"
    if _is_doubtful(entry):
        predicate = f"has {a(_doubt(entry))} diagnosis of"
        notes["status"] = notes["status"] or values.spaced(entry.status)
    elif entry.status == "active" and _is_finding(entry):
        predicate, rank = "has a current finding of", "care"
    if rank == "condition":
        notes["ended"] = entry.all_words("abatement[x]")
        onset = element.one("onset[x]")
        if entry.status == "active" and not (onset.names or notes["ended"]):
            notes |= entry.dated(onset, ongoing=True)
        else:
            notes["start"] = entry.words(onset)
    yield entry.say(
        predicate,
        rank,
        series=("condition", entry.label, notes.get("site")),
        supersedes=rank != "past condition",
        earlier="had an earlier episode of"
        * (rank == "past condition" and not _is_doubtful(entry)),
    ).noting(notes)


def _is_finding(entry: Entry) -> bool:
    """SNOMED CT files jobs, habits and symptoms as findings. They are not diagnoses."""
    names = [entry.what.text("text"), *(c.text("display") for c in entry.what.all("coding"))]
    return any(name.endswith(("(finding)", "(situation)", "(person)")) for name in names)


def family_history(entry: Entry) -> Iterator[Statement]:
    notes = entry.notes() | {"relative": entry.label}
    if entry.status not in ("completed", "partial"):
        notes["status"] = entry.status_words
    conditions = entry.element.all("condition")
    for each in conditions:
        label = entry.words(each.one("code")) or "an unnamed condition"
        onset = entry.dated(each.one("onset[x]"))
        more = {"relative's age" if name == "age" else "start": v for name, v in onset.items()}
        more["outcome"] = entry.words(each.one("outcome"))
        more["comment"] = values.all_words(each, entry.resource, "note")
        more["contributed to the relative's death"] = "yes" * each.flag("contributedToDeath")
        predicate = "has a family history of"
        if values.denies(label):
            predicate, label = "has a family history recorded as", values.quoted(label)
        yield entry.say(predicate, "family", label).noting(notes | more)
    if not conditions:
        yield entry.on_record("other").noting(entry.notes())
