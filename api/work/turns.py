"""Works through one turn at a job, and stores what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cachetools import LRUCache
from tenacity import Retrying, retry_if_exception_type, wait_fixed

from api.work.engines import Engines
from api.work.orders import Options
from api.work.pieces import Piece, pieces_of, require_protected, size_of, store_triples
from api.work.results import PASSING, HeldHistory, failure, outcomes_of
from graphstore.service.jobs import Outcome
from graphstore.service.tasks import Advance, Task, Turn
from simplifier.errors import DatabaseError, InputError, UnreachableError

# The facts of one turn: enough for the models to work in batches, and little to lose in a crash.
TURN_SIZE = 64
MOST_CRASHES = 3
# A start that came to nothing was most likely a restart, but may have taken the whole server down.
MOST_STARTS = 12

_FATAL = "This input stopped the worker, or could not be stored, each time. If large, divide it."
_NOTHING = "The graph has only identifiers and bookkeeping, so there is no text. Try keep_all."
_OPEN_GRAPHS = 32


@dataclass(slots=True)
class _Share:
    """What one task brings to a turn. `rest` has its later pieces, if it may have any."""

    task: Task
    pieces: list[Piece] = field(default_factory=list)
    rest: Iterator[Piece] | None = None
    fault: Outcome | None = None


class Turns:
    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        # A graph of many texts takes many turns. Each goes on from where the last one stopped.
        self._open: LRUCache[tuple[str, int], Iterator[Piece] | None] = LRUCache(_OPEN_GRAPHS)

    def forget(self) -> None:
        self._open.clear()
        self._engines.forget()

    def work(self, turn: Turn) -> int:
        """Gives the number of results that it stored."""
        options, history = Options.read(turn.options), HeldHistory()
        try:
            shares = self._shares(turn, options)
        except InputError as error:
            doomed = [Advance(task, [failure(error)], True) for task in turn.all_tasks()]
            turn.finish(doomed, history.store)
            return len(doomed)
        pieces = [piece for share in shares for piece in share.pieces]
        outcomes = iter(outcomes_of(pieces, options, self._engines, history))
        advances = [
            Advance(
                share.task,
                [next(outcomes) for _ in share.pieces] + ([share.fault] if share.fault else []),
                share.rest is None,
            )
            for share in shares
        ]
        patiently = Retrying(wait=wait_fixed(1), retry=retry_if_exception_type(UnreachableError))
        patiently(turn.finish, advances, history.store)
        for share in shares:
            if share.rest:
                self._open[share.task.key, share.task.told + len(share.pieces)] = share.rest
        return sum(len(advance.outcomes) for advance in advances)

    def _shares(self, turn: Turn, options: Options) -> list[_Share]:
        """An InputError from here is a fault of the options, and so of the whole job."""
        first = turn.tasks[0]
        if first.crashes >= MOST_CRASHES or first.starts > MOST_STARTS:
            return [_Share(first, fault=Outcome(error=_FATAL, ours=True))]
        profile = self._engines.profile(options.profile)
        if turn.is_first:
            require_protected(turn, options, profile)
        versions = store_triples(turn)
        return [
            _share(
                task,
                self._open.pop((task.key, task.told), None)
                or pieces_of(turn.database, task, options, profile, versions.get(task.key, "")),
            )
            for task in turn.tasks
        ]


def _share(task: Task, pieces: Iterator[Piece]) -> _Share:
    share, room = _Share(task), 1 if task.is_suspect else TURN_SIZE
    try:
        for piece in pieces:
            share.pieces.append(piece)
            room -= size_of(piece)
            if room <= 0 and task.told + len(share.pieces) < task.texts:
                share.rest = pieces
                break
    except (*PASSING, DatabaseError):
        raise
    except Exception as error:
        share.fault = failure(error)
    if not (share.pieces or share.fault or task.told):
        share.fault = Outcome(error=_NOTHING)
    return share
