"""`gp.define`, as users call it."""

import dataclasses
import enum
import functools
import math
import pickle
import random
from fractions import Fraction
from typing import Annotated

import numba
import numpy as np
import pytest

import gp
from gp.arithmetic import ADD, MULTIPLY

SMALL = {"population": 30, "generations": 4}


def values_seen(annotation, *ranges, aim=lambda value: 0):
    seen = []
    words = [gp.constants(annotation, low, high) for low, high in ranges]
    problem = gp.define(words, lambda program: seen.append(program()) or aim(seen[-1]), returns=annotation)
    gp.evolve(problem, population=100, generations=15, constant_rate=0.9, crossover_rate=0, mutation_rate=0.1)
    return seen


def test_constants_stay_in_their_range_and_reach_all_of_it():
    chances = values_seen(Annotated[float, "Chance"], (0, 1), aim=float)
    assert (min(chances) >= 0, max(chances)) == (True, 1)
    years = values_seen(float, (2010, 2019))
    assert {int(year) for year in years} >= set(range(2010, 2019)) and 2010 <= min(years) <= max(
        years
    ) <= 2019


def test_a_type_may_have_several_ranges():
    seen = values_seen(float, (0, 1), (100, 200), aim=lambda value: -abs(value - 50))
    assert {"low" if 0 <= value <= 1 else "high" if 100 <= value <= 200 else value for value in seen} == {
        "low",
        "high",
    }


@pytest.mark.parametrize(
    "kind", [bool, int, float, np.float32, np.int8, Fraction, complex, enum.IntEnum("Side", "A B", start=0)]
)
def test_constants_have_their_declared_type(kind):
    seen = values_seen(kind, (0, 1))
    assert set(map(type, seen)) == {kind} and len(set(seen)) > 1


@pytest.mark.parametrize(
    "arguments", [(int, 0.2, 0.8), (float, 2, 1), (float, 0, math.inf), (list[float], 0, 1), (bool, 0, 5)]
)
def test_constants_that_cannot_be_are_refused(arguments):
    with pytest.raises(gp.UserError, match="constants of"):
        gp.constants(*arguments)


class Prices:
    def close(self, back: float) -> float:
        return 2 * back

    def __call__(self, a: float) -> float:
        return 2 * a


def twice(a: float) -> float:
    return 2 * a


def scaled(factor: float, a: float) -> float:
    return factor * a


def keyword(a: float, *, factor: float = 2.0) -> float:
    return factor * a


def defaulted(a: float, factor=2) -> "float":  # noqa: UP037
    return factor * a


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (Prices().close, "close"),
        (Prices(), "Prices"),
        (numba.njit(twice), "twice"),
        (functools.cache(twice), "twice"),
        (functools.partial(scaled, 2.0), "scaled"),
        (keyword, "keyword"),
        (defaulted, "defaulted"),
    ],
)
def test_anything_annotated_is_a_primitive(function, name):
    problem = gp.define([function], lambda program: program(1.5), inputs={"x": float})
    assert gp.score(f"({name} x)", problem, games=1).mean == 3


def test_a_type_statement_stands_for_its_value():
    type Board = gp.World
    type Metres = float
    type Several[Item] = list[Item]
    type Nest = float | list[Nest]

    def sides(board: Board) -> Several[Metres]:
        return board

    def longest(lengths: list[float]) -> Metres:
        return max(lengths)

    def depth(nest: Nest) -> float:
        return isinstance(nest, list) + 0.0

    problem = gp.define([sides, longest, depth, gp.arithmetic.ADD], lambda program: program([1.0, 3.0]))
    assert gp.score("(+ (longest sides) (depth (longest sides)))", problem, games=1).mean == 3


def test_a_trial_may_be_annotated_with_names_that_only_a_type_checker_knows():
    def trial(program: Unimported, size: int = 2) -> Unimported:  # noqa: F821
        return program(size)

    problem = gp.define([], trial, inputs={"x": float}, population=2, generations=1)
    assert gp.evolve(problem, training={"size": 5}).history[0].best == 5


def test_a_dataclass_is_a_primitive_that_makes_one():
    box = dataclasses.make_dataclass("Box", [("side", float)])
    problem = gp.define([box], lambda program: program(2.0).side, inputs={"x": float}, returns=box)
    assert gp.score("(Box x)", problem, games=1).mean == 2


def scored(value):
    return gp.score("x", gp.define([], lambda program: value, inputs={"x": float}), games=1).mean


@pytest.mark.parametrize(
    "value",
    [
        6,
        np.float32(6),
        np.array(6),
        (1, 5),
        np.array([[1], [5]]),
        np.array([[[1, 5]]]),
        [[1], [5]],
        [np.array([1]), np.array([5])],
        {"a": 6}.values(),
    ],
    ids=repr,
)
def test_scores_that_are_plainly_cases_are_taken(value):
    assert scored(value) == 6


