"""Trials that take no time, so that only the cost of carrying them shows."""

from gp import arithmetic
from gp.problem import Outcome, Problem
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import World, constants


def x(world: World) -> float:
    return world


def y(world: World) -> float:
    return -world


OPERATORS = [arithmetic.ADD, arithmetic.SUBTRACT, arithmetic.MULTIPLY]
language = Language("empty", float, [*OPERATORS, x, y, constants(float, ranges.uniform(-2, 2))])
problem = Problem(language, lambda trial: (Outcome(float(trial.seed)),))
