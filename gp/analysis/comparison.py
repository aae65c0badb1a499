"""Do groups of runs differ? Means with intervals, rank tests and effect sizes (Arcuri and Briand, 2011)."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

from gp.analysis.scoring import Score
from gp.errors import UserError
from gp.evolution.contest import mean


class Summary(NamedTuple):
    runs: int
    mean: float
    median: float
    interval: tuple[float, float] | None  # Student's, at 95%, of the mean; one run has none


class Difference(NamedTuple):
    first: str
    second: str
    effect: float  # Vargha and Delaney's A: the chance that a run of the first scores higher, ties being half
    p: float  # of the two-sided Mann-Whitney test
    adjusted_p: float  # by Holm's method, for all the pairs compared


class Comparison(NamedTuple):
    groups: dict[str, Summary]
    differences: list[Difference]  # of every pair of groups


def compare(groups: Mapping[str, Sequence[float]]) -> Comparison:
    """Compare named groups of scores, one score for each independent run."""
    for name, scores in groups.items():
        if not len(scores) or not all(map(math.isfinite, scores)):
            raise UserError(f"{name} cannot be compared: it needs one score or more, and all of them finite")
    pairs = list(combinations(groups, 2))
    tests = [mann_whitney(groups[one], groups[two]) for one, two in pairs]
    differences = [
        Difference(one, two, effect, p, adjusted)
        for (one, two), (effect, p), adjusted in zip(pairs, tests, holm([p for _, p in tests]), strict=True)
    ]
    return Comparison({name: summarise(scores) for name, scores in groups.items()}, differences)


def summarise(scores: Sequence[float]) -> Summary:
    values = list(map(float, scores))
    return Summary(len(values), mean(values), median(values), Score(values, mean(values), {}).interval)


def mann_whitney(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """Return Vargha and Delaney's A, and the two-sided p."""
    from scipy.stats import mannwhitneyu  # slow to import, and hosts do not have it

    test = mannwhitneyu(first, second)
    is_all_alike = len({*first, *second}) == 1
    return float(test.statistic) / (len(first) * len(second)), 1.0 if is_all_alike else float(test.pvalue)


def holm(chances: Sequence[float]) -> list[float]:
    """Adjust p values so that the chance of any false finding among them keeps to the level chosen."""
    adjusted, floor = [0.0] * len(chances), 0.0
    for passed, place in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        floor = adjusted[place] = max(floor, min(1.0, chances[place] * (len(chances) - passed)))
    return adjusted
