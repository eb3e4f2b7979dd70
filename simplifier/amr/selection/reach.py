"""Phrases that may limit one of several joined clauses, or all of them.

A split must choose, and either choice can be false. So such clauses stay together.
"""

from itertools import pairwise

from simplifier.amr.parsing.lexicon import CONNECTING_NOUNS
from simplifier.amr.selection.nouns import determiner
from simplifier.amr.selection.outline import Arc, Outline
from simplifier.amr.selection.scope import HEDGES

_PROVISOS = frozenset("case event subject condition where when whenever until only".split())
_OCCASIONS = frozenset("during upon throughout after before following".split())
_WINDOWS = _OCCASIONS | {"on", "until"}
_RIVALS = frozenset(("versus", "compared"))
_STANDARDS = _RIVALS | {"than", "vs", "vs.", "relative"}
_CHANGES = frozenset("increased decreased reduced elevated rose fell improved similar".split())
_DEGREES = frozenset(("so", "such"))
_GROUPS = frozenset(("in", "among", "for"))
_CIRCUMSTANCES = _GROUPS | frozenset("at on with under within by up over above below".split())
_SETTINGS = _GROUPS | frozenset("during at under after before with within over throughout".split())
_FREQUENCIES = frozenset("daily weekly monthly yearly annually hourly nightly once twice".split())
# After these verbs, the phrase completes the verb and is no circumstance.
_COMPLETED = frozenset(
    """associate locate situate base depend result know interact affiliate characterize
    characterise consist specialize specialise rely act belong name make compose involve
    publish write find originate play star""".split()
)
_MEASURES = frozenset("length height width size total diameter weight area print".split())
_VALUES = frozenset("DATE TIME MONEY PERCENT QUANTITY CARDINAL".split())
_POSSIBLE = frozenset(("may", "might", "can", "could"))
_ASIDES = frozenset("like unlike as despite besides".split())


def has_unsure_reach(outline: Outline, node: str, operands: list[Arc], shared: bool) -> bool:
    """`shared` is whether the clauses have one subject."""
    joints = {outline.text(at) for at in outline.anchors[node]}
    is_past = _is_past(outline, operands[0])
    if not is_past and _has_unsure_opener(outline, node, operands, shared):
        return True
    if ";" not in joints and any(_may_lack_ending(outline, *pair) for pair in pairwise(operands)):
        return True
    if joints & {";", "but", "yet"}:
        return False
    if _opens_with_hedge(outline, operands[0]):
        return True
    if not is_past and any(_may_be_premise(outline, *pair) for pair in pairwise(operands)):
        return True
    pairs = {*pairwise(operands), (operands[0], operands[-1])}
    return any(_may_share_ending(outline, *pair, shared) for pair in pairs)


def _has_unsure_opener(outline: Outline, node: str, operands: list[Arc], shared: bool) -> bool:
    """As in "On Mondays it opens at 9 and shuts at 5", and "In adults it is high but low in …"."""
    first, *later = (outline.main_verb(arc.target) for arc in operands)
    turns = outline.concept[node] == "contrast-01"
    turns |= any(outline.text(outline.span(arc)[0]) == "however" for arc in operands[1:])
    follows = any(_follows(outline, arc) for arc in operands[1:])
    parted = any(outline.text(at) == ";" for at in outline.anchors[node])
    for opener in _openers(outline, first):
        if parted and outline.text(opener - 1) == "to":  # An aim is no limit.
            continue
        if opener not in outline.span(operands[0]):
            is_unsure = turns or follows or (not shared and _has_rival(outline, opener, later))
        else:
            is_unsure = not all(_openers(outline, verb) for verb in later) and (shared or not turns)
        if is_unsure:
            return True
    return False


def _has_rival(outline: Outline, opener: int, verbs: list[int]) -> bool:
    """ "In children" does not fit "adults take more", and "in rare cases" may not fit at all."""
    nouns = [outline.text(at) for at in outline.having(opener, "pobj")]
    subjects = (at for verb in verbs for at in outline.having(verb, "nsubj", "nsubjpass"))
    kinds = any(
        outline.tokens[at].tag == "NNS" and not outline.having(at, "det", "poss") for at in subjects
    )
    return _is_group(outline, opener) and (kinds or nouns == ["cases"])


