"""Orders the facts of a snapshot, and groups them into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simplifier.checking.stance_rules import fact_stances
from simplifier.facts import Fact
from simplifier.narration.relations import conditions, disagreements, subject_depths
from simplifier.profiles.rules import Rules
from simplifier.wording.labels import as_sentence, tidy, truth
from simplifier.wording.predicates import is_limit, predicate_words
from simplifier.wording.sentences import word_count
from simplifier.wording.templates import clause, own_phrasing, template

# The datatype of a fact that stands for many: "503 genes, including A, B and C".
SUMMARY = "summary"

_GROUP_FACTS = 3
# The model drops items from longer lists, and words from longer labels.
_MODEL_LIST = 3
_MODEL_LABEL_WORDS = 14
# In a topic of more facts, the model spends no time on those that are about to be dropped.
_MANY = 20


@dataclass(frozen=True, slots=True)
class Group:
    """Facts for the model to word together, or with a `text` that a template has already fixed."""

    facts: tuple[Fact, ...]
    text: str = ""
    protected: bool = False


def plan(facts: Sequence[Fact], protected: frozenset[str], about: str, rules: Rules) -> list[Group]:
    """The main subject comes first. For each subject, what it is, then what is vital."""
    order = {name: at for at, name in enumerate(subject_depths(facts, about))}
    ordered = sorted(
        facts, key=lambda f: (order[f.subject_id], not rules.leads(f), f.id not in protected)
    )
    disputes = {
        f.id: group for group in disagreements(facts, rules.is_single_valued) for f in group
    }
    limits = conditions([fact for fact in facts if fact.id not in disputes])
    told = {limit.id for found in limits.values() for limit in found}
    phrasing, groups = rules.profile.phrasing, list[Group]()
    for fact in ordered:
        if fact.id in told:
            continue
        if dispute := disputes.get(fact.id):
            told.update(each.id for each in dispute)
            sides = ". Another says that ".join(clause(each, phrasing) for each in dispute)
            groups.append(
                Group(tuple(dispute), as_sentence(f"The sources disagree. One says that {sides}"))
            )
        elif found := limits.get(fact.id):
            extra = tuple((" ".join(predicate_words(f.predicate)), f.object) for f in found)
            text = template(replace(fact, qualifiers=extra + fact.qualifiers), phrasing)
            groups.append(Group((fact, *found), text))
        elif _needs_template(fact, rules) or (len(facts) > _MANY and rules.drop_reason(fact)):
            groups.append(Group((fact,), template(fact, phrasing)))
        elif groups and fact.id not in protected and _fits(groups[-1], fact, rules):
            groups[-1] = Group((*groups[-1].facts, fact))
        else:
            groups.append(Group((fact,), protected=fact.id in protected))
    return groups


def _needs_template(fact: Fact, rules: Rules) -> bool:
    labels = [fact.subject, *(claim.object for claim in fact.claims)]
    return bool(
        fact.qualifiers
        or fact.datatype == SUMMARY
        or is_limit(fact.claims[0].predicate)
        or len(fact.claims) > _MODEL_LIST
        or any(word_count(tidy(label)) > _MODEL_LABEL_WORDS for label in labels)
        or any(own_phrasing(claim, rules.profile.phrasing) for claim in fact.claims)
    )


def _fits(group: Group, fact: Fact, rules: Rules) -> bool:
    """Whether the fact can share the group's sentence, which must stay short and unambiguous."""
    facts = (*group.facts, fact)
    claims = [claim for each in facts for claim in each.claims]
    if group.text or group.protected or len(claims) > _GROUP_FACTS:
        return False
    if any(fact_stances(claim) - {"lacks"} for claim in claims if truth(claim.object) is None):
        return False
    last = group.facts[-1]
    if fact.subject_id not in (last.subject_id, last.object_id):
        return False
    labels = {text for claim in claims for text in (claim.subject, claim.object)}
    expected = sum(word_count(tidy(label)) for label in labels) + 4 * len(claims)
    return expected <= rules.profile.sentence_words
