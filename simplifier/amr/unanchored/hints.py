"""What AMR leaves out, taken from the graph's own sentence where it has one.

That is tense, number, articles, prepositions and the nouns for events.
"""

import re
from collections.abc import Mapping
from os.path import commonprefix

from simplifier.amr.unanchored.items import Item
from simplifier.wording.grammar import PREPOSITIONS, inflect, lemmas

_DETERMINERS = frozenset("a an the his her its their my your our this that these those".split())
_AUXILIARIES = {
    **dict.fromkeys(("was", "were", "did", "had"), "past"),
    **dict.fromkeys(("is", "are", "am", "do", "does"), "present"),
    **dict.fromkeys(("has", "have"), "perfect"),
    **{word: word for word in ("will", "shall", "would")},
}
_EVENT_ENDING = re.compile(r"(ion|ment|[ae]nce|[ae]ncy|al|ure|th|sis|ery|ity|age)s?$")
_EVENT_NOUNS = dict(
    pair.split(":")
    for pair in "affect:effect die:death live:life lose:loss sell:sale choose:choice bear:birth "
    "believe:belief prove:proof respond:response decide:decision receive:receipt pay:payment "
    "succeed:success think:thought know:knowledge act:action add:addition".split()
)
_NUMBERS = {
    str(number): word
    for number, word in enumerate("zero one two three four five six seven eight nine ten".split())
}
_BE = frozenset("be been being is are am was were".split())
_ADJECTIVE_ENDING = re.compile(r"(al|ic|ous|ed|ive|ar|ary)$")
_DOER_ENDING = re.compile(r"(er|or|ant|ent|ist|ee)s?$")


