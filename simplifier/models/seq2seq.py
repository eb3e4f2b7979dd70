"""The default narrator: any sequence-to-sequence model, by hub name or folder."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from simplifier.errors import ModelError
from simplifier.models import hub
from simplifier.models.batching import by_length
from simplifier.narration.narrator import Graph

PROMPT = "Generate a sentence that describes the following data: "
MAX_INPUT_TOKENS = 512


class Seq2SeqNarrator:
    """CTranslate2 int8 on a CPU. PyTorch bfloat16 on CUDA, since T5 overflows in float16.

    A model that CTranslate2 cannot convert runs in PyTorch on the CPU too.
    """

    def __init__(self, name: str = hub.NARRATOR) -> None:
        self._name = name
        self.can_write = lru_cache(65_536)(self._survives)

    @property
    def signature(self) -> str:
        runtime = "int8" if self._translator else "float32" if hub.device() == "cpu" else "bfloat16"
        return f"{hub.model_signature(self._name)}:{runtime}"

    def narrate(self, graphs: Sequence[Graph], beams: int) -> list[list[str]]:
        prompts = [PROMPT + "; ".join(", ".join(triple) for triple in graph) for graph in graphs]
        tokens = [self._tokenizer.encode(prompt) for prompt in prompts]
        fitting = [ids for ids in tokens if len(ids) <= MAX_INPUT_TOKENS]
        generate = self._translate if self._translator else self._generate
        written: dict[tuple[int, ...], list[str]] = {}
        for batch in by_length([len(ids) for ids in fitting], 4_000 // beams):
            inputs = [fitting[at] for at in batch]
            # A text that runs to this length is looping. It is dropped, never cut short.
            limit = min(512, 2 * len(inputs[-1]) + 10)
            for ids, outputs in zip(inputs, generate(inputs, beams, limit), strict=True):
                whole = [out for out in outputs if self._tokenizer.eos_token_id in out[1:]]
                texts = (
                    self._tokenizer.batch_decode(whole, skip_special_tokens=True) if whole else []
                )
                written[tuple(ids)] = [text.strip() for text in texts if text.strip()]
        return [written.get(tuple(ids), []) for ids in tokens]

    def _survives(self, word: str) -> bool:
        ids = self._tokenizer.encode(word)
        return bool(self._tokenizer.decode(ids, skip_special_tokens=True).strip() == word)

    @cached_property
    def _tokenizer(self) -> Any:
        return hub.load("AutoTokenizer", self._name, split_special_tokens=True)

    def _load(self, **options: object) -> Any:
        return hub.load("AutoModelForSeq2SeqLM", self._name, **options)

    @cached_property
    def _translator(self) -> Any:
        import ctranslate2

        if hub.device() != "cpu":
            return None
        try:
            folder = hub.int8_folder(self._name, self._load)
        except ValueError:  # The converter does not know this architecture.
            return None
        return ctranslate2.Translator(str(folder), intra_threads=hub.threads())

    def _translate(self, inputs: list[list[int]], beams: int, limit: int) -> list[list[list[int]]]:
        results = self._translator.translate_batch(
            [self._tokenizer.convert_ids_to_tokens(ids) for ids in inputs],
            beam_size=beams,
            num_hypotheses=beams,
            max_input_length=0,
            max_decoding_length=limit,
            return_end_token=True,
        )
        return [list(map(self._tokenizer.convert_tokens_to_ids, r.hypotheses)) for r in results]

    @cached_property
    def _torch_model(self) -> Any:
        import torch

        dtype = torch.float32 if hub.device() == "cpu" else torch.bfloat16
        return self._load(dtype=dtype).to(hub.device()).eval()

    def _generate(self, inputs: list[list[int]], beams: int, limit: int) -> list[list[list[int]]]:
        import torch

        padded = self._tokenizer.pad({"input_ids": inputs}, return_tensors="pt").to(hub.device())
        try:
            with torch.inference_mode():
                rows = self._torch_model.generate(
                    **padded,
                    do_sample=False,
                    num_beams=beams,
                    num_return_sequences=beams,
                    max_new_tokens=limit,
                    forced_eos_token_id=None,
                ).tolist()
        except torch.OutOfMemoryError as error:
            raise ModelError("The GPU ran out of memory. Set PLAINGRAPH_DEVICE=cpu.") from error
        return [rows[start : start + beams] for start in range(0, len(rows), beams)]
