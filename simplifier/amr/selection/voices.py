"""A joined verb whose form reads two ways: active or passive, statement or command."""

from simplifier.amr.selection.outline import Outline

_FINDS = frozenset("find observe show have reveal note report see cause develop".split())
_EITHER_VOICE = frozenset(
    """report present refer admit register test start commence observe monitor review examine check
    assess treat feed wash dress question interview consult visit train help switch change step wean
    convert restart""".split()
)
_SUPPOSES = frozenset("find note think say believe know report".split())
# These keep an object in the passive too: "she was offered a flat".
_TWO_OBJECTS = frozenset(
    """offer prescribe refuse deny award grant charge pay tell teach send serve issue allow promise
    fine owe hand assign ask allocate administer advise inform lend sell feed bill""".split()
)


def has_unsure_voice(outline: Outline, verb: int) -> bool:
    """As in "was seen and refused a bed", and "found fever and raised levels"."""
    token = outline.tokens[verb]
    leader, objects = outline.tokens[token.head], outline.having(verb, "dobj", "ccomp", "xcomp")
    if token.dependency != "conj" or token.tag not in ("VBD", "VBN"):
        return False
    if outline.having(verb, "nsubj", "nsubjpass", "aux", "auxpass", "agent"):
        return False
    passive = bool(outline.having(token.head, "auxpass"))
    if token.lemma in _SUPPOSES and not passive and outline.text(verb + 1) == "to" and objects:
        return True  # "came in and found to have"
    if not objects and leader.tag in ("VBZ", "VBP") and outline.having(token.head, "acomp"):
        return token.tag == "VBD" and token.text.endswith("ed")  # "is rare and linked to age"
    if not objects:
        return leader.text == "been" or (passive and token.lemma in _EITHER_VOICE)
    if passive:
        # In "was convicted, and acquitted him", the writer has the court in mind as the subject.
        return token.lemma in _TWO_OBJECTS or outline.text(objects[0]) in ("him", "her")
    common = outline.tokens[objects[0]].tag in ("NN", "NNS")
    bare = common and not outline.having(objects[0], "det", "poss", "nummod")
    finds = leader.lemma in _FINDS and bool(outline.having(token.head, "dobj"))
    return bare and finds and token.text.endswith("ed")


def may_be_command(outline: Outline, verb: int) -> bool:
    """In "The tablets are large, but swallow them whole", the tablets swallow nothing."""
    token = outline.tokens[verb]
    first = outline.tokens[min([verb, *outline.having(verb, "aux", "auxpass")])]
    is_bare = first.tag in ("VB", "VBP") and first.text.lower() == first.lemma.lower()
    if token.dependency != "conj" or not is_bare or outline.own_subjects(verb):
        return False
    start = min(at for at in range(verb + 1) if verb in (at, *outline.ancestors(at)))
    joint = [outline.text(at) for at in range(start - 2, start + 1)]
    if {"but", "yet", ";"}.intersection(joint[1:]) or ("so" in joint and "and" not in joint):
        return True
    # A list of three has such a comma too, but a pair needs none.
    is_pair = outline.tokens[token.head].dependency != "conj" and not outline.having(verb, "conj")
    return is_pair and joint[:2] == [",", "and"] and outline.having(token.head, "conj") == [verb]
