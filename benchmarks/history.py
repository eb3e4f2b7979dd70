"""Times every history query with 1,000 snapshots stored and with 100,000, and prints the ratios.

    python -m benchmarks.history [--snapshots N]

A few sample graphs are simplified with the real models. Their runs are then copied inside Neo4j,
with every step, snapshot, sentence and fact, into batches of those graphs. Everything runs on a
managed server in a temporary home, which is deleted at the end.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from api.http.routes.history_views import difference_view, snapshot_view
from benchmarks.data_files import OWN, read_rows
from graphstore import RunFilter, Store, graphs, importing, reusing, runs
from graphstore.contents import Contents
from graphstore.database import Database
from graphstore.managed import ManagedServer
from graphstore.readers import Input, Ledger
from graphstore.reusing import Copy
from graphstore.service import browsing
from graphstore.writers.exports import write_export
from simplifier.facts import Topic, as_facts

FEW = 1_000
TARGET = 2

_SAMPLES = 24
_CLONED = 4
_BATCH = 2_000
_COPIED_AT_ONCE = 200
_REPEATS = 25


def queries(
    database: Database, copy: Copy, graph: str, rare: Topic
) -> dict[str, Callable[[], object]]:
    """What users can ask about a run, its graph, and a topic that no other run shares."""
    store, run, topic = Store(database), copy.run, copy.topic
    [newest] = store.runs(limit=1)

    def listing(graph: str | None = None, **where: object) -> Callable[[], object]:
        return lambda: store.runs(graph, 20, RunFilter(**where))  # type: ignore[arg-type]

    return {
        "history": lambda: store.history(run),
        "show": lambda: (run in store.splits, store.result(run)),
        "why": lambda: store.why(run),
        "diff": lambda: store.diff(f"{run}.0", run),
        "export": lambda: write_export(store, run, "prov", BytesIO()),
        "snapshot page": lambda: snapshot_view(database, f"{run}.0"),
        "diff page": lambda: difference_view(store, run, None),
        "graphs page": lambda: browsing.summaries(database, "", "", 2),
        "approvals": lambda: store.approvals(),
        "runs": listing(),
        "runs, next page": lambda: runs.find(database, None, RunFilter(), 20, newest.position),
        "runs of a graph": listing(graph),
        "runs until a time": listing(until=newest.started),
        "runs of a rare profile": listing(profile="legal"),
        "runs of a rare kind": listing(kind="split"),
        "runs with a score": listing(min_score=0),
        "runs with a score that none has": listing(min_score=1),
        "runs of a common entity": listing(entity=topic.facts[0].subject),
        "runs of a rare entity": listing(entity=rare.facts[0].subject),
        "runs of a fact": listing(fact=rare.facts[0].id),
        "resume look-up": lambda: reusing.finished_runs(database, [topic], copy.signature),
        "reuse look-up": lambda: reusing.carried_over(database, [topic], copy.signature),
        "runs with a fluency that none has": listing(score="fluency", min_score=1),
    }


def cloned(database: Database, graph: str, originals: Sequence[Copy], size: int) -> list[Copy]:
    """Store a batch of the originals' graphs, over and over, with a copy of the run for each."""
    chosen = list(islice(cycle(originals), size))
    entries = [Input(copy.topic.facts, at) for at, copy in enumerate(chosen)]
    importing.save(database, graph, Contents(entries, Ledger()))
    version = graphs.latest(database, graph)
    assert version is not None
    copies = [
        Copy(replace(c.topic, id=at, version=version.key, part=at), c.signature, c.origin)
        for at, c in enumerate(chosen)
    ]
    for start in range(0, size, _COPIED_AT_ONCE):
        reusing.copy_runs(database, copies[start : start + _COPIED_AT_ONCE])
    return copies


def _snapshots(store: Store, run: str) -> int:
    return sum(step.accepted for step in store.history(run))


def _real_runs(store: Store) -> tuple[list[Copy], Topic]:
    """The runs with the most snapshots, and a topic that is not to be cloned."""
    from simplifier import Simplifier, Splitter

    rows = read_rows(OWN / "health.jsonl", sample=_SAMPLES)
    topics = store.load(*(as_facts(row["triples"]) for row in rows), profile="health")
    simplifier = Simplifier("health")
    results = simplifier.simplify(topics, store)
    [rare] = store.load([("The tenant", "must pay", "rent")])
    store.approve(Simplifier("legal").simplify([rare], store)[0].run, "a reviewer")
    Splitter().split(["The rent is due, and you must pay it."], store)
    made = [Copy(t, simplifier.signature, r.run) for t, r in zip(topics, results, strict=True)]
    return sorted(made, key=lambda copy: -_snapshots(store, copy.origin))[:_CLONED], rare


def _times(database: Database, copies: Sequence[Copy], graph: str, rare: Topic) -> dict[str, float]:
    """Each repeat asks about another run, so that one run's pages in memory do not flatter it."""

    def rounds() -> Iterator[dict[str, float]]:
        for copy in Random(0).sample(copies, _REPEATS):
            asked = queries(database, copy, graph, rare).items()
            yield {name: _timed(ask) for name, ask in asked}

    # The first pass has Neo4j plan and compile the statements, and asks about other runs.
    for copy in copies[:_REPEATS]:
        for ask in queries(database, copy, graph, rare).values():
            ask()
    found = list(rounds())
    return {name: median(each[name] for each in found) for name in found[0]}


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1_000 * (time.perf_counter() - start)


def measure(database: Database, many: int) -> None:
    store = Store(database)
    originals, rare = _real_runs(store)
    each = sum(_snapshots(store, copy.origin) for copy in originals) / len(originals)
    stored = sum(_snapshots(store, info.run) for info in store.runs(limit=FEW))
    names = (f"batch {number}" for number in count(1))
    copies: list[Copy] = []
    times = []
    for size in (FEW, many):
        start = time.perf_counter()
        while (missing := round((size - stored) / each) - len(copies)) > 0:
            copies += cloned(database, graph := next(names), originals, min(missing, _BATCH))
        filled = f"{stored + each * len(copies):,.0f} snapshots, with {len(copies):,} copied runs"
        print(f"Stored {filled}, in {time.perf_counter() - start:.0f} s.", flush=True)
        times.append(_times(database, copies, graph, rare))
    print(f"{'query':34}{'few, ms':>9}{'many, ms':>10}{'ratio':>8}")
    ratios = {name: times[1][name] / times[0][name] for name in times[0]}
    for name, ratio in ratios.items():
        print(f"{name:34}{times[0][name]:9.1f}{times[1][name]:10.1f}{ratio:8.2f}")
    worst = max(ratios.values())
    print(f"Largest ratio: {worst:.2f} (target: at most {TARGET})")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time history queries at two sizes.")
    parser.add_argument("--snapshots", type=int, default=100_000, help="the larger size")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("NEO4J_URI", None)
        os.environ["PLAINGRAPH_HOME"] = str(Path(folder, "home"))
        try:
            database = Database("default")
            measure(database, arguments.snapshots)
            database.close()
        finally:
            ManagedServer().stop()


if __name__ == "__main__":
    main()
