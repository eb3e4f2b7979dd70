"""Lists runs, by their graph, date, profile and score, and by what they used or omitted."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Any, Literal

from graphstore.database import Database
from graphstore.graphs import graph_key
from graphstore.nodes import folded, scores_from, term
from simplifier.errors import InputError, NotFoundError
from simplifier.records import Scores

Kind = Literal["simplify", "split"]
Role = Literal["used", "omitted"]
ScoreName = Literal["fluency", "salience", "simplicity", "entity", "total"]
# A run's start in nanoseconds, and its id.
Position = tuple[int, str]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_END_OF_TIME = 2**62
# A page ends inside a millisecond, and the next reads the runs of that millisecond again.
_SPARE = 20
_ALL = 2**31 - 1


@dataclass(frozen=True, slots=True)
class RunInfo:
    """`finished`, `text` and `scores` are None for a run that is going on or was stopped."""

    run: str
    graph: str
    version: int
    about: str | None
    profile: str
    search: str
    seed: int
    started: str
    finished: str | None
    text: str | None
    kind: Kind
    scores: Scores | None
    position: Position = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "position"}


@dataclass(frozen=True, slots=True)
class RunFilter:
    """A run must meet every condition that is given, and each bound counts as met.

    Dates are ISO 8601, in UTC unless they say otherwise. `entity` is an id or a label, and `fact`
    a source fact's id. They look at a run's result, for facts with the `role`, or with either.
    """

    kind: Kind | None = None
    profile: str | None = None
    since: str | None = None
    until: str | None = None
    score: ScoreName = "total"
    min_score: float | None = None
    max_score: float | None = None
    entity: str | None = None
    fact: str | None = None
    role: Role | None = None

    def __post_init__(self) -> None:
        if not all(bound is None or 0 <= bound <= 1 for bound in (self.min_score, self.max_score)):
            raise InputError("A score is between 0 and 1.")
        if self.role and self.entity is None and self.fact is None:
            raise InputError("A role needs the entity or the fact that was used or omitted.")
        self.period()

    def period(self) -> tuple[int, int]:
        """In nanoseconds, from the first that counts to the first that does not."""
        start = 0 if self.since is None else _span(self.since)[0]
        return start, _END_OF_TIME if self.until is None else _span(self.until)[1]


def find(
    database: Database,
    graph: str | None,
    where: RunFilter,
    limit: int,
    after: Position | None = None,
) -> list[RunInfo]:
    """The newest first, from where the last page ended."""
    since, end = where.period()
    until, before = min((end, ""), after or (end, ""))
    facts = _facts(database, where)
    is_scored = where.min_score is not None or where.max_score is not None
    key = None if graph is None else graph_key(database, graph)
    newest = partial(
        database.read,
        "run_list",
        source=_source(database, key, where, facts),
        graph_key=key,
        role=where.role,
        since=since,
        until=until,
        before=before,
        kind=where.kind,
        profile=where.profile,
        score=where.score if is_scored else None,
        least=-1.0 if where.min_score is None else where.min_score,
        most=2.0 if where.max_score is None else where.max_score,
        limit=limit,
    )
    # The runs of some facts come in no order, so all of them are read in any case.
    window = limit + _SPARE if facts is None else _ALL
    while True:
        [(seen, rows)] = newest(window=min(window, _ALL))
        if len(rows) == limit or seen < window:
            return list(map(_info, rows))
        window *= 8


def _source(
    database: Database, key: str | None, where: RunFilter, facts: list[str] | None
) -> dict[str, object]:
    """The index that is likely to hold the fewest other runs. Only a split run has a kind."""
    sources = {
        "facts": facts,
        "graph": key,
        "kind": "split" if where.kind == "split" else None,
        "profile": where.profile,
        "workspace": database.workspace,
    }
    return next({name: value} for name, value in sources.items() if value is not None)


def _facts(database: Database, where: RunFilter) -> list[str] | None:
    """The keys of the facts that are meant. A mistyped name must not pass for an unused one."""
    found: set[str] | None = None
    if where.fact is not None:
        found = {row["key"] for row in database.read("fact_find", id=where.fact, term=None)}
        if not found:
            raise NotFoundError(f"No run has selected a source fact with the id {where.fact}.")
    if where.entity is not None:
        rows = database.read("fact_find", id=None, term=term(where.entity))
        named = {row["key"] for row in rows if where.entity in row["ends"][2:]} | {
            row["key"] for row in rows if folded(where.entity) in map(folded, row["ends"][:2])
        }
        if not named:
            raise NotFoundError(f"No run has selected a fact about {where.entity!r}.")
        found = named if found is None else found & named
    return None if found is None else sorted(found)


def _span(text: str) -> tuple[int, int]:
    """A date stands for its whole day."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise InputError(
            f"{text!r} is not a date such as 2026-03-01, or a time such as 2026-03-01T09:30:00Z."
        ) from error
    try:
        date.fromisoformat(text)
        length = timedelta(days=1)
    except ValueError:
        length = timedelta(microseconds=1)
    start = moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH
    first, last = (
        max(0, min(_END_OF_TIME, each // timedelta(microseconds=1) * 1000))
        for each in (start, start + length)
    )
    return first, last


def _info(row: Any) -> RunInfo:
    run, chosen = row["run"], row["chosen"]
    return RunInfo(
        run=run["id"],
        graph=row["graph"],
        version=row["version"],
        about=run["about"],
        profile=run["profile"],
        search=run["search"],
        seed=run["seed"],
        started=row["started"],
        finished=row["finished"],
        text=chosen["text"] if chosen else None,
        kind=run["kind"] or "simplify",
        scores=scores_from(chosen) if chosen else None,
        position=(row["moment"], run["id"]),
    )
