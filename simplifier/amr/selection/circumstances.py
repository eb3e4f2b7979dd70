"""Phrases that say when, where or for whom a clause holds."""

from simplifier.amr.parsing.lexicon import CONNECTING_NOUNS
from simplifier.amr.selection.outline import Outline

GROUPS = frozenset(("in", "among", "for"))
OCCASIONS = frozenset("during upon throughout after before following".split())
RIVALS = frozenset(("versus", "compared"))
_PROVISOS = frozenset("case event subject condition where when whenever until only".split())
_CIRCUMSTANCES = GROUPS | frozenset("at on with under within by up over above below".split())
_FREQUENCIES = frozenset("daily weekly monthly yearly annually hourly nightly once twice".split())
# After these verbs, the phrase completes the verb and is no circumstance.
_COMPLETED = frozenset(
    """associate locate situate base depend result know interact affiliate characterize
    characterise consist specialize specialise rely act belong name make compose involve
    publish write find originate play star""".split()
)
_MEASURES = frozenset("length height width size total diameter weight area print".split())
_ASIDES = frozenset("like unlike as despite besides".split())


def openers_of(outline: Outline, verb: int) -> list[int]:
    """The phrases before a verb that may limit it."""
    found = []
    for at in (at for at in outline.having(verb, "prep", "advcl", "npadvmod") if at < verb):
        word = outline.text(at)
        below = [i for i in range(verb) if at in outline.ancestors(i)]
        describes = word == "with" and any(outline.tokens[i].tag in ("CD", "PRP$") for i in below)
        connects = len(below) <= 2 and any(outline.text(i) in CONNECTING_NOUNS for i in below)
        if word not in _ASIDES and not describes and not connects:
            found.append(at)
    return found


def is_limit(outline: Outline, at: int, is_general: bool) -> bool:
    """Whether the word opens a circumstance. Few of them limit a plain fact about a name."""
    word, token = outline.text(at), outline.tokens[at]
    if word in _PROVISOS and token.dependency not in ("dobj", "attr"):
        return True
    if token.dependency != "prep":
        return False
    if word in OCCASIONS | RIVALS:
        return True
    head, nouns = outline.tokens[token.head], common_objects(outline, at)
    if head.lemma in _COMPLETED and token.head == at - 1:
        return False
    is_act = any(not outline.own_subjects(verb) for verb in outline.having(at, "pcomp"))
    if is_general and word in _CIRCUMSTANCES and is_act:
        return True  # "on giving notice"
    if not nouns or outline.text(nouns[0]) in _MEASURES:
        return False
    is_open = is_general and word in _CIRCUMSTANCES
    return is_open or is_group(outline, at) or (word == "in" and is_state(outline, at))


def is_state(outline: Outline, at: int) -> bool:
    """ "in pregnancy" and "at rest", and not "in the flat"."""
    nouns = common_objects(outline, at)[:1]
    return any(not outline.having(noun, "det", "poss") for noun in nouns)


def is_group(outline: Outline, at: int) -> bool:
    nouns = [outline.tokens[i] for i in common_objects(outline, at)]
    return outline.text(at) in GROUPS and any(n.tag == "NNS" or n.text == "those" for n in nouns)


def is_time_or_aim(outline: Outline, at: int) -> bool:
    """ "daily", "twice a day", "each year", "as needed" and "to end the lease"."""
    token = outline.tokens[at]
    is_aim = token.dependency in ("acl", "relcl") and outline.text(at - 1) == "to"
    return is_aim or token.dependency in ("npadvmod", "advcl") or token.text in _FREQUENCIES


def common_objects(outline: Outline, at: int) -> list[int]:
    """A preposition's objects, without names. A date or an amount counts as common."""
    nouns = outline.having(at, "pobj", "prep")
    return [i for i in nouns if outline.is_value(i) or not is_proper(outline, i)]


def is_proper(outline: Outline, at: int) -> bool:
    """A tagger takes the short form of a disease, as in "in advanced PD", for a name."""
    token = outline.tokens[at]
    if token.text.isupper() and not token.entity.endswith("GPE") and outline.having(at, "amod"):
        return False
    return bool(token.entity) or token.tag.startswith("NNP")
