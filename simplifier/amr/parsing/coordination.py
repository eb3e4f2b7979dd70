"""Which verbs are joined, and what the later ones share with the first."""

from simplifier.amr.parsing import lexicon
from simplifier.amr.parsing.words import AUXILIARIES, FINITE, SUBJECTS, Word

_RESTRICTIONS = frozenset(
    "if unless when whenever until except without provided only while before after once".split()
)
_ONE_EVENT = frozenset("after following upon before order".split())
_AT_ONCE = frozenset("forthwith immediately promptly thereafter".split())
_LATER = frozenset("then later now subsequently eventually afterwards finally since soon".split())


def verb_groups(first: Word) -> list[list[Word]]:
    """ "may copy and sell, but must pay" has two groups. A group has one set of auxiliaries."""
    verbs = [first]
    for verb in verbs:
        verbs += verb.having("conj")
    groups: list[list[Word]] = []
    for verb in sorted(verbs, key=lambda verb: verb.at):
        if groups and _continues(groups[-1][0], verb):
            groups[-1].append(verb)
        else:
            groups.append([verb])
    return groups


def _continues(leader: Word, verb: Word) -> bool:
    if verb.first(*SUBJECTS) or not leader.first(*AUXILIARIES) or not verb.is_verb:
        return False
    if _is_request(verb):
        return False
    own = verb.first(*AUXILIARIES) or verb
    if own.tag == "VBN" and own is verb and leader.first("auxpass") and _is_active(verb):
        verb.tag = "VBD"
    elif own.tag == "VBP" and own.lemma == own.lower and leader.having("aux")[:1]:
        own.tag = "VB" if leader.having("aux")[0].tag == "MD" else own.tag
    return own.tag not in (*FINITE, "TO")


def is_command(verb: Word) -> bool:
    first = next((w for w in (verb, *verb.ancestors()) if w.dependency != "conj"), verb)
    alone = first.dependency in ("ROOT", "ccomp") and not first.first(*SUBJECTS)
    return (verb.tag == "VB" and _is_bare(first) and alone) or _is_request(verb)


def _is_bare(verb: Word) -> bool:
    return verb.tag == "VB" and all(other.lemma == "do" for other in verb.having(*AUXILIARIES))


def _is_request(verb: Word) -> bool:
    """ "It ran out, so please send another" has a command that shares nothing with "ran"."""
    if not _is_bare(verb) or verb.dependency != "conj" or not verb.head:
        return False
    joiners = [other.lower for other in verb.head.having("cc") if other.at < verb.at]
    return joiners[-1:] == ["so"] or any(other.lower == "please" for other in verb.having("intj"))


def _is_active(verb: Word) -> bool:
    """ "was born in Oslo and graduated in 1990" has a past tense, which looks like a participle."""
    objectless = verb.lemma in lexicon.INTRANSITIVES and not verb.first("agent")
    return verb.lower.endswith("ed") and bool(objectless or verb.first("dobj"))


def shared_auxiliaries(group: list[Word]) -> list[Word]:
    """The leader's auxiliaries, as far as the form that every other verb starts with."""
    chain = [*group[0].having(*AUXILIARIES), group[0]]
    count = len(chain) - 1
    for verb in group[1:]:
        own = verb.first(*AUXILIARIES) or verb
        places = [at for at, word in enumerate(chain) if at and word.tag == own.tag]
        count = min(count, (places[-1] if own is verb else places[0]) if places else count)
    return chain[:count]


def shared_modifiers(verbs: list[Word]) -> list[Word]:
    """Opening phrases and closing conditions, which may hold for every verb."""
    first, last = verbs[0], verbs[-1]
    start = (first.first(*SUBJECTS) or first).at
    before = [w for w in first.having("prep", "advcl", "npadvmod", "advmod") if w.at < start]
    opening = [word for word in before if _reaches(word, verbs) and not _has_semicolon(word, verbs)]
    # To repeat one of two limits would say that the other has ended.
    left = (w for w in before if w not in opening and w.dependency in ("prep", "npadvmod"))
    if any(not _is_connective(word.subtree()) for word in left):
        opening = [word for word in opening if word.dependency == "advcl"]
    closing = [
        word
        for word in last.having("advcl", "prep")
        if word.at > last.at and _restricts(word, last) and not last.first(*SUBJECTS)
    ]
    return opening + closing


