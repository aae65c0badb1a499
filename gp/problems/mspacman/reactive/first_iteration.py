"""The primitives of Johansen's first iteration, which knew pixels and not things.

A program sees only the observation, so a pixel's "colour" is a number for what is there.
"""

from typing import Any

from numba import njit

from emulator.chance import draw_below
from emulator.mspacman.maze import NO_DIRECTION, NO_NODE, TILE, node_at
from emulator.mspacman.observation import ABSENT, GHOSTS, NORMAL
from emulator.records import Record
from gp.problems.mspacman.perception.tracking import is_edible, tables_of
from gp.problems.mspacman.reactive.words import Direction
from gp.trees.primitives import World, primitive

WALL, WALKWAY, PILL_COLOUR, SUPER_PILL_COLOUR, YELLOW, FRUIT_COLOUR, BLUE_COLOUR, FIRST_GHOST_COLOUR = range(
    8
)
SPRITE_REACH = 7
SLEEP_FRAMES = 4
LARGEST_DRAW = 2**31
X, Y = range(2)


@njit
def _covers(actor: Record, x: float, y: float) -> bool:
    return actor.look != ABSENT and abs(actor.x - x) <= SPRITE_REACH and abs(actor.y - y) <= SPRITE_REACH


@njit
def _colour_at(sight: Record, x: float, y: float) -> int:
    for number in range(GHOSTS):
        ghost = sight.ghosts[number]
        if _covers(ghost, x, y) and (ghost.look == NORMAL or is_edible(ghost)):
            return FIRST_GHOST_COLOUR + number if ghost.look == NORMAL else BLUE_COLOUR
    if _covers(sight.mspacman, x, y):
        return YELLOW
    if _covers(sight.fruit, x, y):
        return FRUIT_COLOUR
    maze = tables_of(sight).maze
    node = (
        node_at(maze, int(x), int(y))
        if 0 <= x < TILE * maze.columns and 0 <= y < TILE * maze.rows
        else NO_NODE
    )
    return WALL if node == NO_NODE else WALKWAY + sight.pills[node]


def get_pixel(memory: World, x: float, y: float) -> float:
    """What is at a pixel: 0 wall, 1 walkway, 2 pill, 3 super pill, 4 she, 5 fruit, 6 a blue ghost, 7-10 a ghost."""
    return _colour_at(memory.sight, x, y)


def get_pixelxy(memory: World) -> float:
    """What is at the pixel that the two variables name."""
    return _colour_at(memory.sight, memory.variables[X], memory.variables[Y])


def find_colour(memory: World, colour: float) -> bool:
    """Whether any tile's centre has this colour, counted round from 0 to 10. If so, x and y name the first."""
    tables, wanted = tables_of(memory.sight), colour % (FIRST_GHOST_COLOUR + GHOSTS)
    for node in range(tables.maze.nodes):
        if _colour_at(memory.sight, float(tables.x[node]), float(tables.y[node])) == wanted:
            memory.variables[X], memory.variables[Y] = tables.x[node], tables.y[node]
            return True
    return False


def x(memory: World) -> float:
    """A variable, 0 at first."""
    return memory.variables[X]


def y(memory: World) -> float:
    """The other variable."""
    return memory.variables[Y]


def set_x(memory: World, value: float) -> Direction:
    """Set x, and give no direction."""
    memory.variables[X] = value
    return NO_DIRECTION


def set_y(memory: World, value: float) -> Direction:
    """Set y, and give no direction."""
    memory.variables[Y] = value
    return NO_DIRECTION


def rand_int(memory: World, limit: float) -> float:
    """A random whole number below the limit."""
    return draw_below(memory.chance, int(limit)) if 1 <= limit < LARGEST_DRAW else 0


def msp_sleep(memory: World) -> Direction:
    """Do not run the program for the next four frames, and give no direction."""
    memory.wakes_at = memory.sight.frame + SLEEP_FRAMES + 1
    return NO_DIRECTION


_WORDS: list[Any] = [get_pixel, get_pixelxy, find_colour, x, y, set_x, set_y, rand_int, msp_sleep]
FIRST_ITERATION = list(map(primitive, _WORDS))
