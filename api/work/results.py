"""Has the models work on pieces. Their history is held back, to be stored in one transaction."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from api.logs import report
from api.work.engines import Engines
from api.work.orders import Options
from api.work.pieces import Case, Piece, matching
from graphstore import Store
from graphstore.database import Database
from graphstore.service.jobs import Outcome
from graphstore.service.tasks import OvertakenError
from simplifier.errors import InputError, UnreachableError
from simplifier.facts import Topic
from simplifier.narration.remote import GeneratorUnavailableError, ModelChangedError
from simplifier.records import Move, Result, Settings, Start
from simplifier.splitting.records import SplitRun, Text

# These say nothing about the input, which waits for another turn.
PASSING = (OvertakenError, UnreachableError, GeneratorUnavailableError, ModelChangedError)


class HeldHistory:
    """A recorder that only notes what it is told."""

    def __init__(self) -> None:
        self.calls: list[Callable[[Store], None]] = []

    def begin_runs(self, starts: Sequence[Start], settings: Settings) -> None:
        self.calls.append(lambda store: store.begin_runs(starts, settings))

    def record_moves(self, moves: Sequence[Move]) -> None:
        self.calls.append(lambda store: store.record_moves(moves))

    def finish_runs(self, results: Sequence[Result]) -> None:
        self.calls.append(lambda store: store.finish_runs(results))

    def record_splits(self, runs: Sequence[SplitRun], settings: Settings) -> None:
        self.calls.append(lambda store: store.record_splits(runs, settings))

    def store(self, database: Database) -> None:
        for call in self.calls:
            call(Store(database))


def failure(error: Exception) -> Outcome:
    if isinstance(error, InputError):
        return Outcome(error=str(error).encode(errors="replace").decode())
    return Outcome(error=report(error), ours=True)


def outcomes_of(
    pieces: Sequence[Piece], options: Options, engines: Engines, history: HeldHistory
) -> list[Outcome]:
    """One for each piece. If a batch fails, each piece is tried alone, and only it is lost."""
    held = HeldHistory()
    try:
        outcomes = _together(pieces, options, engines, held)
    except PASSING:
        raise
    except Exception as error:
        if len(pieces) == 1:
            return [failure(error)]
        return [outcomes_of([piece], options, engines, history)[0] for piece in pieces]
    history.calls += held.calls
    return outcomes


def _together(
    pieces: Sequence[Piece], options: Options, engines: Engines, history: HeldHistory
) -> list[Outcome]:
    found: dict[int, Outcome] = {}
    alike: dict[Options, dict[int, Topic]] = defaultdict(dict)
    for at, piece in enumerate(pieces):
        if isinstance(piece, Topic):
            # A run stores its options, and must not keep a name from another input's graph.
            alike[replace(options, protect=matching(options.protect, piece))][at] = piece
    for own, topics in alike.items():
        results = engines.simplifier(own).simplify(topics.values(), history)
        found |= {at: Outcome(result.run) for at, result in zip(topics, results, strict=True)}
    if texts := {at: piece for at, piece in enumerate(pieces) if isinstance(piece, Text)}:
        splits = engines.splitter(options).split(texts.values(), history)
        found |= {at: Outcome(result.run) for at, result in zip(texts, splits, strict=True)}
    if cases := {at: piece for at, piece in enumerate(pieces) if isinstance(piece, Case)}:
        verdicts = engines.checker().check_all((c.topic.facts, c.text) for c in cases.values())
        for (at, case), verdict in zip(cases.items(), verdicts, strict=True):
            named = {} if case.topic.id is None else {"id": case.topic.id}
            found[at] = Outcome(verdict=named | verdict.to_json())
    return [found[at] for at in range(len(pieces))]
