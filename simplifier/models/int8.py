"""int8 for PyTorch models.

A few input channels of a layer are a hundred times as loud as the rest, and would leave the others
no digits. As in SmoothQuant (Xiao et al., 2023), half of each one's size moves into the weights.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import torch

from simplifier.models.devices import uses_int8

_LARGEST = 127
# A channel that the sample leaves quiet may be loud for another text.
_QUIETEST = 0.5
# Shows which channels are loud. They are the same ones for any English.
SAMPLE = (
    "Warfarin treats blood clots. The tenant must pay the rent of $500 by 3 May 2020, unless the "
    "landlord, Ana Reyes, agrees to wait.",
    "The rent is not due in Oslo.",
)


@cache
def is_available() -> bool:
    """Without these instructions, PyTorch multiplies int8 far more slowly than float32."""
    return uses_int8() and bool(getattr(torch.cpu, "_is_vnni_supported", lambda: False)())


class Int8Linear(torch.nn.Module):
    """Each token has a scale of its own, so its result does not depend on its batch."""

    def __init__(self, layer: Any, smoothing: torch.Tensor) -> None:
        super().__init__()
        weight = layer.weight.detach() * smoothing
        self._damping = 1 / smoothing
        self._scales = weight.abs().amax(dim=1).clamp_min(1e-12) / _LARGEST
        self._weight = weight.div_(self._scales[:, None]).round_().to(torch.int8).t().contiguous()
        self._bias = layer.bias.detach().clone()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1]) * self._damping
        largest = torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True))
        scales = largest.clamp_min_(1e-12) / _LARGEST
        sums = torch._int_mm(rows.div_(scales).round_().to(torch.int8), self._weight).float()
        torch.addcmul(self._bias, sums.mul_(scales), self._scales, out=sums)
        return sums.view(*inputs.shape[:-1], -1)


def smoothings(
    layers: Iterable[torch.nn.Module], run_sample: Callable[[], object]
) -> dict[Any, torch.Tensor]:
    """For each of the layers that `run_sample` uses, what to divide its input channels by."""
    loudness: dict[torch.nn.Module, torch.Tensor] = {}

    def listen(layer: torch.nn.Module, inputs: Any) -> None:
        heard = inputs[0].abs().flatten(0, -2).amax(dim=0)
        loudness[layer] = torch.maximum(loudness.get(layer, heard), heard)

    hooks = [layer.register_forward_pre_hook(listen) for layer in layers]
    with torch.no_grad():
        run_sample()
    for hook in hooks:
        hook.remove()
    return {layer: heard.clamp_min(_QUIETEST).sqrt() for layer, heard in loudness.items()}


def quantise(model: torch.nn.Module, run_sample: Callable[[], object]) -> None:
    """Replaces each linear layer that `run_sample` uses."""
    names: dict[torch.nn.Module, str] = {
        each: name for name, each in model.named_modules() if isinstance(each, torch.nn.Linear)
    }
    for layer, smoothing in smoothings(names, run_sample).items():
        model.set_submodule(names[layer], Int8Linear(layer, smoothing))
