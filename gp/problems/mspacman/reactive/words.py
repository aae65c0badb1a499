"""The primitives of Johansen's second and fourth iterations."""

import math
from dataclasses import replace
from typing import Annotated, Any

from numba import njit

from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, NO_NODE, RIGHT, STEP_X, STEP_Y, TILE, UP
from emulator.mspacman.observation import BLINKY, GHOSTS, INKY, NORMAL, PINKY, SUE
from emulator.records import Record
from gp import arithmetic
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.reactive import entities
from gp.problems.mspacman.reactive.entities import FARTHEST, MSPACMAN, node_of, pixel_of
from gp.trees.primitives import Primitive, World, primitive, pure

Direction = Annotated[int, "Direction"]
Entity = Annotated[int, "Entity"]

DIRECTIONS = {"left": LEFT, "right": RIGHT, "up": UP, "down": DOWN}
AREAS = {"leftof": LEFT, "rightof": RIGHT, "above": UP, "below": DOWN}
AREA_LENGTH, AREA_HALF_WIDTH = 6 * TILE, 3 * TILE // 2
ABSENT_PIXELS = 999.0
NAMED_ENTITIES = {
    "mspacman": (MSPACMAN, "Herself."),
    "blinky": (BLINKY, "The red ghost."),
    "pinky": (PINKY, "The pink ghost."),
    "inky": (INKY, "The cyan ghost."),
    "sue": (SUE, "The orange ghost."),
    "fruit": (entities.FRUIT, "The fruit, while there is one."),
    "closest-pill": (entities.CLOSEST_PILL, "The pill that is the fewest tiles from her."),
    "furthest-pill": (entities.FURTHEST_PILL, "The pill that is the most tiles from her."),
    "closest-superpill": (entities.CLOSEST_SUPER_PILL, "The nearest super pill."),
    "furthest-superpill": (entities.FURTHEST_SUPER_PILL, "The furthest super pill."),
    "closest-blue": (entities.CLOSEST_BLUE, "The nearest blue ghost."),
    "furthest-blue": (entities.FURTHEST_BLUE, "The furthest blue ghost."),
}


def _name_for(value: int, kind: Any, name: str, doc: str) -> Primitive:
    def fixed() -> kind:
        return value

    return replace(pure(fixed, name), doc=doc)


def _move(name: str, direction: int) -> Primitive:
    def move(memory: World) -> Direction:
        memory.sight.direction = direction
        return NO_DIRECTION

    return replace(primitive(move, f"move-{name}"), doc=f"Hold the stick {name}, and give no direction.")


def _area_test(name: str, direction: int) -> Primitive:
    def check_area(memory: World, entity: Entity) -> bool:
        return _is_enemy_toward(memory, entity, direction)

    doc = "Whether a dangerous ghost is up to six tiles that way from it; for a ghost, whether she is."
    return replace(primitive(check_area, f"msp-check-area-{name}"), doc=doc)


@njit
def _is_enemy_toward(memory: Record, entity: int, direction: int) -> bool:
    node, sight = node_of(memory, entity), memory.sight
    if node == NO_NODE:
        return False
    x, y = pixel_of(memory, entity, node)
    if entity < GHOSTS:
        return _is_in_area(sight.mspacman, x, y, direction)
    found = False
    for number in range(GHOSTS):
        ghost = sight.ghosts[number]
        found |= ghost.look == NORMAL and _is_in_area(ghost, x, y, direction)
    return found


@njit
def _is_in_area(actor: Record, x: float, y: float, direction: int) -> bool:
    across, down = actor.x - x, actor.y - y
    along = across * STEP_X[direction] + down * STEP_Y[direction]
    return (
        0 < along <= AREA_LENGTH
        and abs(across * STEP_Y[direction] + down * STEP_X[direction]) <= AREA_HALF_WIDTH
    )


@njit
def _pixels_between(memory: Record, entity: int, item: int) -> float:
    one, other = node_of(memory, entity), node_of(memory, item)
    if one == NO_NODE or other == NO_NODE:
        return ABSENT_PIXELS
    (x, y), (item_x, item_y) = pixel_of(memory, entity, one), pixel_of(memory, item, other)
    return math.sqrt((x - item_x) * (x - item_x) + (y - item_y) * (y - item_y))


def msp_relative_distance(memory: World, entity: Entity, item: Entity) -> float:
    """The straight distance between two things in pixels, or 999 if either is absent."""
    return _pixels_between(memory, entity, item)


def msp_path_distance(memory: World, entity: Entity, item: Entity) -> float:
    """The distance between two things through the maze in pixels, or 999 if either is absent."""
    one, other = node_of(memory, entity), node_of(memory, item)
    return (
        ABSENT_PIXELS if min(one, other) == NO_NODE else TILE * tables_of(memory.sight).distance[one, other]
    )


def is_closer(memory: World, entity: Entity, item: Entity) -> bool:
    """Whether two things are closer than when this last asked about them; false the first time."""
    before, now = memory.last_distances[entity, item], _pixels_between(memory, entity, item)
    memory.last_distances[entity, item] = now
    return now < before


@njit
def _way(memory: Record, entity: int, sign: int) -> int:
    """Return the open direction that leads nearest to a thing, or with a negative sign furthest from it."""
    goal, here, tables = node_of(memory, entity), memory.sight.here, tables_of(memory.sight)
    best, least = NO_DIRECTION, FARTHEST
    for direction in range(4 if goal != NO_NODE and entity != MSPACMAN else 0):
        ahead = tables.maze.neighbour[here, direction]
        if ahead != NO_NODE and sign * tables.distance[goal, ahead] < least:
            best, least = direction, sign * tables.distance[goal, ahead]
    return best


def msp_direction_to(memory: World, entity: Entity) -> Direction:
    """The first step of the shortest way to a thing, or no direction if it is absent."""
    return _way(memory, entity, 1)


def msp_direction_from(memory: World, entity: Entity) -> Direction:
    """The open direction that leads furthest from a thing, or no direction if it is absent."""
    return _way(memory, entity, -1)


def greater(a: float, b: float) -> bool:
    """Whether the first is greater than the second."""
    return a > b


def equal(a: float, b: float) -> bool:
    """Whether two numbers are equal."""
    return a == b


WORDS = [
    *(_move(name, direction) for name, direction in DIRECTIONS.items()),
    *(_name_for(direction, Direction, name, "That direction.") for name, direction in DIRECTIONS.items()),
    _name_for(NO_DIRECTION, Direction, "none", "No direction: the stick stays as it is."),
    *(_name_for(entity, Entity, name, doc) for name, (entity, doc) in NAMED_ENTITIES.items()),
    *(_area_test(name, direction) for name, direction in AREAS.items()),
    primitive(is_closer, "msp-closer?"),
    primitive(msp_relative_distance),
    primitive(msp_path_distance),
    primitive(msp_direction_to),
    primitive(msp_direction_from),
    pure(arithmetic.less, "msp<"),
    pure(greater, "msp>"),
    pure(equal, "="),
]
