"""The checker: the exact rules, then entailment from the text to each fact and back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from simplifier.checking.mentions import Passage
from simplifier.checking.problems import Problem, Verdict
from simplifier.checking.stance_rules import stance_problems
from simplifier.checking.value_rules import value_problems
from simplifier.checking.word_rules import added_words, changed_claims, missing_labels
from simplifier.errors import InputError
from simplifier.facts import Fact, Topic, Triples, as_facts
from simplifier.models.entailment import Entailment
from simplifier.wording.sentences import sentence_spans
from simplifier.wording.templates import template

MAX_TEXT_CHARACTERS = 100_000
MAX_SENTENCE_CHARACTERS = 6_000


@dataclass(frozen=True, slots=True)
class Standard:
    """How much a text may depart from the facts' own words, and how sure entailment must be.

    `strict` allows no shortened name and no guessed unit. `closed` allows no new content word.
    """

    stated: float
    supported: float
    strict: bool = False
    closed: bool = False


FOR_ANY_TEXT = Standard(stated=0.1, supported=0.1)
FOR_NARRATION = Standard(stated=0.5, supported=0.5, strict=True)
FOR_PROTECTED = replace(FOR_NARRATION, closed=True)

Case = tuple[Sequence[Fact], str, Standard]


@dataclass(frozen=True, slots=True)
class _Question:
    premise: str
    hypothesis: str
    least: float
    problem: Problem


def exact_problems(
    passage: Passage, facts: Sequence[Fact], standard: Standard
) -> Iterator[Problem]:
    yield from value_problems(passage, facts, standard.strict)
    yield from missing_labels(passage, facts, standard.strict)
    yield from added_words(passage, facts, strict=standard.strict, closed=standard.closed)
    yield from stance_problems(passage, facts, standard.strict)
    yield from changed_claims(passage, facts)


class Checker:
    """Tells whether a text says what its facts say: all of it, and nothing more."""

    def __init__(self) -> None:
        self._entailment = Entailment()

    def check(self, triples: Triples, text: str) -> Verdict:
        return self.check_all([(triples, text)])[0]

    def check_all(self, cases: Iterable[tuple[Triples, str]]) -> list[Verdict]:
        """As `check`, with the model's work batched."""
        ready = [
            (Topic(as_facts(triples)).facts, validate_text(text), FOR_ANY_TEXT)
            for triples, text in cases
        ]
        found = judge(ready, self._entailment, thorough=True)
        return [
            Verdict(case[1], tuple(problems)) for case, problems in zip(ready, found, strict=True)
        ]


def validate_text(text: str) -> str:
    if not isinstance(text, str):
        raise InputError("The text to check must be a string.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"A text to check has at most {MAX_TEXT_CHARACTERS:,} characters.")
    if any(end - start > MAX_SENTENCE_CHARACTERS for start, end in sentence_spans(text)):
        raise InputError(f"A sentence to check has at most {MAX_SENTENCE_CHARACTERS:,} characters.")
    return text


def judge(cases: Sequence[Case], entailment: Entailment, *, thorough: bool) -> list[list[Problem]]:
    """Each case's problems. Unless `thorough`, the model skips a case that the rules reject."""
    found, questions = [], []
    for number, (facts, text, standard) in enumerate(cases):
        passage = Passage(text)
        problems = list(dict.fromkeys(exact_problems(passage, facts, standard)))
        found.append(problems)
        if thorough or not problems:
            questions += [
                (number, q) for q in entailment_questions(passage, facts, standard, problems)
            ]
    chances = entailment([(q.premise, q.hypothesis) for _, q in questions])
    failed = [
        item for item, chance in zip(questions, chances, strict=True) if chance < item[1].least
    ]
    turned = [
        (q.premise, _turned(q.problem.fact)) for _, q in failed if thorough and q.problem.fact
    ]
    reversed_chance = dict(zip(turned, entailment(turned), strict=True))
    for number, question in failed:
        problem = question.problem
        if problem.fact and reversed_chance.get((question.premise, _turned(problem.fact)), 0) > 0.5:
            problem = replace(problem, kind="direction", message="The text turns this fact round.")
        # A sentence that misstates a fact is also unsupported. Saying so twice helps nobody.
        if problem.fact or not any(_overlap(other, problem) for other in found[number]):
            found[number].append(problem)
    return found


def _overlap(first: Problem, second: Problem) -> bool:
    return bool(first.span and second.span) and (
        first.span[0] < second.span[1] and second.span[0] < first.span[1]  # type: ignore[index]
    )


def _turned(fact: Fact) -> str:
    return template(replace(fact, subject=fact.object, object=fact.subject))


def entailment_questions(
    passage: Passage, facts: Sequence[Fact], standard: Standard, known: Sequence[Problem] = ()
) -> Iterator[_Question]:
    """Each question holds only the sentences or facts that bear on it, so that it stays short."""
    faulty = {problem.fact for problem in known}
    said = {fact: template(fact) for fact in facts}
    texts = [passage.text[start:end] for start, end in passage.sentences]
    verbatim = {_skeleton(text) for text in texts} & {_skeleton(text) for text in said.values()}
    about: list[list[Fact]] = [[] for _ in texts]
    for fact in facts:
        numbers = sorted(passage.stating(fact))[:3]
        subjects = [passage.sentence_at(start) for start, _ in passage.mentions(fact.subject)]
        for number in numbers or subjects[:3]:
            about[number].append(fact)
        if fact in faulty or _skeleton(said[fact]) in verbatim:
            continue
        span = passage.sentences[numbers[0]] if numbers else None
        if not numbers:
            numbers = sorted(
                {n + k for n in subjects[:2] or [0] for k in (0, 1, 2) if n + k < len(texts)}
            )
        elif not set(numbers) & set(subjects):
            # The subject is "it" here, so the sentence that names it must come along.
            numbers = sorted({*numbers, max((n for n in subjects if n < numbers[0]), default=0)})
        problem = Problem("omitted", "The text does not state this fact.", span, fact)
        yield _Question(" ".join(texts[n] for n in numbers), said[fact], standard.stated, problem)
    for number, (span, text) in enumerate(zip(passage.sentences, texts, strict=True)):
        if text.strip() and _skeleton(text) not in verbatim:
            relevant = facts if len(facts) <= _FEW else _nearby(about, number) or facts[:_FEW]
            problem = Problem("added", "The facts do not support this sentence.", span)
            yield _Question(" ".join(said[f] for f in relevant), text, standard.supported, problem)


_FEW = 7


def _nearby(about: list[list[Fact]], number: int) -> list[Fact]:
    before = about[number - 1][-2:] if number else []
    return list(dict.fromkeys([*before, *about[number]]))


def _skeleton(text: str) -> tuple[str, ...]:
    """A sentence that is a template but for its articles and capitals needs no model."""
    return tuple(
        word for word in text.lower().rstrip(".").split() if word not in ("a", "an", "the")
    )
