"""Streams facts into a hidden draft, and makes it a version once the last one has been read."""

import json
import secrets
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from graphstore import graphs
from graphstore.contents import Contents
from graphstore.database import Database
from graphstore.drafts import Batch, Draft
from simplifier.errors import DatabaseError
from simplifier.progress import progress

_DESCRIBED_AT_ONCE = 1_000


@dataclass(frozen=True, slots=True)
class Import:
    """`skipped` counts what gave no fact, and `notes` says why."""

    graph: str
    version: int
    facts: int
    skipped: int
    notes: tuple[str, ...]

    @classmethod
    def of(cls, graph: str, version: int, contents: Contents) -> "Import":
        skipped = +contents.ledger.skipped
        notes = [f"Skipped {what}: {count:,}." for what, count in skipped.most_common()]
        if not contents.facts:
            notes.append("The source is valid, but it gave no facts.")
        return cls(graph, version, contents.facts, skipped.total(), tuple(notes))


def save(database: Database, name: str, contents: Contents) -> Import:
    """Store the contents as a new version, unless the latest one holds the same."""
    graphs.validate_name(name)
    draft = Draft(secrets.token_hex(8))
    batches = draft.batches(contents)
    # A small source is read whole before anything is written.
    opening = list(islice(batches, 2))
    if len(opening) < 2 and (same := unchanged(database, name, contents)):
        return same
    key = graphs.graph_key(database, name)
    try:
        database.write("version_begin", graph_key=key, name=name, version_key=draft.key)
        _write(database, chain(opening, batches))
        descriptions = draft.descriptions(contents.ledger)
        while rows := list(islice(descriptions, _DESCRIBED_AT_ONCE)):
            database.write("version_describe_entities", version_key=draft.key, entities=rows)
        properties = {
            "digest": contents.digest,
            "facts": contents.facts,
            "entities": len(draft.ids),
            "records": draft.records(contents.ledger),
            "ids": [json.dumps(each) for each in contents.ids],
        }
        published = database.write("version_publish", version_key=draft.key, properties=properties)
        if not published:
            raise DatabaseError("The graph was erased during its import. Import it again.")
        return Import.of(name, published[0]["number"], contents)
    finally:
        # If the server is gone, the draft stays hidden and a later import clears it.
        with suppress(DatabaseError):
            graphs.erase_drafts(database, draft.key)


def unchanged(database: Database, name: str, contents: Contents) -> Import | None:
    """The outcome of importing contents that were read to the end, if they are stored already."""
    version = graphs.latest(database, name)
    if version is None or version.digest != contents.digest:
        return None
    return Import.of(name, version.number, contents)


def _write(database: Database, batches: Iterator[Batch]) -> None:
    """The server stores each batch while the next is being read."""
    with progress("Storing facts", None) as advance, ThreadPoolExecutor(1) as writer:
        pending: Future[None] | None = None
        for batch in batches:
            if pending:
                pending.result()
            pending = writer.submit(database.transaction, batch.write)
            advance(batch.facts)
        if pending:
            pending.result()
