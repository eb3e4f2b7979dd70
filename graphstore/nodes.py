"""Converts between records and the properties of their nodes."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from simplifier.facts import Fact
from simplifier.records import Scores

Properties = Mapping[str, Any]


def fact_prefix(version_key: str, part: int) -> str:
    """A source fact's key is this and its id. The parts of a batch may repeat a fact."""
    return f"{version_key}/{part}/"


def fact_properties(fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.id,
        "subject": fact.subject,
        "predicate": fact.predicate,
        "object": fact.object,
        "subject_id": fact.subject_id,
        "object_id": fact.object_id,
        "negated": fact.negated,
        "modality": fact.modality or None,
        "qualifier_names": [name for name, _ in fact.qualifiers] or None,
        "qualifier_values": [value for _, value in fact.qualifiers] or None,
        "datatype": fact.datatype or None,
        "place": fact.place or None,
    }


def fact_from(node: Properties) -> Fact:
    def pairs(first: str, second: str) -> tuple[tuple[str, str], ...]:
        return tuple(zip(node.get(first, ()), node.get(second, ()), strict=True))

    return Fact(
        id=node["id"],
        subject=node["subject"],
        predicate=node["predicate"],
        object=node["object"],
        subject_id=node["subject_id"],
        object_id=node["object_id"],
        negated=node["negated"],
        modality=node.get("modality", ""),
        qualifiers=pairs("qualifier_names", "qualifier_values"),
        datatype=node.get("datatype", ""),
        place=node.get("place", ""),
        sources=tuple(node.get("sources", ())),
        explanations=pairs("terms", "explanations"),
    )


def narration_properties(text: str | None, scores: Scores | None) -> dict[str, Any]:
    return {"text": text, **(asdict(scores) if scores else {})}


def scores_from(node: Properties) -> Scores:
    return Scores(*(node[field.name] for field in fields(Scores)))
