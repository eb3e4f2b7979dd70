"""What a reader learns about a source, beside its facts."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field


@dataclass(slots=True)
class Ledger:
    """A reader fills this in as it goes, so it is whole only after the last fact.

    `skipped` counts what gave no fact, by a plural phrase: "rows that repeat an earlier fact".
    `kinds` has a singular noun for an entity's id, and `aliases` its other names and codes.
    `records` names the entities that a source is a record of: a patient, a contract, a licence.
    """

    skipped: Counter[str] = field(default_factory=Counter)
    kinds: dict[str, str] = field(default_factory=dict)
    aliases: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    records: list[str] = field(default_factory=list)
