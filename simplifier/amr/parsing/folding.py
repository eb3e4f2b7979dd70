"""Makes one word of each name and date, so that no split can fall inside it."""

from simplifier.amr.parsing import lexicon
from simplifier.amr.parsing.entities import date_fields
from simplifier.amr.parsing.words import AUXILIARIES, SUBJECTS, Word


def fold_names(words: list[Word]) -> None:
    for kind, span in _entities(words):
        _fold(span, kind)
    for word in words:
        if word.tag.startswith("NNP") and word.dependency not in ("flat", "compound"):
            _fold_proper_nouns(word, words)


def _entities(words: list[Word]) -> list[tuple[str, list[Word]]]:
    spans: list[tuple[str, list[Word]]] = []
    for word in words:
        if word.token.entity.startswith("B-"):
            spans.append((word.token.entity[2:], [word]))
        elif word.token.entity and spans:
            spans[-1][1].append(word)
    found = []
    for kind, span in spans:
        while span and span[0].token.text in ("the", "a", "an"):
            span = span[1:]
        while span and _is_overshoot(span[-1]):
            span = span[:-1]
        while span and kind != "DATE" and _goes_on(span[-1]):
            span.append(words[span[-1].at + 1])
        if kind in lexicon.ENTITY_TYPES or (kind == "DATE" and date_fields(span)):
            found.append((kind, span))
    return found


def _is_overshoot(last: Word) -> bool:
    """The tagger can run a name on into "was" or "that"."""
    is_joint = last.dependency in AUXILIARIES or last.tag in ("WDT", "WP", "CC", "VBZ", "VBP")
    return last.tag == "POS" or last.lower in ',.;"(' or (is_joint and last.token.text.islower())


def _goes_on(last: Word) -> bool:
    """It can also stop short, as before "Rotterdam" in "Erasmus University Rotterdam"."""
    head = last.head
    if last.dependency != "compound" or not head or head.at != last.at + 1:
        return False
    return head.tag == "NNP" and head.token.text.istitle() and not head.token.entity


def _fold(span: list[Word], kind: str) -> None:
    if not span:
        return
    head = min(span, key=lambda word: (len(word.ancestors()), -word.at))
    if head.is_mark or (head.is_verb and head.first(*SUBJECTS) not in (None, *span)):
        return
    for word in span:
        if word is not head:
            word.move(head, "flat")
    for word in span:
        for child in list(word.children):
            if child not in span:
                child.move(head)
    head.unit, head.kind = span, kind


def _fold_proper_nouns(word: Word, words: list[Word]) -> None:
    start = word.at
    while start and words[start - 1].dependency == "compound" and words[start - 1].tag == "NNP":
        start -= 1
    span = words[start : word.at + 1]
    if word.token.text[0].isupper() and not any(other.unit for other in span):
        _fold(span, "NAME")
