"""How the default profile's cost grows, and how long one small graph waits on a warm server.

    python -m benchmarks.scaling batch FILE [--graphs 50]
    python -m benchmarks.scaling topic FILE [--rounds 3]
    python -m benchmarks.scaling server FILE [--rounds 10]

Every figure is a ratio within one run, with empty result caches and Neo4j's writes included.
"""

import argparse
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import httpx

from benchmarks import serving
from benchmarks.data_files import Row, read_rows
from benchmarks.speed import WARM_UP, ours
from benchmarks.timing import apart, scratch_store, seconds
from simplifier.facts import as_facts

_SUBJECT = "Marlow"
_SMALL_TOPIC = 20
_SERVED_FACTS = 7


def batch(rows: list[Row], count: int) -> None:
    """The small batch is every tenth of the large one by size, so their graphs are alike."""
    large = sorted(rows[WARM_UP:][: 10 * count], key=lambda row: len(str(row["triples"])))
    small = large[5::10]
    Random(0).shuffle(large)
    one, ten = (apart(ours, "general", rows[:WARM_UP], each) for each in (small, large))
    for timing in (one, ten):
        print(f"{timing.graphs} graphs: {timing.seconds:.1f} s, {timing.gigabytes:.2f} GB at most")
    print(f"time {ten.seconds / one.seconds:.1f} times, memory {ten.gigabytes / one.gigabytes:.2f}")


def topic(rows: list[Row], rounds: int) -> None:
    """One subject gets the file's predicates and objects. Small topics are cut from large ones."""
    from simplifier import Simplifier

    triples = list({p: (_SUBJECT, p, o) for row in rows for _, p, o in row["triples"]}.values())
    with scratch_store() as store:

        def timed(some: list[tuple[str, ...]]) -> float:
            def simplify() -> None:
                [whole] = store.load(some, about=_SUBJECT)
                if whole.set_aside or len(whole.facts) < 0.95 * len(some):
                    raise SystemExit("The topic was condensed, so it is not of the stated size.")
                Simplifier().simplify([whole], store)

            return seconds(simplify)

        timed(triples[-_SMALL_TOPIC:])
        size = 10 * _SMALL_TOPIC
        topics = [triples[at * size : (at + 1) * size] for at in range(rounds)]
        large = [timed(each) for each in topics]
        small = [timed(t[at : at + _SMALL_TOPIC]) for t in topics for at in (0, size // 2)]
    means = [sum(times) / len(times) for times in (small, large)]
    print(f"{_SMALL_TOPIC} facts: {means[0]:.1f} s. {size} facts: {means[1]:.1f} s.")
    print(f"time {means[1] / means[0]:.1f} times")


def server(rows: list[Row], rounds: int) -> None:
    """Each request has a workspace of its own, so it finds no result of an earlier one."""
    from simplifier.models.seq2seq import default_narrator
    from simplifier.narration.published import as_graph

    graphs = [row["triples"] for row in rows if len(row["triples"]) == _SERVED_FACTS]
    narrator, pairs = default_narrator(guarded=False), []
    with serving.server() as (_, url), ExitStack() as clients:
        for triples in graphs[: rounds + 2]:
            client, _ = clients.enter_context(serving.scratch_client(url))
            alone = seconds(partial(narrator.narrate, [as_graph(as_facts(triples))], 1))
            pairs.append((alone, seconds(partial(_ask, client, triples))))
    alone, served = (sum(times) / len(times) for times in zip(*pairs[2:], strict=True))
    ratios = [asked / narrated for narrated, asked in pairs[2:]]
    print(f"{len(ratios)} graphs: one narration {alone:.2f} s, one request {served:.2f} s")
    print(f"time {served / alone:.1f} times; median {median(ratios):.1f}, most {max(ratios):.1f}")


def _ask(client: httpx.Client, triples: list[list[str]]) -> None:
    if client.post("/v1/simplify", json={"triples": triples}).status_code != 200:
        raise SystemExit("The server gave no text.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("batch", "topic", "server"))
    parser.add_argument("file", type=Path)
    parser.add_argument("--graphs", type=int, default=50, help="in the small batch")
    parser.add_argument("--rounds", type=int)
    options = parser.parse_args()
    rows = read_rows(options.file)
    Random(0).shuffle(rows)
    if options.measure == "batch":
        batch(rows, options.graphs)
    elif options.measure == "topic":
        topic(rows, options.rounds or 3)
    else:
        server(rows, options.rounds or 10)


if __name__ == "__main__":
    main()
