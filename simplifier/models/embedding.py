"""Sentence embeddings, for telling what a predicate means."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simplifier.models import hub
from simplifier.models.batching import Memo, in_batches

_WINDOW = 256


@cache
def _parts() -> tuple[Any, Any]:
    """It stays on the CPU: it reads only predicates, and what is protected must not vary."""
    return hub.load("AutoTokenizer", hub.EMBEDDING), hub.load("AutoModel", hub.EMBEDDING).eval()


class Embedding:
    """Call with phrases. Gives a unit vector for each, as the rows of one array."""

    def __init__(self) -> None:
        self._memo = Memo(self._embed)

    def __call__(self, phrases: list[str]) -> NDArray[np.float32]:
        return np.stack(self._memo(phrases))

    def _embed(self, phrases: list[str]) -> list[NDArray[np.float32]]:
        # A predicate longer than the model's window is judged by its opening; names still match.
        rows = _parts()[0](phrases, truncation=True, max_length=_WINDOW)["input_ids"]
        return in_batches(_vectors, rows, 2_000)


def _vectors(rows: list[list[int]]) -> list[NDArray[np.float32]]:
    import torch

    tokenizer, model = _parts()
    inputs = tokenizer.pad({"input_ids": rows}, return_tensors="pt")
    with torch.inference_mode():
        states = model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]
    return list(torch.nn.functional.normalize(states.sum(dim=1)).numpy())
