"""Puts a contest's entrants in order, best first."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from random import Random

from gp.evolution.contest import Entrant
from gp.evolution.diversity import biggest_executed_subtree, total_overlaps
from gp.evolution.settings import Settings


def rank(entrants: Sequence[Entrant], settings: Settings, rng: Random) -> list[Entrant]:
    """An entrant that stands for several equal trees comes as many times."""
    handicaps: Sequence[float]
    if settings.ranking == "size":
        handicaps = [len(each.tree) for each in entrants]
    elif settings.ranking == "diversity":
        handicaps = total_overlaps([biggest_executed_subtree(each.tree, each.marks) for each in entrants])
    else:
        handicaps = [0] * len(entrants)
    # Chance settles what is left, or the elites at the front of the population would win every tie.
    keys = [
        (*each.standing, -handicap, rng.random()) for each, handicap in zip(entrants, handicaps, strict=True)
    ]
    ranked = [entrants[index] for index in sorted(range(len(keys)), key=keys.__getitem__, reverse=True)]
    return _by_front(ranked) if settings.pareto else ranked


def fronts(entrants: Sequence[Entrant]) -> list[list[Entrant]]:
    """Return Pareto fronts of standing against size, each with its best first and no two alike in both."""
    found: list[list[Entrant]] = []
    smallest: list[int] = []  # the size of each front's last, which never falls from one front to the next
    for each in sorted(
        dict.fromkeys(entrants), key=lambda each: (each.standing, -len(each.tree)), reverse=True
    ):
        if each.standing[0]:
            number = bisect_left(smallest, len(each.tree) + 1)
            if number == len(found):
                found.append([])
                smallest.append(0)
            found[number].append(each)
            smallest[number] = len(each.tree)
    return found


def _by_front(ranked: list[Entrant]) -> list[Entrant]:
    """Copies go last, or the smallest trees would soon fill the population."""
    ordered = [each for front in fronts(ranked) for each in front]
    return ordered + list((Counter(ranked) - Counter(ordered)).elements())
