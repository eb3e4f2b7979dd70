"""Finds a model's files: in a folder, in the cache, or on the Hugging Face hub."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from simplifier.downloads import cached_folder
from simplifier.errors import DownloadError, ModelError
from simplifier.facts import digest
from simplifier.progress import progress

NARRATOR = "google/flan-t5-base"
FLUENCY = "openai-community/gpt2"
SALIENCE = "FacebookAI/roberta-base"
ENTAILMENT = "cross-encoder/nli-deberta-v3-small"
EMBEDDING = "sentence-transformers/all-MiniLM-L6-v2"

_REVISIONS = {
    NARRATOR: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    FLUENCY: "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    SALIENCE: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    ENTAILMENT: "fa2804872c3b4bd748f38c0185cc85775361e735",
    EMBEDDING: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def model_signature(name: str) -> str:
    """The name, with the pinned revision or, for a folder, a mark of its files."""
    if Path(name).is_dir():
        stats = [
            (f.name, f.stat().st_size, f.stat().st_mtime) for f in sorted(Path(name).iterdir())
        ]
        return f"{Path(name).resolve().name}@{digest(stats)[:8]}"
    return f"{name}@{_REVISIONS[name][:8]}" if name in _REVISIONS else name


def model_folder(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    return cached_folder(_cache_name("hub", name), lambda folder: _download(name, folder))


def _cache_name(kind: str, name: str) -> str:
    return kind + "-" + re.sub(r"[^\w.-]+", "-", model_signature(name))


def _download(name: str, folder: Path) -> None:
    from huggingface_hub import HfApi, hf_hub_download
    from tqdm import tqdm

    revision = _REVISIONS.get(name)
    try:
        info = HfApi().model_info(name, revision=revision, files_metadata=True)
        sizes = {f.rfilename: f.size or 0 for f in info.siblings or [] if "/" not in f.rfilename}
        weights = ".safetensors" if any(f.endswith(".safetensors") for f in sizes) else ".bin"
        wanted = [file for file in sizes if file.endswith((".json", ".txt", ".model", weights))]
        total = sum(sizes[file] for file in wanted) or None
        with progress(f"Downloading {name}", total, unit="bytes") as advance:

            class Relay(tqdm):  # type: ignore[misc]
                def __init__(self, *args: Any, **options: Any) -> None:
                    super().__init__(disable=True)

                def update(self, n: float = 1) -> None:
                    advance(n)

            for file in wanted:
                hf_hub_download(name, file, revision=info.sha, local_dir=folder, tqdm_class=Relay)
    except Exception as error:  # The hub's client raises errors of several libraries.
        raise DownloadError(
            f"The model {name} is not a folder and could not be downloaded "
            f"({type(error).__name__}). Check its name and the network."
        ) from error


@cache
def transformers() -> Any:
    """The library, with its loading reports switched off."""
    import transformers as library

    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    return library


def load(kind: str, name: str, **options: object) -> Any:
    """`transformers.<kind>.from_pretrained`, from local files alone."""
    folder = model_folder(name)
    try:
        return getattr(transformers(), kind).from_pretrained(
            folder, local_files_only=True, **options
        )
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise ModelError(f"The model {name} could not be loaded as {kind}: {cause}") from error


def int8_folder(name: str, build: Callable[[], Any], variant: str = "int8") -> Path:
    """The model that `build` returns, converted once for CTranslate2."""

    def convert(folder: Path) -> None:
        from ctranslate2.converters import TransformersConverter

        model = build()
        converter = TransformersConverter(str(model_folder(name)))
        converter.load_model = lambda *_, **__: model
        with progress(f"Converting {name}", None):
            converter.convert(str(folder), quantization="int8", force=True)

    return cached_folder(_cache_name(variant, name), convert)


@cache
def device() -> str:
    """ "cuda" where PyTorch finds it, unless PLAINGRAPH_DEVICE names a device."""
    import torch

    return os.environ.get("PLAINGRAPH_DEVICE") or ("cuda" if torch.cuda.is_available() else "cpu")


def threads() -> int:
    return int(os.environ.get("OMP_NUM_THREADS") or min(8, os.cpu_count() or 1))
