"""One workspace's graphs and history."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from graphstore import graphs, history
from graphstore.database import Database
from graphstore.readers import Input, read_graph, read_topics
from graphstore.recording import HistoryWriter
from simplifier.facts import Topic, Triples, as_facts, digest
from simplifier.records import Result, Step

FileName = str | PathLike[str]


@dataclass(frozen=True, slots=True)
class Import:
    """`skipped` counts the rows that were not stored, and `notes` says why."""

    graph: str
    version: int
    facts: int
    skipped: int
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class GraphInfo:
    graph: str
    version: int
    facts: int
    imported: str


@dataclass(frozen=True, slots=True)
class RunInfo:
    """`finished` and `text` are None for a run that is going on or was stopped."""

    run: str
    graph: str
    version: int
    about: str | None
    profile: str
    search: str
    seed: int
    started: str
    finished: str | None
    text: str | None


class Store(HistoryWriter):
    """Opens the server that NEO4J_URI names, or else the managed one, starting it if need be."""

    def __init__(self, workspace: str = "default") -> None:
        super().__init__(Database(workspace))

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def import_files(self, paths: Sequence[FileName], name: str) -> Import:
        """Store the facts of these files as one graph. Changed data makes a new version."""
        contents = read_graph([Path(path) for path in paths])
        version = graphs.save(self._database, name, [Input(contents.facts)])
        return Import(name, version, len(contents.facts), contents.skipped, contents.notes)

    def load(self, *sources: FileName | Triples, about: str | None = None) -> list[Topic]:
        """Store files, or lists of triples, each under a name made from its content.

        Gives their topics: one for each source, or for each line of a JSON Lines batch. Nothing is
        stored unless every source can be read.
        """
        read = [
            (Path(source).name, read_topics(Path(source), limited=about is None))
            if isinstance(source, str | PathLike)
            else ("triples", [Input(Topic(as_facts(source)).facts)])
            for source in sources
        ]
        topics = []
        for stem, inputs in read:
            mark = digest([(item.id, [(f.id, f.place) for f in item.facts]) for item in inputs])
            name = "".join(letter if letter.isprintable() else "_" for letter in stem)
            graphs.save(self._database, f"{name}@{mark[:8]}", inputs)
            topics += self.topics(f"{name}@{mark[:8]}", about)
        return topics

    def topics(self, graph: str, about: str | None = None) -> list[Topic]:
        """The latest version of a stored graph, or its facts about one entity (an id or label)."""
        return graphs.topics(self._database, graph, about)

    def graphs(self) -> list[GraphInfo]:
        return [GraphInfo(**row) for row in self._database.read("graph_list")]

    def runs(self, graph: str | None = None, limit: int = 20) -> list[RunInfo]:
        """The newest runs first."""
        key = None if graph is None else graphs.graph_key(self._database, graph)
        return [
            RunInfo(**row) for row in self._database.read("run_list", graph_key=key, limit=limit)
        ]

    def result(self, run: str) -> Result:
        """A finished run, as `Simplifier.simplify` gave it."""
        return history.result(self._database, run)

    def history(self, run: str) -> list[Step]:
        return history.steps(self._database, run)

    def snapshot(self, snapshot: str) -> "history.StoredSnapshot":
        """Here and below, a run's id stands for the snapshot that it chose."""
        return history.snapshot(self._database, snapshot)

    def diff(self, before: str, after: str) -> "history.Difference":
        return history.difference(self.snapshot(before), self.snapshot(after))

    def why(self, snapshot: str, sentence: int | None = None) -> "list[history.Provenance]":
        """The source facts behind one sentence (counted from 1), or behind each."""
        return history.provenance(self.snapshot(snapshot), sentence)

    def erase(self, graph: str) -> None:
        """Delete every version of a graph, with its runs."""
        graphs.erase(self._database, graph)