def _opens_with_hedge(outline: Outline, first: Arc) -> bool:
    """ "Rarely, it harms the liver and the skin turns yellow." """
    verb = outline.main_verb(first.target)
    start = min(outline.own_subjects(verb), default=0)
    return any(outline.text(at) in HEDGES for at in outline.span(first) if at < start)


def _may_be_premise(outline: Outline, first: Arc, second: Arc) -> bool:
    """An unspoken "if": "A missed payment ends the plan, and the debt falls due", and "Your
    blood pressure may fall, and you should lie down"."""
    own = outline.having(outline.main_verb(second.target), "nsubj", "nsubjpass")
    if not own or _follows(outline, second):
        return False
    possible = [_finite_word(outline, arc) in _POSSIBLE for arc in (first, second)]
    if possible == [True, False]:
        return True
    kinds = [_kind_of_subject(outline, arc) for arc in (first, second)]
    is_open = kinds[0] in ("indefinite", "bare") and kinds[1] not in ("pronoun", "name")
    return is_open and not _openers(outline, outline.main_verb(first.target))


def may_lose_opener(outline: Outline, main: str, clause: str) -> bool:
    """ "In children the dose is low, though more is safe" may be about children throughout."""
    finite = outline.finite(main)
    first, last = (outline.main_verb(node) for node in (main, clause))
    if first > last or (finite and finite.tag == "VBD"):
        return False
    return bool(_openers(outline, first)) and not _openers(outline, last)


def _openers(outline: Outline, verb: int) -> list[int]:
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


def _may_lack_ending(outline: Outline, earlier: Arc, later: Arc) -> bool:
    """Whether the first clause needs the second's last words: "A is lower and B higher than C",
    "so A and so B that C", and "review the effects and discuss the use of C"."""
    own, others = ([outline.text(at) for at in outline.span(arc)] for arc in (earlier, later))
    tags = {outline.tokens[at].tag for at in outline.span(earlier)}
    compares = bool(tags & {"JJR", "RBR"} or _CHANGES.intersection(own))
    if compares and _STANDARDS.intersection(others) and not _STANDARDS.intersection(own):
        return True
    if all(_DEGREES.intersection(said[1:]) for said in (own, others)) and "that" in others:
        return "that" not in own
    end, verb = outline.span(earlier)[-1], outline.main_verb(later.target)
    is_open = outline.tokens[end].dependency == "dobj" and "the" in own[-3:]
    has_owner = any(outline.text(at + 1) == "of" for at in outline.having(verb, "dobj"))
    return is_open and has_owner and not _is_name(outline, end) and not outline.own_subjects(verb)


def _may_share_ending(outline: Outline, earlier: Arc, later: Arc, shared: bool) -> bool:
    """ "eases pain and aids sleep in adults" may say no more than that it eases pain in adults."""
    first, last = outline.main_verb(earlier.target, -1), outline.main_verb(later.target, -1)
    own = {outline.text(at) for at in outline.span(earlier) if at > first}
    tokens = outline.tokens
    ending = [at for at in outline.span(later) if at > last and _nearest_verb(outline, at) == last]
    ending = [at for at in ending if outline.text(at) not in own]
    if _is_past(outline, later):
        return shared and _may_share_setting(outline, earlier, last, own, ending)
    is_rule = _is_rule(outline, earlier) or _is_rule(outline, later)
    if _is_command(outline, later) and own & _WINDOWS and not _openers(outline, last):
        return True  # "Take it on the day of surgery, and do not eat" holds for that day alone.
    is_alike = is_rule or tokens[first].lemma == tokens[last].lemma
    if is_alike and any(_is_time_or_aim(outline, at) for at in ending):
        return True
    is_general = is_rule or _kind_of_subject(outline, earlier) != "name"
    return any(_limits(outline, at, is_general) for at in ending)


