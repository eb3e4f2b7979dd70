"""Gathers statements into one record for each patient, with what matters most first."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from graphstore.readers.fhir import values
from graphstore.readers.fhir.elements import table
from graphstore.readers.fhir.entries import Statement
from graphstore.readers.fhir.index import Index, Resource, likeness, version
from graphstore.readers.fhir.quantities import is_before, times
from graphstore.readers.fhir.telling import tell
from graphstore.readers.ledger import Ledger
from simplifier.facts import MAX_TOPIC_FACTS, Fact, digest

_UNNAMED = "Patient"


class Patients:
    """Gives each patient one id, however the resources refer to them."""

    def __init__(self) -> None:
        self.labels: dict[str, str] = {}
        self._first: dict[str, str] = {}

    def of(self, resource: Resource) -> str:
        """Empty for a resource that is about nobody, such as an Organization."""
        if resource.type == "Patient":
            return self._known(resource)
        subject = resource.element.one("patient", "subject")
        if subject.names and not {"coding", "text"} & set(subject.names):
            if target := resource.resolve(subject):
                return self._known(target)
            address = subject.raw("reference").partition("/_history/")[0]
            display = values.reference(subject, resource)
            return self._named(address or f"Patient/{digest(repr(subject.value))[:8]}", display)
        if resource.container and resource.type == "Observation":
            return self.of(resource.container)
        is_clinical = resource.type in table("kinds")["kinds"] and resource.type != "Device"
        return self._named(f"Patient/unnamed-{resource.document}", "") if is_clinical else ""

    def _known(self, patient: Resource) -> str:
        mark = likeness(patient)
        name = patient.key or f"{patient.type}/{digest(mark)[:8]}"
        if self._first.setdefault(name, mark) != mark:
            name = f"{name}~{digest(mark)[:8]}"
        return self._named(name, values.title(patient))

    def _named(self, name: str, label: str) -> str:
        if self.labels.get(name, _UNNAMED) == _UNNAMED:
            self.labels[name] = label or _UNNAMED
        return name


def facts(index: Index, ledger: Ledger) -> Iterator[Fact]:
    kinds, patients = table("kinds"), Patients()
    records: dict[str, list[Statement]] = defaultdict(list)
    untold: list[tuple[Resource, str]] = []
    for resource in _newest(index.resources, ledger):
        if resource.container and resource.type not in ("Observation", "Patient"):
            continue
        if resource.type in kinds["billing"]:
            untold.append((resource, f"billing resources ({resource.type})"))
        elif resource.type in kinds["administrative"]:
            untold.append((resource, f"administrative resources ({resource.type})"))
        elif patient := patients.of(resource):
            records[patient] += tell(resource, ledger)
        else:
            untold.append((resource, f"resources that are about no patient ({resource.type})"))
    if not any(records.values()):
        for resource, _ in untold:
            yield from _plain_facts(resource, ledger)
        return
    ledger.skipped.update(reason for _, reason in untold)
    for patient, statements in records.items():
        if statements:
            ledger.records += [patient] * (patient not in ledger.records)
            ledger.kinds[patient] = "patient"
            ordered = _in_order(_counted(_superseded(statements), ledger))
            for said in _within_limit(ordered, ledger):
                yield Fact.of(
                    patients.labels[patient],
                    said.predicate,
                    said.object,
                    subject_id=patient,
                    object_id=said.object_id,
                    qualifiers=said.qualifiers,
                    datatype=said.datatype,
                    place=said.place,
                )


def _newest(resources: list[Resource], ledger: Ledger) -> Iterator[Resource]:
    """An old version may call a prescription active that has since been stopped."""

    def identity(resource: Resource) -> tuple[str, str]:
        outer = resource.container or resource
        owner = outer.element.value.get("subject") or outer.element.value.get("patient")
        return outer.url or outer.key or str(id(outer)), repr(owner)

    newest: dict[tuple[str, str], tuple[int, str]] = {}
    for resource in resources:
        if not resource.container:
            name = identity(resource)
            newest[name] = max(version(resource), newest.get(name, (0, "")))
    seen = set()
    for resource in resources:
        name = identity(resource)
        content = name, digest(repr(resource.element.value))
        if version(resource.container or resource) < newest[name] or content in seen:
            ledger.skipped["copies and older versions of a resource"] += not resource.container
        else:
            seen.add(content)
            yield resource


def _superseded(statements: list[Statement]) -> Iterator[Statement]:
    latest: dict[object, Statement] = {}
    for said in statements:
        if said.supersedes and said.moment >= latest.get(said.series, said).moment:
            latest[said.series] = said
    for said in statements:
        last = latest.get(said.series)
        if not (last and said.earlier and is_before(said.moment, last.moment)):
            yield said
        else:
            yield replace(said, predicate=said.earlier, rank="earlier")


def _counted(statements: Iterator[Statement], ledger: Ledger) -> Iterator[Statement]:
    same: dict[object, list[Statement]] = defaultdict(list)
    for said in statements:
        same[said.predicate, said.object, said.object_id, *sorted(said.qualifiers.items())].append(
            said
        )
    for group in same.values():
        last = max(group, key=lambda said: said.moment)
        if len(group) > 1 and last.counted:
            last = last.noting({last.counted: times(str(len(group)))})
        elif len(group) > 1:
            ledger.skipped["resources that repeat what another says"] += len(group) - 1
        yield last


def _in_order(statements: Iterator[Statement]) -> list[Statement]:
    """By rank, then the newest first."""
    ranks = table("kinds")["ranks"]
    newest_first = sorted(statements, key=lambda said: said.moment, reverse=True)
    return sorted(newest_first, key=lambda said: ranks.index(said.rank))


def _within_limit(ordered: list[Statement], ledger: Ledger) -> list[Statement]:
    """Routine history gives way, oldest first, so that a long record is still one text."""
    ranks = table("kinds")["ranks"]
    vital = sum(ranks.index(said.rank) < ranks.index("result") for said in ordered)
    keep = max(vital, MAX_TOPIC_FACTS)
    if len(ordered) > keep:
        reason = (
            f"older or routine entries past the {MAX_TOPIC_FACTS:,} facts of a patient's record"
        )
        ledger.skipped[reason] += len(ordered) - keep
    return ordered[:keep]


def _plain_facts(resource: Resource, ledger: Ledger) -> Iterator[Fact]:
    """With no patient's record to tell, a resource is described element by element."""
    element, kind = resource.element, values.spaced(resource.type)
    name = resource.key or f"{resource.type}/{digest(repr(element.value))[:8]}"
    label = values.title(resource) or f"the {kind}"
    said = values.spelled_out(element, element.names, resource)
    said["patient"] = values.all_words(element, resource, "patient", "subject")
    warning = {"warning": "the record has a special rule that may reverse its meaning"}
    ledger.kinds[name] = kind
    for predicate, text in said.items():
        if text and text != label:
            yield Fact.of(
                label,
                predicate,
                text,
                subject_id=name,
                qualifiers=warning if resource.modifiers else None,
                datatype="string",
                place=element.place,
            )
