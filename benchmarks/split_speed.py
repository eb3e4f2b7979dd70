"""The whole splitting pipeline against the transformer pipeline's bare parse of the same text.

    python -m benchmarks.split_speed FILE... [--sample 200] [--rounds 1] [--plugin FOLDER]

Each row of a file has a `source`, which is one input. The pipeline includes segmenting, the guard,
the scores and Neo4j. Each side runs in a process of its own, and is timed after it has loaded its
models on other rows. Processor time and memory include the managed Neo4j server's.

"bare" is the published weights in our own float32 code, which batches by length. "spaCy" is the
pipeline as published. It needs its plug-in, in a folder apart from this environment.
"""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

import psutil

from benchmarks.data_files import read_rows
from benchmarks.timing import Stages, apart, peak_gigabytes, scratch_store

_WARM_UP = 20


@dataclass(frozen=True)
class Timing:
    loading: float
    wall: float
    processor: float
    gigabytes: float
    server_gigabytes: float
    shares: dict[str, float] = field(default_factory=dict)


def _timed(
    started: float, work: Callable[[list[str]], object], texts: list[str], server: int | None = None
) -> Timing:
    processes = [psutil.Process(), *([psutil.Process(server)] if server else [])]

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), sum(sum(each.cpu_times()[:2]) for each in processes)

    work(texts[:_WARM_UP])
    before = clocks()
    work(texts[_WARM_UP:])
    after = clocks()
    peak = peak_gigabytes()
    held = sum(each.memory_info().rss for each in processes[1:]) / 1e9
    return Timing(before[0] - started, after[0] - before[0], after[1] - before[1], peak, held)


def bare(texts: list[str]) -> Timing:
    started = time.perf_counter()
    from simplifier.amr.parsing import bare_parser
    from simplifier.splitting.documents import Document

    sentences = {text: Document.of(text).sentences for text in texts}
    parse = bare_parser()
    return _timed(started, lambda some: parse([s for t in some for s in sentences[t]]), texts)


def published(texts: list[str], plugin: Path) -> Timing:
    started = time.perf_counter()
    sys.path.append(str(plugin.resolve()))
    import torch

    # The plug-in marks one class of results for TorchScript, which PyTorch no longer has.
    torch.jit.script = lambda marked: marked
    import spacy

    from simplifier.downloads import spacy_pipeline_folder

    pipeline = spacy.load(spacy_pipeline_folder("en_core_web_trf"))
    return _timed(started, lambda some: list(pipeline.pipe(some)), texts)


def whole(texts: list[str]) -> Timing:
    started = time.perf_counter()
    from graphstore.database import own_server
    from graphstore.managed import ManagedServer
    from simplifier import Splitter, Text

    stages, splitter = Stages(), Splitter()

    def split(some: list[str]) -> None:
        stages.seconds.clear()
        splitter.split([Text(text, name="speed") for text in some], store)

    with scratch_store() as store:
        timing = _timed(
            started, split, texts, None if own_server() else ManagedServer().status().pid
        )
        return replace(timing, shares=stages.shares(timing.wall))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=1, help="the median is reported")
    parser.add_argument("--plugin", type=Path, help="a folder with spacy-curated-transformers")
    options = parser.parse_args()
    for path in options.files:
        texts = [row["source"] for row in read_rows(path, sample=options.sample + _WARM_UP)]
        size = sum(map(len, texts[_WARM_UP:]))
        sides = {"whole": (whole, texts), "bare": (bare, texts)}
        sides |= {"spaCy": (published, texts, options.plugin)} if options.plugin else {}
        rounds = [
            {name: apart(*side) for name, side in sides.items()} for _ in range(options.rounds)
        ]
        print(f"{path.name}: {len(texts) - _WARM_UP} rows, {size:,} characters")
        for clock in ("wall", "processor", "loading"):
            spent = {name: median(getattr(r[name], clock) for r in rounds) for name in sides}
            ours = spent.pop("whole")
            others = (
                f"{ours / other:.2f} times {name}'s {other:.1f} s" for name, other in spent.items()
            )
            print(f"  {clock}: {ours:.1f} s, {', '.join(others)}")
        peak = max((each["whole"] for each in rounds), key=lambda timing: timing.gigabytes)
        print(
            f"  memory: {peak.gigabytes:.2f} GB at most, and Neo4j {peak.server_gigabytes:.2f} GB"
        )
        print("  stages: " + ", ".join(f"{name} {part:.0%}" for name, part in peak.shares.items()))


if __name__ == "__main__":
    main()
