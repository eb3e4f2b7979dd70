"""How likely it is that a premise entails a hypothesis: DeBERTa with our own LoRA adapter."""

import hashlib
import threading
from functools import cache
from pathlib import Path
from typing import Any

from simplifier.models import hub
from simplifier.models.batching import Memo, by_length

ADAPTER = Path(__file__).parent.parent / "data" / "checker" / "adapter.safetensors"
ADAPTER_SCALE = 2
_ENTAILED = 1
# _near_positions_only changes the shared model for the batch at hand.
_ONE_AT_A_TIME = threading.Lock()


def signature() -> str:
    adapter = hashlib.sha256(ADAPTER.read_bytes()).hexdigest()[:8]
    return f"{hub.model_signature(hub.ENTAILMENT)}+{adapter}"


def entailment_logit(logits: Any) -> Any:
    """The log odds of entailment against contradiction and neutral together."""
    return logits[:, _ENTAILED] - logits[:, [0, 2]].logsumexp(dim=1)


def _near_positions_only(attention: Any, args: Any, options: Any) -> tuple[Any, Any]:
    """DeBERTa projects 512 distances for any input. A short one needs few, with the same result."""
    table = options["rel_embeddings"]
    middle = len(table) // 2
    attention.pos_ebd_size = reach = min(middle, args[0].shape[1])
    return args, options | {"rel_embeddings": table[middle - reach : middle + reach]}


def _first_token_only(attention: Any, args: Any, output: Any) -> Any:
    """The verdict is read from the first token, so the last layer need not finish the others."""
    return output[0][:, :1], *output[1:]


@cache
def _has_bfloat16() -> bool:
    """Where the processor lacks these instructions, bfloat16 is slower than float32."""
    import torch

    supported = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    return hub.device() == "cpu" and bool(supported())


@cache
def _tokenizer() -> Any:
    return hub.load("AutoTokenizer", hub.ENTAILMENT, split_special_tokens=True)


@cache
def _model(bfloat16: bool = False) -> Any:
    import torch
    from safetensors.torch import load_file

    model = hub.load("AutoModelForSequenceClassification", hub.ENTAILMENT, dtype=torch.float32)
    adapter = load_file(ADAPTER)
    for name, down in adapter.items():
        if ".lora_A" in name:
            up = adapter[name.replace("lora_A", "lora_B")]
            weight = model.get_parameter(name.replace(".lora_A", ""))
            weight.data += ADAPTER_SCALE * up.float() @ down.float()
    for layer in model.deberta.encoder.layer:
        layer.attention.self.register_forward_pre_hook(_near_positions_only, with_kwargs=True)
    model.deberta.encoder.layer[-1].attention.register_forward_hook(_first_token_only)
    return model.to(hub.device(), torch.bfloat16 if bfloat16 else torch.float32).eval()


class Entailment:
    """Call with (premise, hypothesis) pairs. DeBERTa's positions are relative: nothing is cut.

    `rough` is twice as fast on a processor with bfloat16, and moves a chance by up to 0.02.
    """

    def __init__(self, *, rough: bool = False) -> None:
        self._rough = rough
        self._memo = Memo(self._judge)

    def __call__(self, pairs: list[tuple[str, str]]) -> list[float]:
        return self._memo(pairs)

    def _judge(self, pairs: list[tuple[str, str]]) -> list[float]:
        import torch

        tokens = _tokenizer()([p for p, _ in pairs], [h for _, h in pairs])["input_ids"]
        model = _model(self._rough and _has_bfloat16())
        chances = [0.0] * len(pairs)
        for batch in by_length([len(ids) for ids in tokens], 800):
            inputs = _tokenizer().pad(
                {"input_ids": [tokens[i] for i in batch]}, return_tensors="pt"
            )
            with _ONE_AT_A_TIME, torch.inference_mode():
                logit = entailment_logit(model(**inputs.to(hub.device())).logits.float())
            for position, chance in zip(batch, logit.sigmoid().tolist(), strict=True):
                chances[position] = chance
        return chances
