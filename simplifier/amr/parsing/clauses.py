"""Clauses: frames with numbered arguments, coordination, polarity, modality and conditions."""

from simplifier.amr.parsing import lexicon
from simplifier.amr.parsing.coordination import (
    is_command,
    shared_auxiliaries,
    shared_modifiers,
    verb_groups,
)
from simplifier.amr.parsing.draft import Concept, Draft, Shared
from simplifier.amr.parsing.phrases import Phrases
from simplifier.amr.parsing.words import AUXILIARIES, SUBJECTS, Word

_LOOSE_JOINERS = (({";"}, "and", ":op"), ({"but", "yet"}, "contrast-01", ":ARG"))
_REIFIED = {
    ":cause": (":ARG1-of", "cause-01", ":ARG0"),
    ":contrast": (":ARG1-of", "contrast-01", ":ARG2"),
    ":time +": (":time", "", ":op1"),
}


class Clauses(Phrases):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._subjects: dict[Word, Shared | None] = {}
        self._lifted: set[Word] = set()

    def sentence(self, root: Word) -> Concept:
        opener = next((word for word in root.having("cc") if word.at < root.at), None)
        if opener:
            opener.dependency = "mark"
        top = self.phrase(root)
        if not opener or opener.lower not in ("and", "but", "yet"):
            return top
        outer = self.draft.concept("and" if opener.lower == "and" else "contrast-01", opener)
        self.draft.link(outer, ":op2" if opener.lower == "and" else ":ARG2", top)
        return outer

    def clause(self, word: Word, subject: Shared | None = None) -> Concept:
        groups = verb_groups(word)
        verbs = [verb for group in groups for verb in group]
        lifted = shared_modifiers(verbs) if len(verbs) > 1 else []
        self._lifted.update(lifted)
        members = []
        for group in groups:
            members.append(self._group(group, subject, verbs))
            subject = self._subjects[group[0]]
        top = self._joined(members, [group[0] for group in groups], verbs)
        for modifier in lifted:
            self._adjunct(top, modifier, self._subjects[verbs[0]])
        return top

    def _group(self, group: list[Word], subject: Shared | None, verbs: list[Word]) -> Concept:
        leader, auxiliaries = group[0], shared_auxiliaries(group)
        modals = (word for word in auxiliaries if word.lemma in lexicon.MODALS)
        modal = next((word for word in modals if word is not leader.inverted_auxiliary), None)
        negations = [word for word in leader.having("neg") if word.at < leader.at]
        if not modal and len(group) == 1:
            return self.predicate(leader, subject)
        self._lifted.update(negations)
        members = [self.predicate(leader, subject)]
        passive = any(word.dependency == "auxpass" for word in auxiliaries)
        members += [self.predicate(verb, self._subjects[leader], passive) for verb in group[1:]]
        top = negated = self._joined(members, group, verbs)
        top.words += [word for word in auxiliaries if word is not modal]
        if modal:
            inner, top = top, self.draft.concept(lexicon.MODALS[modal.lemma], modal)
            self.draft.link(top, ":ARG2" if top.name == "obligate-01" else ":ARG1", inner)
            negated = top if top.name == "possible-01" else inner
        for word in negations:
            self.draft.link(negated, ":polarity", "-", word.subtree())
        return top

    def _joined(self, members: list[Concept], heads: list[Word], verbs: list[Word]) -> Concept:
        """A list with any "or" in it is read as a choice, which is never split."""
        if len(members) == 1:
            return members[0]
        joiners = [_joiners(head, verbs) for head in heads]
        said = [{word.lower for word in words} for words in joiners]
        for signs, name, role in _LOOSE_JOINERS:
            if turn := next((at for at in range(1, len(heads)) if said[at] & signs), None):
                joined = self.draft.concept(name, *joiners[turn])
                for place, side in enumerate((slice(turn), slice(turn, None)), 1):
                    inner = self._joined(members[side], heads[side], verbs)
                    self.draft.link(joined, f"{role}{place}", inner)
                return joined
        alternative = set().union(*said[1:]) - {"and", "&", ";", ",", "so", "as", "plus"}
        words = [word for words in joiners[1:] for word in words]
        joined = self.draft.concept("or" if alternative else "and", *words)
        for place, member in enumerate(members, 1):
            self.draft.link(joined, f":op{place}", member)
        return joined

    def predicate(self, word: Word, subject: Shared | None, passive: bool = False) -> Concept:
        own = word.first("nsubj", "nsubjpass", "csubj", "csubjpass")
        reduced = word.tag == "VBN" and not word.first(*AUXILIARIES) and word.dependency != "conj"
        passive = passive or reduced or bool(word.first("auxpass", "agent"))
        concept, role, used = self._head(word, passive)
        if own:
            subject = Shared(self.attach(concept, role, own), own)
        elif is_command(word):
            self.draft.link(concept, ":mode", "imperative")
            if not subject or subject.concept.name != "you":
                subject = Shared(self.draft.concept("you", word))
            self.draft.link(concept, role, subject.concept)
        elif subject and not word.first("expl"):
            self.draft.refer(concept, role, subject.concept, filter(None, [subject.word]))
        self._subjects[word] = subject
        for child in word.children:
            if child is not own and child not in used and child not in self._lifted:
                self._dependant(concept, word, child)
        return concept

    def _head(self, word: Word, passive: bool) -> tuple[Concept, str, list[Word]]:
        """A clause's concept, its subject's role, and the dependants that went into it."""
        if not word.is_verb:
            return self._single_without(word), ":domain", word.children
        complement = word.first("attr", "acomp") if word.lemma == "be" else None
        if complement and not complement.tag.startswith(("W", "PRP")) and not complement.is_verb:
            concept = self.draft.concepts[word] = self.phrase(complement)
            concept.words.append(word)
            framed = complement.tag.startswith("JJ") and concept.name[-1].isdigit()
            return concept, ":ARG1" if framed else ":domain", [complement]
        if word.lemma == "be":
            place = word.first("prep")
            concept = self.draft.concept("be-located-at-91" if place else "be-01", word)
            if place and place.at > word.at and place not in self._lifted:
                self.preposition(concept, place, ":ARG2")
                return concept, ":ARG1", [place]
            return concept, ":ARG1", []
        particle = word.first("prt")
        if particle and (phrasal := lexicon.VERBS.get(f"{word.lemma}-{particle.lower}")):
            concept = self.draft.concept(phrasal, word, particle)
            return concept, ":ARG1" if passive else ":ARG0", [particle]
        complement = word.first("xcomp")
        if word.lemma == "have" and complement and not word.first("dobj"):
            return self.draft.concept("obligate-01", word), ":ARG1", []
        undergoes = word.lemma in lexicon.UNACCUSATIVES and not word.first("dobj", "xcomp")
        concept = self.draft.concept(lexicon.verb_frame(word.lemma), word)
        return concept, ":ARG1" if passive or undergoes else ":ARG0", []

    def _single_without(self, word: Word) -> Concept:
        """A phrase that is joined to clauses, as "long" is in "has two doors and 5 m long"."""
        children = word.children
        word.children = [c for c in children if c.dependency not in ("conj", *SUBJECTS)]
        concept = self.phrase(word)
        word.children = children
        return concept

    def _dependant(self, concept: Concept, verb: Word, word: Word) -> None:
        kind, subject = word.dependency, self._subjects[verb]
        taken = any(link.role == ":ARG1" for link in concept.links)
        if kind == "dobj":
            self.attach(concept, ":ARG2" if taken else ":ARG1", word)
        elif kind in ("agent", "dative") and word.first("pobj"):
            self.preposition(concept, word, ":ARG0" if kind == "agent" else ":ARG2")
        elif kind in ("dative", "attr", "acomp", "oprd") and not word.is_verb:
            self.attach(concept, ":ARG2", word)
        elif kind in ("xcomp", "ccomp") and word.is_verb:
            controller = Shared(subject.concept) if subject and kind == "xcomp" else None
            inner = self.clause(word, controller)
            self.draft.link(concept, ":ARG2" if taken else ":ARG1", inner)
        else:
            self._adjunct(concept, word, subject)
            if word.lower == "never" and kind == "neg":
                self.draft.link(concept, ":time", self.draft.concept("ever", word))

    def _adjunct(self, concept: Concept, word: Word, subject: Shared | None) -> None:
        absolute = word.first("pcomp") if word.lower == "with" else None
        if absolute and absolute.is_verb and absolute.first(*SUBJECTS):
            self.draft.link(concept, ":accompanier", self.clause(absolute), [word])
            return
        if word.dependency != "advcl" or not word.is_verb:
            self.modify(concept, word)
            return
        marks = [
            child
            for child in word.children
            if child.dependency == "mark" or (child.tag in ("WRB", "TO") and child.at < word.at)
        ]
        self._lifted.update(marks)
        said = [mark.lower for mark in marks] or [word.lower]
        roles = [lexicon.SUBORDINATORS[mark] for mark in said if mark in lexicon.SUBORDINATORS]
        is_condition = ":condition" in roles or word.inverted_auxiliary
        role = ":condition" if is_condition else roles[0] if roles else ":manner"
        if said == ["once"] and word.tag == "VBD":
            role = ":time"
        if _is_result(word) and not marks and word.head and word.at > word.head.at:
            self.relative(concept, word)
            return
        if subject and marks:
            subject = Shared(subject.concept)
        inner = self.clause(word, subject)
        if role in _REIFIED:
            outer, name, below = _REIFIED[role]
            middle = self.draft.concept(name or said[0], *marks)
            self.draft.link(concept, outer, middle)
            self.draft.link(middle, below, inner)
            return
        self.draft.link(concept, role, inner, marks)
        if "unless" in said and not any(link.role == ":polarity" for link in inner.links):
            self.draft.link(inner, ":polarity", "-")


def _joiners(head: Word, verbs: list[Word]) -> list[Word]:
    """The conjunctions, or else the punctuation, between a verb and the one before it."""
    previous = max((verb.at for verb in verbs if verb.at < head.at), default=head.at)
    between = [c for verb in verbs for c in verb.children if previous < c.at < head.at]
    start = min(word.at for word in head.subtree())
    marks = [word for word in between if word.lower in (",", ";") and word.at == start - 1]
    return [word for word in between if word.dependency == "cc"] or marks


def _is_result(word: Word) -> bool:
    """ "making it the largest" is a result. "making a living" and "leaving the keys" are deeds."""
    if word.tag != "VBG" or word.lemma not in lexicon.RESULTS or word.first(*SUBJECTS):
        return False
    has_doer = word.head is not None and not word.head.first("auxpass")
    is_deed = word.lemma == "make" or (word.lemma == "leave" and has_doer)
    return not is_deed or bool(word.first("ccomp", "oprd", "acomp"))
