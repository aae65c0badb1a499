"""Tuning all of a winner's constants at once, by CMA-ES (Hansen and Ostermeier, 2001).

It begins afresh in each generation, so a checkpoint holds nothing of it but the tuned tree.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from statistics import median

from gp.evolution.contest import Entrant, Play, play_round
from gp.evolution.generate import Grower
from gp.evolution.seeds import Purpose, derive, game_seeds
from gp.evolution.sums import Sums, Term, with_terms
from gp.problem import Problem
from gp.trees.tree import Tree

# A constant's steps are in proportion to its size. These are shares of the median size.
LEAST_SCALE = 0.3
SCALES_OF_ZERO = (0.3, 0.3, 1)  # nothing tells how large a new term's weight should be
NEGLIGIBLE = 0.5  # of a first step: a term whose weight ends nearer to 0 is dropped


def tune(winner: Entrant, holder: Tree, generation: int, problem: Problem, grower: Grower) -> Play[Entrant]:
    """Tune the better of a generation's winner and the last one's. Return the best, with results of its own."""
    settings = grower.settings
    seeds = (derive(settings.seed, Purpose.TUNING, generation, winner.place, number) for number in count())
    samples = settings.tuning_samples + settings.tuning_growth * (generation - 1)

    def better(*trees: Tree) -> Play[Tree]:
        """The games that picked a tree flatter it, so they meet in fresh ones, for the cost of one round."""
        duel = list(map(Entrant, dict.fromkeys(trees)))
        games = game_seeds(next(seeds), Purpose.TUNING, samples * settings.tuning_games // 2)
        yield from play_round(duel if duel[1:] else [], games, problem)
        return max(duel, key=lambda each: (each.merit, -len(each.tree))).tree

    tree = yield from better(winner.tree, holder)
    constants = _Constants(_with_new_terms(tree, grower), grower)
    if constants.places:
        tuned = yield from _optimise(constants, samples, seeds, problem)
        tree = yield from better(tree, tuned)
    if tree == winner.tree:
        return winner
    best = Entrant(tree, winner.place)
    yield from play_round([best], winner.seeds, problem, mark=True)
    best.rounds = winner.rounds
    return best


class _Constants:
    """A tree's real constants, as a point in a space where a step of 1 is about the size of each."""

    def __init__(self, tree: Tree, grower: Grower) -> None:
        self.tree, self.grower = tree, grower
        values = {place: node.value for place, node in enumerate(tree) if type(node.value) is float}
        usual = median([abs(value) for value in values.values() if value] or [1])
        self.places, self.values = list(values), list(values.values())
        self.scales = [
            max(abs(value), LEAST_SCALE * usual) if value else usual * grower.rng.choice(SCALES_OF_ZERO)
            for value in self.values
        ]

    def moved(self, point: Sequence[float], negligible: float = 0) -> Tree:
        nodes = list(self.tree)
        for place, value, scale, steps in zip(self.places, self.values, self.scales, point, strict=True):
            source, moved = self.grower.language.primitive_of(nodes[place]), value + scale * float(steps)
            assert source.range is not None
            nodes[place] = source.node(value=source.range.kept(moved * (abs(moved) >= negligible * scale)))
        return tuple(nodes)


def _optimise(constants: _Constants, samples: int, seeds: Iterator[int], problem: Problem) -> Play[Tree]:
    import numpy as np
    from cmaes import CMA  # slow to import, and hosts do not have it

    grower, settings = constants.grower, constants.grower.settings
    start = np.zeros(len(constants.places))
    search = CMA(start, settings.tuning_step, seed=next(seeds) % 2**32, population_size=samples)
    for _ in range(settings.tuning_rounds):
        points = [search.ask() for _ in range(samples)]
        tried = [Entrant(constants.moved(point)) for point in points]
        yield from play_round(tried, game_seeds(next(seeds), Purpose.TUNING, settings.tuning_games), problem)
        ranked = sorted(zip(tried, points, strict=True), key=lambda pair: -pair[0].merit)
        search.tell([(point, rank) for rank, (_, point) in enumerate(ranked)])
    if not settings.tuning_terms:
        return constants.moved(search.mean)
    tree = constants.moved(search.mean, NEGLIGIBLE * settings.tuning_step)
    tidy = with_terms(tree, grower.root, lambda _, terms: [term for term in terms if term.weight])
    return tidy if grower.allows(tidy) else tree


def _with_new_terms(tree: Tree, grower: Grower) -> Tree:
    """With a weight of 0 a term does no harm, and tuning finds whether it does good."""

    def widened(sums: Sums, terms: list[Term]) -> list[Term]:
        return terms + [Term(0.0, _new_factor(sums, terms, grower)) for _ in range(wanted)]

    for wanted in range(grower.settings.tuning_terms, 0, -1):  # noqa: B007
        if grower.allows(wider := with_terms(tree, grower.root, widened)):
            return wider
    return tree


def _new_factor(sums: Sums, terms: list[Term], grower: Grower) -> Tree:
    """Return an input, an input times one of the terms, or a random subtree."""
    rng, inputs, factors = grower.rng, sums.inputs(), [term.factor for term in terms if term.factor]
    draw = rng.random()
    unused = [each for each in inputs if each not in factors]
    if inputs and draw < 0.7:
        return rng.choice(unused if unused and draw < 0.5 else inputs)
    if inputs and factors and draw < 0.9:
        return (sums.times.shared_node(2), *rng.choice(inputs), *rng.choice(factors))
    return grower.tree(sums.slot, 1, full=True)