def _may_share_setting(
    outline: Outline, earlier: Arc, last: int, own: set[str], ending: list[int]
) -> bool:
    """A story's events each have their own setting. A trial's findings, and a policy's, may not."""
    subject = outline.subject(outline.predicates(earlier.target)[0])
    is_thing = subject is None or not outline.is_someone(subject.target)
    if is_thing and any(outline.text(at) in _RIVALS for at in ending):
        return True
    settings = [at for at in ending if outline.text(at) in _SETTINGS]
    groups = (at for at in settings if _is_group(outline, at) and outline.text(at) != "for")
    if is_thing and any(groups) and not own & _GROUPS:
        return True
    if own & _SETTINGS:
        return False
    is_alike = all(outline.having(v, "dobj") for v in (outline.main_verb(earlier.target, -1), last))
    is_finding = is_thing and _kind_of_subject(outline, earlier) != "name"
    for at in settings:
        for noun in (outline.tokens[i] for i in _common_objects(outline, at)):
            is_general = _is_state(outline, at) and (noun.tag == "NNS" or not noun.entity)
            if (is_alike and noun.tag == "NNS") or (is_finding and is_general):
                return True
    return False


def _limits(outline: Outline, at: int, is_general: bool) -> bool:
    """Whether the word opens a circumstance. Few of them limit a plain fact about a name."""
    word, token = outline.text(at), outline.tokens[at]
    if word in _PROVISOS and token.dependency not in ("dobj", "attr"):
        return True
    if token.dependency != "prep":
        return False
    if word in _OCCASIONS | _RIVALS:
        return True
    head, nouns = outline.tokens[token.head], _common_objects(outline, at)
    if head.lemma in _COMPLETED and token.head == at - 1:
        return False
    if not nouns or outline.text(nouns[0]) in _MEASURES:
        return False
    is_open = is_general and word in _CIRCUMSTANCES
    return is_open or _is_group(outline, at) or (word == "in" and _is_state(outline, at))


def _is_state(outline: Outline, at: int) -> bool:
    """ "in pregnancy" and "at rest", and not "in the flat"."""
    nouns = _common_objects(outline, at)[:1]
    return any(not outline.having(noun, "det", "poss") for noun in nouns)


def _common_objects(outline: Outline, at: int) -> list[int]:
    """A preposition's objects, without names. A date or an amount counts as common."""
    nouns = outline.having(at, "pobj", "prep")
    return [i for i in nouns if outline.tokens[i].entity[2:] in _VALUES or not _is_name(outline, i)]


def _is_name(outline: Outline, at: int) -> bool:
    return bool(outline.tokens[at].entity) or outline.tokens[at].tag.startswith("NNP")


def _is_group(outline: Outline, at: int) -> bool:
    nouns = [outline.tokens[i] for i in _common_objects(outline, at)]
    return outline.text(at) in _GROUPS and any(n.tag == "NNS" or n.text == "those" for n in nouns)


def _is_time_or_aim(outline: Outline, at: int) -> bool:
    """ "daily", "twice a day", "each year", "as needed" and "to end the lease"."""
    token = outline.tokens[at]
    is_aim = token.dependency in ("acl", "relcl") and outline.text(at - 1) == "to"
    return is_aim or token.dependency in ("npadvmod", "advcl") or token.text in _FREQUENCIES


def _follows(outline: Outline, arc: Arc) -> bool:
    start = outline.span(arc)[0]
    return "so" in (outline.text(start), outline.text(start - 1))


def _nearest_verb(outline: Outline, at: int) -> int | None:
    return next((i for i in outline.ancestors(at) if outline.tokens[i].tag.startswith("VB")), None)


def _kind_of_subject(outline: Outline, arc: Arc) -> str:
    subject = outline.subject(outline.predicates(arc.target)[0])
    return determiner(outline, subject.target) if subject else "pronoun"


def _finite_word(outline: Outline, arc: Arc) -> str:
    finite = outline.finite(arc.target)
    return finite.text.lower() if finite else ""


def _is_past(outline: Outline, arc: Arc) -> bool:
    finite = outline.finite(outline.predicates(arc.target)[-1])
    return finite is not None and finite.tag == "VBD"


def _is_rule(outline: Outline, arc: Arc) -> bool:
    finite = outline.finite(outline.predicates(arc.target)[-1])
    return _is_command(outline, arc) or (finite is not None and finite.tag == "MD")


def _is_command(outline: Outline, arc: Arc) -> bool:
    return outline.has(outline.predicates(arc.target)[-1], ":mode")