class Hints:
    def __init__(self, sentence: str, names: Mapping[str, str]) -> None:
        self._words: list[str] = re.findall(r"\w+|[^\w\s-]", sentence.lower())
        self._names = names

    def has(self, word: str) -> bool:
        return word in self._words

    @property
    def given(self) -> bool:
        return bool(self._words)

    def has_verb(self, lemma: str) -> bool:
        """Whether the sentence uses the word as a verb."""
        for at in self._verb_places(lemma):
            if set(lemmas(self._words[at])) <= {"VERB"} or self._words[at].endswith(("ed", "ing")):
                return True
            before = self._words[at - 1] if at else ""
            if before not in _DETERMINERS and (before == "to" or before not in PREPOSITIONS):
                return True
        return False

    def is_quality(self, word: str) -> bool:
        """Whether the sentence has it as an adjective, as in "is very open"."""
        if "ADJ" not in lemmas(word):
            return False
        return any({*self._before(at)} & (_BE | _DETERMINERS) for at in self._places(word))

    def is_passive(self, lemma: str) -> bool | None:
        """None if the sentence does not show."""
        for at in self._verb_places(lemma):
            word = self._words[at]
            if word == inflect(lemma, "VBN") and {*self._before(at)} & _BE:
                return True
            if word != inflect(lemma, "VBN") and word != inflect(lemma, "VBG"):
                return False
        return None

    def precedes(self, item: Item, verb: str) -> bool:
        own = {word for each in item.below() for word in self._forms(each)}
        return min(self._places(*own), default=len(self._words)) < min(self._verb_places(verb))

    def number(self, digits: str) -> str:
        word = _NUMBERS.get(digits, digits)
        return word if self.has(word) and not self.has(digits) else digits

    def modifier(self, word: str) -> str:
        """AMR has "medicine" for "medical"."""
        return word if self.has(word) else self._derived(word, _ADJECTIVE_ENDING, 4) or word

    def _before(self, at: int) -> list[str]:
        """The auxiliaries and adverbs before a word, and the word before those, nearest first."""
        words = []
        for word in reversed(self._words[max(0, at - 5) : at]):
            words.append(word)
            if word not in (*_AUXILIARIES, *_BE, "not") and "ADV" not in lemmas(word):
                break
        return words

    def _places(self, *forms: str) -> list[int]:
        return [at for at, word in enumerate(self._words) if word in forms]

    def _verb_places(self, lemma: str) -> list[int]:
        return self._places(lemma, *(inflect(lemma, tag) for tag in ("VBD", "VBN", "VBZ", "VBG")))

    def tense(self, lemma: str) -> str | None:
        """ "past", "present", "perfect", or an auxiliary such as "will"."""
        for at in self._verb_places(lemma):
            before = self._before(at)
            if found := [_AUXILIARIES[word] for word in before if word in _AUXILIARIES]:
                return found[-1]
            bare = self._words[at] == lemma != inflect(lemma, "VBD") and "to" not in before
            if bare or self._words[at] == inflect(lemma, "VBZ"):
                return "present"
            if self._words[at] == inflect(lemma, "VBD") != lemma:
                return "past"
        return None

    def main_tense(self) -> str | None:
        tenses = {_AUXILIARIES[word] for word in self._words if word in _AUXILIARIES}
        if tenses - {"past"}:
            return "present"
        return "past" if tenses or any(map(_is_past, self._words)) else None

    def is_plural(self, noun: str) -> bool:
        plural = plural_of(noun)
        return plural != noun and self.has(plural) and not self.has(noun)

    def article(self, noun: str) -> str | None:
        """ "a", "the" or "", as the noun first has it. None if the sentence lacks the noun."""
        for at in self._places(noun, plural_of(noun))[:1]:
            for word in reversed(self._words[max(0, at - 6) : at]):
                if word in _DETERMINERS:
                    return "a" if word in ("a", "an") else "the"
                closed = word in PREPOSITIONS or word in _AUXILIARIES or word in ("and", "or")
                if closed or not word.isalnum() or (word.endswith("s") and "VERB" in lemmas(word)):
                    break
                if word == "s":
                    return "the"
            return ""
        return None

    def preposition(self, item: Item) -> str | None:
        """The preposition before the words of this item, if the sentence has just one such."""
        own = {word for each in item.below() for word in self._forms(each)}
        name = item.peek(":name")
        heads = {w for each in (name.below() if name else [item]) for w in self._forms(each)}
        if item.concept in ("and", "or") or item.concept.endswith(("-quantity", "-entity")):
            heads = own - {"and", "or"}
        found = set()
        for at in self._places(*heads):
            while at >= 0 and (self._words[at] in own or self._words[at] in _DETERMINERS):
                at -= 1
            found.add(self._words[at] if at >= 0 else "")
        found &= PREPOSITIONS
        return found.pop() if len(found) == 1 else None

    def is_before(self, word: str, noun: str) -> bool:
        near = (self._words[at + 1 : at + 3] for at in self._places(word))
        return any(noun in words or plural_of(noun) in words for words in near)

    def follows(self, verb: str, word: str) -> bool:
        return any(self._words[at + 1 : at + 2] == [word] for at in self._verb_places(verb))

    def event_noun(self, verb: str) -> str | None:
        """ "activation" for activate, or "increase" where the sentence uses that as a noun."""
        for at in self._places(verb, plural_of(verb)) if "NOUN" in lemmas(verb) else []:
            if at == 0 or self._words[at - 1] != "to":
                return self._words[at]
        irregular = _EVENT_NOUNS.get(verb, "")
        found = [word for word in (irregular, irregular + "s") if irregular and self.has(word)]
        return found[0] if found else self._derived(verb, _EVENT_ENDING)

    def doer_noun(self, verb: str) -> str | None:
        return self._derived(verb, _DOER_ENDING)

    def _derived(self, verb: str, ending: re.Pattern[str], cut: int = 2) -> str | None:
        for word in self._words:
            shared = len(commonprefix([word, verb]))
            close = shared >= max(4, len(verb) - cut) and len(word) - shared <= 7
            if close and word != verb and ending.search(word):
                return word
        return None

    def _forms(self, item: Item) -> set[str]:
        words = re.findall(r"\w+", self._names.get(item.concept, item.words).lower())
        forms = {*words, *map(plural_of, words)} - PREPOSITIONS
        if item.is_frame and words:
            forms |= {inflect(words[0], "VBG"), inflect(words[0], "VBN")}
            forms.add(self._derived(words[0], _EVENT_ENDING) or words[0])
        return forms


def plural_of(noun: str) -> str:
    first, space, last = noun.rpartition(" ")
    if last == "person":
        return first + space + "people"
    return first + space + inflect(last, "NNS") if last.isalpha() else noun


def _is_past(word: str) -> bool:
    lemma = lemmas(word).get("VERB", word)
    return lemma != word and inflect(lemma, "VBD") == word
