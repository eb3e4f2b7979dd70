"""How the facts of a topic differ between two versions of its graph."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from simplifier.facts import Fact

LISTED = 100
# A whole graph can grow without bound. Past this many, its new facts are only counted.
_HELD = 20_000

# What an altered fact still shares with the old one, the most telling first.
_LIKENESSES: tuple[Callable[[Fact], object], ...] = (
    lambda fact: (fact.subject, fact.predicate, fact.object),
    lambda fact: (fact.subject_id, fact.predicate, fact.object_id),
    lambda fact: (fact.subject, fact.predicate),
    lambda fact: (fact.subject, fact.object),
)


def changes(before: Iterable[Fact], after: Iterable[Fact]) -> dict[str, Any] | None:
    """None if both say the same: ids, places and order do not count.

    Each list has its first `LISTED` entries, and `counts` has the whole numbers.
    """
    old = {fact.content: fact for fact in before}
    kept, new, uncounted = set[object](), dict[object, Fact](), 0
    for fact in after:
        if fact.content in old:
            kept.add(fact.content)
        elif len(new) < _HELD:
            new[fact.content] = fact
        else:
            uncounted += 1
    removed = [fact for content, fact in old.items() if content not in kept]
    added, altered = list(new.values()), list[tuple[Fact, Fact]]()
    if not (removed or added):
        return None
    for likeness in _LIKENESSES:
        pairs = _pairs(removed, added, likeness)
        altered += pairs
        paired = {fact for pair in pairs for fact in pair}
        removed, added = ([f for f in facts if f not in paired] for facts in (removed, added))
    return {
        "added": [fact.to_json() for fact in added[:LISTED]],
        "removed": [fact.to_json() for fact in removed[:LISTED]],
        "altered": [{"before": a.to_json(), "after": b.to_json()} for a, b in altered[:LISTED]],
        "counts": {
            "added": len(added) + uncounted,
            "removed": len(removed),
            "altered": len(altered),
        },
    }


def _pairs(
    removed: list[Fact], added: list[Fact], likeness: Callable[[Fact], object]
) -> list[tuple[Fact, Fact]]:
    """Only where there is no doubt which became which."""
    alike: dict[object, tuple[list[Fact], list[Fact]]] = defaultdict(lambda: ([], []))
    for side, facts in enumerate((removed, added)):
        for fact in facts:
            alike[likeness(fact)][side].append(fact)
    return [(old[0], new[0]) for old, new in alike.values() if len(old) == len(new) == 1]
