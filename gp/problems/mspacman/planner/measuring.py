"""Distances in a position, and what adds up along the way to it."""

from typing import Any

import numpy as np
from numba import njit

from emulator.mspacman.atari.model.ghosts import DOOR_Y
from emulator.mspacman.builtin.state import LEAVING, NO_FRUIT, RETURNING, ROAMING
from emulator.mspacman.maze import NO_NODE, SUPER_PILL, TILE, node_at, reverse
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record
from gp.problems.mspacman.perception.maze_tables import SUPER_PILLS, UNREACHABLE, nearest_of
from gp.problems.mspacman.perception.rules import is_cartridge
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.planner.memory import FRUIT, PILLS, PREY

FAR = 50  # tiles
ABSENT = UNREACHABLE
TOUCHING_TILES = 1.5  # on the cartridge
JUNCTION_TILES = 4  # roughly, between two of its junctions


@njit(forceinline=True)
def measure(memory: Record, before: Record, last_move: Record, stick: int, slip: float) -> None:
    """Fill in `memory.move`, which has led from the position `before` to `memory.position`."""
    game, move, totals, so_far = memory.position, memory.move, memory.move.totals, last_move.totals
    move.stick, move.x, move.y, move.until = stick, game.player.x, game.player.y, game.clock
    find_food(memory, move)
    now, then = game.counts, before.counts
    for food, is_eaten in enumerate(
        (now.pills > then.pills, now.fruit > then.fruit, now.ghosts > then.ghosts)
    ):
        was, is_now = last_move.distances[food], 0 if is_eaten else move.distances[food]
        totals.approaches[food] = so_far.approaches[food] + (was - is_now) * (
            was != ABSENT and is_now != ABSENT
        )
    totals.exposure = so_far.exposure
    for who in range(GHOSTS):
        tiles = memory.arrivals[who] = ghost_tiles_to(memory, who, game.player.node)
        totals.exposure += 10 / (1 + tiles * tiles)
    totals.reversals = so_far.reversals + (stick == reverse(before.player.facing))
    totals.slips = so_far.slips + 100 * slip
    totals.risk = so_far.risk + (_risk(memory) if is_cartridge(game.maze) else 0.0)
    totals.safe_moves = so_far.safe_moves + (totals.risk == 0)


@njit(forceinline=True)
def find_food(memory: Record, move: Record) -> None:
    """Note how far she is from the nearest of each kind. Super pills count only when nothing else is left."""
    game, distances = memory.position, move.distances
    nearest = nearest_of(tables_of(memory.sight).distance[np.uint16(game.player.node)], game.pills)
    distances[PILLS] = nearest if nearest != ABSENT else nearest_super_pill(memory) * (game.pills_left > 0)
    distances[FRUIT] = distances[PREY] = ABSENT
    node = node_at(game.maze, game.fruit.centre_x, game.fruit.centre_y)
    if game.fruit.leg != NO_FRUIT and node != NO_NODE:
        distances[FRUIT] = tiles_to(memory, node)
    for who in range(GHOSTS if game.fright_ticks else 0):
        ghost = game.ghosts[who]
        if ghost.frightened and ghost.activity == ROAMING:
            distances[PREY] = min(distances[PREY], tiles_to(memory, ghost.node))


@njit
def _risk(memory: Record) -> float:
    start, game, tables, risk = memory.start, memory.position, tables_of(memory.sight), 0.0
    frames, here = game.clock - start.clock, np.uint16(game.player.node)
    for who in range(GHOSTS):
        ghost, now = start.ghosts[who], game.ghosts[who]
        if ghost.activity == ROAMING:
            tiles = np.int64(tables.ghost_distance[np.uint16(ghost.node), np.uint8(ghost.facing), here])
        elif ghost.activity == LEAVING:
            tiles = tables.distance[tables.maze.door, here] + (ghost.y - DOOR_Y) // TILE
        else:
            continue
        reach = frames * memory.sight.rules.per_frame / memory.sight.rules.ghost_tile[who] + TOUCHING_TILES
        if tiles <= reach and not now.frightened and now.activity != RETURNING:
            risk += 10 / (1 + tiles * tiles / JUNCTION_TILES**2)
    return risk


@njit(forceinline=True)
def tiles_to(memory: Record, node: int) -> Any:
    return np.int64(tables_of(memory.sight).distance[np.uint16(memory.position.player.node), np.uint16(node)])


@njit(forceinline=True)
def ghost_tiles_to(memory: Record, who: int, node: int) -> int:
    """Return how far a ghost has to a node without reversing, or FAR if it could not hurt her."""
    ghost = memory.position.ghosts[who]
    if ghost.activity != ROAMING or ghost.frightened:
        return FAR
    tiles = tables_of(memory.sight).ghost_distance[
        np.uint16(ghost.node), np.uint8(ghost.facing), np.uint16(node)
    ]
    return min(FAR, tiles)


@njit(forceinline=True)
def nearest_super_pill(memory: Record) -> int:
    nearest = FAR
    for number in range(SUPER_PILLS):
        node = tables_of(memory.sight).super_pills[number]
        if memory.position.pills[node] == SUPER_PILL:
            nearest = min(nearest, tiles_to(memory, node))
    return nearest
