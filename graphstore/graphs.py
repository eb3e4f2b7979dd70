"""Finds the versions of a graph, and erases them."""

import json
from dataclasses import dataclass

from graphstore.database import Database
from simplifier.errors import InputError, NotFoundError
from simplifier.facts import digest

_ERASE_BATCH = 5_000


@dataclass(frozen=True, slots=True)
class Version:
    """`records` has the numbers of the entities that the source is a record of.

    A batch of independent graphs has one of `ids` for each of its parts. Other graphs have none.
    """

    key: str
    number: int
    digest: str
    facts: int
    entities: int
    records: tuple[int, ...]
    ids: tuple[object, ...]


def graph_key(database: Database, name: str) -> str:
    return digest(database.workspace, name)


def validate_name(name: str) -> str:
    if not name.strip() or len(name) > 300 or not name.isprintable():
        raise InputError("A graph's name has 1 to 300 printable characters.")
    return name


def no_graph(name: str) -> NotFoundError:
    return NotFoundError(f"There is no graph named {name}. `plaingraph graphs` lists them.")


def latest(database: Database, name: str) -> Version | None:
    rows = database.read("graph_latest", graph_key=graph_key(database, name))
    if not rows:
        return None
    node = rows[0]["version"]
    return Version(
        key=node["key"],
        number=node["number"],
        digest=node["digest"],
        facts=node["facts"],
        entities=node["entities"],
        records=tuple(node["records"]),
        ids=tuple(map(json.loads, node["ids"])),
    )


def erase(database: Database, name: str) -> None:
    """Delete a graph and all that derives from it. If this is stopped, running it again ends it."""
    key = graph_key(database, name)
    versions = database.read("graph_versions", graph_key=key)
    if not versions:
        raise no_graph(name)
    database.write("erase_hide", graph_key=key)
    for version in versions:
        _erase_version(database, version["key"])


def erase_drafts(database: Database, own: str) -> None:
    """Delete this draft, unless it was published, and any that a killed import left behind."""
    for row in database.read("version_leftovers", version_key=own):
        _erase_version(database, row["key"])


def _erase_version(database: Database, version_key: str) -> None:
    while database.write("erase_data", version_key=version_key, limit=_ERASE_BATCH)[0]["found"]:
        pass
    database.write("erase_version", version_key=version_key)
