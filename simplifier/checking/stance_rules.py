"""The exact rule for negation and for must, may and must not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simplifier.checking.clauses import Clause, blank, find_clauses
from simplifier.checking.mentions import Passage, read_label, spoken_predicate, value_labels
from simplifier.checking.problems import Kind, Problem
from simplifier.checking.stances import ACCEPTS, NEGATIVE, Stance, stances
from simplifier.checking.values import find_values
from simplifier.facts import Fact
from simplifier.wording.labels import truth
from simplifier.wording.predicates import is_limit, read_predicate
from simplifier.wording.verb_phrases import verb_phrase

# Predicates with no modal whose meaning holds one, and the stances that a text may spell out.
_IMPLIED: list[tuple[re.Pattern[str], set[Stance]]] = [
    (
        re.compile(
            r"side effect|adverse|risk|symptom|complication|interact|predispos|caus|induc|present"
            r"|varia|altern|option|eligib|access|availab|capacity|also|max|limit|\bcap\b|renew|grant"
        ),
        {"may", "can"},
    ),
    (
        re.compile(
            r"deadline|\bdue\b|owes|liab|responsib|notice|payable|\bfee|\brent|deposit|penalty|min"
            r"|within|dos(e|age|ing)|stor(e|age)|instruction|warning|caution|monitor|condition"
        ),
        {"must", "should"},
    ),
    (
        re.compile(r"max|limit|\bcap\b|ceiling|\bmin"),
        {"must not", "should not", "cannot", "not", "avoid"},
    ),
]


@dataclass(frozen=True, slots=True)
class _Claim:
    """`verb` must show in the fact's clause and `label` in its sentence. `allowed` may show."""

    fact: Fact
    verb: frozenset[Stance]
    label: frozenset[Stance]
    allowed: frozenset[Stance]


def _without_values(text: str) -> str:
    return blank(text, [(value.start, value.end) for value in find_values(text)])


def fact_stances(fact: Fact) -> frozenset[Stance]:
    """The stance of the fact's verb, including a yes or no as its object."""
    predicate = spoken_predicate(fact)
    if truth(fact.object) is False:
        reading = read_predicate(fact.predicate)
        predicate = " ".join([reading.modal, "not" * (not fact.negated), *reading.words])
    bounds = r"\b(?:no|not) (?=(?:more|less|later|earlier|fewer) than)"
    return stances(re.sub(bounds, "", _without_values(predicate)))


def _claim(fact: Fact, strict: bool) -> _Claim:
    verb = fact_stances(fact)
    labels = [read_label(label) for label in (fact.subject, *value_labels(fact))]
    texts = [label.text for label in labels if not _is_title(label.text)]
    inner = frozenset(stance for text in texts for stance in stances(_without_values(text)))
    names = frozenset(stance for name, _ in fact.qualifiers for stance in stances(name))
    allowed = {each for stance in verb | inner | names for each in ACCEPTS[stance]}
    if not verb - {"lacks"}:
        key = read_predicate(fact.predicate).key
        allowed.update(each for cue, implied in _IMPLIED if cue.search(key) for each in implied)
        if any(value.bound in ("<=", ">=") for label in labels for value in label.values):
            allowed |= _IMPLIED[2][1]
    if strict:
        allowed -= NEGATIVE - {each for stance in verb | inner for each in ACCEPTS[stance]}
    return _Claim(fact, verb - {"lacks"}, inner - {"lacks"}, frozenset(allowed))


def _is_title(text: str) -> bool:
    """A name such as "No Doubt" negates nothing, but a code such as "No Known Allergy" does."""
    return read_label(text).is_name and not re.match(r"(?i)no (known|history)|not |none\b", text)


