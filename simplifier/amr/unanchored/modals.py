"""Words possibility, permission, duty and advice, with each negation in its own scope."""

from dataclasses import replace

from simplifier.amr.unanchored.hints import Hints
from simplifier.amr.unanchored.items import Item, UnwordableError
from simplifier.amr.unanchored.verbs import Clause, Phrase, finite, under

# The verbs that can say each frame. The first serves unless the sentence has just one other.
MODALS = {
    "possible-01": ("can", "could", "may", "might"),
    "permit-01": ("may",),
    "obligate-01": ("must", "shall"),
    "recommend-01": ("should",),
    "likely-01": (),
}


def modal_event(item: Item) -> tuple[str, Item] | None:
    """The role and the event under a modal. With an agent, as in "X permits", it is a verb."""
    if item.concept not in MODALS or item.peek(":ARG0"):
        return None
    role = ":ARG2" if item.concept == "obligate-01" and item.peek(":ARG2") else ":ARG1"
    event = item.peek(role)
    return (role, event) if event else None


def take_governing_modal(event: Item) -> Item | None:
    """A modal that is written under its event, as in a relative clause."""
    for role, item in event.links:
        bare = all(own == ":polarity" for own, _ in item.links)
        over = role == ":ARG1-of" or (role, item.concept) == (":ARG2-of", "obligate-01")
        if over and bare and item.concept in MODALS:
            event.links.remove((role, item))
            return item
    return None


def modalised(concept: str, negated: bool, inner: Clause, hints: Hints) -> Clause:
    if inner.modal or inner.imperative:
        raise UnwordableError("one modal stands under another")
    if concept == "likely-01":
        return under(inner, "be", "likely", negated)
    verbs = MODALS[concept]
    said = [verb for verb in verbs if verb in hints.modals]
    verb = said[0] if len(said) == 1 else verbs[0]
    if concept == "possible-01":
        if inner.negated:
            if not negated and verb in ("may", "might"):
                return replace(inner, modal=verb)
            if inner.subject and not inner.subject.text:
                raise UnwordableError("the subject is elsewhere")
            rest = "possible that " + finite(replace(inner, setting=()))
            return Clause(Phrase("it"), "be", rest, negated, setting=inner.setting)
        verb = "can" if negated and not hints.follows(verb, "not") and verb != "could" else verb
        return replace(inner, modal=verb, negated=negated)
    if concept == "permit-01" and (negated or inner.negated):
        return under(inner, "be", "allowed", negated)
    past = not said and hints.main_tense() == "past"
    if concept == "obligate-01" and (negated or (past and not inner.negated)):
        return replace(under(inner, "have", "", negated), tense="past" if past else "present")
    if negated and inner.negated:
        raise UnwordableError("advice is negated twice")
    # Annotators put the negation of "should not" on either node.
    return replace(inner, modal=verb, negated=negated or inner.negated)
