"""The primitives of the astar language. A point is a node of the maze, or NO_NODE for what is not there."""

from typing import Annotated

import numpy as np
from numba import njit

from emulator.mspacman.maze import MAX_NODES, NO_NODE, PILL
from emulator.mspacman.observation import BLINKY, INKY, NORMAL, PINKY, SUE
from emulator.records import Record
from gp.problems.mspacman.perception.tracking import has_super_pill, tables_of
from gp.trees.primitives import World

Point = Annotated[int, "Point"]
Weight = Annotated[float, "Weight"]
Radius = Annotated[float, "Radius"]
PillNumber = Annotated[int, "PillNumber"]
Corner = Annotated[int, "Corner"]


def adjust_point(memory: World, point: Point, weight: Weight) -> None:
    """Add a weight to one tile."""
    if point != NO_NODE and weight > 0:
        memory.weights[point] += weight


def adjust_circle(memory: World, centre: Point, radius: Radius, weight: Weight) -> None:
    """Add a weight around a tile, fading from all of it there to nothing at a radius in pixels."""
    if centre != NO_NODE and radius > 0 and weight > 0:
        tables = tables_of(memory.sight)
        x, y, reach = tables.x[centre], tables.y[centre], np.float32(radius)
        for node in range(MAX_NODES):
            across, down = tables.x[node] - x, tables.y[node] - y
            share = np.float32(1) - np.sqrt(across * across + down * down) / reach
            memory.weights[node] += weight * share if share > 0 else 0.0


@njit
def _ghost(memory: Record, number: int) -> Point:
    return memory.sight.ghost_nodes[number] if memory.sight.ghosts[number].look == NORMAL else NO_NODE


def get_blinky(memory: World) -> Point:
    """The red ghost's tile, while it is dangerous and out of the house."""
    return _ghost(memory, BLINKY)


def get_pinky(memory: World) -> Point:
    """The pink ghost's tile, likewise."""
    return _ghost(memory, PINKY)


def get_inky(memory: World) -> Point:
    """The cyan ghost's tile, likewise."""
    return _ghost(memory, INKY)


def get_sue(memory: World) -> Point:
    """The orange ghost's tile, likewise."""
    return _ghost(memory, SUE)


def get_mspacman(memory: World) -> Point:
    """Her own tile."""
    return memory.sight.here


def get_fruit(memory: World) -> Point:
    """The fruit's tile, while there is one."""
    return memory.sight.fruit_node


def get_superpill(memory: World, corner: Corner) -> Point:
    """A super pill's tile until it is eaten: 0 top left, 1 top right, 2 bottom left, 3 bottom right."""
    return tables_of(memory.sight).super_pills[corner] if has_super_pill(memory.sight, corner) else NO_NODE


def get_pill(memory: World, number: PillNumber) -> Point:
    """The tile of an uneaten pill, counting from 0 in reading order, while that many are left."""
    passed = 0
    for node in range(MAX_NODES):
        passed += memory.sight.pills[node] == PILL
        if passed > number:
            return node
    return NO_NODE


WORDS = (
    adjust_point,
    adjust_circle,
    get_blinky,
    get_pinky,
    get_inky,
    get_sue,
    get_mspacman,
    get_fruit,
    get_superpill,
    get_pill,
)
