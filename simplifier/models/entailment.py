"""How likely it is that a premise entails a hypothesis: DeBERTa with our own LoRA adapter."""

import hashlib
from functools import cache, partial
from pathlib import Path
from typing import Any

from simplifier.models import devices, hub
from simplifier.models.batching import Memo, in_batches

ADAPTER = Path(__file__).parent.parent / "data" / "checker" / "adapter.safetensors"
ADAPTER_SCALE = 2
_ENTAILED = 1
_WIDTH_STEP = 8


def signature() -> str:
    from simplifier.models import int8

    adapter = hashlib.sha256(ADAPTER.read_bytes()).hexdigest()[:8]
    return f"{hub.model_signature(hub.ENTAILMENT)}+{adapter}" + ":int8" * int8.is_available()


def entailment_logit(logits: Any) -> Any:
    """The log odds of entailment against contradiction and neutral together."""
    return logits[:, _ENTAILED] - logits[:, [0, 2]].logsumexp(dim=1)


def _project_distances_once(attention: Any, distances: Any) -> None:
    """DeBERTa projects 512 distances for each batch, and copies them for each row. They are
    constant, and a short row needs only the near ones. The result is the same.
    """
    import torch

    heads, middle = attention.num_attention_heads, len(distances) // 2
    keys, queries = (
        project(distances).unflatten(1, (heads, -1))
        for project in (attention.key_proj, attention.query_proj)
    )

    def bias(query: Any, key: Any, relative: Any, _: Any, terms: int) -> Any:
        reach = min(middle, query.shape[1])

        def against(content: Any, table: Any, offsets: Any) -> Any:
            near = table[middle - reach : middle + reach]
            scores = torch.einsum("bhnd,rhd->bhnr", content.unflatten(0, (-1, heads)), near)
            places = (offsets + reach).clamp(0, 2 * reach - 1)
            return scores.gather(3, places.expand(*scores.shape[:3], -1))

        both = against(query, keys, relative) + against(key, queries, -relative).mT
        return both.flatten(0, 1) / (query.shape[2] * terms) ** 0.5

    attention.disentangled_attention_bias = bias


def _first_token_only(attention: Any, args: Any, output: Any) -> Any:
    """The verdict is read from the first token, so the last layer need not finish the others."""
    return output[0][:, :1], *output[1:]


@cache
def _tokenizer() -> Any:
    return hub.load("AutoTokenizer", hub.ENTAILMENT, split_special_tokens=True)


def _float32() -> Any:
    import torch
    from safetensors.torch import load_file

    model = hub.load("AutoModelForSequenceClassification", hub.ENTAILMENT, dtype=torch.float32)
    adapter = load_file(ADAPTER)
    for name, down in adapter.items():
        if ".lora_A" in name:
            up = adapter[name.replace("lora_A", "lora_B")]
            weight = model.get_parameter(name.replace(".lora_A", ""))
            weight.data = torch.addmm(weight.data, up.float(), down.float(), alpha=ADAPTER_SCALE)
    encoder = devices.placed(model).eval().deberta.encoder
    with torch.no_grad():
        for layer in encoder.layer:
            _project_distances_once(layer.attention.self, encoder.get_rel_embedding())
    encoder.layer[-1].attention.register_forward_hook(_first_token_only)
    return model


@cache
def _model() -> Any:
    from simplifier.models import int8

    model = _float32()
    if int8.is_available():
        sample = devices.padded([_tokenizer().encode(*int8.SAMPLE)], _tokenizer().pad_token_id)
        int8.quantise(model.deberta.encoder.layer, lambda: model(**sample))
        _drop_read_pages(model)
    return model


def _drop_read_pages(model: Any) -> None:
    """Weights are mapped from their file, and stay in memory once read. Mapping it anew frees the
    float32 layers. Of the word table, two thirds of the file, only the rows in use are ever read.
    """
    from safetensors.torch import load_file

    name = "deberta.embeddings.word_embeddings.weight"
    table = load_file(hub.model_folder(hub.ENTAILMENT) / "model.safetensors")[name]
    for its_name, weight in model.named_parameters():
        weight.data = table if its_name == name else weight.data.clone()
    devices.release_memory()


class Entailment:
    """Call with (premise, hypothesis) pairs. DeBERTa's positions are relative: nothing is cut."""

    def __init__(self) -> None:
        self._memo = Memo(self._judge)

    def __call__(self, pairs: list[tuple[str, str]]) -> list[float]:
        return self._memo(pairs)

    def _judge(self, pairs: list[tuple[str, str]]) -> list[float]:
        rows = _tokenizer()([p for p, _ in pairs], [h for _, h in pairs])["input_ids"]
        with devices.one_thread_each():
            work = partial(_chances, _model(), _tokenizer().pad_token_id)
            return in_batches(work, rows, 400, _width, together=devices.replicas())


def _width(row: list[int]) -> int:
    return -(-len(row) // _WIDTH_STEP) * _WIDTH_STEP


def _chances(model: Any, filler: int, rows: list[list[int]]) -> list[float]:
    import torch

    inputs = devices.padded(rows, filler, max(map(_width, rows)))
    with torch.inference_mode():
        return list(entailment_logit(model(**inputs).logits).sigmoid().tolist())
