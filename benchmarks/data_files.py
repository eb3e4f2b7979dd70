"""Reads benchmark data."""

import gzip
import json
from pathlib import Path
from random import Random
from typing import Any

OWN = Path(__file__).parent / "data"

Row = dict[str, Any]


def read_rows(path: Path, *, split: str | None = None, sample: int | None = None) -> list[Row]:
    """The rows of a JSON Lines file, or a seeded sample of them."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if split is None or row["split"] == split]
    return Random(0).sample(rows, sample) if sample and sample < len(rows) else rows
