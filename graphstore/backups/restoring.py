"""Reads a backup twice: to its end for faults, and then into drafts that are published together."""

import secrets
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from graphstore import graphs
from graphstore.backups import layout
from graphstore.backups.layout import Backup, Line, Tally, batches
from graphstore.backups.rekeying import Rekeying
from graphstore.database import Database, Run
from simplifier.errors import ConflictError, DatabaseError, InputError

_DISTURBED = "The workspace was changed while it was being restored. Nothing was restored."


def restore(database: Database, path: Path) -> Backup:
    if not path.is_file():
        raise InputError(f"There is no file {path}. A backup is read twice, so a pipe will not do.")
    try:
        with path.open("rb") as file:
            tally = _verify(file, path.name, database.workspace)
            _prepare(database)
            taken = [
                r
                for ids in batches(tally.runs)
                for r in database.read("server_runs_taken", ids=ids)
            ]
            renamed = {row["id"]: secrets.token_hex(6) for row in taken}
            _store(
                database, map(Rekeying(database.workspace, renamed), layout.read(file, path.name))
            )
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    return replace(tally.of(database.workspace), renamed=renamed)


def _verify(file: IO[bytes], name: str, workspace: str) -> Tally:
    tally = Tally()
    try:
        deque(map(Rekeying(workspace, {}), tally(layout.read(file, name))), maxlen=0)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise layout.damaged(name) from error
    return tally


def _prepare(database: Database) -> None:
    [target] = database.read("backup_target")
    if target["in_use"]:
        raise ConflictError(
            f"The workspace {database.workspace} has graphs, and a backup needs an empty one. "
            "Choose another with --workspace."
        )
    for key in target["leftovers"]:
        graphs.erase_drafts(database, key)


def _store(database: Database, lines: Iterable[Line]) -> None:
    drafts: list[Line] = []
    try:
        for line in lines:
            if "graph" in line:
                drafts.append(line)
                key = graphs.graph_key(database, line["graph"])
                database.write(
                    "backup_begin", graph_key=key, name=line["graph"], version_key=line["key"]
                )
            elif "audit" in line:
                database.write("backup_add_audit", entries=line["audit"])
            else:
                _add(database, drafts[-1]["key"], line)
        database.transaction(partial(_publish, drafts))
    except BaseException:
        # If the database is gone, the next restore clears these away.
        with suppress(DatabaseError):
            for draft in drafts:
                graphs.erase_drafts(database, draft["key"])
        raise


def _add(database: Database, version: str, line: Line) -> None:
    """Runs share their source facts, so an earlier line may have brought some of this one's."""
    nodes = line["nodes"]
    keys = [node if isinstance(node, str) else node["properties"].get("key") for node in nodes]
    described = {at: node for at, node in enumerate(nodes) if not isinstance(node, str)}
    rows = database.read(
        "backup_find",
        entities=[node for node in nodes if isinstance(node, str)],
        facts=[keys[at] for at, node in described.items() if node["label"] == "PgFact"],
        version_key=version,
    )
    known = {row["key"]: row["id"] for row in rows}
    ids = {at: known[key] for at, key in enumerate(keys) if key in known}
    for batch in batches({"at": at, **node} for at, node in described.items() if at not in ids):
        added = database.write("backup_add_nodes", nodes=batch, version_key=version)
        ids |= {row["at"]: row["id"] for row in added}
    if len(ids) < len(nodes) or version not in known:
        raise ConflictError(_DISTURBED)
    links = [[kind, ids[a], ids[b], properties] for kind, a, b, properties in line["links"]]
    runs = [at for at, node in described.items() if node["label"] == "PgRun"]
    links += [["OF", ids[at], known[version], {}] for at in runs]
    for some in batches(links):
        if database.write("backup_add_links", links=some)[0]["added"] != len(some):
            raise ConflictError(_DISTURBED)


def _publish(drafts: list[Line], run: Run) -> None:
    if run("backup_publish", versions=drafts)[0]["published"] != len(drafts):
        raise ConflictError(_DISTURBED)
