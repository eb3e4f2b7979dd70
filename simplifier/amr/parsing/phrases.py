"""Noun phrases and modifiers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from simplifier.amr.parsing import lexicon
from simplifier.amr.parsing.coordination import verb_groups
from simplifier.amr.parsing.draft import Concept, Draft, Shared
from simplifier.amr.parsing.entities import entity, number
from simplifier.amr.parsing.words import SUBJECTS, Word

_SILENT = ("flat", "punct", "case", "cc", "preconj", "aux", "auxpass", "mark", "expl", "conj")
_QUESTIONS = {"where": ":location", "when": ":time", "how": ":manner", "why": ":cause"}
_DETERMINERS = {"these": "this", "those": "that"}


class Phrases(ABC):
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._gaps: dict[Word, Concept] = {}
        self._pronouns: dict[str, Concept] = {}

    @abstractmethod
    def clause(self, word: Word, subject: Shared | None = None) -> Concept: ...

    def attach(self, parent: Concept, role: str, word: Word, marks: Iterable[Word] = ()) -> Concept:
        """Put a word's phrase under `parent`. A repeated or relative pronoun is a re-entrancy."""
        pronoun = lexicon.PRONOUNS.get(word.lower) if word.tag.startswith("PRP") else None
        plain = not word.children and not word.unit
        known = self._gaps.get(word) or (self._pronouns.get(pronoun or "") if plain else None)
        if known:
            self.draft.refer(parent, role, known, [*word.subtree(), *marks])
            return known
        concept = self.phrase(word)
        if pronoun and pronoun != "it" and plain:
            self._pronouns[pronoun] = concept
        self.draft.link(parent, role, concept, marks)
        return concept

    def phrase(self, word: Word) -> Concept:
        if word.is_verb or word.first(*SUBJECTS):
            return self.clause(word)
        members = [word]
        for member in members:
            members += member.having("conj")
        if len(members) == 1:
            return self._single(word)
        joiners = [joiner for member in members for joiner in member.having("cc")]
        alternative = any(joiner.lower in ("or", "nor", "and/or") for joiner in joiners)
        commas = (
            mark for member in members for mark in member.having("punct") if mark.lower == ","
        )
        joiners = joiners or list(commas)[:1]
        joined = self.draft.concept("or" if alternative else "and", *joiners)
        for place, member in enumerate(sorted(members, key=lambda member: member.at), 1):
            inner = self.predicate(member, None) if member.is_verb else self._single(member)
            self.draft.link(joined, f":op{place}", inner)
        return joined

    @abstractmethod
    def predicate(self, word: Word, subject: Shared | None) -> Concept: ...

    def _single(self, word: Word) -> Concept:
        concept = self.draft.concept(_concept_name(word), word) if not word.unit else None
        concept = concept or entity(self.draft, word)
        if word.lemma in lexicon.QUANTITIES and word.first("nummod") and not word.unit:
            concept.name = lexicon.QUANTITIES[word.lemma]
            self.draft.link(concept, ":unit", self.draft.concept(word.lemma, word))
        elif word.lower in lexicon.ORDINALS and not word.unit and word.tag == "JJ":
            concept.name = "ordinal-entity"
            self.draft.link(concept, ":value", str(lexicon.ORDINALS[word.lower]))
        elif word.tag == "CD" and not word.unit and (value := number(word)):
            concept.name = "thing"
            self.draft.link(concept, ":quant", value)
        for child in word.children:
            self.modify(concept, child)
        return concept

    def modify(self, concept: Concept, word: Word) -> None:
        """Add a dependant that is not an argument of a verb."""
        kind = word.dependency
        article = kind == "det" and word.lower in ("a", "an", "the")
        if (kind in _SILENT or article or word.is_mark) and not _has_content(word):
            return
        if kind in ("conj", "flat"):
            return
        if kind == "neg" or (kind == "det" and word.lower in ("no", "neither")):
            self.draft.link(concept, ":polarity", "-", word.subtree())
        elif kind in ("relcl", "acl") and word.is_verb and not _is_complement(word):
            self.relative(concept, word)
        elif kind in ("prep", "agent", "dative") and word.first("pobj", "pcomp", "prep"):
            self.preposition(concept, word)
        elif kind == "nummod" and not word.children and not word.unit and (value := number(word)):
            self.draft.link(concept, ":quant", value, [word])
        elif kind == "amod" and (word.is_verb or word.lemma in lexicon.ADJECTIVES):
            role = ":ARG0-of" if word.tag == "VBG" else ":ARG1-of"
            self.attach(concept, role, word)
        else:
            self.attach(concept, _role(word, concept), word)

    def preposition(self, concept: Concept, word: Word, role: str = "") -> None:
        marks = [word]
        while not word.first("pobj", "pcomp") and (inner := word.first("prep")):
            word = inner
            marks.append(word)
        if word.first("pcomp") and (noun := word.first("pobj")):  # "because of", "due to"
            marks += [other for other in word.having("pcomp") if not other.children]
        else:
            noun = word.first("pobj", "pcomp")
        if not noun:
            self.attach(concept, role or ":mod", marks[0])
            return
        role = role or _preposition_role(marks[0], noun, concept)
        if role.endswith("+") or role == ":cause":
            middle = self.draft.concept("cause-01" if role == ":cause" else word.lower, *marks)
            self.draft.link(concept, ":ARG1-of" if role == ":cause" else role[:-2], middle)
            target = self.attach(middle, ":ARG0" if role == ":cause" else ":op1", noun)
        else:
            target = self.attach(concept, role, noun, marks)
        for mark in marks:
            for other in mark.children:
                if other is not noun and other not in marks:
                    holder = concept if noun in self._gaps or noun.tag == "PRP" else target
                    if other.dependency == "conj":
                        self.attach(holder, ":mod", other)
                    else:
                        self.modify(holder, other)
        if noun not in self._gaps and noun.tag != "PRP":
            self.draft.concepts.update(dict.fromkeys(marks, target))

    def relative(self, noun: Concept, verb: Word) -> None:
        """The clause is built as any other, and then hung from the noun that fills its gap."""
        pronoun, count = _relative_pronoun(verb), self.draft.link_count
        joined = (other for group in verb_groups(verb) for other in group)
        self._gaps |= dict.fromkeys(filter(None, map(_relative_pronoun, joined)), noun)
        subjectless = not pronoun and not verb.first(*SUBJECTS)
        top = self.clause(verb, Shared(noun) if subjectless else None)
        gaps = (link for link in self.draft.links_since(count) if link.target is noun)
        gap = next((link for link in gaps if pronoun in link.words or subjectless), None)
        if not gap:
            inner = self.draft.concepts.get(verb, top)
            taken = verb.first("dobj", "auxpass", "attr", "acomp")
            gap = self.draft.refer(inner, ":topic" if taken else ":ARG1", noun, ())
        self.draft.hang_from(gap)


