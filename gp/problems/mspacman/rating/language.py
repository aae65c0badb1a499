"""The rating language, and how its ratings become a move."""

import math
from dataclasses import replace

from numba import njit

from emulator.mspacman.builtin import observe
from emulator.mspacman.maze import NO_DIRECTION, NO_NODE
from emulator.records import Record
from gp import arithmetic
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.interpreter import run
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.perception.rules import is_cartridge
from gp.problems.mspacman.perception.shadow import follow, foresee, send
from gp.problems.mspacman.perception.tracking import TURNS, commit, decision_is_due, look, tables_of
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


def decide(program: Program, observation: Record, memory: Record) -> int:
    """Under lag, she decides on what the shadow says that she will meet."""
    sight, shadow = memory.sight, memory.shadow
    is_late = sight.settings.lag > 0 and not is_cartridge(observation.maze)
    if is_late:
        if sight.is_new_game:
            memory.foreseen.level = memory.foreseen_view.maze.key = 0
        follow(shadow, sight, observation)
        if not foresee(shadow, sight, memory.foreseen):
            return send(shadow, sight, sight.direction)
        observe(memory.foreseen, memory.foreseen_view)
    seen = memory.foreseen_view if is_late else observation
    if decision_is_due(sight, seen):
        look(sight, seen)
        commit(sight, _best_direction(program, memory))
    return send(shadow, sight, sight.direction) if is_late else sight.direction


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


AGENT = Agent(
    MEMORY,
    CachedKernel(decide),
    CompiledLanguage(LANGUAGE, MEMORY),
    lambda options: DEFAULTS,
    keeps_shadow=True,
)
