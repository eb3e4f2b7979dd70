"""How inputs are grouped for a model. No model is loaded."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from simplifier.errors import ModelError
from simplifier.models import devices
from simplifier.models.batching import in_batches
from simplifier.models.int8 import quantise

ROWS = st.lists(st.text("ab", min_size=1, max_size=12), max_size=40)


def recording(batches, most=None):
    def work(rows):
        if most is not None and len(rows) > most:
            raise torch.OutOfMemoryError("CUDA out of memory")
        batches.append(rows)
        return [row.upper() for row in rows]

    return work


@given(ROWS, st.integers(1, 60), st.integers(1, 3))
def test_a_batch_on_a_cpu_has_one_width_and_keeps_to_its_tokens(rows, tokens, together):
    batches = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(devices, "device", lambda: "cpu")
        found = in_batches(recording(batches), rows, tokens, len, together=together)
    assert found == [row.upper() for row in rows]
    assert all(len(set(map(len, batch))) == 1 for batch in batches)
    assert all(len(batch) == 1 or len("".join(batch)) <= tokens for batch in batches)


def test_a_gpu_takes_larger_batches_and_halves_one_that_does_not_fit(monkeypatch):
    monkeypatch.setattr(devices, "device", lambda: "cuda")
    rows, whole, halved = ["a" * (1 + at % 3) for at in range(20)], [], []
    in_batches(recording(whole), rows, 4, len)
    assert in_batches(recording(halved, most=6), rows, 4, len) == [row.upper() for row in rows]
    assert (list(map(len, whole)), list(map(len, halved))) == ([20], [5, 5, 5, 5])


def test_one_input_that_does_not_fit_is_a_clear_error():
    with pytest.raises(ModelError, match="too little free memory"):
        in_batches(recording([], most=0), ["a", "b"], 10)


def test_int8_keeps_quiet_channels_beside_a_loud_one():
    torch.manual_seed(0)
    model, inputs = torch.nn.Sequential(torch.nn.Linear(64, 32)), torch.randn(20, 64)
    inputs[:, 0] = 100
    with torch.no_grad():
        model[0].weight[:, 0] = 0.001
        expected = model(inputs)
        quantise(model, lambda: model(inputs[:10]))
        assert 0 < (model(inputs) - expected).abs().mean() < 0.03
