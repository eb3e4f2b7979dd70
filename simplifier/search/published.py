"""Proposes operations as KGSimple does (Colas et al., 2023, section 3.2)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from simplifier.facts import Fact
from simplifier.operations import (
    SEPARATOR,
    Delete,
    Edit,
    Merge,
    MergeKind,
    Operation,
    Replace,
    Snapshot,
    can_merge,
)
from simplifier.search.paraphrases import idf
from simplifier.search.state import Proposal, Run
from simplifier.wording.labels import tidy
from simplifier.wording.predicates import predicate_words

Paraphrases = Mapping[str, Sequence[str]]

_MERGES: tuple[MergeKind, ...] = ("parallel", "transitive", "shared_subject", "shared_object")
_LOWER_CASE_WORD = re.compile(r"(?<![\w'|-])[a-z]+(?![\w'|-])")


def proposals(run: Run, paraphrases: Paraphrases, keep_all: bool) -> Iterator[Proposal]:
    """Each step draws one of the three operations, with equal chances."""
    known: dict[tuple[str, str], Operation | None] = {}
    while True:
        name = run.rng.choice(("delete", "replace", "merge"))
        key, snapshot = (run.current.id, name), run.current.snapshot
        if key not in known:
            if name == "replace":
                known[key] = replace(snapshot, paraphrases)
            elif name == "merge":
                known[key] = merge(snapshot, ("parallel",) if keep_all else _MERGES)
            else:
                known[key] = None if keep_all else delete(snapshot)
        yield Proposal(name, known[key], f"there is nothing to {name}")


def delete(snapshot: Snapshot) -> Delete | None:
    """Drop the entity of lowest degree, and among those the one with the rarest words."""
    ends = [
        (entity, label, fact)
        for fact in snapshot.facts
        for entity, label in ((fact.subject_id, fact.subject), (fact.object_id, fact.object))
    ]
    degree = Counter(entity for entity, _, _ in ends)
    held = {entity for entity, _, fact in ends if fact.id in snapshot.protected}
    labels = {entity: tidy(label) for entity, label, _ in ends if entity not in held}
    if not labels:
        return None
    chosen = min(labels, key=lambda entity: (degree[entity], -idf(labels[entity])))
    reason = f'"{labels[chosen]}" was the least connected and rarest entity'
    gone = {fact.id: reason for entity, _, fact in ends if entity == chosen}
    return Delete(f'deleted "{labels[chosen]}"', tuple(gone.items()))


def _spoken(fact: Fact) -> tuple[str, str, str]:
    names = fact.predicate.split(SEPARATOR)
    predicate = SEPARATOR.join(" ".join(predicate_words(name)) for name in names)
    return tidy(fact.subject), predicate, tidy(fact.object)


def replace(snapshot: Snapshot, paraphrases: Paraphrases) -> Replace | None:
    """Swap the rarest word that has a commoner paraphrase. Capitalised words are names and stay."""
    spoken = {fact: _spoken(fact) for fact in snapshot.facts if fact.id not in snapshot.protected}
    found = {
        word for texts in spoken.values() for word in _LOWER_CASE_WORD.findall(" ".join(texts))
    }
    for word in sorted(found & paraphrases.keys(), key=lambda word: (-idf(word), word)):
        for plain in paraphrases[word]:
            if max(map(idf, plain.split())) < idf(word):
                edits = (_edit(fact, texts, word, plain) for fact, texts in spoken.items())
                return Replace(f'replaced "{word}" with "{plain}"', tuple(filter(None, edits)))
    return None


def _edit(fact: Fact, texts: tuple[str, str, str], word: str, plain: str) -> Edit | None:
    new = [_LOWER_CASE_WORD.sub(lambda w: plain if w[0] == word else w[0], text) for text in texts]
    if tuple(new) == texts:
        return None
    olds = fact.subject, fact.predicate, fact.object
    s, p, o = (n if n != text else old for n, text, old in zip(new, texts, olds, strict=True))
    return Edit(fact.id, s, p, o)


def merge(snapshot: Snapshot, kinds: Sequence[MergeKind] = _MERGES) -> Merge | None:
    """Merge the pair of adjacent facts whose phrases have the highest sum of IDF."""
    free = [fact for fact in snapshot.facts if fact.id not in snapshot.protected]
    weight = {fact.id: sum(map(idf, _spoken(fact))) for fact in free}
    touching: dict[object, list[Fact]] = defaultdict(list)
    for fact in sorted(free, key=lambda fact: -weight[fact.id]):
        stance = fact.negated, fact.modality, fact.qualifiers
        ends = (
            [(fact.subject_id, fact.object_id)]
            if len(kinds) == 1
            else [fact.subject_id, fact.object_id]
        )
        for end in dict.fromkeys(ends):
            touching[end, stance].append(fact)
    order = {fact.id: at for at, fact in enumerate(free)}
    # Any two facts that touch can merge, so only the heaviest two at each entity can win.
    pairs = [
        sorted(facts[:2], key=lambda f: order[f.id]) for facts in touching.values() if facts[1:]
    ]
    for pair in sorted(pairs, key=lambda pair: -sum(weight[fact.id] for fact in pair)):
        for kind in kinds:
            for first, second in permutations(pair):
                if can_merge(kind, (first, second)):
                    summary = f"merged two facts ({kind.replace('_', ' ')})"
                    return Merge(summary, kind, ((first.id, second.id),))
    return None
