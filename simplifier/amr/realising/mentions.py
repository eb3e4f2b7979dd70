"""Names a thing again, in a sentence other than the one that introduces it."""

from collections.abc import Collection

from simplifier.amr.realising.surface import Piece, UnwordableError, is_hyphen, tidied
from simplifier.amr.selection.nouns import described_subject, determiner, is_term
from simplifier.amr.selection.outline import Arc, Outline
from simplifier.amr.selection.scope import is_set_off

_LONGEST = 7
_UNNAMED = frozenset("some others someone somebody something another".split())
_SUBJECT_FORMS = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_OWNING = frozenset(
    """have take suffer develop use receive diagnose treat prescribe give start report find notice
    see show reveal detect""".split()
)
_GROUPS = frozenset("number lot series variety group total range majority couple pair".split())
_EMPTY = frozenset("kind type sort piece form set aspect part".split())


def referent(outline: Outline, node: str) -> str:
    """The node whose words name this one best."""
    subject = described_subject(outline, node) if outline.head(node) else None
    if subject:
        return subject.target
    head = outline.head(node)
    if head and head.dependency == "appos" and determiner(outline, node) != "name":
        return outline.above[node].source
    return node


def is_event(outline: Outline, node: str) -> bool:
    head = outline.head(node)
    return head is not None and head.tag.startswith("VB") and not outline.is_named(node)


def is_plural(outline: Outline, node: str) -> bool:
    head = outline.head(node)
    if is_event(outline, node) or not head:
        return False
    if outline.is_named(node):
        verb = outline.tokens[head.head]
        first = outline.tokens[min([head.head, *outline.having(head.head, "aux", "auxpass")])]
        agrees = first.tag in ("VBZ", "VBP") or first.text in ("was", "were")
        if head.dependency.startswith("nsubj") and verb.tag.startswith("VB") and agrees:
            return first.tag == "VBP" or first.text == "were"
        return outline.concept[node] == "ethnic-group" and head.tag == "NNPS"
    if outline.concept[node] in ("and", "they", "we", "you"):
        return True
    return head.tag in ("NNS", "NNPS") or head.text.lower() in ("these", "those")


def mention(outline: Outline, node: str, edges: Collection[int], introduced: bool) -> list[Piece]:
    """The whole phrase if it is new or short, and otherwise enough of it to point back."""
    if is_event(outline, node):
        return ["this"]
    kind, head = determiner(outline, node), outline.head(node)
    if not head or head.tag.startswith("W"):
        raise UnwordableError
    at = outline.anchors[node][0]
    if head.text.lower() in _UNNAMED and introduced:
        raise UnwordableError  # A second "some" would be other ones.
    if kind == "pronoun" and outline.operands(node):  # "he and his wife"
        return tidied(outline, _phrase(outline, node, edges))
    if kind == "pronoun" or head.tag == "PRP$":
        is_oblique = head.tag == "PRP$" or head.text.lower().endswith(("self", "selves"))
        subject = outline.concept[node] if is_oblique else head.text.lower()
        return ["I" if subject == "i" else _SUBJECT_FORMS.get(subject, subject)]
    words = _phrase(outline, node, edges)
    if any(words[0] < verb < words[-1] for verb in outline.ancestors(at) if verb not in words):
        raise UnwordableError  # Part of its phrase came after the verb.
    asides = [arc for arc in outline.children(node) if arc.relative and is_set_off(outline, arc)]
    if not introduced and outline.verb(node) is None:
        if any(outline.span(arc)[0] in words and outline.span(arc)[0] < at for arc in asides):
            raise UnwordableError  # An opening clause is no part of a name.
        return tidied(outline, words)
    asides += [arc for arc in outline.children(node) if _is_gloss(outline, arc)]
    said = {word for arc in asides for word in outline.span(arc) if word > at}
    words = [word for word in words if word not in said]
    if outline.operands(node):
        return tidied(outline, words) if kind == "name" and len(words) <= _LONGEST else ["they"]
    if outline.concept[node] == "date-entity":  # "19 September" is not "this September".
        return tidied(outline, words)
    core = _core(outline, node, words)
    if kind == "bare" and head.tag == "NN" and _is_someone_s(outline, at):
        return ["this", *tidied(outline, core)]
    if is_term(outline, node):
        return tidied(outline, core)
    if kind == "bare" and head.tag == "NN" and _is_in_story(outline, node):
        return ["this", *tidied(outline, core)]
    if any(outline.text(i) in ("each", "every", "all") for i in outline.having(at, "det")):
        return tidied(outline, words)
    if kind == "name":
        # "Zeta at 5 mg" is not Zeta, but "Zeta Ltd in Leeds" is Zeta Ltd.
        limits = (i for i in outline.having(at, "prep") if i in words and i not in core)
        objects = [outline.tokens[i] for limit in limits for i in outline.having(limit, "pobj")]
        is_enough = head.entity and all(token.tag.startswith("NNP") for token in objects)
        return tidied(outline, core if is_enough else words)
    is_own = outline.verb(node) is None or outline.having(at, "poss")
    if kind in ("definite", "bare") and len(words) <= _LONGEST and is_own:
        subject_like = kind == "definite" or head.dependency.startswith("nsubj")
        if subject_like or head.tag == "NN":
            return tidied(outline, words)
    if not head.tag.startswith("NN") or head.lemma in _GROUPS or outline.has(node, ":unit"):
        if not head.dependency.startswith("nsubj"):
            raise UnwordableError
        return ["they" if is_plural(outline, node) or head.lemma in _GROUPS else "it"]
    return _pointer(outline, node, core)


