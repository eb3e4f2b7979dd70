"""Keeps the workers busy with a stream of pieces, and gives their answers in order."""

from collections import Counter, deque
from collections.abc import Iterator
from time import monotonic
from typing import Any

from api.cluster.library import ClusterError
from api.cluster.pool import NodeLostError, Pool
from api.cluster.requests import Piece
from api.logs import log

# For each worker, this many pieces may be in hand or wait for a slower one before them.
_AHEAD = 4
_MOST_LOSSES = 3
_SECONDS_WITHOUT_WORKERS = 60


def in_order(pool: Pool, pieces: Iterator[Piece]) -> Iterator[Any]:
    """Ray tries a piece again on its worker. Only if the whole node is lost does it move."""
    order: deque[str] = deque()
    moving: deque[Piece] = deque()
    answers: dict[str, Any] = {}
    losses, manned = Counter[str](), monotonic()
    upcoming = next(pieces, None)
    while upcoming or order:
        while moving and pool.has_room:
            pool.start(moving.popleft())
        while upcoming and pool.has_room and len(order) < _AHEAD * pool.size:
            pool.start(upcoming)
            order.append(upcoming.token)
            upcoming = next(pieces, None)
        if order and order[0] in answers:
            if isinstance(answer := answers.pop(order.popleft()), Exception):
                raise answer
            yield answer
            continue
        for piece, answer in pool.finished(1):
            assert isinstance(piece, Piece)
            if isinstance(answer, NodeLostError) and losses[piece.token] < _MOST_LOSSES:
                losses[piece.token] += 1
                moving.append(piece)
            else:
                answers[piece.token] = answer
        while pool.refusals:
            log.warning("A new worker is left out. %s", pool.refusals.pop())
        if pool.size:
            manned = monotonic()
        elif monotonic() - manned > _SECONDS_WITHOUT_WORKERS:
            raise ClusterError("The cluster has lost all its workers.")
