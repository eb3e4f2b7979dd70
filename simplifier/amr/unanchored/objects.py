"""Words the numbered arguments that follow a verb."""

from typing import TYPE_CHECKING

from simplifier.amr.unanchored import lexicon, values
from simplifier.amr.unanchored.frames import Frame
from simplifier.amr.unanchored.items import Item, UnwordableError
from simplifier.amr.unanchored.verbs import Phrase, joined

if TYPE_CHECKING:
    from simplifier.amr.unanchored.clauses import Clauses

# A node that a clause leaves unsaid, and the empty phrase that gives its number.
Gap = tuple[Item, Phrase] | None


def objects(
    item: Item, frame: Frame, doer: Item | None, gap: Gap, clauses: "Clauses"
) -> tuple[list[str], list[str]]:
    """The objects that are nouns, and those that are events, which go last."""
    nouns: list[str] = []
    events: list[str] = []
    verb, subject = item.words.partition(" ")[0], doer
    for role in dict.fromkeys([*frame.objects, *(f":ARG{number}" for number in range(1, 6))]):
        if not (other := item.take(role)):
            continue
        hinted, preposition = clauses.hints.preposition(other), frame.objects.get(role)
        unknown = role not in frame.objects and hinted != "of"
        if hinted and hinted != "by" and (unknown or clauses.hints.follows(verb, hinted)):
            preposition = preposition or hinted
        if preposition is None or (frame.adjective and not preposition):
            raise UnwordableError(f"no preposition for {role} of {item.concept}")
        if gap and gap[0] is other:
            nouns.append(preposition)
            gap = None
        elif clauses.is_event(other) and not clauses.events.is_noun(other):
            events.append(clauses.events.complement(verb, other, preposition, doer))
        elif other is subject:
            nouns.append(joined(preposition, clauses.nouns.reflexive(other)))
        elif other.concept in lexicon.RELATIONS and not values.is_value(other):
            nouns.append(clauses.adverbials.relation(other))
        else:
            nouns.append(joined(preposition, clauses.nouns.phrase(other).text))
            doer = doer if preposition or verb == "use" else other
    if gap:
        raise UnwordableError("a relative clause lacks its noun")
    return nouns, events
