"""Tables worked out once for a maze, so that a distance is one look-up."""

from typing import Any

import numpy as np
from numba import njit

from emulator.mspacman.maze import (
    CENTRE_X,
    CENTRE_Y,
    MAX_NODES,
    MAZE,
    NO_DIRECTION,
    NO_NODE,
    NO_PILL,
    PILL,
    STEP_X,
    STEP_Y,
    SUPER_PILL,
    TILE,
    reverse,
)
from emulator.records import Record, layout

UNREACHABLE = 255
FAR = 50  # tiles: what programs are told of something absent or out of reach
SUPER_PILLS = 4
BEARINGS = 32
NODE_BITS = 9  # a distance and a node share one integer, so that one pass finds the nearest

MAZE_TABLES = layout(
    distance=(np.uint8, (MAX_NODES, MAX_NODES)),  # in tiles
    ghost_distance=(np.uint8, (MAX_NODES, 4, MAX_NODES)),  # for one who entered that way and never reverses
    only_exit=(np.int8, (MAX_NODES, 4)),  # by the way of entering; NO_DIRECTION at a junction
    ghost_exit=(np.uint8, (MAX_NODES, 4, BEARINGS)),  # by the way of entering, and the bearing of its target
    pills=np.int64,  # at the start of a level
    x=(np.float32, MAX_NODES),  # of each tile's centre
    y=(np.float32, MAX_NODES),
    super_pills=(np.int16, SUPER_PILLS),  # their nodes, in reading order
    maze=MAZE,
)


@njit
def build_tables(tables: Record, maze: Record) -> None:
    tables.maze = maze
    tables.pills = 0
    queue = np.empty((4 * MAX_NODES, 3), np.int64)
    for node in range(maze.nodes):
        tables.x[node] = maze.column[node] * TILE + CENTRE_X
        tables.y[node] = maze.row[node] * TILE + CENTRE_Y
        tables.pills += maze.pills[node] != NO_PILL
        for heading in range(4):
            _plan_ghost_exits(tables, node, heading)
            tables.only_exit[node, heading] = _only_exit(maze, node, heading)
            _measure_without_reversing(tables, node, heading, queue)
        for goal in range(MAX_NODES):
            # Two opposite headings leave every exit open between them.
            one_way, other_way = tables.ghost_distance[node, 0, goal], tables.ghost_distance[node, 2, goal]
            tables.distance[node, goal] = min(one_way, other_way)
    _find_super_pills(tables)


@njit
def _only_exit(maze: Record, node: int, heading: int) -> int:
    exits, found = 0, reverse(heading)  # at a dead end, back again
    for direction in range(4):
        if direction != reverse(heading) and maze.neighbour[node, direction] != NO_NODE:
            exits, found = exits + 1, direction
    return found if exits <= 1 else NO_DIRECTION


@njit
def bearing(across: int, down: int) -> np.uint8:
    """Sort a target's offset by all that decides which neighbour is nearest to it, ties included."""
    sides = (down <= 0) | (across <= 0) << 1
    return np.uint8(sides | (down <= across) << 2 | (down < across) << 3 | (across + down <= 0) << 4)


@njit
def _plan_ghost_exits(tables: Record, node: int, heading: int) -> None:
    for across in range(-2, 3):
        for down in range(-2, 3):
            best, most = reverse(heading), -4
            for direction in range(4):  # the last of equals wins
                gain = across * STEP_X[direction] + down * STEP_Y[direction]
                if (
                    gain >= most
                    and direction != reverse(heading)
                    and tables.maze.neighbour[node, direction] != NO_NODE
                ):
                    best, most = direction, gain
            tables.ghost_exit[node, heading, bearing(across, down)] = best


@njit
def _measure_without_reversing(tables: Record, start: int, start_heading: int, queue: np.ndarray) -> None:
    distance = tables.ghost_distance[start, start_heading]
    for node in range(MAX_NODES):
        distance[node] = UNREACHABLE
    entered = np.zeros(MAX_NODES, np.uint8)  # a bit for each heading
    queue[0, 0], queue[0, 1], queue[0, 2] = start, start_heading, 0
    taken, added = 0, 1
    while taken < added:
        node, heading, steps = queue[taken, 0], queue[taken, 1], queue[taken, 2]
        taken += 1
        distance[node] = min(distance[node], steps)
        for direction in range(4):
            beyond = tables.maze.neighbour[node, direction]
            if beyond != NO_NODE and direction != reverse(heading) and not entered[beyond] >> direction & 1:
                entered[beyond] |= 1 << direction
                queue[added, 0], queue[added, 1], queue[added, 2] = beyond, direction, steps + 1
                added += 1


@njit
def _find_super_pills(tables: Record) -> None:
    found = 0
    for node in range(tables.maze.nodes):
        if tables.maze.pills[node] == SUPER_PILL and found < SUPER_PILLS:
            tables.super_pills[found] = node
            found += 1
    for missing in range(found, SUPER_PILLS):
        tables.super_pills[missing] = NO_NODE


@njit(forceinline=True)
def nearest_of(distance: np.ndarray, pills: np.ndarray) -> Any:
    """Return the least of a node's distances to the ordinary pills, or UNREACHABLE."""
    nearest = np.uint8(UNREACHABLE)
    for node in range(MAX_NODES):
        # Written without a branch, so that it becomes a few vector instructions.
        nearest = min(nearest, np.uint8(distance[node] | (UNREACHABLE * (pills[node] != PILL))))
    return np.int64(nearest)


@njit(forceinline=True)
def nearest_super_pill(tables: Record, start: int, pills: np.ndarray) -> int:
    """Return its distance from a node, or FAR."""
    nearest = FAR
    for number in range(SUPER_PILLS):
        node = tables.super_pills[number]
        if node != NO_NODE and pills[node] == SUPER_PILL:
            nearest = min(nearest, tables.distance[start, node])
    return nearest
