"""Hangs places, relative clauses and list items from the word that they belong to."""

from simplifier.amr.parsing import lexicon
from simplifier.amr.parsing.words import SUBJECTS, Word

_PLACES = ("GPE", "LOC", "FAC")


def promote_named_place(word: Word, words: list[Word]) -> None:
    """In "the city of Lima" the name is the head, as it is in AMR."""
    preposition = word.head
    noun = preposition.head if preposition else None
    if not (word.is_name and preposition and noun) or preposition.lower != "of":
        return
    if noun.lower not in lexicon.PLACE_KINDS or noun.unit or word.first("conj"):
        return
    if [child.lower for child in noun.children if child.at < noun.at] != ["the"]:
        return
    if noun.dependency == "attr" or preposition.at != noun.at + 1:
        return
    word.move(noun)
    word.replace_head("appos")
    for child in [child for child in noun.children if child.at > word.at]:
        child.move(word)
    if word.kind not in _PLACES:
        word.kind = "GPE"


def _name_before(word: Word, words: list[Word]) -> Word | None:
    """The name that ends just before a word's phrase, or before its comma."""
    start = next(other.at for other in word.subtree() if not other.is_mark)
    start -= words[start - 1].lower == ","
    before = words[start - 1]
    name = before.head if before.dependency == "flat" else before
    return name if start > 0 and name and name.is_name else None


def attach_to_country(word: Word, words: list[Word]) -> None:
    """In "Lyon, France, where the capital is Paris" the clause is about the last place."""
    if word.dependency != "relcl" or not word.head:
        return
    nouns = word.having("nsubj", "nsubjpass", "attr", "dobj")
    if any(noun.lemma in lexicon.OF_A_COUNTRY for noun in nouns):
        last = _name_before(word, words)
        if last and last.kind == "GPE" and word.head in last.ancestors():
            word.move(last)


def join_relatives(word: Word, words: list[Word]) -> None:
    """In "Ann, who was born here, studied law and left" spaCy may join "studied" to "Ann"."""
    noun = word.head
    if word.dependency not in ("conj", "parataxis") or not word.is_finite or not noun:
        return
    if word.dependency == "parataxis":
        if noun.dependency == "relcl" and any(cc.at < word.at for cc in noun.having("cc")):
            word.dependency = "conj"
        return
    earlier = [clause for clause in noun.having("relcl") if clause.at < word.at]
    if earlier and not noun.is_verb and noun.dependency not in SUBJECTS:
        for joiner in noun.having("cc"):
            if earlier[-1].at < joiner.at < word.at:
                joiner.move(earlier[-1])
        word.move(earlier[-1])


def join_measures(word: Word, words: list[Word]) -> None:
    """In "has a mass of 5 kg, a width of 2 m and ..." the second is an item, not an apposition."""
    first = word.head
    if word.dependency != "appos" or not first or first.dependency not in ("dobj", "conj"):
        return
    verb = next((above for above in first.ancestors() if above.is_verb), None)
    if verb and verb.lemma == "have" and _is_measure(first) and _is_measure(word):
        word.dependency = "conj"


def _is_measure(word: Word) -> bool:
    asides = ("appos", "conj", "relcl", "acl")
    own = [child for child in word.children if child.dependency not in asides]
    counted = any(other.tag == "CD" for child in own for other in child.subtree())
    return counted and not word.unit and bool(word.first("det", "nummod"))


def attach_quotation_marks(word: Word, words: list[Word]) -> None:
    """Both marks round a noun phrase belong to it, so that they are repeated with it."""
    if word.tag != "``":
        return
    closing = next((other for other in words[word.at + 1 :] if other.tag in ("``", "''")), None)
    if not closing or closing.tag != "''":
        return
    inner = words[word.at + 1 : closing.at]
    tops = [other for other in inner if other.head not in inner]
    if len(tops) == 1 and tops[0].tag.startswith("NN"):
        for mark in (word, closing):
            if mark.dependency == "punct" and not mark.children:
                mark.move(tops[0])
