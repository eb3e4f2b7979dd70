"""Rearranges spaCy's tree where its conventions differ from AMR's, or it often errs."""

from simplifier.amr.parsing import lexicon
from simplifier.amr.parsing.entities import date_fields
from simplifier.amr.parsing.words import SUBJECTS, Word


def mended(words: list[Word]) -> Word:
    """The root, after the changes."""
    for kind, span in _entities(words):
        _fold(span, kind)
    for word in words:
        if word.tag.startswith("NNP") and word.dependency not in ("flat", "compound"):
            _fold_proper_nouns(word, words)
    for mend in (_join_clauses, _promote_name, _attach_participle, _attach_comment):
        for word in words:
            mend(word, words)
    return next(word for word in words if word.head is None)


def _entities(words: list[Word]) -> list[tuple[str, list[Word]]]:
    spans: list[tuple[str, list[Word]]] = []
    for word in words:
        if word.token.entity.startswith("B-"):
            spans.append((word.token.entity[2:], [word]))
        elif word.token.entity and spans:
            spans[-1][1].append(word)
    found = []
    for kind, span in spans:
        while span and span[0].token.text == "the":
            span = span[1:]
        while span and (span[-1].tag == "POS" or span[-1].lower in ',.;"('):
            span = span[:-1]
        if kind in lexicon.ENTITY_TYPES or (kind == "DATE" and date_fields(span)):
            found.append((kind, span))
    return found


def _fold(span: list[Word], kind: str) -> None:
    """Make one word of a name or date, so that no split can fall inside it."""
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


def _join_clauses(word: Word, words: list[Word]) -> None:
    """spaCy reads "A; B" and "A, so B" as B with the complement A."""
    head = word.head
    if word.dependency != "ccomp" or not head or word.at > head.at or head.dependency != "ROOT":
        return
    subject = head.first(*SUBJECTS)
    if word.first("mark") or not word.is_finite or not subject or subject.at < word.at:
        return
    end = word.subtree()[-1].at
    between = {other.lower for other in words[end : subject.subtree()[0].at]}
    complete = head.first("dobj", "attr", "acomp", "auxpass") and head.lemma not in lexicon.REPORTS
    if ";" in between or (complete and "," in between):
        earlier = [child for child in head.children if child.at <= end + 1 and child is not word]
        word.replace_head("conj")
        for child in earlier:
            child.move(word)


def _promote_name(word: Word, words: list[Word]) -> None:
    """In "the executor, Ines Okafor" the name is the head, as it is in AMR."""
    head = word.head
    if word.dependency != "appos" or not word.is_name or not head or head.unit:
        return
    if head.tag != "NN" or word.at < head.at or len(head.having("appos")) > 1 or word.first("conj"):
        return
    if words[word.subtree()[0].at - 1].lower in ("(", "[", ":") or head.dependency == "attr":
        return
    later = [child for child in head.children if child.at > word.at]
    word.replace_head("appos")
    for child in later:
        child.move(word)


def _attach_participle(word: Word, words: list[Word]) -> None:
    """ "Born in Oslo, she left" says something of the subject."""
    head = word.head
    if word.dependency != "advcl" or word.tag not in ("VBN", "VBG") or not head or word.is_finite:
        return
    subject = head.first("nsubj", "nsubjpass")
    if not subject or word.at > head.at or word.first("mark", *SUBJECTS):
        return
    opening = word.subtree()[0]
    if opening.tag not in ("WRB", "TO") and word.lower not in lexicon.PREPOSITIONAL_VERBS:
        word.move(subject, "acl")


def _attach_comment(word: Word, words: list[Word]) -> None:
    """In "prices rose, which meant losses", "which" is the clause and not its last noun."""
    subject = word.first("nsubj", "nsubjpass")
    if not subject or subject.lower != "which" or not word.head:
        return
    if word.dependency in ("advcl", "ccomp") and word.at > word.head.at:
        word.dependency = "relcl"
    elif word.dependency == "relcl" and word.lemma in lexicon.RESULTS and not word.first("auxpass"):
        clause = next((above for above in word.ancestors() if above.is_verb), None)
        set_off = words[subject.at - 1].lower == ","
        if clause and clause.at < word.at and set_off and word.tag != "VBP" and not word.head.unit:
            word.move(clause)
