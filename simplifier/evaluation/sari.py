"""Corpus SARI (Xu et al., 2016) with EASSE's defaults: lower case, 13a tokens, F1 for deletion."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

_ORDERS = (1, 2, 3, 4)
_tokenize = Tokenizer13a()

Grams = Counter[tuple[str, ...]]


class Sari(NamedTuple):
    """From 0 to 100; higher is better."""

    add: float
    keep: float
    delete: float

    @property
    def score(self) -> float:
        return fmean(self)


def corpus_sari(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> Sari:
    rows = [sari_counts(*row) for row in zip(sources, outputs, references, strict=True)]
    return sari_of([sum(column) for column in zip(*rows, strict=True)])


def sari_counts(source: str, output: str, references: Sequence[str]) -> list[int]:
    """For each n-gram order and operation: the edits that are right, made and wanted."""
    counts = []
    for n in _ORDERS:
        wanted = sum((_grams(reference, n) for reference in references), Grams())
        for made, right in _edits(_grams(source, n), _grams(output, n), wanted, len(references)):
            counts += [(made & right).total(), made.total(), right.total()]
    return counts


def sari_of(counts: Sequence[float]) -> Sari:
    """From counts that are summed over a corpus. The F1 of each n-gram order is averaged."""
    scores = [_f1(*counts[at : at + 3]) for at in range(0, len(counts), 3)]
    return Sari(*(100 * fmean(scores[operation::3]) for operation in range(3)))


def _edits(source: Grams, output: Grams, wanted: Grams, count: int) -> list[tuple[Grams, Grams]]:
    """What the output and the references add, keep and delete."""
    added = Grams(output.keys() - source.keys()), Grams(wanted.keys() - source.keys())
    source = Grams({gram: times * count for gram, times in source.items()})
    output = Grams({gram: times * count for gram, times in output.items()})
    return [added, (source & output, source & wanted), (source - output, source - wanted)]


def _grams(text: str, n: int) -> Grams:
    words = _tokenize(text.lower()).split()
    return Grams(tuple(words[at : at + n]) for at in range(len(words) - n + 1))


def _f1(correct: float, made: float, wanted: float) -> float:
    return 2 * correct / (made + wanted) if correct else 0.0
