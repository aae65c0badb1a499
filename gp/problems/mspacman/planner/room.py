"""Where the ghosts could get to, whichever way they turn, and the part of the maze that this leaves her."""

import numpy as np
from numba import njit

from emulator.mspacman.atari.model.ghosts import DOOR_Y
from emulator.mspacman.builtin.state import EATEN, LEAVING, LEVEL_CLEARED, ROAMING
from emulator.mspacman.maze import MAX_NODES, TILE
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record
from gp.problems.mspacman.perception.maze_tables import FAR
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.planner.measuring import TICKS_A_TILE

TOUCHING_TILES = 1.5  # on the cartridge
JUNCTION_TILES = 4  # roughly, between two of its junctions


@njit
def room_left(memory: Record) -> int:
    """Count the tiles that she would reach first. The loops over nodes become vector instructions."""
    game, tables, threat = memory.position, tables_of(memory.sight), memory.threat
    her, count = np.uint16(game.player.node), np.uint16(0)
    for node in range(MAX_NODES):
        threat[node] = FAR
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        if _is_out(game, ghost, who):
            start = np.uint16(ghost.node if ghost.activity == ROAMING else tables.maze.door)
            onward, either_way = tables.ghost_distance[start, np.uint8(ghost.facing)], tables.distance[start]
            # One that comes at her also shuts her off from what is behind it.
            tiles = onward if ghost.activity == ROAMING and onward[her] > either_way[her] else either_way
            harmless = np.uint8(ghost.frightened * min(FAR, game.fright_ticks // TICKS_A_TILE))
            for node in range(MAX_NODES):
                threat[node] = min(threat[node], max(harmless, tiles[node]))
    for node in range(MAX_NODES):
        count = np.uint16(count + (tables.distance[her, node] + 1 < threat[node]))
    return int(count)


@njit
def meeting_chance(memory: Record) -> float:
    """Sum over the ghosts that could be where she is by now. One that had more junctions to pass counts less."""
    start, game, tables, chance = memory.start, memory.position, tables_of(memory.sight), 0.0
    here, rules = np.uint16(game.player.node), memory.sight.rules
    time = (game.clock - start.clock) * rules.per_frame
    for who in range(GHOSTS):
        ghost = start.ghosts[who]
        if _is_out(game, ghost, who) and not game.ghosts[who].frightened:
            if ghost.activity == ROAMING:
                tiles = np.int64(tables.ghost_distance[np.uint16(ghost.node), np.uint8(ghost.facing), here])
            else:
                tiles = tables.distance[tables.maze.door, here] + (ghost.y - DOOR_Y) // TILE
            if tiles <= time / rules.ghost_tile[who] + TOUCHING_TILES:
                chance += 1 / (1 + tiles * tiles / JUNCTION_TILES**2)
    return chance


@njit(forceinline=True)
def _is_out(game: Record, ghost: Record, who: int) -> bool:
    """Whether `ghost`, which may be from an earlier position, is in the maze or on its way there, and not eaten."""
    has_left = ghost.activity == ROAMING or ghost.activity == LEAVING
    return has_left and game.ghosts[who].activity < EATEN and game.phase != LEVEL_CLEARED
