"""Tuning all of a winner's constants at once, by CMA-ES (Hansen and Ostermeier, 2001).

It begins afresh in each generation, so a checkpoint holds nothing of it but the tuned tree.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import count
from math import hypot, isfinite, sqrt
from statistics import median

from gp.evolution.contest import Entrant, Play, mean, play_round
from gp.evolution.generate import Grower
from gp.evolution.seeds import Purpose, derive, game_seeds
from gp.evolution.sums import Sums, Term, with_terms
from gp.problem import Problem
from gp.trees.tree import Node, Tree, with_node

LEAST_SCALE = 0.3  # of the median size of a constant
LEAPS = (0.25, 0.5, 1, 2)  # times the size of a large constant
LEAPS_KEPT, FINALISTS = 3, 2  # one in so many plays on, until so few are left
NEGLIGIBLE = 0.5  # of a first step: a term whose weight ends nearer to 0 is dropped
BEYOND_CHANCE = 1.5  # standard errors


def tune(winner: Entrant, holder: Tree, generation: int, problem: Problem, grower: Grower) -> Play[Entrant]:
    """Tune the better of a generation's winner and the last one's. Return the best, with results of its own."""
    settings = grower.settings
    seeds = (derive(settings.seed, Purpose.TUNING, generation, winner.place, number) for number in count())
    samples = settings.tuning_samples + settings.tuning_growth * (generation - 1)

    def duel(favourite: Tree, challenger: Tree) -> Play[Tree]:
        """The games that picked a tree flatter it, so they meet in fresh ones, for the cost of one round."""
        if favourite == challenger:
            return favourite
        one, other = Entrant(favourite), Entrant(challenger)
        games = game_seeds(next(seeds), Purpose.TUNING, samples * settings.tuning_games // 2)
        yield from play_round([one, other], games, problem)
        margin = BEYOND_CHANCE * _standard_error(one, other)
        return (
            challenger
            if (other.merit - margin, -len(challenger)) > (one.merit, -len(favourite))
            else favourite
        )

    # Where luck hides the difference, most mutants are a little worse, and most tuned trees a little better.
    tree = yield from duel(holder, winner.tree)
    is_rough = generation == 1
    widened = _with_new_terms(tree, grower, is_rough)
    if settings.tuning_terms and not is_rough:
        for place, leap in (yield from _best_leaps(_Constants(widened, grower), samples, seeds, problem)):
            widened = yield from duel(widened, with_node(widened, place, leap))
    constants = _Constants(widened, grower, is_rough)
    if constants.values:
        tuned = yield from _optimise(constants, samples, seeds, problem)
        tree = yield from duel(tuned, tree)
    if tree == winner.tree:
        return winner
    best = Entrant(tree, winner.place)
    yield from play_round([best], winner.seeds, problem, mark=True)
    best.rounds = winner.rounds
    return best


def _standard_error(one: Entrant, other: Entrant) -> float:
    """Of the mean difference between their scores in the same games."""
    leads = [hers.score - his.score for hers, his in zip(one.outcomes, other.outcomes, strict=True)]
    usual = mean(leads)
    error = sqrt(mean([(lead - usual) * (lead - usual) for lead in leads]) / (len(leads) - 1))
    return error if isfinite(error) else 0.0


class _Constants:
    """A tree's real constants, as a point in a space where a step of 1 is about the size of each.

    If all took large steps, they would drown each other, which does no harm only while the tree `is_rough`.
    """

    def __init__(self, tree: Tree, grower: Grower, is_rough: bool = False) -> None:
        self.tree, self.grower = tree, grower
        self.values = {place: node.value for place, node in enumerate(tree) if type(node.value) is float}
        sizes = [abs(value) for value in self.values.values() if value] or [1]
        self.small, self.large = LEAST_SCALE * median(sizes), hypot(*sizes) / sqrt(len(sizes))
        self.scales = [
            max(abs(value), self.large if is_rough else self.small) for value in self.values.values()
        ]

    def node(self, place: int, value: float) -> Node:
        source = self.grower.language.primitive_of(self.tree[place])
        assert source.range is not None
        return source.node(value=source.range.kept(value))

    def moved(self, point: Sequence[float], negligible: float = 0) -> Tree:
        """A constant that ends within `negligible` small steps of 0 becomes 0."""
        nodes = list(self.tree)
        for (place, value), scale, steps in zip(self.values.items(), self.scales, point, strict=True):
            moved = value + scale * float(steps)
            nodes[place] = self.node(place, moved * (abs(moved) >= self.small * negligible))
        return tuple(nodes)


def _best_leaps(
    constants: _Constants, samples: int, seeds: Iterator[int], problem: Problem
) -> Play[list[tuple[int, Node]]]:
    """A small weight may have no effect until it is far larger, so try a leap each way for one at a time."""
    rng, games = constants.grower.rng, constants.grower.settings.tuning_games
    small = [place for place, value in constants.values.items() if abs(value) < constants.large]
    leaps = []
    for place in rng.sample(small, min(samples, len(small))):
        length = rng.choice(LEAPS) * constants.large
        for value in (constants.values[place] + length, constants.values[place] - length):
            leaps.append(Entrant(with_node(constants.tree, place, constants.node(place, value)), place))
    while len(leaps) > FINALISTS:
        yield from play_round(leaps, game_seeds(next(seeds), Purpose.TUNING, games), problem)
        leaps = nlargest(max(FINALISTS, len(leaps) // LEAPS_KEPT), leaps, key=lambda each: each.merit)
        games *= 2
    return [(each.place, each.tree[each.place]) for each in leaps]


def _optimise(constants: _Constants, samples: int, seeds: Iterator[int], problem: Problem) -> Play[Tree]:
    import numpy as np
    from cmaes import CMA  # slow to import, and hosts do not have it

    grower, settings = constants.grower, constants.grower.settings
    start = np.zeros(len(constants.values))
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


def _with_new_terms(tree: Tree, grower: Grower, is_rough: bool) -> Tree:
    """With a weight of 0 a term does no harm, and tuning finds whether it does good."""

    def widened(sums: Sums, terms: list[Term]) -> list[Term]:
        used = {term.factor for term in terms}
        unused = [each for each in sums.inputs() if each not in used]
        grower.rng.shuffle(unused)
        first = unused[: wanted if is_rough else wanted // 2]
        others = [_new_factor(sums, terms, grower) for _ in range(wanted - len(first))]
        return terms + [Term(0.0, factor) for factor in first + others]

    for wanted in range(grower.settings.tuning_terms, 0, -1):  # noqa: B007
        if grower.allows(wider := with_terms(tree, grower.root, widened)):
            return wider
    return tree


def _new_factor(sums: Sums, terms: list[Term], grower: Grower) -> Tree:
    """Return an input, an input times one of the terms, or a random subtree."""
    rng, inputs, factors = grower.rng, sums.inputs(), [term.factor for term in terms if term.factor]
    draw = rng.random()
    if inputs and draw < 0.5:
        return rng.choice(inputs)
    if inputs and factors and draw < 0.9:
        return (sums.times.shared_node(2), *rng.choice(inputs), *rng.choice(factors))
    return grower.tree(sums.slot, 1, full=True)
