"""Words the roles that are not numbered: time, place, manner, purpose, cause and condition."""

from typing import TYPE_CHECKING

from simplifier.amr.unanchored import lexicon, values
from simplifier.amr.unanchored.frames import is_adjective
from simplifier.amr.unanchored.hints import Hints
from simplifier.amr.unanchored.items import Item, UnwordableError
from simplifier.amr.unanchored.modifiers import adjective
from simplifier.amr.unanchored.verbs import joined

if TYPE_CHECKING:
    from simplifier.amr.unanchored.clauses import Clauses

# For each role, the word before a clause and the words before a noun.
_SETTINGS = {
    ":condition": ("if", "in the case of"),
    ":concession": ("although", "despite"),
    ":cause": ("because", "because of"),
    ":time": ("when", "during"),
}
_PLACES = ("in", "on", "at", "within", "inside", "across", "among")


class Adverbials:
    def __init__(self, hints: Hints, clauses: "Clauses") -> None:
        self._hints, self._clauses = hints, clauses

    def middle(self, item: Item) -> str:
        """The adverbs that stand before the verb."""
        found = [
            (role, other)
            for role, other in item.links
            if role in (":mod", ":time", ":frequency") and other.concept in lexicon.MID_ADVERBS
        ]
        for link in found:
            item.links.remove(link)
        # "Does not also go" and "does not still go" say other things.
        if item.peek(":polarity") and {other.concept for _, other in found} - {"ever", "even"}:
            raise UnwordableError("the scope of a negation is uncertain")
        return joined(*(adjective(other) for _, other in found))

    def setting(self, item: Item) -> tuple[str, ...]:
        for role, frame in list(item.links):
            roles = [own for own, _ in frame.links]
            if role == ":ARG1-of" and frame.concept == "cause-01" and roles == [":ARG0"]:
                item.links.remove((role, frame))
                item.links.append((":cause", frame.need(":ARG0")))
        return tuple(
            self._setting(role, other) for role in _SETTINGS for other in item.take_each(role)
        )

    def _setting(self, role: str, item: Item) -> str:
        if role == ":time" and not self._clauses.is_clause(item):
            return self._time(item)
        before_clause, before_noun = _SETTINGS[role]
        return self._clauses.events.after_word(before_clause, before_noun, item)

    def _time(self, item: Item) -> str:
        if item.concept == "date-interval":
            ends = (("from", item.take(":op1")), ("to", item.take(":op2")))
            words = [f"{word} {values.value(end)}" for word, end in ends if end]
            if not words:
                raise UnwordableError("an interval is empty")
            return joined(*words) if ends[0][1] else "until" + words[0][2:]
        if item.concept in ("before", "after"):
            return self.relation(item)
        if item.concept == "date-entity":
            return f"{values.date_preposition(item)} {values.value(item)}"
        return self._adverb(item) or self._introduced("at", item, ("during", *_PLACES))

    def of_verb(self, item: Item, subject: Item | None) -> list[str]:
        words = []
        for role, other in list(item.links):
            manner = role in (":manner", ":mod", ":degree", ":direction", ":ARG1-of")
            manner = manner and (role != ":ARG1-of" or is_adjective(other))
            if manner and (adverb := self._adverb(other)):
                item.links.remove((role, other))
                words.append(adverb)
        words += self._phrases(item)
        for often in item.take_each(":frequency"):
            words.append(self._adverb(often) or values.times(often))
        for way in item.take_each(":manner"):
            if way.is_frame and not is_adjective(way):
                words.append("by " + self._clauses.events.gerund(way, subject))
            else:
                words.append(self._introduced("with", way, ("by", "in", "through", "via", "as")))
        return words + [self._purpose(aim, subject) for aim in item.take_each(":purpose")]

    def of_noun(self, item: Item) -> list[str]:
        words = self._phrases(item)
        words += [self._setting(":time", time) for time in item.take_each(":time")]
        words += [values.times(often) for often in item.take_each(":frequency")]
        return words + [self._purpose(aim, None) for aim in item.take_each(":purpose")]

    def _purpose(self, aim: Item, subject: Item | None) -> str:
        if self._clauses.is_event(aim):
            return self._clauses.events.infinitive(aim, subject, "for")
        return "for " + self._clauses.nouns.phrase(aim).text

    def _phrases(self, item: Item) -> list[str]:
        words = []
        for role, other in list(item.links):
            preposition = lexicon.ROLE_PREPOSITIONS.get(role)
            if role.startswith(":prep-"):
                preposition = role.removeprefix(":prep-").replace("-", " ")
            if preposition and (role, other) in item.links:
                item.links.remove((role, other))
                if role.startswith(":prep-"):
                    words.append(f"{preposition} {self._clauses.nouns.phrase(other).text}")
                    continue
                choices = _PLACES if role in (":location", ":medium") else ()
                adverb = other.concept in lexicon.ADVERBS and self._adverb(other)
                if adverb and role not in (":location", ":direction", ":destination", ":duration"):
                    adverb = f"{preposition} {adverb}"
                words.append(adverb or self._introduced(preposition, other, choices))
        return words

    def _introduced(self, usual: str, item: Item, choices: tuple[str, ...]) -> str:
        if item.concept in lexicon.RELATIONS and not values.is_value(item):
            return self.relation(item)
        hinted = self._hints.preposition(item)
        if not (hinted or usual == "in" or self._hints.has(usual.split()[0])) and self._hints.given:
            raise UnwordableError("the sentence has no preposition for a role")
        return f"{hinted if hinted in choices else usual} {self._clauses.nouns.phrase(item).text}"

    def relation(self, item: Item) -> str:
        """As in "3 days after the dose"."""
        item.speak()
        amount = item.take(":quant") if item.concept != "within" else None
        distance = values.value(amount) if amount else ""
        word, others = item.words, item.take_numbered(":op") if item.peek(":op1") else []
        if not others and word in ("before", "after"):
            return joined(distance, "earlier" if word == "before" else "later")
        if len(others) == 1 and others[0].concept == "now" and word == "before" and distance:
            return f"{distance} ago"
        word = "prior to" if word == "prior" else word
        if len(others) == 1 and word in ("before", "after", "until", "since"):
            return joined(distance, self._clauses.events.after_word(word, word, others[0]))
        if not others:
            raise UnwordableError("a preposition has no object")
        objects = " and ".join(self._clauses.nouns.phrase(other).text for other in others)
        return joined(distance, word, objects)

    def _adverb(self, item: Item) -> str | None:
        if item.constant or item.spoken or any(role != ":degree" for role, _ in item.links):
            return None
        word = item.words if item.concept in lexicon.ADVERBS else None
        if not word and (is_adjective(item) or item.words.endswith("ly")):
            word = lexicon.adverb_of(item.words)
        return word and adjective(item).removesuffix(item.words) + word
