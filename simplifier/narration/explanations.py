"""Puts each explanation into the text once, after the first use of its term."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from simplifier.facts import Fact
from simplifier.records import Sentence
from simplifier.wording.labels import tidy


def explain(sentences: Sequence[tuple[Sentence, Sequence[Fact]]]) -> tuple[Sentence, ...]:
    """Each sentence comes with the facts that it narrates, which hold the explanations."""
    done: set[str] = set()
    explained = []
    for sentence, facts in sentences:
        spots: list[tuple[int, int, str]] = []
        pairs = {pair for fact in facts for pair in fact.explanations}
        for term, plain in sorted(pairs, key=lambda pair: (-len(pair[0]), pair)):
            free = (
                s
                for s in _uses(term, sentence.text)
                if not any(a < s[1] and s[0] < b for a, b, _ in spots)
            )
            if plain.casefold() not in done and (span := next(free, None)):
                done.add(plain.casefold())
                spots.append((*span, plain))
        explained.append(replace(sentence, text=_inserted(sentence.text, spots, facts)))
    return tuple(explained)


def _uses(term: str, text: str) -> Iterable[tuple[int, int]]:
    pattern = rf"(?<![^\W\d_]){re.escape(term)}(?:e?s)?(?!\w)"
    return (found.span() for found in re.finditer(pattern, text, re.I))


def _label_end(text: str, span: tuple[int, int], facts: Sequence[Fact]) -> int:
    """The end of the short label around a term. A bracket must not split a name or a dose."""
    labels = [tidy(label) for f in facts for c in f.claims for label in (c.subject, c.object)]
    ends = [end for label in labels for start, end in _uses(label, text) if start <= span[0] < end]
    near = [end for end in ends if len(text[span[1] : end].split()) <= _TAIL_WORDS]
    return max([span[1], *near])


_TAIL_WORDS = 4


def _inserted(text: str, spots: Sequence[tuple[int, int, str]], facts: Sequence[Fact]) -> str:
    """A bracket names its term unless it stands right after it, and explains nothing else."""
    brackets: dict[int, list[tuple[int, int, str]]] = {}
    for spot in sorted(spots):
        brackets.setdefault(_label_end(text, spot[:2], facts), []).append(spot)
    for at, terms in sorted(brackets.items(), reverse=True):
        note = "; ".join(f"{text[start:end]} means {plain}" for start, end, plain in terms)
        if len(terms) == 1 and terms[0][1] == at:
            note = terms[0][2]
        text = f"{text[:at]} ({note}){text[at:]}"
    return text
