"""Tuning all of a winner's constants at once, by CMA-ES (Hansen and Ostermeier, 2001).

It begins afresh in each generation, so a checkpoint holds nothing of it but the tuned tree.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from math import hypot, isfinite, sqrt
from statistics import median

from gp.evolution.contest import Entrant, Play, mean, play_round
from gp.evolution.generate import Grower
from gp.evolution.seeds import Purpose, derive, game_seeds
from gp.evolution.sums import Sums, Term, with_terms
from gp.problem import Problem
from gp.trees.tree import Tree

LEAST_SCALE = 0.3  # of the median size of a constant
PROBE_SHARE = 0.25  # of new terms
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
    constants = _Constants(_with_new_terms(tree, grower, is_rough), grower, is_rough)
    if constants.places:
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

    A small weight may have no effect until it is much larger, so some new terms are probes, which take bold steps.
    If all constants did, they would drown each other, which does no harm only while the tree `is_rough`.
    """

    def __init__(self, tree: Tree, grower: Grower, is_rough: bool) -> None:
        self.tree, self.grower = tree, grower
        values = {place: node.value for place, node in enumerate(tree) if type(node.value) is float}
        sizes = [abs(value) for value in values.values() if value] or [1]
        self.timid, bold = LEAST_SCALE * median(sizes), hypot(*sizes) / sqrt(len(sizes))
        self.places, self.values = list(values), list(values.values())
        new = [place for place, value in values.items() if not value and not is_rough]
        self.probes = {place for place in new if grower.rng.random() < PROBE_SHARE}
        self.scales = [
            max(abs(value), bold if is_rough or place in self.probes else self.timid)
            for place, value in values.items()
        ]

    def moved(self, point: Sequence[float], negligible: float = 0, drift: float = 0) -> Tree:
        """A constant that ends within `negligible` timid steps of 0 becomes 0, as does a probe within `drift`."""
        nodes = list(self.tree)
        for place, value, scale, steps in zip(self.places, self.values, self.scales, point, strict=True):
            source, moved = self.grower.language.primitive_of(nodes[place]), value + scale * float(steps)
            least = max(self.timid * negligible, scale * drift * (place in self.probes))
            assert source.range is not None
            nodes[place] = source.node(value=source.range.kept(moved * (abs(moved) >= least)))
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
    # Each round moves the mean by chance too, as an average of some quarter of the samples would.
    drift = float(np.std(points, axis=0).mean()) * sqrt(settings.tuning_rounds / (samples / 4))
    tree = constants.moved(search.mean, NEGLIGIBLE * settings.tuning_step, BEYOND_CHANCE * drift)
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
