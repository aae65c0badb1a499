"""What is recorded of each generation."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from gp.evolution.contest import Entrant, mean
from gp.trees.tree import Tree


@dataclass(frozen=True)
class Census:
    """An island in one generation."""

    best: float
    mean: float  # of the finite scores
    mean_size: float
    effective_size: float  # the mean count of nodes that ran in an individual's first game
    variety: float  # distinct trees, as a share of all
    uses: Counter[str]  # nodes, by primitive
    own: dict[str, float]  # the user's statistics


class Individual(NamedTuple):
    tree: Tree
    island: int
    score: float
    parents: tuple[int, ...]  # places in the generation before


@dataclass(frozen=True)
class Generation:
    number: int  # from 1
    winner: Tree
    best: float  # the winner's score; after a cup, its validation score
    validation: float
    mean: float
    mean_size: float
    effective_size: float
    variety: float
    games: int
    counters: Counter[str]
    islands: list[Census]
    population: list[Individual]  # empty unless the setting keep-populations is on


def census(ranked: Sequence[Entrant], own: Mapping[str, Callable[[Sequence[Entrant]], float]]) -> Census:
    trees = [each.tree for each in ranked]
    uses = Counter(map(itemgetter(0), chain.from_iterable(trees)))
    return Census(
        best=ranked[0].score,
        mean=finite_mean(ranked),
        mean_size=uses.total() / len(ranked),
        effective_size=sum(each.marks.count(1) for each in ranked) / len(ranked),
        variety=len(set(trees)) / len(ranked),
        uses=uses,
        own={name: statistic(ranked) for name, statistic in own.items()},
    )


def finite_mean(entrants: Sequence[Entrant]) -> float:
    return mean([each.score for each in entrants if math.isfinite(each.score)])