def stance_problems(passage: Passage, facts: Sequence[Fact], strict: bool) -> Iterator[Problem]:
    labels = {label for fact in facts for label in (fact.subject, *value_labels(fact))}
    clauses = find_clauses(passage, [span for label in labels for span in passage.mentions(label)])
    hidden = [(value.start, value.end) for value in passage.values]
    hidden += [s for label in labels if _is_title(label) for s in passage.mentions(label)]
    text = blank(passage.text, hidden)
    said: dict[Clause, frozenset[Stance]] = {}
    in_sentence: dict[int, list[Clause]] = defaultdict(list)
    previous: frozenset[Stance] = frozenset()
    for clause in clauses:
        own = stances(text[clause.start : clause.end]) - (
            set() if strict else _idioms(text, clause)
        )
        if own == {"not"} and re.match(r"[\s,]*(but |and )?not\b", text[clause.start : clause.end]):
            own |= {"must not"} if previous & {"may", "can"} else set()
        said[clause] = previous = own | previous if clause.continues else own
        in_sentence[clause.sentence].append(clause)
    claims = [_claim(fact, strict) for fact in facts]
    homes = [_clauses_of(passage, claim.fact, in_sentence) for claim in claims]
    tenants: dict[Clause, list[_Claim]] = defaultdict(list)
    for claim, home in zip(claims, homes, strict=True):
        for clause in home:
            tenants[clause].append(claim)
    reported = set()
    for claim, home in zip(claims, homes, strict=True):
        faults = [_fault(claim, c, said, in_sentence[c.sentence], tenants[c]) for c in home]
        if faults and all(faults):
            reported.add(home[0])
            kind, message = faults[0] or ("negation", "")
            yield Problem(kind, message, (home[0].start, home[0].end), claim.fact)
    for clause in clauses:
        # A clause that holds no fact's object, such as an opening "Do not", answers to its sentence.
        owners = tenants[clause] or [t for c in in_sentence[clause.sentence] for t in tenants[c]]
        extra = said[clause] - {"lacks"} - {s for owner in owners for s in owner.allowed}
        if extra and clause not in reported:
            yield Problem(*_unwanted(extra), (clause.start, clause.end))


def _idioms(text: str, clause: Clause) -> set[Stance]:
    """ "can be found in" and "can be described as" only say "is"."""
    piece = text[clause.start : clause.end]
    idiom = r"\b(?:can|could|may) (?:also )?(?:be (?:found|seen|called|abbreviated|described|known)|find)"
    return (
        set() if not re.search(idiom, piece) else {"can", "may"} - stances(re.sub(idiom, "", piece))
    )


def _clauses_of(passage: Passage, fact: Fact, in_sentence: dict[int, list[Clause]]) -> list[Clause]:
    """The clauses that hold the fact's object, and a "which" clause that follows one."""
    found = []
    for start, _ in passage.anchors(fact):
        clauses = in_sentence[passage.sentence_at(start)]
        at = max((n for n, clause in enumerate(clauses) if clause.start <= start), default=0)
        found.append(clauses[at])
        found += [c for c in clauses[at + 1 : at + 2] if re.search("which|who|that", c.joint)]
    # Where several clauses name the object, those that also name the subject and verb decide.
    for label in (fact.subject, " ".join(read_predicate(fact.predicate).words)):
        starts = [start for start, _ in passage.mentions(label)]
        if len({clause.sentence for clause in found}) > 1 or label != fact.subject:
            found = [c for c in found if any(c.start <= s < c.end for s in starts)] or found
    return list(dict.fromkeys(found))


def _fault(
    claim: _Claim,
    clause: Clause,
    said: dict[Clause, frozenset[Stance]],
    sentence: Sequence[Clause],
    neighbours: Sequence[_Claim],
) -> tuple[Kind, str] | None:
    around = {stance for each in sentence for stance in said[each]}
    missing = [stance for stance in claim.verb if not ACCEPTS[stance] & said[clause]]
    missing += [stance for stance in claim.label if not ACCEPTS[stance] & around]
    if missing:
        stance = min(missing)
        lost_negation = (stance in NEGATIVE) != bool(said[clause] & NEGATIVE)
        kind: Kind = "negation" if lost_negation else "modality"
        return kind, f'The fact says "{stance}", and the text does not.'
    extra = said[clause] - claim.allowed - {"lacks"}
    for other in neighbours:
        # In "must pay the rent of £900", the "must" belongs to the fact about the tenant.
        is_detail = other.fact.subject_id != claim.fact.subject_id and (
            other.fact.predicate != claim.fact.predicate
        )
        shares_verb = other.fact.predicate == claim.fact.predicate
        if is_detail or is_limit(claim.fact.predicate) or is_limit(other.fact.predicate):
            extra -= other.allowed
        elif not shares_verb and not claim.verb:
            extra -= (
                other.allowed
                - NEGATIVE
                - ({"must", "may", "can", "should"} if _is_verb(claim) else set())
            )
        extra -= {each for stance in other.label for each in ACCEPTS[stance]}
    return _unwanted(extra) if extra else None


def _is_verb(claim: _Claim) -> bool:
    words = read_predicate(claim.fact.predicate).words
    return bool(words) and verb_phrase(words, bare=False, value=claim.fact.object) is not None


def _unwanted(extra: frozenset[Stance] | set[Stance]) -> tuple[Kind, str]:
    stance = min(extra & NEGATIVE or extra)
    kind: Kind = "negation" if stance in NEGATIVE else "modality"
    return kind, f'The text says "{stance}" here, and the facts do not.'
