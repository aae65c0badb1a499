import random
from itertools import pairwise

import numpy as np
import pytest

import gp
from gp.arithmetic import ADD, MULTIPLY, SUBTRACT
from gp.errors import UserError

NAMES = [f"x{number}" for number in range(6)]
POINTS = np.random.default_rng(0).normal(size=(20, len(NAMES)))
WEIGHTS = [3, -2, 0.5, 0, 1.5, -4]
TUNED = {"population": 20, "generations": 3, "tuning_rounds": 30, "tuning_samples": 16}


def error(program):
    return sum((program(*point) - point @ WEIGHTS) ** 2 for point in POINTS) / len(POINTS)


def fitting(words=(ADD, MULTIPLY), trial=error, limit=5, **more):
    inputs = dict.fromkeys(NAMES, float)
    return gp.define(
        [*words, gp.constants(float, -limit, limit)], trial, inputs=inputs, minimise=True, **more
    )


def test_many_constants_are_tuned_at_once():
    start = f"(+ {' '.join(f'(* 1 {name})' for name in NAMES)})"
    alone = {"seed_programs": [start] * 20, "crossover_rate": 0, "mutation_rate": 0}
    assert gp.evolve(fitting(), **alone, **TUNED).score < 0.01
    assert gp.evolve(fitting(), **alone, population=20, generations=75).score > 0.01  # for as many trials


@pytest.mark.parametrize("plus", [ADD, gp.typed(lambda a, b: a + b, "+", [float, float], float)])
def test_terms_that_help_are_found_and_kept(plus):
    evolved = gp.evolve(
        fitting([plus, MULTIPLY]), start_method="sums", tuning_terms=4, **TUNED | {"generations": 6}
    )
    assert evolved.score < 0.3
    assert all(
        before.best >= after.best for before, after in zip(evolved.history, evolved.history[1:], strict=False)
    )


def test_a_small_weight_is_raised_though_small_steps_change_nothing():
    def plateau(program):
        """The first two weights are right already, and the third counts only above 10."""
        first, second, third = (program(*np.eye(len(NAMES))[number]) for number in range(3))
        return abs(first - 50) + abs(second - 50) + 100 * (third < 10)

    start = "(+ (* 50 x0) (* 50 x1) (* 0.01 x2) (* 0.01 x3) (* 0.01 x4) (* 0.01 x5))"
    settings = TUNED | {"crossover_rate": 0, "mutation_rate": 0, "tuning_step": 0.001, "tuning_rounds": 2}
    evolved = gp.evolve(
        fitting(trial=plateau, limit=100), seed_programs=[start] * 20, tuning_terms=1, **settings
    )
    assert evolved.history[0].best > 99 and evolved.score < 10


def test_each_named_tree_is_a_sum_of_its_own():
    def both(program):
        return error(program.one) + error(lambda *point: -program.two(*point))

    problem = fitting(trial=both, returns={"one": float, "two": float})
    assert gp.evolve(problem, start_method="sums", tuning_terms=3, **TUNED | {"generations": 8}).score < 3


def test_limits_and_ranges_hold_and_a_seed_repeats_it():
    noisy = fitting(trial=lambda program: error(program) + random.random(), limit=1)
    settings = TUNED | {
        "start_method": "sums",
        "tuning_terms": 5,
        "max_nodes": 10,
        "tuning_rounds": 4,
        "islands": 2,
    }
    one, same = (gp.evolve(noisy, **settings).history for _ in range(2))
    assert one == same
    for generation in one:
        assert len(generation.winner) <= 10 and all(abs(node.value or 0) <= 1 for node in generation.winner)


def test_later_generations_try_more():
    settings = TUNED | {"tuning_rounds": 2, "start_method": "sums"}
    flat, growing = (gp.evolve(fitting(), **settings, tuning_growth=more).history for more in (0, 50))
    assert flat[0].games == growing[0].games and growing[2].games > flat[2].games + 190


def test_what_cannot_be_tuned_is_refused():
    with pytest.raises(UserError, match=r"a weighted sum needs \+, \* and real constants"):
        gp.evolve(fitting([SUBTRACT]), start_method="sums")
    with pytest.raises(UserError, match="tuning-samples has no effect unless tuning-rounds"):
        gp.evolve(fitting(), tuning_samples=8)


@pytest.mark.parametrize("elitism_rate", [0, 0.05])
def test_luck_in_one_game_does_not_undo_the_tuning(elitism_rate):
    """Each program has luck of its own, which is as large as a mutation's harm."""

    def lucky(program):
        return error(program) + random.Random(f"{random.random()} {program(*POINTS[0])}").gauss(0, 3)

    start = (
        f"(+ {' '.join(f'(* {weight + 0.0} {name})' for weight, name in zip(WEIGHTS, NAMES, strict=True))})"
    )
    settings = {
        "population": 20,
        "generations": 12,
        "tuning_rounds": 2,
        "tuning_games": 8,
        "tuning_step": 0.05,
    }
    evolved = gp.evolve(
        fitting(trial=lucky), seed_programs=[start] * 20, elitism_rate=elitism_rate, **settings
    )
    errors = [gp.score(each.winner, fitting(), games=1).mean for each in evolved.history]
    assert (max(errors) < 1) == (elitism_rate > 0)


def test_random_search_neither_breeds_nor_tunes():
    settings = {"population": 50, "generations": 6, "start_method": "sums", "keep_populations": True}
    history = gp.evolve(fitting(tuning_rounds=5), method="random", **settings).history
    for before, after in pairwise(history):
        elite, *others = after.population
        assert elite.tree == before.winner and not any(each.parents for each in others)
        fresh = {each.tree for each in others} - {each.tree for each in before.population}
        assert len(fresh) > 40 and after.games <= 51
    assert history[-1].best < history[0].best
    with pytest.raises(UserError, match="crossover-rate has no effect unless method is evolution"):
        gp.evolve(fitting(), method="random", crossover_rate=0.5)
