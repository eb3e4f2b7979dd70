"""Writes finished texts back to the user's nodes. Nothing else ever writes to them."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import neo4j

from graphstore.live.elements import WRITTEN, Node, element_id, mark_of
from graphstore.live.reading import LINK_PLACE
from graphstore.live.server import run, transaction
from graphstore.store import Store
from simplifier.errors import InputError
from simplifier.records import Result


@dataclass(frozen=True, slots=True)
class Written:
    """`node` is the element id."""

    run: str
    node: str
    property: str


def write_back(store: Store, runs: Sequence[str], name: str, uri: str) -> list[Written]:
    """Set the property `name` of the node that each run is about: for all of them, or for none."""
    if not name.strip() or not name.isprintable() or len(name) > 100 or name == WRITTEN:
        raise InputError(
            f"A property's name has 1 to 100 printable characters, and is not {WRITTEN}."
        )
    topics = {info.run: info.about for info in store.runs(limit=sys.maxsize)}
    results: dict[str, Result] = {}
    for result in map(store.result, dict.fromkeys(runs)):
        about = topics.get(result.run) or ""
        if not element_id(about):
            raise InputError(
                f"The run {result.run} is not about one node of a Neo4j database. "
                "Use `plaingraph pull --neo4j`, then `simplify --graph NAME --about NODE`."
            )
        if results.setdefault(about, result) is not result:
            raise InputError(f"The runs {results[about].run} and {result.run} are about one node.")
    with transaction(uri, writing=True) as opened:
        for about, result in results.items():
            _write(opened, _same_node(opened, about, result), name, result)
    return [Written(result.run, element_id(about), name) for about, result in results.items()]


def _same_node(opened: neo4j.Transaction, about: str, result: Result) -> Node:
    """The id may have passed to another node, even to one of the same name."""
    told = [fact for sentence in result.sentences for fact in sentence.facts]
    pairs = [{f.subject_id, f.object_id} for f in told if f.place.startswith(LINK_PLACE)]
    neighbours = {end for pair in pairs if about in pair for end in pair - {about}}
    neighbours = set(filter(element_id, neighbours))
    name, others = element_id(about), [element_id(end) for end in neighbours]
    found = [Node(**row["node"]) for row in run(opened, "nodes_by_id", ids=[name])]
    near = {
        Node(**row["node"]).entity_id for row in run(opened, "neighbours", id=name, others=others)
    }
    if not found or found[0].entity_id != about or near != neighbours:
        raise InputError(
            f"The node that the run {result.run} is about has changed, or is not in this database. "
            "Nothing was written. Pull the graph and simplify it again."
        )
    return found[0]


def _write(opened: neo4j.Transaction, node: Node, name: str, result: Result) -> None:
    if name in node.data:
        raise InputError(
            f"The property {name} of the node that the run {result.run} is about holds your own "
            "data. Nothing was written. Choose another name."
        )
    marks = [mark for mark in node.marks if str(mark).rpartition("=")[0] != name]
    properties = {name: result.text, WRITTEN: [*marks, mark_of(name, result.text)]}
    run(opened, "set_properties", id=node.id, properties=properties).consume()
