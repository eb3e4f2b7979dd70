"""Our profiles beside the paper's plain loop and a single narration, on the same graphs.

    python -m benchmarks.speed FILE [--graphs 100] [--baseline 1] [--side default]

Each side runs in a process of its own, and is timed after it has loaded its models on other graphs.
Its result caches are empty. Our profiles' times include the import and every write to Neo4j. The
baseline takes minutes a graph, so it gets only the graphs in the middle of the sample by size.
"""

import argparse
import json
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.data_files import Row, read_rows
from benchmarks.timing import Stages, apart, peak_gigabytes, scratch_store, seconds
from graphstore import Store
from simplifier.facts import Topic, as_facts

SIDES = ("baseline", "floor", "paper", "default")
WARM_UP = 12


@dataclass(frozen=True)
class Timing:
    graphs: int
    seconds: float
    gigabytes: float
    shares: dict[str, float] = field(default_factory=dict)

    @property
    def rate(self) -> float:
        return self.graphs / self.seconds


def baseline(warm_up: list[Row], rows: list[Row]) -> Timing:
    os.environ["PLAINGRAPH_INT8"] = "0"
    from benchmarks.paper_loop import PaperLoop

    stages, loop = Stages(), PaperLoop()
    stages.watch("narrator", PaperLoop, "narrate")
    loop(Topic(as_facts(warm_up[0]["triples"][:2])), steps=1)
    stages.seconds.clear()
    spent = seconds(lambda: [loop(Topic(as_facts(row["triples"]))) for row in rows])
    return Timing(len(rows), spent, peak_gigabytes(), stages.shares(spent))


def floor(warm_up: list[Row], rows: list[Row]) -> Timing:
    from simplifier.models.seq2seq import default_narrator
    from simplifier.narration.published import as_graph

    narrator = default_narrator(guarded=False)
    narrator.narrate([as_graph(as_facts(warm_up[0]["triples"]))], 1)
    graphs = [as_graph(as_facts(row["triples"])) for row in rows]
    return Timing(len(rows), seconds(lambda: narrator.narrate(graphs, 1)), peak_gigabytes())


def ours(profile: str, warm_up: list[Row], rows: list[Row]) -> Timing:
    stages = Stages()
    with scratch_store() as store:
        simplify_all(profile, warm_up, store)
        if profile != "paper":
            _load_the_parser()
        stages.seconds.clear()
        spent = seconds(lambda: simplify_all(profile, rows, store))
    return Timing(len(rows), spent, peak_gigabytes(), stages.shares(spent))


def simplify_all(profile: str, rows: list[Row], store: Store) -> None:
    """As the command does with a .jsonl file. Only the models outlive the call."""
    from simplifier import Simplifier

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"graphs-{len(rows)}.jsonl")
        path.write_text("".join(json.dumps({"triples": row["triples"]}) + "\n" for row in rows))
        for _ in Simplifier(profile).stream(store.load(path), store):
            pass


def _load_the_parser() -> None:
    """Only a long passage needs it, but the memory figure is for all models together."""
    from simplifier.amr.parsing import SpacyParser

    SpacyParser().parse(["The bank opened."])


def middle(rows: list[Row], count: int) -> list[Row]:
    start = max(0, (len(rows) - count) // 2)
    return sorted(rows, key=lambda row: len(str(row["triples"])))[start : start + count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--graphs", type=int, default=100)
    parser.add_argument("--baseline", type=int, default=1, help="graphs for the baseline")
    parser.add_argument("--side", action="append", choices=SIDES, help="only this; repeatable")
    options = parser.parse_args()
    sample = read_rows(options.file, sample=options.graphs + WARM_UP)
    warm_up, rows = sample[:WARM_UP], sample[WARM_UP:]
    work = {
        "baseline": (baseline, warm_up, middle(rows, options.baseline)),
        "floor": (floor, warm_up, rows),
        "paper": (ours, "paper", warm_up, rows),
        "default": (ours, "general", warm_up, rows),
    }
    found: dict[str, Timing] = {}
    for side in (side for side in SIDES if side in (options.side or SIDES)):
        timing = apart(*work[side])
        print(f"{side}: {timing.graphs} graphs in {timing.seconds:.1f} s")
        print(f"  {timing.rate:.4g} graphs a second, {timing.gigabytes:.2f} GB at most")
        if "baseline" in found:
            print(f"  {timing.rate / found['baseline'].rate:.0f} times the baseline's speed")
        if "floor" in found:
            print(f"  {found['floor'].rate / timing.rate:.1f} times the floor's time")
        for stage, share in timing.shares.items():
            print(f"  {stage}: {share * timing.seconds:.1f} s, {share:.0%}", flush=True)
        found[side] = timing


if __name__ == "__main__":
    main()
