"""A table's figures, each computed from sums over rows, so that rows can be resampled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

RESAMPLES = 1_000

Counts = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Column:
    """`value` takes counts that are summed over rows. It fails where a system has no such count."""

    name: str
    meaning: str
    value: Callable[[Counts], float]
    digits: int = 2


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% percentile bootstrap interval."""

    value: float
    low: float
    high: float


def ratio(part: str, whole: str = "rows") -> Callable[[Counts], float]:
    return lambda sums: sums[part] / sums[whole]


def estimates(rows: Sequence[Counts], columns: Sequence[Column]) -> dict[str, Estimate]:
    """Every system of one size gets the same resamples, so their intervals can be compared."""
    names = sorted({name for row in rows for name in row})
    counts = np.array([[row.get(name, 0) for name in names] for row in rows], dtype=float)
    draws = np.random.default_rng(0)
    totals = [counts.sum(axis=0)]
    totals += [
        np.bincount(draws.integers(len(rows), size=len(rows)), minlength=len(rows)) @ counts
        for _ in range(RESAMPLES)
    ]
    whole, *resampled = (dict(zip(names, sums.tolist(), strict=True)) for sums in totals)
    found = {}
    for column in columns:
        if (value := _value(column, whole)) is not None:
            values = [v for sums in resampled if (v := _value(column, sums)) is not None]
            low, high = np.percentile(values, [2.5, 97.5]).tolist()
            found[column.name] = Estimate(value, low, high)
    return found


def _value(column: Column, sums: Counts) -> float | None:
    try:
        return float(column.value(sums))
    except (KeyError, ZeroDivisionError):
        return None
