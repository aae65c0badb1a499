"""A small typed language with every form in it."""

from random import Random
from typing import NewType

import numpy as np

from gp import arithmetic
from gp.evolution.generate import first_population
from gp.evolution.settings import Settings
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import AND, OR, World, branch, constants, do_form, if_form

Digit = NewType("Digit", int)
WORLD = np.dtype((np.record, [("x", np.float64), ("log", np.int64)]))


def x(world: World) -> float:
    return world.x


def note(world: World, digit: Digit) -> None:
    """Leaves a trace, so that the order and laziness of evaluation show."""
    world.log = (world.log * 10 + digit) % 1_000_003


def is_noted(world: World, digit: Digit, wanted: bool) -> bool:
    world.log = (world.log * 7 + digit) % 1_000_003
    return (world.log % 2 == 0) == wanted


def if_noted(world: World, digit: Digit) -> bool:
    world.log = (world.log * 10 + digit) % 1_000_003
    return world.log % 2 == 0


def is_positive(world: World) -> bool:
    return world.x > 0


def after(world: World, action: None, first: float, second: float) -> float:
    return first - 2 * second + world.log % 3


SUMS = {
    "sum": ["(+ term term)", "(if test sum sum)"],
    "term": ["(* number input)", "(* input input)", "input", "(max term float)"],
    "test": ["(< input number)", "(< number input)"],
    "input": ["x"],
    "number": ["constant"],
}
MIXED = Language(
    "mixed",
    float,
    [
        *(arithmetic.ADD, arithmetic.SUBTRACT, arithmetic.MULTIPLY, arithmetic.DIVIDE, arithmetic.MIN),
        *(arithmetic.MAX, arithmetic.LESS, AND, OR, if_form(float), if_form(None), do_form()),
        *(x, note, is_noted, is_positive, after),
        *(branch(if_noted, float), branch(is_positive, float, "if-positive")),
        constants(float, ranges.uniform(-5, 5)),
        constants(Digit, ranges.integers(0, 9)),
    ],
    {"sums": SUMS},
)


def random_trees(count, language=MIXED, seed=0, **settings):
    return first_population(language, Settings(population=count, **settings), Random(seed), [])
