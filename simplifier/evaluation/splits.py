"""The thesis's Table 5.2, with the names and source triples that survive a split."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from sacrebleu.metrics.bleu import BLEU

from simplifier.checking.mentions import Passage
from simplifier.evaluation.columns import Column, Counts, ratio
from simplifier.evaluation.examples import Example, Output, System
from simplifier.evaluation.sari import sari_counts, sari_of
from simplifier.evaluation.syntax import analyse, named_in
from simplifier.facts import Fact
from simplifier.models.batching import Memo
from simplifier.models.salience import Salience
from simplifier.scoring import scorer
from simplifier.scoring.readability import grade_of, syllables
from simplifier.splitting.documents import Document
from simplifier.splitting.splitter import Splitter

_BLEU = BLEU(effective_order=True)


def _numbered(name: str, values: Iterable[float]) -> dict[str, float]:
    return {f"{name} {at:02}": value for at, value in enumerate(values)}


def _listed(name: str, sums: Counts) -> list[float]:
    if f"{name} 00" not in sums:
        raise KeyError(name)
    return [sums[key] for key in sorted(sums) if key.startswith(f"{name} ")]


def _bleu(sums: Counts) -> float:
    counts = [round(count) for count in _listed("bleu", sums)]
    return BLEU.compute_bleu(counts[:4], counts[4:8], counts[8], counts[9], "exp").score


def _grade(sums: Counts) -> float:
    return grade_of(sums["words"] / sums["sentences"], sums["syllables"] / sums["words"])


COLUMNS = (
    Column("BLEU", "Corpus BLEU against the references", _bleu, 1),
    Column("SARI", "Corpus SARI", lambda sums: sari_of(_listed("sari", sums)).score, 1),
    Column("FKGL", "Flesch-Kincaid grade of the whole corpus", _grade, 1),
    Column("BERTScore", "Against the nearest reference", ratio("salience", "referenced"), 3),
    Column("Compression", "Characters, as a share of the source's", ratio("compression")),
    Column("Splits", "Sentences for each one of the source", ratio("splits")),
    Column("Entities", "Share of the source's named entities kept", ratio("kept", "entities"), 3),
    Column("Triples", "Share whose two ends stay in one sentence", ratio("joined", "triples"), 3),
)


class SplitTask:
    columns = COLUMNS

    def __init__(self, splitters: Mapping[str, Splitter], published: Iterable[str]) -> None:
        self._salience, self._analyse = Salience(), Memo(analyse)
        self.signature = scorer.signature()
        self.systems = {
            "copy": System("the source, unchanged", partial(_given, None)),
            **{n: System(s.signature, partial(_split, s)) for n, s in splitters.items()},
        }
        for name in published:
            label = f"{name} (given)" if name in self.systems else name
            self.systems[label] = System(f"the file's output {name}", partial(_given, name))

    def premise(self, example: Example, sentence: str) -> str:
        return example.source

    def sentences(self, example: Example, text: str) -> Sequence[str]:
        return Document.of(text).sentences

    def measure(
        self, examples: Sequence[Example], outputs: Sequence[Output]
    ) -> list[dict[str, float]]:
        rows = list(zip(examples, (output.text for output in outputs), strict=True))
        pairs = [(reference, text) for example, text in rows for reference in example.references]
        salience = dict(zip(pairs, self._salience(pairs), strict=True))
        analyses = self._analyse([example.source for example in examples])
        measured = []
        for (example, text), analysis in zip(rows, analyses, strict=True):
            sentences = self.sentences(example, text)
            words = [word for word in text.split() if any(map(str.isalnum, word))]
            named = [fact for fact in example.facts if _names_both_ends(example.source, fact)]
            counts = {
                "words": len(words),
                "syllables": sum(map(syllables, words)),
                "sentences": len(sentences),
                "compression": len(text) / len(example.source),
                "splits": len(sentences) / max(1, len(self.sentences(example, example.source))),
                "entities": len(analysis.entities),
                "kept": named_in(analysis.entities, text),
                "triples": len(named),
                "joined": sum(any(_names_both_ends(s, f) for s in sentences) for f in named),
            }
            if example.references:
                best = max(salience[reference, text] for reference in example.references)
                counts |= {"referenced": 1, "salience": best, **overlaps(example, text)}
            measured.append(counts)
        return measured


def _given(name: str | None, examples: Sequence[Example]) -> list[Output]:
    return [Output(e.source if name is None else e.outputs[name], e.source) for e in examples]


def _split(splitter: Splitter, examples: Sequence[Example]) -> list[Output]:
    outcomes = splitter.split_sentences([example.source for example in examples])
    return [Output(" ".join(outcome.sentences), outcome.source) for outcome in outcomes]


def overlaps(example: Example, text: str) -> dict[str, float]:
    bleu = _BLEU.sentence_score(text, example.references)
    return {
        **_numbered("bleu", [*bleu.counts, *bleu.totals, bleu.sys_len, bleu.ref_len]),
        **_numbered("sari", sari_counts(example.source, text, example.references)),
    }


def _names_both_ends(text: str, fact: Fact) -> bool:
    passage = Passage(text, [fact])
    return bool(passage.mentions(fact.subject) and passage.mentions(fact.object))