def _has_semicolon(word: Word, verbs: list[Word]) -> bool:
    """A semicolon ends the reach of an opening phrase, unless that is a condition."""
    parted = any(child.lower == ";" for verb in verbs for child in verb.children)
    subjects = all(group[0].first(*SUBJECTS) for group in verb_groups(verbs[0])[:2])
    aim = any(mark.tag == "TO" for mark in word.having("aux"))
    return parted and subjects and (aim or word.dependency != "advcl")


def _restricts(word: Word, verb: Word) -> bool:
    opening = {other.lower for other in word.subtree()[:2]}
    if "while" in opening and word.first(*SUBJECTS) and verb.first("punct"):
        return False
    narrative = any(other.tag == "VBD" for other in (verb, *verb.having(*AUXILIARIES)))
    return bool(opening & ({"if", "unless", "except"} if narrative else _RESTRICTIONS))


def _reaches(word: Word, verbs: list[Word]) -> bool:
    if word.lower == "where":
        return not any(child.tag.startswith("W") for verb in verbs[1:] for child in verb.children)
    if word.dependency == "advmod" and not word.children:
        return False
    below = word.subtree()
    if below[0].lower in ("if", "unless"):
        return True
    shared = not any(verb.first(*SUBJECTS) for verb in verbs[1:])
    if below[0].lower in ("although", "though") and not shared:
        return False
    if _is_answered(word, verbs) or (not shared and _is_about_subject(word)):
        return False
    timed = word.dependency != "advcl" and any(map(_tells_time, [word, *word.having("pobj")]))
    shifts = any(_is_past(verb) != _is_past(verbs[0]) for verb in verbs[1:] if verb.is_finite)
    if (word.dependency == "npadvmod" and not timed) or (shifts and not shared):
        return False
    if any(own.tag == "DT" for verb in verbs[1:] for own in verb.having(*SUBJECTS)):
        return False  # ", and that is why" comments on all that came before.
    # Clauses that only a comma joins are as far apart as sentences.
    is_spliced = not shared and not any(verb.first("cc") for verb in verbs)
    if (is_spliced and _is_past(verbs[0])) or (word.lower == "since" and not shared):
        return False
    adverbs = {adverb.lower for verb in verbs[1:] for adverb in verb.having("advmod")}
    if adverbs & _AT_ONCE and word.dependency != "advcl":
        return False
    if _is_connective(below) or word.lower in ("with", "like", "unlike"):
        return False
    if not _is_past(verbs[0]) and not timed:
        return True
    if not timed:  # In a story, only a group or a place is likely to hold for the next event.
        in_turn = {other.lower for other in below[:3]} & _ONE_EVENT
        frames = word.lower in ("in", "among", "for", "under", "within", "of", "at", "according")
        return word.dependency == "prep" and not in_turn and (shared or frames)
    turns = any(joiner.lower == "but" for verb in verbs for joiner in verb.having("cc"))
    if not shared and (turns or word.lower not in ("at", "in", "during")):
        return False
    for verb in verbs[1:]:
        own = [other for other in verb.subtree() if other.at > verbs[0].at]
        if _is_past(verb) != _is_past(verbs[0]) and verb.is_finite:
            return False
        if any(_tells_time(other) or other.lower in _LATER for other in own):
            return False
    return True


def _is_answered(word: Word, verbs: list[Word]) -> bool:
    """In "For mild pain take one, and for severe pain take two", each verb has its own opener."""
    openers = (other for verb in verbs[1:] for other in verb.having("prep") if other.at < verb.at)
    return any(other.lower == word.lower for other in openers)


def _is_about_subject(word: Word) -> bool:
    """ "In their letter", "As a nurse" and "Once opened" fit no other subject."""
    participle = word.tag in ("VBN", "VBG") and word.dependency == "advcl"
    unspoken = participle and not word.first(*SUBJECTS)
    return unspoken or word.lower == "as" or any(each.tag == "PRP$" for each in word.subtree())


def _is_connective(words: list[Word]) -> bool:
    return len(words) <= 3 and words[-1].lower in lexicon.CONNECTING_NOUNS


def _tells_time(word: Word) -> bool:
    return word.token.entity[2:] in ("DATE", "TIME") or word.lower in lexicon.TIMES


def _is_past(verb: Word) -> bool:
    return (verb.first(*AUXILIARIES) or verb).tag == "VBD"
