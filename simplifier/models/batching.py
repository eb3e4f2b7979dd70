"""Runs a batch function once for each distinct input, and remembers the results."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextvars import ContextVar
from typing import Generic, TypeVar

from cachetools import LRUCache

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

# Called before each batch that a model takes. A server sets it, to let short work pass long work.
pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)
_INPUTS_BETWEEN_PAUSES = 64


class Memo(Generic[Key, Value]):
    """Keeps the most recent `size` results, so that memory stays flat over a long batch."""

    def __init__(self, compute: Callable[[list[Key]], Sequence[Value]], size: int = 20_000) -> None:
        self._compute = compute
        self._known: LRUCache[Key, Value] = LRUCache(size)

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        found = {key: self._known[key] for key in keys if key in self._known}
        for missing in _with_pauses([key for key in dict.fromkeys(keys) if key not in found]):
            fresh = dict(zip(missing, self._compute(missing), strict=True))
            self._known.update(fresh)
            found |= fresh
        return [found[key] for key in keys]


def _with_pauses(keys: list[Key]) -> Iterator[list[Key]]:
    if wait := pause.get():
        for start in range(0, len(keys), _INPUTS_BETWEEN_PAUSES):
            wait()
            yield keys[start : start + _INPUTS_BETWEEN_PAUSES]
    elif keys:
        yield keys


def by_length(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Positions grouped into batches of like length that hold about `tokens` tokens."""
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[position] > tokens:
            yield batch
            if wait := pause.get():
                wait()
            batch = []
        batch.append(position)
    if batch:
        yield batch
