"""Makes only those texts of a batch that no earlier run has made."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from more_itertools import constrained_batches

from graphstore import history, reusing
from graphstore.database import Database
from simplifier.facts import Topic, size_of
from simplifier.records import Result

Stream = Callable[[Iterable[Topic]], Iterable[Result]]

# The topics of a page are looked up, and copied, together.
_PAGE_FACTS = 300


def resume(
    database: Database, topics: Iterable[Topic], signature: str, stream: Stream
) -> Iterator[Result]:
    """A result for each topic, in order: a finished run's if there is one, or else a new one."""
    tasks = (
        task
        for page in _pages(topics)
        for task in zip(page, reusing.finished_runs(database, page, signature), strict=True)
    )
    for topic, run in tasks:
        if run is None:
            yield from _merged(database, chain([(topic, run)], tasks), stream)
        else:
            yield history.result(database, run)


def carry_over(
    database: Database, topics: Sequence[Topic], signature: str, stream: Stream
) -> Iterator[Result]:
    """As `resume`, but a topic of a first version, or with a run in its own, gets a new run."""
    runs: list[str | None] = []
    for page in _pages(topics):
        copies = reusing.carried_over(database, page, signature)
        reusing.copy_runs(database, [copy for copy in copies if copy])
        runs += [copy.run if copy else None for copy in copies]
    others = [topic for topic, run in zip(topics, runs, strict=True) if run is None]
    made = iter(stream(others) if others else ())
    for run in runs:
        yield next(made) if run is None else history.result(database, run)
    # The stream has its own ending, such as closing a progress bar.
    yield from made


def _pages(topics: Iterable[Topic]) -> Iterator[Sequence[Topic]]:
    return constrained_batches(topics, _PAGE_FACTS, get_len=size_of, strict=False)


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
