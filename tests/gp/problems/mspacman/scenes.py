"""Observations set up by hand, on the first maze."""

from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, LEFT, NO_PILL, TILE
from emulator.mspacman.mazes import MAZES
from emulator.mspacman.observation import NORMAL, OBSERVATION
from emulator.records import blank
from gp import sexp
from gp.problems.mspacman.perception.tracking import SETTINGS, forget

MAZE = MAZES[0]


def place(actor, column, row, heading=LEFT, look=NORMAL):
    actor.x, actor.y = column * TILE + CENTRE_X, row * TILE + CENTRE_Y
    actor.heading, actor.look = heading, look


def scene(her, *ghosts, pills=None):
    """Each actor is (column, row, heading, look). `pills` maps tiles to pills, in place of the maze's own."""
    observation = blank(OBSERVATION)
    observation.maze = MAZE
    observation.pills = MAZE["pills"] if pills is None else NO_PILL
    for (column, row), pill in (pills or {}).items():
        observation.pills[MAZE["node"][row, column]] = pill
    observation.pills_left = (observation.pills != NO_PILL).sum()
    place(observation.mspacman, *her)
    for actor, ghost in zip(observation.ghosts, ghosts, strict=False):
        place(actor, *ghost)
    return observation


def loaded(agent, text, kernel):
    return agent.compiled.bound(sexp.read(text, agent.language), kernel)


def decide(agent, text, observation):
    """Return a fresh agent's move, and its memory."""
    memory = blank(agent.memory)
    settings = blank(SETTINGS)
    settings.start_level = 1
    forget(memory.sight, settings)
    return loaded(agent, text, agent.decide)(observation, memory), memory
