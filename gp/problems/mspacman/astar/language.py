"""The astar language, and how its weights become a move."""

from emulator.mspacman.maze import MAX_NODES, NO_DIRECTION, NO_NODE
from emulator.records import Record
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.interpreter import run
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.astar.search import MEMORY, choose_target, first_step
from gp.problems.mspacman.astar.words import WORDS, Corner, PillNumber, Radius, Weight
from gp.problems.mspacman.perception.tracking import commit, decision_is_due, look
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import constants, do_form

LANGUAGE = Language(
    "astar",
    None,
    [
        do_form(),
        *WORDS,
        constants(
            Weight, ranges.magnitudes(0, 11, least=0), "A weight. Weights only add, so none is negative."
        ),
        constants(Radius, ranges.uniform(0, 144, least=0), "A radius in pixels, eight to a tile."),
        constants(PillNumber, ranges.integers(0, 255), "Which pill."),
        constants(Corner, ranges.integers(0, 3), "Which super pill."),
    ],
)
DEFAULTS = {
    "generations": 100,
    "games": 2,
    "race_rounds": 1,
    "race_games": 6,
    "validation_games": 30,
    "max_start_depth": 4,
    "max_start_width": 5,
    "max_nodes": 150,
}


def decide(program: Program, observation: Record, memory: Record) -> int:
    if decision_is_due(memory.sight, observation):
        look(memory.sight, observation)
        for node in range(MAX_NODES):
            memory.weights[node] = 0.0
        run(program, memory)
        memory.target = choose_target(memory)
        commit(memory.sight, NO_DIRECTION if memory.target == NO_NODE else first_step(memory))
    return memory.sight.direction


AGENT = Agent(MEMORY, CachedKernel(decide), CompiledLanguage(LANGUAGE, MEMORY), lambda options: DEFAULTS)
