"""Measures what sharing a generator gains, and checks that it changes no text.

python -m benchmarks.generator [--sample N] [--clients N] [--beams N]
"""

import argparse
import json
import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from benchmarks.data_files import OWN, read_rows
from simplifier import RemoteNarrator
from simplifier.models.seq2seq import Seq2SeqNarrator


@contextmanager
def served() -> Iterator[RemoteNarrator]:
    token = secrets.token_hex(16)
    command = [Path(sys.executable).with_name("plaingraph"), "serve-generator", "--port", "0"]
    settings = os.environ | {"PLAINGRAPH_GENERATOR_TOKEN": token}
    with subprocess.Popen(command, env=settings, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(
                m[1] for line in server.stderr if (m := re.match(r"Listening on (\S+)", line))
            )
            yield RemoteNarrator(url, token=token)
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=96)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--beams", type=int, default=1)
    options = parser.parse_args()
    rows = read_rows(OWN / "health.jsonl", sample=options.sample)
    graphs = [tuple(map(tuple, row["triples"][:2])) for row in rows]
    local = Seq2SeqNarrator()
    with served() as remote:

        def one_graph_each(clients: int) -> list[list[str]]:
            with ThreadPoolExecutor(clients) as pool:
                return list(pool.map(lambda g: remote.narrate([g], options.beams)[0], graphs))

        ways: dict[str, Callable[[], list[list[str]]]] = {
            "in this process, one call": lambda: local.narrate(graphs, options.beams),
            "generator, one call": lambda: remote.narrate(graphs, options.beams),
            "generator, 1 client, a graph a call": lambda: one_graph_each(1),
            f"generator, {options.clients} clients, a graph a call": lambda: one_graph_each(
                options.clients
            ),
        }
        for narrator in (local, remote):
            narrator.narrate(graphs[:1], options.beams)
        baseline = None
        for way, run in ways.items():
            start = time.perf_counter()
            texts = run()
            seconds = time.perf_counter() - start
            base_seconds, base_texts = baseline = baseline or (seconds, texts)
            figures = {
                "way": way,
                "graphs_per_second": round(len(graphs) / seconds, 1),
                "time_ratio": round(seconds / base_seconds, 2),
                "texts_that_differ": sum(a != b for a, b in zip(texts, base_texts, strict=True)),
            }
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
