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
    """A copy for each topic that has run before, but not yet in its graph's new version."""
    versions = list({topic.version for topic in topics})
    later = {row["key"] for row in database.read("version_later", keys=versions)}
    wanted = {task_key(topic, signature): topic for topic in topics if topic.version in later}
    _, alike = _earlier(database, wanted, signature)
    return [
        Copy(topic, signature, run["id"]) if run and run["version_key"] != topic.version else None
        for topic in topics
        for run in [alike.get(task_key(topic, signature))]
    ]


def finished_runs(database: Database, topics: Sequence[Topic], signature: str) -> list[str | None]:
    """Each topic's own finished run, or else a copy, made now, of one with the same content."""
    tasks = [task_key(topic, signature) for topic in topics]
    wanted = dict(zip(tasks, topics, strict=True))
    own, alike = _earlier(database, wanted, signature)
    own |= {task: run["id"] for task, run in alike.items() if _is_own(run, wanted[task])}
    copies = {
        task: Copy(wanted[task], signature, run["id"])
        for task, run in alike.items()
        if task not in own
    }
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


def _earlier(
    database: Database, topics: dict[str, Topic], signature: str
) -> tuple[dict[str, str], dict[str, Properties]]:
    """By task: the id of a topic's own run, and for the others the newest with the same content."""
    rows = database.read("run_finished", tasks=list(topics)) if topics else []
    own = {row["task"]: row["run"] for row in rows}
    contents = {task: content_key(topics[task], signature) for task in topics if task not in own}
    rows = database.read("run_alike", contents=list(set(contents.values()))) if contents else []
    runs = {row["content"]: row["run"] for row in rows}
    return own, {task: runs[content] for task, content in contents.items() if content in runs}


def _is_own(run: Properties, topic: Topic) -> bool:
    """A restore makes a run's task from the order of its facts, and a copy keeps its origin's."""
    own = fact_prefix(topic.version, topic.part), json.dumps(topic.id)
    return (run["fact_prefix"], run["input_id"]) == own
