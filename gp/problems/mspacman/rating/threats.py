"""Where the ghosts that can hurt her are going, and how soon any could be on each tile."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin.motion import past_centre
from emulator.mspacman.maze import LEFT, MAX_NODES, NO_NODE, PILL, TILE
from emulator.mspacman.observation import BLINKY, GHOSTS, NORMAL
from emulator.records import Record, layout
from gp.problems.mspacman.perception.rules import HER_TILE
from gp.problems.mspacman.perception.tracking import fright_frames_left, is_edible, tables_of
from gp.problems.mspacman.rating.timing import (
    NEVER,
    time_to_leave,
)

LEAVING_HOUSE = 3 * TILE  # a ghost that is nearer the door than this is on its way out
PILLS_AHEAD = 4
HOUSE_PIXEL = 16  # the time that it takes for one

THREAT = layout(
    node=np.int16,  # NO_NODE if this ghost is no threat
    heading=np.int16,
    leaves=np.int16,  # its tile, at this time
    harmless=np.int16,  # until this time
    tile_time=np.int16,
    committed=np.int16,  # it is past the centre, so its heading is its way out
)
THREATS = layout(ghosts=(THREAT, GHOSTS), arrival=(np.int16, MAX_NODES), own_targets=np.bool_)


@njit
def find_threats(threats: Record, sight: Record) -> None:
    rules = sight.rules
    threats.own_targets = rules.own_targets
    for number in range(GHOSTS):
        ghost, threat = sight.ghosts[number], threats.ghosts[number]
        threat.node = sight.ghost_nodes[number]
        threat.harmless = rules.per_frame * fright_frames_left(sight) if is_edible(ghost) else 0
        threat.tile_time = _tile_time(sight, number)
        if ghost.look != NORMAL and not is_edible(ghost):
            threat.node = NO_NODE
        elif threat.node == NO_NODE:
            _expect_at_door(threat, ghost, tables_of(sight))
        else:
            ahead = tables_of(sight).maze.neighbour[threat.node, ghost.heading]
            threat.heading = ghost.heading
            threat.committed = ahead != NO_NODE and past_centre(ghost.x, ghost.y, ghost.heading) > 0
            threat.leaves = time_to_leave(ghost, ghost.heading, threat.tile_time) - rules.reach
            threat.leaves += threat.harmless // 2  # a blue ghost crawls
        if threat.node == NO_NODE:
            threat.harmless = NEVER


@njit
def _tile_time(sight: Record, number: int) -> int:
    """Elroy counts a few pills early, since she will be eating on the way."""
    eaten, time = tables_of(sight).pills - sight.pills_left + PILLS_AHEAD, sight.rules.ghost_tile[number]
    for stage in range(2 * (number == BLINKY)):
        time = sight.rules.elroy_tile[stage] if eaten >= sight.rules.elroy_pills[stage] else time
    return time


@njit
def her_time_to_leave(sight: Record, direction: int) -> int:
    return time_to_leave(sight.mspacman, direction, HER_TILE) + sight.is_eating * sight.rules.eating[PILL]


@njit
def _expect_at_door(threat: Record, ghost: Record, tables: Record) -> None:
    door = tables.maze.door
    pixels = int(abs(ghost.x - tables.x[door]) + abs(ghost.y - tables.y[door]))
    if pixels < LEAVING_HOUSE:
        threat.node, threat.heading, threat.committed = door, LEFT, False
        threat.leaves = pixels * HOUSE_PIXEL


@njit
def time_arrivals(threats: Record, sight: Record) -> None:
    """Allow for every turn that a ghost could take, short of reversing."""
    for node in range(MAX_NODES):
        threats.arrival[node] = NEVER
    for number in range(GHOSTS):
        if threats.ghosts[number].node != NO_NODE:
            _spread(threats, threats.ghosts[number], tables_of(sight))


@njit
def _spread(threats: Record, threat: Record, tables: Record) -> None:
    tile_time = threat.tile_time
    start, time, harmless = threat.node, threat.leaves - tile_time, threat.harmless
    if threat.committed:
        start, time = tables.maze.neighbour[start, threat.heading], threat.leaves
    tiles = tables.ghost_distance[start, threat.heading]
    for node in range(MAX_NODES):
        arrival = max(np.int16(time + tile_time * tiles[node]), harmless)
        threats.arrival[node] = min(threats.arrival[node], arrival)
    threats.arrival[threat.node] = min(threats.arrival[threat.node], harmless)
