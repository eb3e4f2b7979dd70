"""Stores versions of graphs, selects topics from them, and erases them."""

import hashlib
import json
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from graphstore.database import Database
from graphstore.nodes import fact_from, fact_prefix, fact_properties
from graphstore.readers import Input
from simplifier.errors import DatabaseError, InputError, NotFoundError
from simplifier.facts import MAX_TOPIC_FACTS, Fact, Topic, digest
from simplifier.progress import progress
from simplifier.wording.labels import tidy
from simplifier.wording.predicates import is_limit

_BATCH = 5_000


def graph_key(database: Database, name: str) -> str:
    return digest(database.workspace, name)


def _content_digest(inputs: Sequence[Input]) -> str:
    """The same for the same facts, whatever their order and their places."""
    hashed = hashlib.sha256()
    for item in inputs:
        hashed.update(digest(item.id, sorted(fact.id for fact in item.facts)).encode())
    return hashed.hexdigest()


def save(database: Database, name: str, inputs: Sequence[Input]) -> int:
    """Store the inputs as the parts of a new version, unless nothing changed. Gives its number."""
    if not name.strip() or len(name) > 300 or not name.isprintable():
        raise InputError("A graph's name has 1 to 300 printable characters.")
    key, content = graph_key(database, name), _content_digest(inputs)
    for row in database.read("graph_versions", graph_key=key):
        if row["latest"] and row["digest"] == content:
            return int(row["number"])
        if row["abandoned"]:
            _erase_version(database, row["key"])
    draft = secrets.token_hex(8)
    total = sum(len(item.facts) for item in inputs)
    try:
        database.write("version_begin", graph_key=key, name=name, version_key=draft)
        for rows in _batches(_entity_rows(draft, inputs)):
            database.write("version_add_entities", version_key=draft, entities=rows)
        with progress("Storing facts", total) as advance:
            for rows in _batches(_fact_rows(draft, inputs)):
                database.write("version_add_facts", version_key=draft, facts=rows)
                advance(len(rows))
        ids = [json.dumps(item.id) for item in inputs]
        published = database.write(
            "version_publish", version_key=draft, digest=content, facts=total, ids=ids
        )
        if not published:
            raise DatabaseError(f"The graph {name} was erased during its import. Import it again.")
        return int(published[0]["number"])
    finally:
        # If the server is gone, the draft stays hidden and a later import clears it.
        with suppress(DatabaseError):
            for row in database.read("graph_versions", graph_key=key):
                if row["key"] == draft and row["number"] is None:
                    _erase_version(database, draft)


def _batches(rows: Iterator[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    while batch := list(islice(rows, _BATCH)):
        yield batch


def _entity_key(version_key: str, entity_id: str) -> str:
    return digest(version_key, entity_id)


def _lookup(version_key: str, label: str) -> str:
    return digest(version_key, tidy(label).casefold())


def _entity_rows(version_key: str, inputs: Sequence[Input]) -> Iterator[dict[str, Any]]:
    labels: dict[str, str] = {}
    for item in inputs:
        for fact in item.facts:
            labels.setdefault(fact.subject_id, fact.subject)
            labels.setdefault(fact.object_id, fact.object)
    for entity_id, label in labels.items():
        key, lookup = _entity_key(version_key, entity_id), _lookup(version_key, label)
        yield {"key": key, "id": entity_id, "label": label, "lookup": lookup}


def _fact_rows(version_key: str, inputs: Sequence[Input]) -> Iterator[dict[str, Any]]:
    numbered = ((part, fact) for part, item in enumerate(inputs) for fact in item.facts)
    for position, (part, fact) in enumerate(numbered):
        where = {
            "key": fact_prefix(version_key, part) + fact.id,
            "part": part,
            "position": position,
        }
        yield {
            "subject": _entity_key(version_key, fact.subject_id),
            "object": _entity_key(version_key, fact.object_id),
            "properties": fact_properties(fact) | where,
        }


def topics(database: Database, name: str, about: str | None) -> list[Topic]:
    """One topic for each part of the latest version, or for each part that names `about`."""
    versions = database.read("graph_versions", graph_key=graph_key(database, name))
    version = next((row for row in versions if row["latest"]), None)
    if version is None:
        raise NotFoundError(f"There is no graph named {name}. `plaingraph graphs` lists them.")
    # One fact past the limit is enough for Topic to refuse, without reading a large graph.
    limit = MAX_TOPIC_FACTS * len(version["ids"]) + 1
    entity_id = ""
    if about is None:
        rows = database.read("version_facts", version_key=version["key"], limit=limit)
    else:
        entity = _find_entity(database, version["key"], about)
        entity_id = entity["id"]
        rows = database.read("entity_facts", key=entity["key"], limit=limit * 20)
        if len(rows) < limit * 20:
            rows = [row for row in rows if row["direct"] or is_limit(row["fact"]["predicate"])]
    parts: dict[int, list[Fact]] = defaultdict(list)
    for row in rows:
        parts[row["fact"]["part"]].append(fact_from(row["fact"]))
    return [
        Topic(tuple(facts), json.loads(version["ids"][part]), entity_id, version["key"], part)
        for part, facts in parts.items()
        if about is None or any(entity_id in (f.subject_id, f.object_id) for f in facts)
    ]


def _find_entity(database: Database, version_key: str, about: str) -> Any:
    key, lookup = _entity_key(version_key, about), _lookup(version_key, about)
    found = database.read("entity_find", key=key, lookup=lookup)
    found = [row for row in found if row["id"] == about] or found
    if not found:
        raise NotFoundError(f"The graph has no entity with the id or label {about!r}.")
    if len(found) > 1:
        choices = ", ".join(repr(row["id"]) for row in found)
        raise InputError(f"Several entities have the label {about!r}. Give one id: {choices}.")
    return found[0]


def erase(database: Database, name: str) -> None:
    """Delete a graph and all that derives from it. If this is stopped, running it again ends it."""
    key = graph_key(database, name)
    versions = database.read("graph_versions", graph_key=key)
    if not versions:
        raise NotFoundError(f"There is no graph named {name}. `plaingraph graphs` lists them.")
    database.write("erase_hide", graph_key=key)
    for version in versions:
        _erase_version(database, version["key"])


def _erase_version(database: Database, version_key: str) -> None:
    while database.write("erase_data", version_key=version_key, limit=_BATCH)[0]["deleted"]:
        pass
    database.write("erase_version", version_key=version_key)
