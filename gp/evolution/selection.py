"""Ways to pick parents. Each takes a generation, best first, and returns a function that picks one."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate, cycle, islice
from random import Random

from gp.errors import UserError
from gp.evolution.contest import Entrant
from gp.evolution.settings import Settings

Picker = Callable[[], Entrant]
Selection = Callable[[Sequence[Entrant], Settings, Random], Picker]

SMALLNESS_BONUS = 0.05  # of a share, which the smallest of equals gains over the largest


def tournament(ranked: Sequence[Entrant], settings: Settings, rng: Random) -> Picker:
    """The chance that a tournament's best is past some place is a power, so one draw picks it."""
    powers = [1.0] * len(ranked)
    shares = [(len(ranked) - place) / len(ranked) for place in range(len(ranked))]
    for bit in f"{settings.tournament_size:b}":  # by squaring: `**` may round differently between platforms
        powers = [
            power * power * (share if bit == "1" else 1.0)
            for power, share in zip(powers, shares, strict=True)
        ]
    return _by_chance(ranked, map(float.__sub__, powers, [*powers[1:], 0.0], strict=True), rng)


def linear_rank(ranked: Sequence[Entrant], settings: Settings, rng: Random) -> Picker:
    """Chances fall evenly from the best to the worst (Baker, 1985)."""
    step = 2 * (settings.rank_pressure - 1) / max(1, len(ranked) - 1)
    return _by_chance(ranked, (settings.rank_pressure - step * place for place in range(len(ranked))), rng)


def proportionate(ranked: Sequence[Entrant], settings: Settings, rng: Random) -> Picker:
    """Chances follow scores, with a small advantage for the smaller of equals (Johansen, section 4.3.3)."""
    shares = _shares([each.merit for each in ranked])
    largest: dict[float, int] = {}
    for each, share in zip(ranked, shares, strict=True):
        largest[share] = max(largest.get(share, 0), len(each.tree))
    bonuses = (
        SMALLNESS_BONUS * (1 - len(each.tree) / largest[share])
        for each, share in zip(ranked, shares, strict=True)
    )
    return _by_chance(
        ranked, (share * (1 + bonus) for share, bonus in zip(shares, bonuses, strict=True)), rng
    )


def _shares(merits: list[float]) -> list[float]:
    """Where no merit is above zero, as with errors, use Koza's adjusted fitness."""
    finite = [merit for merit in merits if merit > -math.inf]
    if not finite:
        return [1.0] * len(merits)
    if max(finite) <= 0:
        return [1 / (1 - merit) for merit in merits]
    floor, top = min(0.0, *finite) / 2, max(finite) / 2  # halved, so that no difference overflows
    return [max(0.0, merit / 2 - floor) / (top - floor) for merit in merits]


def _by_chance(ranked: Sequence[Entrant], chances: Iterable[float], rng: Random) -> Picker:
    bounds, last, random = list(accumulate(chances)), len(ranked) - 1, rng.random
    return lambda: ranked[bisect(bounds, random() * bounds[-1], 0, last)]


def lexicase(ranked: Sequence[Entrant], settings: Settings, rng: Random, lenient: bool = False) -> Picker:
    """Keep the best on one case after another, in random order (Spector, 2012).

    The cases are the problem's, or else the games of the first round. When lenient, all within the case's
    median absolute deviation of the best are kept (La Cava, Spector and Danai, 2016).
    """
    import numpy as np

    sound = [each for each in ranked if each.merit > -math.inf]
    if not sound:
        return partial(rng.choice, ranked)
    alike: dict[tuple[float, ...], list[Entrant]] = {}
    for each in sound:
        alike.setdefault(_cases(each, settings), []).append(each)
    if len(set(map(len, alike))) > 1:
        raise UserError("lexicase selection needs the same number of cases from every program")
    groups, sign = list(alike.values()), -1 if any(each.merit != each.score for each in sound) else 1
    table = np.ascontiguousarray(sign * np.array(list(alike), float).T)
    table[~np.isfinite(table)] = -np.finfo(float).max / 4
    margins = np.median(abs(table - np.median(table, 1, keepdims=True)), 1) * lenient
    leaders = [np.flatnonzero(row >= row.max() - margin) for row, margin in zip(table, margins, strict=True)]
    order = list(range(len(table)))

    def pick() -> Entrant:
        for turn in range(len(order)):  # shuffled only as far as it is read
            swap = rng.randrange(turn, len(order))
            order[turn], order[swap] = order[swap], order[turn]
            if turn == 0:
                left = leaders[order[0]]
            else:
                scores = table[order[turn]][left]
                left = left[scores >= scores.max() - margins[order[turn]]]
            if len(left) == 1:
                break
        return rng.choice(groups[left[rng.randrange(len(left))]])

    return pick


def _cases(entrant: Entrant, settings: Settings) -> tuple[float, ...]:
    outcomes = islice(cycle(entrant.outcomes), settings.games)  # one that gave up has played fewer
    return tuple(case for outcome in outcomes for case in outcome.cases or (outcome.score,))


SELECTIONS: dict[str, Selection] = {
    "tournament": tournament,
    "proportionate": proportionate,
    "rank": linear_rank,
    "lexicase": lexicase,
    "epsilon-lexicase": partial(lexicase, lenient=True),
}
