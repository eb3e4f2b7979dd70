"""A resource about a patient, and the statements that are made from it."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from graphstore.readers.fhir import quantities, values
from graphstore.readers.fhir.elements import Element, table
from graphstore.readers.fhir.index import Resource

IN_ERROR = "entered-in-error"

# STU3's flags, which R4 turned into statuses.
_NOT_DONE = ("notDone", "notGiven", "wasNotGiven", "wasNotTaken", "notPerformed")


@dataclass(frozen=True, slots=True)
class Statement:
    """A fact about the patient, before it is weighed against the others.

    Of the statements in one `series`, a later one that `supersedes` gives this one its `earlier`
    predicate. `counted` names the qualifier that says how often the same statement was made.
    """

    predicate: str
    object: str
    rank: str
    place: str
    qualifiers: dict[str, str] = field(default_factory=dict)
    object_id: str = ""
    datatype: str = ""
    moment: str = ""
    series: tuple[Hashable, ...] = ()
    supersedes: bool = False
    earlier: str = ""
    counted: str = ""

    def noting(self, qualifiers: dict[str, str]) -> "Statement":
        return replace(
            self, qualifiers=self.qualifiers | {n: v for n, v in qualifiers.items() if v}
        )


def a(words: str) -> str:
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


class Entry:
    """What every kind of resource has: a name, a status, a time and notes."""

    def __init__(self, resource: Resource) -> None:
        self.resource = resource
        self.element = element = resource.element
        self.is_known = resource.type in table("kinds")["kinds"]
        self.kind: dict[str, Any] = table("kinds")["kinds"].get(resource.type, {})
        self.noun: str = self.kind.get("noun") or values.spaced(resource.type) or "record"
        self.what = element.one(*self.kind.get("what", ["code"]))
        self.name = self.words(self.what)
        self.label = self.name or self.kind.get("unnamed") or f"an unnamed {self.noun}"
        self.when = element.one(*self.kind.get("when", []))
        self.verification = element.code("verificationStatus").lower()
        self.status = element.code("clinicalStatus", "lifecycleStatus", "status").lower()
        if IN_ERROR in (self.status, self.verification):
            self.status = IN_ERROR
        elif any(map(element.flag, _NOT_DONE)) or element.raw("taken") == "n":
            self.status = "not-done"
        elif adherence := element.one("adherence").code("code"):
            self.status = adherence

    def words(self, element: Element) -> str:
        return values.words(element, self.resource)

    def all_words(self, *names: str) -> str:
        return values.all_words(self.element, self.resource, *names)

    def dated(self, element: Element, *, ongoing: bool = False) -> dict[str, str]:
        return values.dated(element, self.resource, ongoing=ongoing)

    @property
    def status_words(self) -> str:
        return values.spaced(self.status) or "not stated"

    @property
    def statuses(self) -> str:
        return values.listed(map(values.spaced, [self.status, self.verification]))

    def named_resource(self) -> Resource | None:
        """The resource that gives this one its name, such as a prescription's Medication."""
        if not self.what.names:
            return None
        inner = self.what.one("reference")
        return self.resource.resolve(inner if inner.names else self.what)

    def notes(self) -> dict[str, str]:
        """The qualifiers of this kind of resource, and those that any may have."""
        named = {
            "note": ["note"],
            "reason": ["reason[x]"],
            "reason for the status": ["statusReason"],
        }
        for name, elements in self.kind.get("notes", {}).items():
            named[name] = named.get(name, []) + elements
        found = {name: self.all_words(*elements) for name, elements in named.items()}
        flags = self.kind.get("flags", {})
        found |= dict(note for name, note in flags.items() if self.element.flag(name))
        return {name: text.rstrip(".") for name, text in found.items() if text.rstrip(".")}

    def say(self, predicate: str, rank: str, label: str = "", **more: Any) -> Statement:
        # Two things that have no name are not thereby the same thing.
        unnamed = "" if self.name or label else f"{self.resource.key or self.element.place}#what"
        return Statement(
            predicate,
            label or self.label,
            rank,
            self.element.place,
            object_id=unnamed,
            moment=quantities.moment(self.when),
            **more,
        )

    def on_record(self, rank: str) -> Statement:
        """Claims no more than that the record exists, for a status with no wording of its own."""
        said = self.say(f"has {a(self.noun)} on record for", rank)
        return said.noting({"status": self.status_words})
