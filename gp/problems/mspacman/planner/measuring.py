"""What a move brought her, and how far she is from each thing after it."""

from typing import Any

import numpy as np
from numba import njit

from emulator.mspacman.builtin.state import LEVEL_CLEARED, NO_FRUIT, ROAMING
from emulator.mspacman.maze import NO_NODE, node_at, reverse
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record
from gp.problems.mspacman.perception.maze_tables import FAR, UNREACHABLE, nearest_of, nearest_super_pill
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.planner.memory import FRUIT, PILLS, PREY, SUPER_PILLS

ABSENT = UNREACHABLE
TICKS_A_TILE = 13  # roughly, when she chases a blue ghost


@njit(forceinline=True)
def measure(memory: Record, before: Record, last_move: Record, stick: int, slip: float) -> None:
    """Fill in what is known of the move that has led from the position `before` to `memory.position`."""
    game, move, gains = memory.position, memory.move, memory.gains
    move.stick, move.x, move.y, move.until = stick, game.player.x, game.player.y, game.clock
    gains.points, gains.slip = game.score - before.score, slip
    gains.has_reversed = stick == reverse(before.player.facing)
    find_food(memory, move)
    now, then = game.counts, before.counts
    pills, super_pills = now.pills - then.pills, now.super_pills - then.super_pills
    for food, eaten in enumerate((pills, super_pills, now.fruit - then.fruit, now.ghosts - then.ghosts)):
        was, is_now = last_move.distances[food], 0 if eaten else move.distances[food]
        gains.eaten[food] = eaten
        gains.approaches[food] = (was - is_now) * (was != ABSENT and is_now != ABSENT)
    gains.prey_distance, run = 0.0, game.fright_ticks / TICKS_A_TILE
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        memory.arrivals[who] = _arrival(memory, ghost)
        if super_pills:
            is_new_prey = _is_prey(ghost) and not before.ghosts[who].frightened
            gains.prey_distance += min(run, _tiles_to(memory, ghost.node)) if is_new_prey else run


@njit(forceinline=True)
def find_food(memory: Record, move: Record) -> None:
    """Note how far she is from the nearest of each kind. Super pills are pills only when no others are left."""
    game, distances, tables = memory.position, move.distances, tables_of(memory.sight)
    pill = nearest_of(tables.distance[np.uint16(game.player.node)], game.pills)
    super_pill = nearest_super_pill(tables, game.player.node, game.pills)
    distances[PILLS] = pill if pill != ABSENT else super_pill * (game.pills_left > 0)
    distances[SUPER_PILLS] = super_pill if super_pill != FAR else ABSENT
    distances[FRUIT] = distances[PREY] = ABSENT
    node = node_at(game.maze, game.fruit.centre_x, game.fruit.centre_y)
    if game.fruit.leg != NO_FRUIT and node != NO_NODE:
        distances[FRUIT] = _tiles_to(memory, node)
    for who in range(GHOSTS if game.fright_ticks else 0):
        if _is_prey(game.ghosts[who]):
            distances[PREY] = min(distances[PREY], _tiles_to(memory, game.ghosts[who].node))


@njit(forceinline=True)
def _is_prey(ghost: Record) -> bool:
    return ghost.frightened and ghost.activity == ROAMING


@njit(forceinline=True)
def _tiles_to(memory: Record, node: int) -> Any:
    return np.int64(tables_of(memory.sight).distance[np.uint16(memory.position.player.node), np.uint16(node)])


@njit(forceinline=True)
def _arrival(memory: Record, ghost: Record) -> int:
    """Return how far a ghost has to her without reversing, or FAR if it could not hurt her."""
    game = memory.position
    if ghost.activity != ROAMING or ghost.frightened or game.phase == LEVEL_CLEARED:
        return FAR
    tiles = tables_of(memory.sight).ghost_distance[np.uint16(ghost.node), np.uint8(ghost.facing)]
    return min(FAR, tiles[np.uint16(game.player.node)])
