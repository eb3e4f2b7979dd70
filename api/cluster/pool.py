"""A command's or a server's view of the workers: who they are, and what each has in hand."""

import pickle
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic, sleep
from typing import Any

from cachetools import TTLCache

from api.cluster.actor import code_mark
from api.cluster.library import ClusterError, be_impatient, connected, require_answer
from api.cluster.requests import Greeting, Request
from graphstore.database import Database
from graphstore.identity import identity

_SECONDS_BETWEEN_LOOKS = 2
_SECONDS_OF_DOUBT = 120
_SECONDS_LEFT_OUT = 30
_FATAL = (
    "A worker stopped each time that it had one part of the input, "
    "perhaps for lack of memory. Start its node with fewer workers."
)


class NodeLostError(ClusterError):
    """The worker's node has gone, so Ray cannot start it again. Another worker can do the work."""


class FatalWorkError(ClusterError):
    """The worker died each time that Ray gave it this work."""


class Pool:
    """Nodes may come and go. A worker gets work once it has answered the greeting as the first did.

    `refusals` collects the errors of those that did not.
    """

    def __init__(self, ray: Any, address: str, database: Database, greeting: Greeting) -> None:
        self.signature: str | None = None
        self.refusals: list[Exception] = []
        self._ray, self._address, self._greeting = ray, address, greeting
        self._database_id = identity(database)
        self._actors: dict[str, Any] = {}
        self._idle: deque[str] = deque()
        self._calls: dict[Any, tuple[str, Request]] = {}
        self._doubts: dict[str, tuple[float, Request]] = {}
        self._left_out: TTLCache[str, None] = TTLCache(100_000, _SECONDS_LEFT_OUT)
        self._look()

    @property
    def size(self) -> int:
        return len(self._idle) + len(self._calls)

    @property
    def has_room(self) -> bool:
        return bool(self._idle)

    @property
    def in_hand(self) -> list[Request]:
        return [request for _, request in (*self._calls.values(), *self._doubts.values())]

    def start(self, request: Request) -> None:
        self._send(self._idle.popleft(), request)

    def finished(self, seconds: float) -> list[tuple[Request, Any]]:
        """Requests with their answers, which may be errors. It waits this long for the first."""
        if monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS:
            self._look()
        if not self._calls:
            sleep(seconds)
            return []
        calls = self._ray.wait(list(self._calls), timeout=seconds)[0]
        return [done for call in calls if (done := self._heard(call))]

    def abort(self, request: Request) -> bool:
        """End the worker that is at this, if one is. Ray starts it again."""
        for call, (name, held) in list(self._calls.items()):
            if held is request:
                self._ray.cancel(call)
                self._ray.kill(self._actors[name], no_restart=False)
                del self._calls[call]
                self._send(name, self._greeting)
                return True
        return False

    def cancel(self) -> None:
        for call in self._calls:
            self._ray.cancel(call)
        # The message must leave before this process does.
        if self._calls:
            self._ray.wait(list(self._calls), num_returns=len(self._calls), timeout=1)

    def _heard(self, call: Any) -> tuple[Request, Any] | None:
        (name, request), answer = self._calls.pop(call), self._answer(call)
        if isinstance(answer, FatalWorkError):
            # Ray takes a while to tell a lost node from a worker that keeps dying. So the worker
            # is greeted until it answers or is declared lost, and only then is its work blamed.
            since, _ = self._doubts.setdefault(name, (monotonic(), request))
            if monotonic() - since < _SECONDS_OF_DOUBT:
                self._send(name, self._greeting)
                return None
        _, held = self._doubts.pop(name, (0, request))
        if isinstance(answer, NodeLostError):
            del self._actors[name]
        elif not isinstance(request, Greeting) or self._agrees(answer):
            self._idle.append(name)
        else:
            del self._actors[name]
            self._left_out[name] = None
        if held is not request and not isinstance(answer, NodeLostError):
            answer = FatalWorkError(_FATAL)
        return None if isinstance(held, Greeting) else (held, answer)

    def _look(self) -> None:
        """GPUs word texts otherwise than CPUs do, so where there are any, only they take work."""
        # Ray itself would wait a minute for its first node, and then end this process.
        require_answer(self._address)
        names = self._ray.util.list_named_actors()
        for name in [name for name in names if name.startswith("gpu/")] or names:
            if name not in self._actors and name not in self._left_out:
                with suppress(ValueError):
                    self._actors[name] = self._ray.get_actor(name)
                    self._send(name, self._greeting)
        self._looked = monotonic()

    def _send(self, name: str, request: Request) -> None:
        packed = pickle.dumps((self._database_id, request))
        self._calls[self._actors[name].call.remote(code_mark(), packed)] = name, request

    def _answer(self, call: Any) -> Any:
        errors = self._ray.exceptions
        try:
            packed = self._ray.get(call)
        except (errors.ActorDiedError, errors.ActorUnschedulableError, errors.ObjectLostError):
            return NodeLostError("A node of the cluster stopped each time that it had one input.")
        except errors.RayError:
            return FatalWorkError(_FATAL)
        if packed is None:
            return ClusterError("A worker has another release of Plaingraph. Install one on all.")
        return pickle.loads(packed)

    def _agrees(self, answer: str | Exception) -> bool:
        if isinstance(answer, str) and self.signature in (None, answer):
            self.signature = answer
            return True
        if isinstance(answer, str):
            parts = sorted(set(answer.split()) ^ set(str(self.signature).split()))
            answer = ClusterError(f"The workers' models differ: {', '.join(parts)}.")
        self.refusals.append(answer)
        return False


@contextmanager
def pool_at(address: str, database: Database, greeting: Greeting) -> Iterator[Pool]:
    """Work that is still in hand at the end is cancelled."""
    be_impatient()
    with connected(address) as ray:
        pool = Pool(ray, address, database, greeting)
        try:
            yield pool
        finally:
            pool.cancel()
