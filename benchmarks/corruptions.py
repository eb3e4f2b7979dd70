"""Seeded faults in a true pair of graph and text. They share no code with the checker's rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from simplifier.training.pairs import is_symmetric

Triple = Sequence[str]


@dataclass(frozen=True)
class Case:
    triples: Sequence[Triple]
    text: str


Corruption = Callable[[Case, Sequence[Case], Random], Case | None]

_VALUE_SWAPS = [
    (r"(?<=\d )(mg|milligrams)\b", "g"),
    (r"(?<=\d )(µg|mcg|micrograms)\b", "mg"),
    (r"(?<=\d )(g|grams)\b", "mg"),
    (r"(?<=\d )(m|metres|meters)\b(?! per)", "feet"),
    (r"(?<=\d )(km|kilometres|kilometers)\b", "miles"),
    (r"(?<=\w )(?<!a )days\b", "weeks"),
    (r"(?<=\w )months\b", "days"),
    (r"(?<=\w )hours\b", "minutes"),
    (r"£(?=\d)", "$"),
    (r"[$€](?=\d)", "£"),
    (r"\b(less than|below|under)(?= \d)", "more than"),
    (r"\b(more than|above|over)(?= \d)", "less than"),
    (r"\bat least(?= \d)", "at most"),
    (r"\b(at most|up to)(?= \d)", "at least"),
    (r"\b(daily|a day)\b", "weekly"),
    (r"\btwice\b", "three times"),
    (r"\b(January|March|June|July|September|December)(?=,? \d)", "October"),
]
# "May never" means what "must never" does, so that swap would be no fault.
_MODAL_SWAPS = [
    (r"\b(must|shall|may) (not|never)\b", "need not"),
    (r"\b(must|shall)\b(?! not| never)", "may"),
    (r"\b(has|have) to\b", "may"),
    (r"\b(is|are) required to\b", "may"),
    (r"\b(may|can)\b(?! not| never|'t)", "must"),
    (r"\b(is|are) (allowed|entitled|permitted) to\b", "must"),
    (r"\bshould\b(?! not)", "may"),
]
_NEGATION_SWAPS = [
    (r" (not|never)\b(?! only)", ""),
    (r"\bcannot\b", "can"),
    (r"\bno (?=[a-z])(?!more|less|later|longer)", ""),
]
_NEGATING = [
    (r"\b(is|are|was|were|must|may|should|can)\b(?! not| no | never|'t)", r"\1 not"),
    (r"\bhas (?=an? )", "does not have "),
]


def _edits(text: str, swaps: Sequence[tuple[str, str]]) -> list[str]:
    return [
        text[: found.start()] + found.expand(new) + text[found.end() :]
        for pattern, new in swaps
        for found in re.finditer(pattern, text)
    ]


def _choose(case: Case, texts: Sequence[str], rng: Random) -> Case | None:
    return Case(case.triples, rng.choice(texts)) if texts else None


def value(case: Case, others: Sequence[Case], rng: Random) -> Case | None:
    """One digit, unit, bound, frequency or month changes, or a number grows tenfold."""
    texts = _edits(case.text, _VALUE_SWAPS) if re.search(r"\d|twice", case.text) else []
    for found in re.finditer(r"\d+", case.text):
        at = rng.randrange(*found.span())
        digit = str((int(case.text[at]) + rng.randint(1, 8)) % 9 + 1)
        is_decimal = case.text[found.start() - 1] == "." or not int(found[0])
        new = case.text[at] + "0" if rng.random() < 0.25 and not is_decimal else digit
        if new != case.text[at]:
            texts.append(case.text[:at] + new + case.text[at + 1 :])
    return _choose(case, texts, rng)


def negation(case: Case, others: Sequence[Case], rng: Random) -> Case | None:
    """A negation is taken out or, if there is none, put in."""
    return _choose(case, _edits(case.text, _NEGATION_SWAPS) or _edits(case.text, _NEGATING), rng)


def modal(case: Case, others: Sequence[Case], rng: Random) -> Case | None:
    return _choose(case, _edits(case.text, _MODAL_SWAPS), rng)


def reversed_fact(case: Case, others: Sequence[Case], rng: Random) -> Case | None:
    """One fact turns round. Numbers, which are too easy, and symmetric relations are left alone."""
    turnable = [
        at
        for at, (subject, predicate, thing) in enumerate(case.triples)
        if not is_symmetric(predicate)
        and not re.match(r"\W*\d|(yes|no|true|false)$", thing)
        and thing != subject
    ]
    if not turnable:
        return None
    chosen = rng.choice(turnable)
    return Case([t[::-1] if at == chosen else t for at, t in enumerate(case.triples)], case.text)


def added(case: Case, others: Sequence[Case], rng: Random) -> Case | None:
    """The graph loses a fact that the text still states, or the text gains another graph's fact."""
    if len(case.triples) > 1:
        lost = rng.randrange(len(case.triples))
        return Case([t for at, t in enumerate(case.triples) if at != lost], case.text)
    donors = [c for c in others if len(c.triples) == 1 and c.triples[0][1] != case.triples[0][1]]
    donors = [c for c in donors if _name(c.triples[0][0]) in c.text]
    if not donors:
        return None
    donor = rng.choice(donors)
    extra = donor.text.replace(_name(donor.triples[0][0]), _name(case.triples[0][0]))
    return Case(case.triples, f"{case.text} {extra}")


def omitted(case: Case, others: Sequence[Case], rng: Random) -> Case | None:
    """The graph gains a fact about one of its subjects, which the text does not state."""
    predicates = {triple[1] for triple in case.triples}
    donors = [t for other in others for t in other.triples if t[1] not in predicates]
    _, predicate, thing = rng.choice(donors)
    return Case([*case.triples, (rng.choice(case.triples)[0], predicate, thing)], case.text)


def _name(label: str) -> str:
    return label.replace("_", " ")


CORRUPTIONS: dict[str, Corruption] = {
    "value": value,
    "negation": negation,
    "modal": modal,
    "reversed": reversed_fact,
    "added": added,
    "omitted": omitted,
}
