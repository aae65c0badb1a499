"""The reactive language, and how it holds the stick."""

from dataclasses import replace

from numba import njit

from emulator.chance import seed_chance
from emulator.mspacman.maze import NO_DIRECTION, NO_NODE, node_at
from emulator.records import Record
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.interpreter import run
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.perception.tracking import count_frame, look
from gp.problems.mspacman.reactive.entities import CLOSEST_PILL, ENTITIES, MEMORY, UNKNOWN
from gp.problems.mspacman.reactive.first_iteration import FIRST_ITERATION
from gp.problems.mspacman.reactive.words import WORDS, Direction
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import AND, OR, constants, do_form, if_form

SCREEN_HEIGHT = 288

LANGUAGE = Language(
    "reactive",
    Direction,
    [
        *(do_form(Direction), if_form(Direction), AND, OR, *WORDS, *FIRST_ITERATION),
        constants(float, replace(ranges.integers(0, SCREEN_HEIGHT), most=float("inf")), "A whole number."),
    ],
    optional={"first-iteration": [each.name for each in FIRST_ITERATION]},
)
DEFAULTS = {
    "population": 500,
    "generations": 100,
    "games": 2,
    "race_rounds": 1,
    "race_games": 4,
    "validation_games": 30,
    "max_nodes": 200,
}


@njit
def _begin(memory: Record) -> None:
    for entity in range(ENTITIES):
        for item in range(ENTITIES):
            memory.last_distances[entity, item] = 0.0
    memory.variables[0] = memory.variables[1] = 0.0
    memory.wakes_at = 0
    seed_chance(memory.chance, 0)  # games differ by the ghosts' own luck


@njit
def _is_awake_to(observation: Record, memory: Record) -> bool:
    """Count one frame and take it in, unless the program sleeps."""
    sight, her = memory.sight, observation.mspacman
    if sight.frame == 0:
        _begin(memory)
    count_frame(sight, observation)
    if sight.frame < memory.wakes_at or node_at(observation.maze, her.x, her.y) == NO_NODE:
        return False
    before = sight.here, sight.pills_left
    look(sight, observation)
    if before != (sight.here, sight.pills_left):
        for entity in range(CLOSEST_PILL, ENTITIES):
            memory.pill_nodes[entity] = UNKNOWN
    return True


def decide(program: Program, observation: Record, memory: Record) -> int:
    if _is_awake_to(observation, memory):
        direction = int(run(program, memory))
        if NO_DIRECTION < direction < 4:
            memory.sight.direction = direction
    return memory.sight.direction


AGENT = Agent(MEMORY, CachedKernel(decide), CompiledLanguage(LANGUAGE, MEMORY), lambda options: DEFAULTS)
