"""The HTTP service under a mixed load on loopback: what is lost, how history reads, and memory.

    python -m benchmarks.load [--clients 16] [--requests 300] [--rounds 1]

It starts `plaingraph serve`, warms it up with one round, and measures the next ones. One more
client reads history about twenty times a second, with the server idle and then under the load.
Memory is that of the server and its children. It erases its graphs, and exits with 1 if a request
was lost or a target missed.
"""

import argparse
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks import serving
from benchmarks.load_mix import Mix

_MOST_SLOWING = 5
_MOST_GROWTH = 1.05
_IDLE_READS = 300


def _megabytes(server: psutil.Process) -> float:
    time.sleep(2)  # The worker gives freed memory back once it is idle.
    return sum(each.memory_info().rss for each in (server, *server.children())) / 1e6


def _read_times(mix: Mix, goes_on: Callable[[int], bool]) -> list[float]:
    rng, times = Random(0), list[float]()
    while goes_on(len(times)):
        began = time.perf_counter()
        mix.read(rng)
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(0.05)
    return times


def _round(mix: Mix, clients: int, requests: int, seed: int) -> tuple[int, list[float]]:
    """The number of requests that failed, and the times of the history reads meanwhile."""
    done = threading.Event()
    with ThreadPoolExecutor(1) as reader, ThreadPoolExecutor(clients) as pool:
        reads = reader.submit(_read_times, mix, lambda _: not done.is_set())
        sent = [pool.submit(*request) for request in mix.plan(requests, Random(seed))]
        try:
            faults = [fault for each in sent if (fault := each.exception())]
        finally:
            done.set()
    for fault in faults:
        print(f"Lost: {fault}", file=sys.stderr)
    return len(faults), reads.result()


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def _measure(server: psutil.Process, mix: Mix, clients: int, requests: int, rounds: int) -> bool:
    mix.simplify(Random(-1))
    lost, _ = _round(mix, clients, requests, seed=0)
    idle, warm = _read_times(mix, lambda count: count < _IDLE_READS), _megabytes(server)
    print(f"Idle: reads {median(idle):.1f} ms, p95 {_p95(idle):.1f} ms. Memory {warm:,.0f} MB.")
    is_met = True
    for number in range(1, rounds + 1):
        began = time.perf_counter()
        failed, reads = _round(mix, clients, requests, seed=number)
        seconds, memory = time.perf_counter() - began, _megabytes(server)
        slowing, growth, lost = _p95(reads) / _p95(idle), memory / warm, lost + failed
        print(
            f"Round {number}: {requests} requests from {clients} clients in {seconds:.0f} s, "
            f"{failed} lost. {len(reads):,} reads {median(reads):.1f} ms, p95 {_p95(reads):.1f} ms "
            f"({slowing:.1f} times idle). Memory {memory:,.0f} MB ({growth:.3f} times warm)."
        )
        is_met = is_met and slowing <= _MOST_SLOWING and growth <= _MOST_GROWTH
    return is_met and not lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--requests", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    with serving.server() as (server, url), serving.scratch_client(url) as (client, store):
        mix = Mix(client)
        is_met = _measure(server, mix, options.clients, options.requests, options.rounds)
        stored = sorted(each.run for each in store.runs(limit=2 * len(mix.runs)))
        print(f"Runs: {len(mix.runs):,} answered, {len(stored):,} stored.")
    sys.exit(0 if is_met and stored == sorted(mix.runs) else 1)


if __name__ == "__main__":
    main()
