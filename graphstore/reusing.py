"""Gives a topic that has not changed a copy of its earlier run, so that no model need run.

The copy belongs to the topic's own version and leads to that version's rows. So it is listed,
reviewed, backed up and erased as any run is, and outlives the run that it was made from.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from graphstore.database import Database, Run
from graphstore.nodes import Properties, content_key, fact_prefix, task_key, topic_properties
from graphstore.recording import ERASED, add_facts
from simplifier.errors import RefusedError
from simplifier.facts import Topic


@dataclass(frozen=True, slots=True)
class Copy:
    """A `run` for a topic, which `copy_runs` will make from the run `origin`."""

    topic: Topic
    signature: str
    origin: str
    run: str = field(default_factory=lambda: secrets.token_hex(6))


def carried_over(database: Database, topics: Sequence[Topic], signature: str) -> list[Copy | None]:
    """A copy for each topic whose last finished run was of another version of the same graph."""
    alike = _alike(database, topics, signature, same_graph=True)
    return [
        Copy(topic, signature, run["id"]) if run and run["version_key"] != topic.version else None
        for topic, run in zip(topics, alike, strict=True)
    ]


def finished_runs(database: Database, topics: Sequence[Topic], signature: str) -> list[str | None]:
    """Each topic's own finished run, or else a copy, made now, of one with the same content."""
    tasks = [task_key(topic, signature) for topic in topics]
    own = {row["task"]: row["run"] for row in database.read("run_finished", tasks=tasks)}
    others = {task: topic for task, topic in zip(tasks, topics, strict=True) if task not in own}
    alike = _alike(database, list(others.values()), signature, same_graph=False)
    copies = {}
    for (task, topic), run in zip(others.items(), alike, strict=True):
        if run and _is_own(run, topic):
            own[task] = run["id"]
        elif run:
            copies[task] = Copy(topic, signature, run["id"])
    try:
        copy_runs(database, list(copies.values()))
    except RefusedError:
        # A graph was erased since the look-up. If it is their own, the topics' runs will say so.
        copies = {}
    own |= {task: copy.run for task, copy in copies.items()}
    return list(map(own.get, tasks))


def copy_runs(database: Database, copies: Sequence[Copy]) -> None:
    """All are stored, or none."""
    rows = [
        {
            "id": copy.run,
            "origin": copy.origin,
            "version_key": copy.topic.version,
            "properties": topic_properties(copy.topic, copy.signature),
        }
        for copy in copies
    ]

    def work(run: Run) -> None:
        add_facts(run, (copy.topic for copy in copies))
        if run("run_copy", runs=rows)[0]["copied"] != len(rows):
            raise RefusedError(ERASED)
        run("run_copy_links", runs=rows)

    if rows:
        database.transaction(work)


def _alike(
    database: Database, topics: Sequence[Topic], signature: str, *, same_graph: bool
) -> list[Properties | None]:
    rows = [[content_key(topic, signature), topic.version] for topic in topics]
    found = database.read("run_alike", rows=rows, same_graph=same_graph) if rows else []
    runs = {row["at"]: row["run"] for row in found}
    return [runs.get(at) for at in range(len(rows))]


def _is_own(run: Properties, topic: Topic) -> bool:
    """A restore makes a run's task from the order of its facts, and a copy keeps its origin's."""
    own = fact_prefix(topic.version, topic.part), json.dumps(topic.id)
    return (run["fact_prefix"], run["input_id"]) == own
