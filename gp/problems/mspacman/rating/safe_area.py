"""The tiles in one direction that she can reach before any ghost could, whatever the ghosts do."""

import numpy as np
from numba import njit

from emulator.mspacman.maze import MAX_NODES, NO_DIRECTION, NO_NODE, PILL, SUPER_PILL
from emulator.records import Record, layout
from gp.problems.mspacman.perception.maze_tables import FAR
from gp.problems.mspacman.perception.rules import HER_TILE
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.rating.threats import her_time_to_leave

ROOM_ENOUGH = 48  # tiles, at which the search stops

SAFE_AREA = layout(tiles=np.int32, depth=np.int32, pill=np.int32, super_pill=np.int32)
VISIT = layout(node=np.uint16, heading=np.uint16, depth=np.int16, time=np.int16)
FLOOD = layout(queue=(VISIT, ROOM_ENOUGH + 4), seen=(np.uint8, MAX_NODES))


@njit
def find_safe_area(safe_area: Record, flood: Record, threats: Record, sight: Record, direction: int) -> None:
    """Search breadth first from the tile next to her."""
    maze = tables_of(sight).maze
    for node in range(MAX_NODES):
        flood.seen[node] = False
    flood.seen[sight.here] = True
    safe_area.tiles = safe_area.depth = 0
    safe_area.pill = safe_area.super_pill = FAR
    time = her_time_to_leave(sight, direction)
    _enter(safe_area, flood, threats, sight, maze.neighbour[sight.here, direction], direction, 1, time)
    taken = 0
    while taken < safe_area.tiles < ROOM_ENOUGH:
        visit = flood.queue[taken]
        taken += 1
        only = tables_of(sight).only_exit[visit.node, visit.heading]
        for onward in range(4) if only == NO_DIRECTION else range(only, only + 1):
            node = maze.neighbour[visit.node, np.uint16(onward)]
            if node != NO_NODE and not flood.seen[np.uint16(node)]:
                _enter(safe_area, flood, threats, sight, node, onward, visit.depth + 1, visit.time)
    safe_area.tiles = min(safe_area.tiles, ROOM_ENOUGH)


@njit(forceinline=True)
def _enter(
    safe_area: Record,
    flood: Record,
    threats: Record,
    sight: Record,
    at: int,
    heading: int,
    depth: int,
    time: int,
) -> None:
    node = np.uint16(at)
    flood.seen[node] = True
    pill = sight.pills[node]
    leaves = time + HER_TILE + sight.rules.eating[pill]
    if leaves < threats.arrival[node]:
        visit = flood.queue[np.uint32(safe_area.tiles)]
        visit.node, visit.heading, visit.depth, visit.time = node, heading, depth, leaves
        safe_area.tiles += 1
        safe_area.depth = depth
        safe_area.pill = min(safe_area.pill, depth if pill == PILL else FAR)
        safe_area.super_pill = min(safe_area.super_pill, depth if pill == SUPER_PILL else FAR)
