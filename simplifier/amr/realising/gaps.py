"""Puts a noun back where a relative pronoun stood for it."""

from simplifier.amr.realising.mentions import is_event
from simplifier.amr.realising.surface import Piece, UnwordableError
from simplifier.amr.selection.nouns import determiner
from simplifier.amr.selection.outline import Arc, Outline

_OF_A_PLACE = frozenset(
    """capital leader currency president mayor governor population king monarch minister anthem
    area""".split()
)
_OF_TIME = frozenset("after before during following since until upon".split())
_SHORT_CLAUSE = 9


def filled(
    outline: Outline, gap: Arc, name: list[Piece], words: set[int], changes: dict[int, list[Piece]]
) -> None:
    """Record in `changes` what replaces the pronoun, and where the name goes."""
    pronoun, *marks = outline.amr.edges[gap.edge].anchors
    token = outline.tokens[pronoun]
    # "penicillin, to which he is allergic" is any penicillin, and not "this penicillin".
    is_narrowed = name[:1] == ["this"] and determiner(outline, gap.target) == "bare"
    if (
        is_narrowed
        and not is_event(outline, gap.target)
        and not token.dependency.startswith("nsubj")
    ):
        raise UnwordableError
    if token.dependency.startswith("nsubj"):
        _check_agreement(outline, gap, token.head)
        between = outline.tokens[pronoun + 1 : token.head]
        if outline.text(pronoun + 1) != "," and any(t.dependency == "nsubj" for t in between):
            raise UnwordableError  # "which he takes to be"
        changes[pronoun] = name
    elif token.tag == "WP$":
        if outline.tokens[token.head].dependency == "dobj":  # It would stay before its verb.
            raise UnwordableError
        changes[pronoun] = _possessive(outline, name)
    elif token.text.lower() == "when":
        changes[pronoun] = ["at that time,"]
    elif token.text.lower() == "where":
        _place(outline, gap, name, words, changes)
    elif token.dependency == "pobj" and token.head < pronoun:
        above = outline.tokens[outline.tokens[token.head].head]
        verb = above.tag.startswith("VB")
        if not verb and not above.dependency.startswith("nsubj"):  # "as a result of which"
            raise UnwordableError
        head, is_bare = outline.head(gap.target), determiner(outline, gap.target) == "bare"
        if not verb and is_bare and head and head.tag == "NNS" and name[0] != "these":
            raise UnwordableError  # "some of drugs"
        if outline.concept[gap.target] == "date-entity" and outline.text(token.head) == "after":
            name = ["that"]
        last = _end_of_short_clause(outline, words)
        if verb and last is not None and outline.text(token.head) not in _OF_TIME:
            changes |= {token.head: [], pronoun: [], last: [last, token.head, *name]}
        else:
            changes[pronoun] = [*name, ","] if verb else name
    elif token.dependency in ("dobj", "pobj") and not outline.having(token.head, "dobj")[1:]:
        if not _has_one_gap(outline, pronoun, words):
            raise UnwordableError
        changes[pronoun] = []
        changes |= {mark: [] for mark in marks if mark < token.head}
        changes[token.head] = [token.head, *name]
    else:
        raise UnwordableError


def _has_one_gap(outline: Outline, pronoun: int, words: set[int]) -> bool:
    """In "which he read but did not reply to", the noun is missing twice, and the parse may have
    tied it to neither place."""
    owner = outline.tokens[pronoun].head
    if outline.tokens[owner].lemma == "be":
        return False
    above = (at for at in outline.ancestors(pronoun) if at in words)
    if any(at in words for verb in above for at in _fellow_verbs(outline, verb)):
        return False
    return not any(_lacks_object(outline, at) for at in words if at > owner)


def _lacks_object(outline: Outline, at: int) -> bool:
    """ "reply to", and the last verb of "wants to stop using" or "has until Friday to accept"."""
    token = outline.tokens[at]
    if token.dependency == "prep":
        return not outline.dependants[at]
    is_open = token.tag in ("VB", "VBG") and token.dependency in ("xcomp", "advcl", "ccomp")
    return is_open and not outline.having(at, "dobj", "attr", "acomp", "xcomp", "ccomp")


