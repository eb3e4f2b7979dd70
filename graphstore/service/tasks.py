"""Jobs, as a worker sees them.

Nothing is claimed. A worker stores its runs in the transaction that advances their tasks, and only
if the tasks are as it found them. So a crash leaves nothing behind, and two workers store one copy.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from graphstore.database import Database, Run
from graphstore.graphs import ERASED
from graphstore.nodes import Properties
from graphstore.service.jobs import Outcome
from simplifier.errors import RefusedError

T = TypeVar("T")

_NEGLECT_MILLISECONDS = 60_000
_STARTS_IN_COMPANY = 2
_PAGE = 64


class OvertakenError(Exception):
    """A task was cancelled, erased, or finished by another worker."""


@dataclass(frozen=True, slots=True)
class Line:
    workspace: str
    short: bool


@dataclass(frozen=True, slots=True)
class Task:
    """`told` counts its stored results. `starts` and `crashes` count since the last of those."""

    key: str
    position: int
    input: str
    texts: int
    told: int
    starts: int
    crashes: int

    @property
    def is_suspect(self) -> bool:
        return _is_suspect(self.starts - 1, self.crashes)


@dataclass(frozen=True, slots=True)
class Advance:
    task: Task
    outcomes: Sequence[Outcome]
    ended: bool


@dataclass(frozen=True, slots=True)
class Turn:
    """The next few tasks of a job. `is_first` tells that it has no result yet."""

    database: Database
    job: str
    options: str
    is_first: bool
    tasks: tuple[Task, ...]

    def stands(self) -> bool:
        return self._stands(self.database.read)

    def guarded(
        self, work: Callable[[Database], T], then: Callable[[Database], None] = lambda _: None
    ) -> T:
        """One transaction, unless this turn was overtaken: `work`, the job's lock, and `then`."""

        def checked(within: Database) -> T:
            done = work(within)
            # The lock comes last, so that the workers of one job do not wait for each other.
            if not within.write("job_lock", job=self.job) or not self._stands(within.read):
                raise OvertakenError
            then(within)
            return done

        try:
            return self.database.atomically(checked)
        except RefusedError:
            if self.stands():
                raise
            raise OvertakenError from None

    def finish(self, advances: Sequence[Advance], record: Callable[[Database], None]) -> None:
        """Store the runs, through `record`, together with the fact that they are done."""
        rows = list(map(_advance_row, advances))

        def advance(within: Database) -> None:
            within.write("task_advance", job=self.job, tasks=rows, erased=ERASED)
            within.write("job_settle", jobs=[self.job])

        self.guarded(record, advance)

    def all_tasks(self) -> Iterator[Task]:
        after = -1
        while rows := self.database.read("task_list", job=self.job, after=after, limit=_PAGE):
            yield from (_task(row["task"]) for row in rows)
            after = rows[-1]["task"]["position"]

    def _stands(self, run: Run) -> bool:
        rows = run("task_standing", tasks=[[task.key, task.told] for task in self.tasks])
        return bool(rows[0]["standing"] == len(self.tasks))


def adopt(database: Database, server: str) -> None:
    database.write("server_jobs_adopt", server=server)


def heads(database: Database, server: str, passed: Sequence[str]) -> dict[Line, str]:
    """The next job of each line."""
    rows = database.read(
        "server_job_lines", server=server, neglect=_NEGLECT_MILLISECONDS, passed=list(passed)
    )
    return {Line(workspace, short): job for workspace, short, job in rows}


def take(
    database: Database, job: str, server: str, size: int, passed: Sequence[str] = ()
) -> Turn | None:
    """Tasks of about `size` facts in all. One that may have ended a worker comes alone.

    `passed` has the keys of those that the caller has in hand already.
    """

    def work(run: Run) -> Turn | None:
        found = run("job_take", job=job, server=server, limit=size, passed=list(passed))
        for options, done, first in (row for row in found if row["tasks"]):
            rows = run("task_begin", keys=list(_fitting(first, size)))
            return Turn(database, job, options, not done, tuple(_task(row[0]) for row in rows))
        return None

    return database.transaction(work)


def give_back(database: Database, job: str, keys: Sequence[str], *, crashed: bool) -> None:
    def work(run: Run) -> None:
        run("job_lock", job=job)
        run("task_return", keys=list(keys), crashes=int(crashed))

    database.transaction(work)


def _fitting(tasks: Sequence[Properties], room: int) -> Iterator[str]:
    for at, task in enumerate(tasks):
        alone = _is_suspect(task["starts"], task["crashes"])
        room -= task["size"]
        if at and (alone or room < 0):
            return
        yield task["key"]
        if alone:
            return


def _is_suspect(earlier_starts: int, crashes: int) -> bool:
    return crashes > 0 or earlier_starts >= _STARTS_IN_COMPANY


def _task(node: Properties) -> Task:
    return Task(*(node[field.name] for field in fields(Task)))


def _advance_row(advance: Advance) -> dict[str, Any]:
    outcomes = [
        {
            "run": each.run,
            "verdict": each.verdict and json.dumps(each.verdict, ensure_ascii=False),
            "error": each.error,
            "ours": each.ours or None,
        }
        for each in advance.outcomes
    ]
    succeeded = sum(each.error is None for each in advance.outcomes)
    row = {"key": advance.task.key, "ended": advance.ended}
    return row | {"outcomes": outcomes, "succeeded": succeeded}