def _is_gloss(outline: Outline, arc: Arc) -> bool:
    """ ", a weekly payment," and not the ", Texas" that completes a name."""
    head = outline.head(arc.target)
    if not head or head.dependency != "appos" or head.tag not in ("NN", "NNS"):
        return False
    return outline.text(min(outline.span(arc), default=0) - 1) == ","


def _pointer(outline: Outline, node: str, core: list[int]) -> list[Piece]:
    """ "this", "these" or "the", and the noun with as little as tells it apart."""
    start = at = outline.anchors[node][0]
    head = outline.tokens[at]
    if head.lemma in _EMPTY and outline.text(at + 1) == "of":
        raise UnwordableError
    namesakes = (t for t in outline.tokens if (t.lemma, t.tag) == (head.lemma, head.tag))
    if any(other is not head and other.dependency != "compound" for other in namesakes):
        raise UnwordableError
    while start - 1 in core and outline.tokens[start - 1].dependency in ("compound", "flat"):
        start -= 1
    # "vital sign data" is not "sign data", nor "test-negative design study" a "design study".
    is_cut = outline.text(start - 1) in ("-", "/") or is_hyphen(outline, start - 2)
    is_cut |= start < at and bool(outline.having(start, "amod"))
    if is_cut or outline.tokens[start].dependency == "flat":
        start = at
    while is_hyphen(outline, start - 1):
        start -= 2
    is_new = determiner(outline, node) == "indefinite"
    pointer = "these" if is_plural(outline, node) else "the" if is_new else "this"
    is_idiom = core[-2:] == [at + 1, at + 2] and outline.tokens[at + 2].tag in ("NN", "NNS")
    return [pointer, *range(start, at + 1 + 2 * is_idiom)]  # "the coat of arms"


def _is_in_story(outline: Outline, node: str) -> bool:
    """The kidney failure in "three had kidney failure, which was ..." is theirs alone."""
    token = outline.tokens[outline.anchors[node][0]]
    tenses = (outline.finite(arc.target) for arc in outline.children(node) if arc.relative)
    is_past = any(finite and finite.tag == "VBD" for finite in tenses)
    return is_past and not token.dependency.startswith("nsubj")


def _is_someone_s(outline: Outline, at: int) -> bool:
    """What is said of the asthma in "she has asthma" may not be true of all asthma."""
    governor = outline.tokens[at].head
    if outline.tokens[at].dependency == "pobj":
        governor = outline.tokens[governor].head
    owns = outline.tokens[governor].lemma in _OWNING
    return owns and outline.tokens[at].dependency in ("dobj", "pobj")


def _phrase(outline: Outline, node: str, edges: Collection[int]) -> list[int]:
    """The noun phrase alone, if the node is also a clause, as "is a drug" is."""
    verb, at = outline.verb(node), outline.anchors[node][0]
    words = [word for word in outline.words(node, edges) if word not in outline.having(at, "case")]
    if verb is None:
        return words
    return [word for word in words if word == at or at in outline.ancestors(word)]


def _core(outline: Outline, node: str, words: list[int]) -> list[int]:
    """The words up to the head, with the rest of its name."""
    end = outline.anchors[node][0]
    for arc in outline.children(node):
        if arc.role == ":name":
            end = max(outline.anchors[arc.target])
    for at in outline.having(outline.anchors[node][0], "prep", "nummod", "appos"):
        tight = outline.text(at) == "of" or outline.tokens[at].dependency != "prep"
        if tight and at == end + 1:
            below = [w for w in words if w == at or at in outline.ancestors(w)]
            end = max([end, *below]) if len(below) <= 5 else end
    while end + 1 in words and _closes_quotation(outline, end + 1):
        end += 1
    for arc in outline.children(node):
        if outline.concept[arc.target] == outline.concept[node] == "location":
            rest = [at for at in outline.span(arc) if at in words]
            if rest and outline.tokens[outline.anchors[arc.target][0]].dependency == "appos":
                end = max(end, *rest)
    aside = {
        at for arc in outline.children(node) if _is_aside(outline, arc) for at in outline.span(arc)
    }
    return [at for at in words if at <= end and at not in aside]


def _closes_quotation(outline: Outline, at: int) -> bool:
    return outline.text(at) in ('"', "”", "''") or outline.tokens[at].tag == "''"


def _is_aside(outline: Outline, arc: Arc) -> bool:
    head = outline.head(arc.target)
    asides = ["advmod", "acl", "appos", *["amod"] * (outline.concept[arc.source] == "person")]
    return (
        head is not None
        and head.dependency in asides
        and outline.anchors[arc.target] < outline.anchors[arc.source]
    )
