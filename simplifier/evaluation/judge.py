"""Faithfulness, by an entailment model that has no part in making our texts."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from simplifier.checking.mentions import spoken_predicate
from simplifier.errors import ModelError
from simplifier.facts import Fact
from simplifier.models import hub
from simplifier.models.batching import Memo, by_length
from simplifier.wording.labels import tidy

JUDGE = "facebook/bart-large-mnli"
SUPPORTED = 0.5


def premise_of(facts: Iterable[Fact]) -> str:
    """The facts in one fixed frame. Our own templates would make the judge share their faults."""
    lines = []
    for fact in facts:
        limits = "".join(f" ({name}: {tidy(value)})" for name, value in fact.qualifiers)
        lines.append(f"{tidy(fact.subject)}: {spoken_predicate(fact)} {tidy(fact.object)}{limits}.")
    return " ".join(lines)


class Judge:
    """Call with (premise, sentence) pairs. A chance above `SUPPORTED` counts as support."""

    def __init__(self, name: str = JUDGE) -> None:
        self._name = name
        self._memo = Memo(self._judge)
        self.signature = hub.model_signature(name)

    def __call__(self, pairs: list[tuple[str, str]]) -> list[float]:
        return self._memo(pairs)

    @cached_property
    def _tokenizer(self) -> Any:
        return hub.load("AutoTokenizer", self._name, split_special_tokens=True)

    @cached_property
    def _model(self) -> Any:
        import torch

        model = hub.load("AutoModelForSequenceClassification", self._name, dtype=torch.float32)
        return model.to(hub.device()).eval()

    @cached_property
    def _entailed(self) -> int:
        for number, label in self._model.config.id2label.items():
            if label.lower() == "entailment":
                return int(number)
        raise ModelError(f"The judge {self._name} has no label named entailment.")

    def _judge(self, pairs: list[tuple[str, str]]) -> list[float]:
        """A pair that is too long for the model counts as unsupported. It is never cut."""
        import torch

        rows = [self._tokenizer(*pair)["input_ids"] for pair in pairs]
        fitting = [
            at for at, row in enumerate(rows) if len(row) <= self._tokenizer.model_max_length
        ]
        chances = [0.0] * len(pairs)
        for batch in by_length([len(rows[at]) for at in fitting], 800):
            places = [fitting[at] for at in batch]
            ids = {"input_ids": [rows[at] for at in places]}
            inputs = self._tokenizer.pad(ids, return_tensors="pt").to(hub.device())
            with torch.inference_mode():
                found = self._model(**inputs).logits.softmax(dim=1)[:, self._entailed]
            for at, chance in zip(places, found.tolist(), strict=True):
                chances[at] = chance
        return chances
