"""Reads the graph around a run's facts, in the run's own version or in a later one."""

import json
from collections.abc import Iterator
from itertools import chain

from graphstore import history
from graphstore.accounts import Account
from graphstore.database import Database
from graphstore.graphs import Version
from graphstore.nodes import id_lookup, name_lookup, part_of
from graphstore.selecting import StoredGraph, context, neighbourhood
from graphstore.selecting.stored import Entity, in_order
from simplifier.facts import Fact
from simplifier.wording.predicates import is_limit


def graph_of(database: Database, run: str) -> StoredGraph:
    node = history.context(database, run)["version"]
    plain = {name: node[name] for name in ("key", "number", "digest", "facts", "entities")}
    ids = tuple(map(json.loads, node["ids"]))
    return StoredGraph(database, Version(**plain, records=tuple(node["records"]), ids=ids))


def limits_of(graph: StoredGraph, found: Account, fact: Fact) -> list[Fact]:
    """The conditions on a fact's ends, and theirs in turn. The run may have selected none."""
    part = part_of(found.run)
    ends = [_entity(graph, part, name) for name in (fact.subject_id, fact.object_id)]
    limited = [end for end in ends if end and end.limited]
    if not limited:
        return []
    edges = graph.outward(limited, list(filter(is_limit, graph.predicates(limited))))
    return [edge.fact for edge in in_order(edges + context.conditions(graph, limited[0], edges))]


def topic_in(graph: StoredGraph, found: Account, own: StoredGraph) -> Iterator[Fact]:
    """The facts of a run's topic in any version, before a profile condenses or drops them."""
    part = _same_part(own.version, part_of(found.run), graph.version)
    if part is None:
        return iter(())
    about = found.run.get("about")
    if about is None:
        return _whole(graph, part)
    first = _entity(own, part_of(found.run), about)
    main = _entity(graph, part, about, first.label if first else "")
    if main is None:
        return iter(())
    version = graph.version
    if main.record and len(version.records) == 1 and not version.ids:
        return _whole(graph, part)
    edges = in_order(chain.from_iterable(neighbourhood.around(graph, main).values()))
    edges += context.conditions(graph, main, edges)
    # A run goes one step further for the lay names of the entity's neighbours.
    neighbours = {end.id: end for edge in edges for end in (edge.subject, edge.object) if end}
    onward = {(f.subject_id, f.predicate) for f in found.sources.values() if f.object_id != about}
    ends = [neighbours[name] for name, _ in onward if name in neighbours and name != main.id]
    beyond = graph.outward(ends, sorted({predicate for _, predicate in onward}))
    edges += [edge for edge in beyond if (edge.subject.id, edge.fact.predicate) in onward]
    return (edge.fact for edge in in_order(edges))


def _whole(graph: StoredGraph, part: int) -> Iterator[Fact]:
    for page in graph.pages():
        yield from (edge.fact for edge in graph.outward(e for e in page if e.part == part))


def _same_part(own: Version, part: int, other: Version) -> int | None:
    """An entry of a batch is known by its id, or else by its place."""
    name = own.ids[part] if own.ids else None
    if other.key != own.key and other.ids and name is not None:
        return other.ids.index(name) if name in other.ids else None
    return part if other.ids else 0


def _entity(graph: StoredGraph, part: int, name: str, label: str = "") -> Entity | None:
    """By its id. Ids can be row numbers, so a label that only one entity has will also do."""
    key = graph.version.key
    rows = graph.database.read(
        "entity_find", id_lookup=id_lookup(key, name), lookup=name_lookup(key, label)
    )
    for rank in (0, 1):
        ranked = graph.entities(row["key"] for row in rows if row["rank"] == rank)
        if len(alike := [entity for entity in ranked if entity.part == part]) == 1:
            return alike[0]
    return None
