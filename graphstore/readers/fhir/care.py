"""Requests, medicines, and events such as procedures and vaccinations."""

from collections.abc import Iterator
from dataclasses import replace

from graphstore.readers.fhir import values
from graphstore.readers.fhir.dosage import dosage, timing
from graphstore.readers.fhir.elements import Element, table
from graphstore.readers.fhir.entries import IN_ERROR, Entry, Statement, a


def _medicine(entry: Entry) -> dict[str, str]:
    """The dosage, and what the Medication resource adds to the medicine's name."""
    notes = dosage(entry.element.all("dosageInstruction", "dosage"), entry.resource)
    if written := entry.element.text("renderedDosageInstruction"):
        notes["instructions"] = values.listed([notes.get("instructions", ""), written], ". ")
    medication = entry.named_resource()
    if medication and medication.type == "Medication":
        element = medication.element
        if not any(map(str.isdigit, entry.name)) or entry.name.split()[-2:-1] == ["code"]:
            parts = (
                values.listed(
                    (
                        values.all_words(part, medication, name)
                        for name in ("item[x]", "strength[x]")
                    ),
                    " ",
                )
                for part in element.all("ingredient")
            )
            notes["contains"] = values.listed(parts, " and ")
            notes["form"] = values.all_words(element, medication, "form", "doseForm")
        if element.code("status") == IN_ERROR:
            notes["warning"] = "the medicine's own record was entered in error"
    return notes


def request(entry: Entry, rank: str = "care", past: str = "other") -> Statement:
    """Only an order is a prescription, and one that says "do not" is never told as one."""
    kinds, notes = table("kinds"), entry.notes()
    intent = entry.element.code("intent")
    noun = entry.noun
    if intent in kinds["request_intents"] and not noun.endswith(intent):
        noun = kinds["request_intents"][intent]
    status = kinds["request_statuses"].get(entry.status)
    if not status:
        status, notes["status"] = "recorded", entry.status_words
    is_open = status in ("current", "paused", "recorded")
    if not entry.element.flag("doNotPerform"):
        return entry.say(f"has {a(status)} {noun} for", rank if is_open else past).noting(notes)
    if (status, noun) == ("current", entry.noun):
        return entry.say("must not be given", "warning").noting(notes)
    noun = "order" if noun == entry.noun else noun
    said = entry.say(
        f"has {a(status)} {noun} not to be treated with", "warning" if is_open else past
    )
    return said.noting(notes)


def prescription(entry: Entry) -> Iterator[Statement]:
    said = request(entry, "medicine", "past medicine").noting(_medicine(entry))
    if said.qualifiers.get("dose", "").endswith(f" needed for {said.qualifiers.get('reason')}"):
        del said.qualifiers["reason"]
    if said.predicate.endswith(" prescription for"):
        # A renewal stops the old prescription. Told beside the new one, it would read as "stop".
        is_over = entry.status in ("stopped", "completed", "ended", "cancelled")
        earlier = f"had an earlier, {entry.status} prescription for"
        said = replace(
            said,
            series=("prescription", said.object_id or said.object),
            supersedes=entry.status == "active",
            earlier=earlier * (is_over and "reason for the status" not in said.qualifiers),
            counted="prescribed",
        )
    yield said


def order(entry: Entry) -> Iterator[Statement]:
    said = request(entry)
    due = entry.element.one("occurrence[x]")
    yield said.noting({"due": timing(due, entry.resource)} if "repeat" in due.names else {})


def care_plan(entry: Entry) -> Iterator[Statement]:
    # US Core gives every plan this category, which names nothing.
    names = [entry.words(each) for each in entry.element.all(*entry.kind["what"])]
    entry.name = next((n for n in names if n and "assess plan" not in values.spaced(n)), "")
    entry.label = entry.name or entry.label
    steps: dict[str, list[str]] = {}
    for activity in entry.element.all("activity"):
        status, name = _activity(entry, activity)
        steps.setdefault(status, []).append(name)
    said = request(entry)
    description = entry.element.text("description").rstrip(".")
    notes = {status: values.listed(names, " and ") for status, names in steps.items()}
    yield said.noting(
        notes | {"description": description * (description != entry.name.rstrip("."))}
    )


def _activity(entry: Entry, activity: Element) -> tuple[str, str]:
    detail = activity.one("detail")
    if not detail:
        # The request that it names has a status of its own, and is told by itself.
        return "refers to", entry.words(activity.one("reference", "plannedActivityReference"))
    name = values.listed(
        [
            values.all_words(detail, entry.resource, "code", "product[x]", "description"),
            values.all_words(detail, entry.resource, "quantity"),
            (daily := entry.words(detail.one("dailyAmount"))) and f"{daily} a day",
            timing(due, entry.resource)
            if "repeat" in (due := detail.one("scheduled[x]")).names
            else entry.words(due),
        ]
    )
    status = values.spaced(detail.code("status")) or "listed"
    if detail.flag("doNotPerform"):
        return f"things not to do, {status}", name
    return f"steps {status}", name


def event(entry: Entry) -> Iterator[Statement]:
    """A resource that is told wholly from its entry in kinds.toml."""
    notes = entry.notes()
    if (needed := entry.kind.get("needs")) and needed not in notes:
        return
    is_medicine = entry.resource.type.startswith("Medication")
    if is_medicine:
        notes |= _medicine(entry)
    if not (says := entry.kind["says"].get(entry.status)):
        said = entry.on_record(
            "medicine" if entry.resource.type == "MedicationStatement" else "other"
        )
        yield said.noting(notes | {"time": entry.words(entry.when)})
        return
    predicate, rank = says
    said = entry.say(predicate, rank).noting(notes)
    if rank == "past medicine" or entry.status == "on-hold":
        # "Has stopped X, on 5 May" would turn the day it was taken into the day it was stopped.
        yield said.noting({"time of use": entry.words(entry.when)})
        return
    if rank == "event":
        series = (predicate, said.object_id or said.object, *sorted(notes.items()))
        said = replace(said, series=series, supersedes=True, earlier=entry.kind.get("earlier", ""))
    yield said.noting(entry.dated(entry.when))


def other(entry: Entry) -> Iterator[Statement]:
    """A kind with no wording of its own keeps every element, so that none of its sense is lost."""
    element, noun = entry.element, entry.noun
    told = ("status", "clinicalStatus", "verificationStatus", "code")
    unread = [name for name in element.names if name not in told]
    rank = table("kinds")["other"]["ranks"].get(entry.resource.type, "other")
    notes = values.spelled_out(element, unread, entry.resource) | {"status": entry.statuses}
    if entry.name:
        yield entry.say(f"has {a(noun)} on record for", rank).noting(notes)
    else:
        yield entry.say("has a record of", rank, a(noun)).noting(notes)
