"""The process that holds the models. It takes turns at the jobs, and lets short work pass long."""

import threading
from collections import deque
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from time import monotonic

from cachetools import TTLCache

from api.logs import report
from api.reviewing import review
from api.work.children import passable
from api.work.engines import Engines
from api.work.forgetting import release_memory
from api.work.messages import Began, Brief, Ended, Ready, Review, Reviewed
from api.work.orders import Options
from api.work.pauses import Abandoned, Pauses
from api.work.results import PASSING
from api.work.turns import TURN_SIZE, Turns
from graphstore import Store, graphs
from graphstore.connection import Connection
from graphstore.database import Database
from graphstore.service import tasks
from graphstore.service.tasks import Line, OvertakenError, Turn
from simplifier.errors import DatabaseError, PlaingraphError
from simplifier.facts import Topic, as_facts
from simplifier.models.batching import pause
from simplifier.narration.remote import GeneratorUnavailableError, ModelChangedError

# Our own server wakes us. Other servers and the command line are noticed within this time.
_SECONDS_BETWEEN_LOOKS = 1
_SECONDS_BEFORE_RETRY = 5
# spaCy keeps every word that it has met, so it is loaded afresh after this many results.
_RESULTS_REMEMBERED = 20_000


class Worker:
    def __init__(self, pipe: Pipe, brief: Brief, database: Database) -> None:
        self._pipe, self._brief, self._database = pipe, brief, database
        self._engines = Engines(brief.profiles)
        self._turns = Turns(self._engines)
        self._woken = threading.Event()
        self._reviews: deque[Review] = deque()
        self._served: dict[Line, float] = {}
        self._resting: TTLCache[str, None] = TTLCache(100_000, _SECONDS_BEFORE_RETRY)
        self._erasures = graphs.erasures(database)
        self._remembered = 0
        self._is_ready = False

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        has_worked = False
        while True:
            self._woken.clear()
            try:
                self._warm_up()
                if self.step():
                    has_worked = True
                    continue
            except DatabaseError as error:
                report(error)
            if has_worked:
                release_memory()
                has_worked = False
            self._woken.wait(_SECONDS_BETWEEN_LOOKS)

    def step(self) -> bool:
        """Do the next piece of work, and say whether there was one."""
        erasures = graphs.erasures(self._database)
        if self._remembered > (_RESULTS_REMEMBERED if erasures == self._erasures else 0):
            self._turns.forget()
            self._remembered = 0
        self._erasures = erasures
        reviewed = self._review()
        return self._serve(only_short=False) or reviewed

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._receive()

    def _receive(self) -> None:
        if isinstance(message := self._pipe.recv(), Review):
            self._reviews.append(message)
        self._woken.set()

    def _warm_up(self) -> None:
        if self._is_ready or "warm-up" in self._resting:
            return
        try:
            if self._brief.warm_up:
                facts = as_facts([("The tenant", "must pay", "rent"), ("Rent", "due", "1 May")])
                self._engines.simplifier(Options("health")).simplify([Topic(facts)])
                self._engines.splitter(Options()).split(["The rent is due, and you must pay it."])
        except PlaingraphError as error:
            report(error)
            self._resting["warm-up"] = None
        else:
            self._is_ready = True
            self._pipe.send(Ready())

    def _review(self) -> bool:
        if not self._reviews:
            return False
        asked = self._reviews.popleft()
        self._remembered += 1
        store, like = Store(self._database.of(asked.workspace)), self._engines.simplifier_like
        answer: str | PlaingraphError
        # If it ends the worker, the turn that it interrupted is not to blame.
        self._pipe.send(Began(asked.workspace, "", ()))
        try:
            answer = review(store, like, asked.snapshot, asked.action, asked.key)
        except Exception as error:
            if isinstance(error, ModelChangedError):
                self._engines.change_narrator()
            answer = passable(error)
        self._pipe.send(Ended("", 0))
        self._pipe.send(Reviewed(asked.number, answer))
        return True

    def _serve(self, *, only_short: bool) -> bool:
        """Give a turn to the line that has waited longest, so that no workspace starves another."""
        heads = tasks.heads(self._database, self._brief.server, list(self._resting))
        self._served = {line: self._served.get(line, 0) for line in heads}
        lines = [line for line in heads if line.short or not only_short]
        if not lines:
            return False
        line = min(lines, key=lambda line: (self._served[line], not line.short))
        self._served[line] = monotonic()
        database = self._database.of(line.workspace)
        if turn := tasks.take(database, heads[line], self._brief.server, TURN_SIZE):
            self._work(turn, line.short)
        return True

    def _work(self, turn: Turn, is_short: bool) -> None:
        keys, results = tuple(task.key for task in turn.tasks), 0
        self._pipe.send(Began(turn.database.workspace, turn.job, keys))
        earlier = pause.set(None if is_short else Pauses(turn, self._woken, self._serve_short))
        try:
            results = self._turns.work(turn)
        except Abandoned:
            self._give_back(turn, keys, OvertakenError())
        except Exception as error:
            self._give_back(turn, keys, error)
        finally:
            pause.reset(earlier)
            self._remembered += max(1, results)
            self._pipe.send(Ended(turn.job, results))

    def _give_back(self, turn: Turn, keys: tuple[str, ...], error: Exception) -> None:
        if isinstance(error, ModelChangedError):
            self._engines.change_narrator()
        elif not isinstance(error, OvertakenError):
            report(error)
        if isinstance(error, GeneratorUnavailableError):
            self._resting[turn.job] = None
        tasks.give_back(turn.database, turn.job, keys, crashed=not isinstance(error, PASSING))

    def _serve_short(self) -> bool:
        earlier = pause.set(None)
        try:
            reviewed = self._review()
            return self._serve(only_short=True) or reviewed
        finally:
            pause.reset(earlier)


def main(pipe: Pipe, brief: Brief) -> None:
    Worker(pipe, brief, Database("default", Connection(brief.login, patience=5))).run()
