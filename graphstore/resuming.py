"""Carries on a batch of texts from where an earlier run of it stopped."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from graphstore import history
from graphstore.database import Database
from graphstore.nodes import task_key
from simplifier.facts import Topic
from simplifier.records import Result

Stream = Callable[[Iterator[Topic]], Iterable[Result]]

_PAGE = 16


def resume(
    database: Database, topics: Iterable[Topic], signature: str, stream: Stream
) -> Iterator[Result]:
    """A result for each topic, in order: a finished run's if there is one, or else a new one."""
    tasks = _with_runs(database, iter(topics), signature)
    for topic, run in tasks:
        if run is None:
            yield from _merged(database, chain([(topic, run)], tasks), stream)
        else:
            yield history.result(database, run)


def _with_runs(
    database: Database, topics: Iterator[Topic], signature: str
) -> Iterator[tuple[Topic, str | None]]:
    while page := list(islice(topics, _PAGE)):
        keys = [task_key(topic, signature) for topic in page]
        runs = {row["task"]: row["run"] for row in database.read("run_finished", tasks=keys)}
        yield from zip(page, map(runs.get, keys), strict=True)


def _merged(
    database: Database, tasks: Iterator[tuple[Topic, str | None]], stream: Stream
) -> Iterator[Result]:
    """The stream reads ahead, so the finished runs that it passes wait for their turn."""
    passed: deque[str | None] = deque()

    def unfinished() -> Iterator[Topic]:
        for topic, run in tasks:
            passed.append(run)
            if run is None:
                yield topic

    for result in stream(unfinished()):
        while (earlier := passed.popleft()) is not None:
            yield history.result(database, earlier)
        yield result
    yield from (history.result(database, run) for run in passed if run is not None)
