"""Runs an AMRBART checkpoint with the framing and the settings of its reference code."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from simplifier.amr.bart.linear import graph_of, linear_items
from simplifier.amr.bart.vocabulary import Vocabulary
from simplifier.amr.graph import Amr, Part, Unparsed
from simplifier.amr.masks import masked, unmasked
from simplifier.amr.notation import part_graph
from simplifier.errors import ModelError
from simplifier.models import devices, hub
from simplifier.models.batching import in_batches

MAX_TEXT_TOKENS = 400
MAX_GRAPH_TOKENS = 1024
BEAMS = 5

# A realiser that is fed badly repeats the graph, and the untuned one writes HTML.
_NOT_ENGLISH = re.compile(r"</?[A-Za-z][^<>]*>|(?<!\S):(ARG|op)\d|\ufffd")


class _Checkpoint:
    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def signature(self) -> str:
        return f"amrbart:{hub.model_signature(self._name)}"

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(hub.model_folder(self._name))

    @cached_property
    def _model(self) -> Any:
        model = devices.placed(hub.load("BartForConditionalGeneration", self._name)).eval()
        if max(self._vocabulary.ids.values()) >= model.config.vocab_size:
            raise ModelError(f"The model {self._name} has fewer embeddings than it has tokens.")
        # BART's saved settings force a first and a last token, and bar repeated trigrams.
        model.generation_config = hub.transformers().GenerationConfig()
        return model

    def _fits(self, ids: list[int], limit: int) -> bool:
        return len(ids) <= min(limit, self._model.config.max_position_embeddings)

    def _generate(
        self, inputs: Sequence[list[int]], first: str, last: str, limit: int
    ) -> list[list[int] | None]:
        """For each input, the tokens between `first` and `last`, or None if `last` never came."""
        import torch

        ids = self._vocabulary.ids

        def write(rows: list[list[int]]) -> list[list[int]]:
            model = self._model
            with torch.inference_mode():
                written = model.generate(
                    **devices.padded(rows, ids["<pad>"]),
                    decoder_start_token_id=ids[first],
                    eos_token_id=ids[last],
                    pad_token_id=ids["<pad>"],
                    max_length=min(limit, model.config.max_position_embeddings),
                    num_beams=BEAMS,
                    length_penalty=1.0,
                )
            return list(written[:, 1:].tolist())

        outputs = in_batches(write, inputs, 4_000 // BEAMS)
        return [row[: row.index(ids[last])] if ids[last] in row else None for row in outputs]


class BartParser(_Checkpoint):
    def parse(self, sentences: Sequence[str]) -> list[Amr | Unparsed]:
        inputs = {text: self._vocabulary.parser_input(text) for text in sentences if text.strip()}
        inputs = {text: ids for text, ids in inputs.items() if self._fits(ids, MAX_TEXT_TOKENS)}
        outputs = self._generate(list(inputs.values()), "<AMR>", "</AMR>", MAX_GRAPH_TOKENS)
        graphs = {
            text: Unparsed("the parser did not finish the graph")
            if ids is None
            else graph_of(self._vocabulary.items_of(ids), text)
            for text, ids in zip(inputs, outputs, strict=True)
        }
        unfit = Unparsed(f"the sentence is empty, or past AMRBART's {MAX_TEXT_TOKENS} tokens")
        return [graphs.get(text, unfit) for text in sentences]


class BartRealiser(_Checkpoint):
    """With `masks`, names go in as ENTITY1 and so on, for a checkpoint that was tuned on those.

    By default that is one with "mask" in its name, as the thesis's has.
    """

    def __init__(self, name: str, masks: bool | None = None) -> None:
        super().__init__(name)
        last = name.rstrip("/").rpartition("/")[2]
        self._masks = "mask" in last.lower() if masks is None else masks

    @property
    def signature(self) -> str:
        return super().signature + ":masked" * self._masks

    def realise(self, splits: Sequence[tuple[Amr, Sequence[Part]]]) -> list[list[str] | None]:
        prepared = [
            self._prepared(part_graph(amr, part)) for amr, parts in splits for part in parts
        ]
        inputs = [ids for ids, _ in prepared if ids]
        outputs = iter(self._generate(inputs, "</s>", "</s>", MAX_TEXT_TOKENS))
        texts = iter([self._text(next(outputs), names) if ids else None for ids, names in prepared])
        results: list[list[str] | None] = []
        for _, parts in splits:
            sentences = [text for _ in parts if (text := next(texts))]
            results.append(sentences if len(sentences) == len(parts) else None)
        return results

    def _prepared(self, graph: Amr) -> tuple[list[int] | None, dict[str, str]]:
        variables = {node.variable for node in graph.nodes}
        if not all(edge.constant or edge.target in variables for edge in graph.edges):
            return None, {}
        hidden, names = masked(graph)
        ids = self._vocabulary.realiser_input(linear_items(hidden if self._masks else graph))
        return (ids if ids and self._fits(ids, MAX_GRAPH_TOKENS) else None), names

    def _text(self, ids: list[int] | None, names: dict[str, str]) -> str | None:
        text = self._vocabulary.text_of(ids or []).removeprefix("<s>").strip()
        if _NOT_ENGLISH.search(text):
            return None
        return unmasked(text, names if self._masks else {})