def _has_content(word: Word) -> bool:
    """Whether a word with no concept of its own has a phrase under it, as "%" or "/" may."""
    sign = word.is_mark and word.dependency not in _SILENT
    return sign or any(other.is_verb or other.unit for other in word.subtree()[1:])


def _is_complement(verb: Word) -> bool:
    """As in "the claim that he left" and "the right to leave"."""
    return verb.dependency == "acl" and (verb.is_finite or verb.tag == "VB")


def _relative_pronoun(verb: Word) -> Word | None:
    for word in verb.subtree():
        if word.at >= verb.at or (word.is_verb and word.dependency not in ("aux", "auxpass")):
            break
        if word.tag in ("WDT", "WP", "WP$", "WRB") and word.dependency != "flat":
            return word
    return None


def _concept_name(word: Word) -> str:
    if word.tag.startswith("PRP"):
        return lexicon.PRONOUNS.get(word.lower, word.lower)
    if word.tag.startswith("W"):
        return "amr-unknown"
    if word.tag.startswith("NN"):
        return "percentage-entity" if word.lower == "%" else lexicon.noun_concept(word.lemma)
    plain = word.lemma
    if word.tag == "RB" and word.lower not in lexicon.ADVERBS and word.lower != "only":
        plain = lexicon.adjective_of(word.lower)
    return _DETERMINERS.get(word.lower) or lexicon.ADJECTIVES.get(plain, plain)


def _role(word: Word, parent: Concept) -> str:
    kind, framed = word.dependency, parent.name[-1].isdigit()
    if kind == "poss":
        owned = word.head.lemma if word.head else ""
        return ":ARG0" if framed else ":part-of" if owned in lexicon.BODY_PARTS else ":poss"
    if kind in ("nummod", "quantmod") or word.lower in lexicon.AMOUNTS - {"more", "most"}:
        return ":quant"
    if word.lower in lexicon.ORDINALS and word.tag == "JJ":
        return ":ord"
    if kind in ("advmod", "prt"):
        manner = word.lower.endswith("ly") and word.lower != "only" and framed
        known = _QUESTIONS.get(word.lower) or lexicon.ADVERBS.get(word.lower)
        return known or (":manner" if manner else ":mod")
    if kind == "npadvmod" and _is_time(word):
        return ":time"
    if kind in ("acl", "ccomp", "xcomp"):
        return ":ARG1" if framed else ":topic"
    return ":ARG1" if kind == "compound" and framed else ":mod"


def _is_time(word: Word) -> bool:
    return word.lemma in lexicon.TIMES or word.token.entity[2:] in ("DATE", "TIME")


def _preposition_role(word: Word, noun: Word, parent: Concept) -> str:
    framed = parent.name[-1].isdigit()
    verb = parent.name.rpartition("-")[0]
    if word.lower in ("because", "due", "owing"):
        return ":cause"
    if _is_time(noun) and word.lower in ("in", "on", "at", "for", "by", "from", "within"):
        return ":duration" if word.lower == "for" else ":time"
    if known := lexicon.VERB_PREPOSITIONS.get(f"{verb}_{word.lower}"):
        return known
    if word.lower == "of" and framed:
        return ":ARG1"
    if word.lower in ("to", "with") and framed:
        return ":ARG2"
    fallback = f":prep-{word.lower}" if word.lower.isascii() and word.lower.isalpha() else ":mod"
    return lexicon.PREPOSITIONS.get(word.lower, fallback)
