"""A noisy fit of x * x + x: a whole problem that needs no compiling."""

import random

from gp import arithmetic
from gp.interpreters.plain import as_callable
from gp.problem import Outcome, Problem
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import World, constants


def x(world: World) -> float:
    return world


language = Language(
    "toy",
    float,
    [arithmetic.ADD, arithmetic.SUBTRACT, arithmetic.MULTIPLY, x, constants(float, ranges.uniform(-2, 2))],
)


def play(trial):
    program = as_callable(trial.programs[0], language)
    points = [random.uniform(-1, 1) for _ in range(5)]
    error = sum(abs(program(point) - (point * point + point)) for point in points)
    return (Outcome(100 / (1 + error), {"frames": len(points)}),)


problem = Problem(language, play, "the toy problem", {"population": 40, "generations": 5})
