"""Whether the last words of joined clauses may belong to the first clause too."""

from simplifier.amr.selection.circumstances import (
    GROUPS,
    OCCASIONS,
    RIVALS,
    common_objects,
    is_group,
    is_limit,
    is_proper,
    is_state,
    is_time_or_aim,
    openers_of,
)
from simplifier.amr.selection.nouns import kind_of_subject
from simplifier.amr.selection.outline import Arc, Outline

_WINDOWS = OCCASIONS | {"on", "until"}
_STANDARDS = RIVALS | {"than", "vs", "vs.", "relative"}
_CHANGES = frozenset("increased decreased reduced elevated rose fell improved similar".split())
_LATEST = ("later", "than")
_TIMES = frozenset("time end morning noon afternoon evening night day week month year".split())
_OWN_TIMES = frozenset("then afterwards forthwith immediately promptly".split())
_DEGREES = frozenset(("so", "such"))
_SETTINGS = GROUPS | frozenset("during at under after before with within over throughout".split())


def may_lack_ending(outline: Outline, earlier: Arc, later: Arc) -> bool:
    """Whether the first clause needs the second's last words: "A is lower and B higher than C",
    "so A and so B that C", and "review the effects and discuss the use of C"."""
    own, others = ([outline.text(at) for at in outline.span(arc)] for arc in (earlier, later))
    tags = {outline.tokens[at].tag for at in outline.span(earlier)}
    verbs = {outline.tokens[outline.main_verb(arc.target)].lemma for arc in (earlier, later)}
    compares = bool(tags & {"JJR", "RBR"} or _CHANGES.intersection(own))
    compares |= len(verbs) == 1 and "compared" in others
    if compares and _STANDARDS.intersection(others) and not _STANDARDS.intersection(own):
        return True
    if all(_DEGREES.intersection(said[1:]) for said in (own, others)) and "that" in others:
        return "that" not in own
    end, verb = outline.span(earlier)[-1], outline.main_verb(later.target)
    is_open = outline.tokens[end].dependency == "dobj" and "the" in own[-3:]
    has_owner = any(outline.text(at + 1) == "of" for at in outline.having(verb, "dobj"))
    return is_open and has_owner and not is_proper(outline, end) and not outline.own_subjects(verb)


def may_share_ending(outline: Outline, earlier: Arc, later: Arc, shared: bool) -> bool:
    """ "eases pain and aids sleep in adults" may say no more than that it eases pain in adults."""
    first, last = outline.main_verb(earlier.target, -1), outline.main_verb(later.target, -1)
    own = {outline.text(at) for at in outline.span(earlier) if at > first}
    tokens = outline.tokens
    is_rule = _is_rule(outline, earlier) or _is_rule(outline, later)
    is_one_rule = is_rule and shared
    ending = [
        at
        for at in outline.span(later)
        if at > last and outline.text(at) not in own and _verb_of(outline, at, is_one_rule) == last
    ]
    is_next = tokens[last].head == first
    if is_next and not _has_deadline(outline, earlier) and _is_done_by(outline, last, ending):
        return True
    if outline.ends_in_past(later.target):
        return shared and _may_share_setting(outline, earlier, last, own, ending)
    if _is_command(outline, later) and own & _WINDOWS and not openers_of(outline, last):
        return True  # "Take it on the day of surgery, and do not eat" holds for that day alone.
    is_one_duty = is_one_rule or _is_command(outline, later)
    if is_one_duty and _has_deadline(outline, earlier) and not _has_time(outline, later):
        return True
    if is_one_rule and any(outline.text(at) == "without" for at in ending):
        return True
    is_alike = is_rule or tokens[first].lemma == tokens[last].lemma
    if is_alike and any(is_time_or_aim(outline, at) for at in ending):
        return True
    is_general = is_rule or kind_of_subject(outline, earlier) != "name"
    return any(is_limit(outline, at, is_general) for at in ending)


def _has_deadline(outline: Outline, arc: Arc) -> bool:
    """In "must tell us within 14 days and send the form", the form may be due by then too."""
    return any(_opens_deadline(outline, at) for at in outline.span(arc))


def _opens_deadline(outline: Outline, at: int) -> bool:
    word, noun = outline.text(at), next(iter(outline.having(at, "pobj")), at)
    is_time = outline.tokens[noun].entity.endswith(("DATE", "TIME"))
    is_time |= outline.tokens[noun].lemma in _TIMES
    return (word in ("within", "by") and is_time) or (word, outline.text(at + 1)) == _LATEST


def _is_done_by(outline: Outline, verb: int, ending: list[int]) -> bool:
    """ "was walking and climbing stairs by Friday" has one "was", and one Friday for both."""
    shares_auxiliary = outline.tokens[verb].tag in ("VBG", "VBN")
    shares_auxiliary &= not outline.having(verb, "aux", "auxpass")
    return shares_auxiliary and any(_opens_deadline(outline, at) for at in ending)


def _has_time(outline: Outline, arc: Arc) -> bool:
    span = outline.span(arc)
    is_dated = any(outline.tokens[at].entity.endswith(("DATE", "TIME")) for at in span)
    return is_dated or any(outline.text(at) in _OWN_TIMES for at in span)


def _may_share_setting(
    outline: Outline, earlier: Arc, last: int, own: set[str], ending: list[int]
) -> bool:
    """A story's events each have their own setting. A trial's findings, and a policy's, may not."""
    subject = outline.subject(outline.predicates(earlier.target)[0])
    is_thing = subject is None or not outline.is_someone(subject.target)
    if is_thing and any(outline.text(at) in RIVALS for at in ending):
        return True
    settings = [at for at in ending if outline.text(at) in _SETTINGS]
    groups = (at for at in settings if is_group(outline, at) and outline.text(at) != "for")
    if is_thing and any(groups) and not own & GROUPS:
        return True
    if own & _SETTINGS:
        return False
    is_alike = all(outline.having(v, "dobj") for v in (outline.main_verb(earlier.target, -1), last))
    is_finding = is_thing and kind_of_subject(outline, earlier) != "name"
    for at in settings:
        for noun in (outline.tokens[i] for i in common_objects(outline, at)):
            is_general = is_state(outline, at) and (noun.tag == "NNS" or not noun.entity)
            if (is_alike and noun.tag == "NNS") or (is_finding and is_general):
                return True
    return False


def _verb_of(outline: Outline, at: int, is_rule: bool) -> int | None:
    """The nearest verb above a word. In a rule, "start taking it after lunch" is one step."""
    for above in outline.ancestors(at):
        token = outline.tokens[above]
        completes = is_rule and token.dependency in ("xcomp", "ccomp", "pcomp")
        if token.tag.startswith("VB") and not completes:
            return above
    return None


def _is_rule(outline: Outline, arc: Arc) -> bool:
    finite = outline.finite(outline.predicates(arc.target)[-1])
    return _is_command(outline, arc) or (finite is not None and finite.tag == "MD")


def _is_command(outline: Outline, arc: Arc) -> bool:
    return outline.has(outline.predicates(arc.target)[-1], ":mode")