def _fellow_verbs(outline: Outline, verb: int) -> list[int]:
    token = outline.tokens[verb]
    return [token.head] if token.dependency == "conj" else outline.having(verb, "conj")


def _check_agreement(outline: Outline, gap: Arc, verb: int) -> None:
    """A verb that disagrees with the noun shows that the parse chose the wrong noun."""
    first = outline.tokens[min([verb, *outline.having(verb, "aux", "auxpass")])]
    head = outline.head(gap.target)
    singular, plural = first.tag == "VBZ" or first.text == "was", first.text in ("are", "were")
    disagreeing = {"NNS": singular, "NN": plural or first.tag == "VBP", "NNP": plural}
    if head and disagreeing.get(head.tag):
        raise UnwordableError


def _possessive(outline: Outline, name: list[Piece]) -> list[Piece]:
    last = name[-1]
    if isinstance(last, str):
        owners = {"he": "his", "she": "her", "it": "its", "they": "their", "we": "our", "I": "my"}
        if last not in owners:
            raise UnwordableError
        return [owners[last]]
    return [*name, "'" if outline.text(last).endswith("s") else "'s"]


def _place(
    outline: Outline, gap: Arc, name: list[Piece], words: set[int], changes: dict[int, list[Piece]]
) -> None:
    pronoun = outline.amr.edges[gap.edge].anchors[0]
    if outline.concept[gap.target] == "person" or outline.text(pronoun + 1) == "its":
        raise UnwordableError
    if pronoun - 1 in words and outline.tokens[pronoun - 1].tag == "IN":  # "from where"
        raise UnwordableError
    changes[pronoun] = []
    content = [at for at in sorted(words) if outline.text(at)[:1].isalnum()]
    verb = next((at for at in content if outline.tokens[at].tag.startswith("VB")), pronoun)
    if outline.concept[gap.target] == "location" and outline.tokens[verb].lemma == "be":
        for at in outline.having(verb, "nsubj", "attr"):
            relational = outline.tokens[at].lemma.lower() in _OF_A_PLACE
            if relational and outline.having(at, "det") and not outline.having(at, "prep", "acl"):
                changes[at] = [at, "of", *name]
                return
    if outline.tokens[content[-1]].tag == "IN":  # "where it comes from"
        changes[content[-1]] = [content[-1], *name]
        return
    preposition = _preposition(outline, gap.target)
    for at in outline.having(verb, "nsubj") if outline.having(verb, "attr") else ():
        definite = [outline.text(i) for i in outline.having(at, "det")] == ["the"]
        if definite and outline.tokens[at].tag in ("NN", "NNS") and at + 1 == verb:
            changes[at] = [at, preposition, *name]
            return
    if (last := _end_of_short_clause(outline, words)) is not None:
        changes[last] = [last, preposition, *name]
    else:
        changes[pronoun] = [preposition, *name, ","]


def _end_of_short_clause(outline: Outline, words: set[int]) -> int | None:
    """The word after which a phrase reads as the clause's own, and not as part of its last noun."""
    content = [at for at in sorted(words) if outline.text(at)[:1].isalnum()]
    final = outline.tokens[content[-1]]
    is_simple = sum(outline.tokens[at].tag.startswith("VB") for at in content) <= 2
    is_short = len(content) <= _SHORT_CLAUSE and is_simple and final.dependency != "pobj"
    ends_in_own_verb = final.dependency == "relcl" and final.head not in words
    if not is_short and not ends_in_own_verb:
        return None
    return max(at for at in words if outline.text(at) not in ",.;")


def _preposition(outline: Outline, place: str) -> str:
    arc = outline.above.get(place)
    marks = [outline.text(at) for at in outline.amr.edges[arc.edge].anchors] if arc else []
    if marks == ["as"]:
        raise UnwordableError
    if marks[-1:] in (["in"], ["at"], ["on"]):
        return marks[-1]
    return "at" if outline.concept[place] in ("organization", "facility", "event") else "in"
