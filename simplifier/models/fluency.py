"""Fluency: SLOR on raw probabilities, as in section 3.4.1 of KGSimple."""

from collections import defaultdict
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np
import wordfreq

from simplifier.models import hub
from simplifier.models.batching import Memo

# Longer texts are scored window by window, so that the cost grows in step with the text.
_WINDOW = 256


@cache
def _tokenizer() -> Any:
    return hub.load("AutoTokenizer", hub.FLUENCY, split_special_tokens=True)


@cache
def _model() -> Any:
    import ctranslate2

    folder = hub.int8_folder(hub.FLUENCY, lambda: hub.load("AutoModelForCausalLM", hub.FLUENCY))
    return ctranslate2.Generator(str(folder), intra_threads=hub.threads())


class Fluency:
    """The mean probability that GPT-2 gives to the tokens, less the words' mean frequency."""

    def __init__(self) -> None:
        self._memo = Memo(self._score)

    def __call__(self, texts: list[str]) -> list[float]:
        return self._memo(texts)

    def _score(self, texts: list[str]) -> list[float]:
        owners, windows = [], []
        for number, text in enumerate(texts):
            tokens = _tokenizer().tokenize(text)
            for start in range(0, len(tokens), _WINDOW):
                owners.append(number)
                windows.append([_tokenizer().bos_token, *tokens[start : start + _WINDOW]])
        scored = _model().score_batch(windows, max_batch_size=512, batch_type="tokens")
        chances: dict[int, list[float]] = defaultdict(list)
        for number, result in zip(owners, scored, strict=True):
            chances[number] += np.exp(result.log_probs).tolist()
        return [
            max(0.0, fmean(chances[number] or [0]) - _mean_frequency(text))
            for number, text in enumerate(texts)
        ]


def _mean_frequency(text: str) -> float:
    words = wordfreq.tokenize(text, "en")
    return fmean([wordfreq.word_frequency(word, "en") for word in words] or [0])