@pytest.mark.parametrize(
    "value", [[], np.empty(0), {3: 1.0}, {1, 2}, None, "6", ["6"], [None], np.ones((2, 2))], ids=repr
)
def test_other_scores_are_refused(value):
    with pytest.raises(gp.UserError, match="the trial"):
        scored(value)


def test_a_trials_seed_suits_numpy():
    problem = gp.define([], lambda program, seed: np.random.RandomState(seed).rand(), inputs={"x": float})
    assert len(set(gp.score("x", problem, games=5).scores)) == 5


def test_a_trial_may_ask_for_its_stage():
    worth = {"training": 1, "validation": 2, "test": 3}
    problem = gp.define([], lambda program, stage: worth[stage], inputs={"x": float})
    evolved = gp.evolve(problem, test_games=2, **SMALL)
    assert (evolved.history[0].best, evolved.score, evolved.test.scores) == (1, 2, [3, 3])


@pytest.mark.parametrize(
    ("trial", "name"),
    [
        (lambda program: 1, "training score"),
        (lambda program, seed: 1, "test score"),
        (lambda program: min(1, 5 + random.random()), "test score"),
        (lambda program: min(1, 5 + np.random.rand()), "test score"),
    ],
)
def test_a_score_that_can_only_repeat_training_is_called_that(trial, name):
    assert gp.score("x", gp.define([], trial, inputs={"x": float}), games=1).name == name


def first_seat_wins_ties(one, other):
    return (1, -1) if one() >= other() - 1 else (-1, 1)


@pytest.mark.parametrize("contest", ["race", "cup"])
def test_no_seat_is_an_advantage(contest):
    problem = gp.define([gp.constants(float, 0, 0.5)], first_seat_wins_ties, opponents=["0.25"])
    evolved = gp.evolve(problem, contest=contest, test_games=3, **SMALL)
    assert {each.mean for each in evolved.history} == {evolved.score} == set(evolved.test.scores) == {0}
    assert (
        gp.score("5.0", problem, games=1).mean == 1 and gp.score("0.25", problem, against=["5.0"]).mean == -1
    )


def test_a_champion_is_called_like_a_function():
    a, b, column = np.arange(5.0), np.ones(5), np.ndarray
    words = [gp.typed(np.subtract, "-", [column, column], column), gp.constants(column, -1, 1)]
    problem = gp.define(words, lambda program: 0, inputs={"a": column, "b": column}, returns=column)
    program = gp.Program("(- a b)", problem)
    assert program(b=b, a=a).tolist() == program(a, b=b).tolist() == [-1, 0, 1, 2, 3]
    assert gp.Program("0.5", problem)(a, b).tolist() == [0.5] * 5
    for arguments in ([np.c_[a, b]], [a, b, a]):
        with pytest.raises(TypeError, match="takes the inputs a, b"):
            program(*arguments)


@pytest.mark.parametrize("returns", [float, {"left": float}])
def test_a_champion_can_be_pickled(returns):
    problem = gp.define(
        [ADD, twice, gp.constants(float, -1, 1)], lambda program: 0, inputs={"x": float}, returns=returns
    )
    program = gp.Program(
        "(+ (twice x) 0.5)" if returns is float else "(trees (left (+ (twice x) 0.5)))", problem
    )
    for each in (program, program, program):
        copy = pickle.loads(pickle.dumps(each))
        assert {(one if returns is float else one.left)(2.0) for one in (each, copy)} == {4.5}


@pytest.mark.parametrize("heading", ["constant", "arg0", "adf1", "functions", "+", "3", "a b", "\x1b[31mred"])
def test_any_heading_can_name_an_input(heading):
    problem = gp.define(
        [ADD, gp.constants(float, 0, 1)],
        lambda p: -abs(p(7.0, 0.0) - 7),
        inputs={heading: float, "a-b": float},
    )
    champion = gp.evolve(problem, **SMALL).champion
    assert gp.Program(str(champion), problem)(7.0, 0.0) == 7 and str(champion).isprintable()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"minimise": [True, False]}, "minimise must be true or false"),
        ({"inputs": ["x"]}, "inputs must map names to types"),
        ({"opponents": ["0.5"]}, r"called with \(program, program\)"),
        ({"target": math.nan}, "target must be a number"),
    ],
)
def test_a_faulty_keyword_is_refused(keywords, message):
    with pytest.raises(gp.UserError, match=message):
        gp.define([MULTIPLY, gp.constants(float, 0, 1)], lambda program: 0, **keywords)


def test_by_default_every_opponent_is_met_equally():
    problem = gp.define(
        [gp.constants(int, 7, 7)], lambda one, other: (0, 0), returns=int, opponents=["7"] * 3
    )
    assert problem.defaults == {"games": 3, "validation_games": 3, "test_games": 102}


def test_a_method_of_the_world_reads_the_world():
    class Room:
        def __init__(self):
            self.degrees = 21.5

        def heat(self) -> float:
            return self.degrees

    problem = gp.define([Room.heat], lambda program, room: program(room), world=Room)
    assert gp.evolve(problem, population=2, generations=1).score == 21.5
