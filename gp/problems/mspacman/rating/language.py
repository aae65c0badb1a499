"""The rating language, and how its ratings become a move."""

import math
from dataclasses import replace

from numba import njit

from emulator.mspacman.maze import NO_DIRECTION, NO_NODE
from emulator.records import Record
from gp import arithmetic
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.interpreter import run
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.perception.tracking import commit, decision_is_due, look, tables_of
from gp.problems.mspacman.rating.inputs import INPUTS
from gp.problems.mspacman.rating.memory import MEMORY, begin_decision, face
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import constants, if_form

LANGUAGE = Language(
    "rating",
    float,
    [
        # Good ratings are mostly weighted sums.
        replace(arithmetic.ADD, weight=4),
        replace(arithmetic.SUBTRACT, weight=2),
        replace(arithmetic.MULTIPLY, weight=2),
        arithmetic.DIVIDE,
        arithmetic.MIN,
        arithmetic.MAX,
        arithmetic.LESS,
        if_form(float),
        replace(constants(float, ranges.magnitudes(-1, 2)), weight=4),
        *INPUTS,
    ],
)
DEFAULTS = {
    "population": 250,
    "generations": 20,
    "race_rounds": 2,
    "race_games": 2,
    "validation_games": 16,
    "max_start_depth": 4,
    "max_nodes": 60,
}
TURNS = (0, 1, 3, 2)  # clockwise from her heading: of equal ratings, straight on wins and reversing loses


def decide(program: Program, observation: Record, memory: Record) -> int:
    if decision_is_due(memory.sight, observation):
        look(memory.sight, observation)
        commit(memory.sight, _best_direction(program, memory))
    return memory.sight.direction


@njit
def _best_direction(program: Program, memory: Record) -> int:
    sight = memory.sight
    begin_decision(memory)
    best, highest = NO_DIRECTION, -math.inf
    for turn in TURNS:
        direction = (sight.mspacman.heading + turn) % 4
        if tables_of(sight).maze.neighbour[sight.here, direction] != NO_NODE:
            face(memory, direction)
            rating = memory.ratings[direction] = run(program, memory)
            if best == NO_DIRECTION or rating > highest:
                best, highest = direction, max(-math.inf, rating)  # NaN is the lowest rating
    return best


AGENT = Agent(MEMORY, CachedKernel(decide), CompiledLanguage(LANGUAGE, MEMORY), DEFAULTS)
