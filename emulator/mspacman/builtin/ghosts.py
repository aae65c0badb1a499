"""Ghosts and eyes on the move in the maze."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin.house import DOOR_X, DOOR_Y, HOME_X, enter_house
from emulator.mspacman.builtin.levels import rules_of
from emulator.mspacman.builtin.motion import TILE_MASK, advance, is_at_edge, is_due_to_step, put
from emulator.mspacman.builtin.state import (
    ENTERING,
    FRIGHTENED,
    PLAIN,
    RETURNING,
    ROAMING,
    SLOWED,
    WAITING,
)
from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, DOWN, LEFT, UP, reverse
from emulator.mspacman.observation import BLINKY, GHOSTS
from emulator.records import Record

# By ghost.
START_Y = np.array([DOOR_Y, 116, 116, 116])
START_FACING = np.array([LEFT, DOWN, UP, UP])


@njit
def reset_ghosts(game: Record) -> None:
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        put(game.maze, ghost, HOME_X[who], START_Y[who], START_FACING[who])
        ghost.activity = ROAMING if who == BLINKY else WAITING
        ghost.next_node = game.maze.door
        ghost.plan, ghost.timer, ghost.corner = ghost.facing, 0, 0
        ghost.patterns = rules_of(game).ghost_patterns
        ghost.needs_plan = ghost.must_reverse = ghost.frightened = False


@njit(forceinline=True)
def move_ghosts(game: Record) -> None:
    """Give one tick to each ghost that is out in the maze."""
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        if ghost.activity == ROAMING and is_due_to_step(ghost, _gait(game, who)):
            _follow_plan(game.maze, ghost)


@njit(forceinline=True)
def move_eyes(game: Record) -> None:
    """Give one tick to each pair of eyes; they step on every tick."""
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        if ghost.activity == RETURNING:
            _follow_plan(game.maze, ghost)
            if ghost.x == DOOR_X and ghost.y == DOOR_Y:
                ghost.activity = ENTERING
        elif ghost.activity == ENTERING:
            enter_house(game, who)


@njit
def _gait(game: Record, who: int) -> int:
    ghost = game.ghosts[who]
    if game.slow_zone[ghost.node]:
        return SLOWED
    if ghost.frightened:
        return FRIGHTENED
    return game.elroy if who == BLINKY else PLAIN


@njit(forceinline=True)
def _follow_plan(maze: Record, ghost: Record) -> None:
    """Step a pixel. On leaving a tile's centre, turn as planned and ask for the next plan."""
    if ghost.x & TILE_MASK == CENTRE_X and ghost.y & TILE_MASK == CENTRE_Y:
        if ghost.must_reverse:
            ghost.must_reverse = False
            ghost.plan = reverse(ghost.facing)
        ghost.facing = ghost.plan
        ghost.next_node = maze.neighbour[ghost.node, ghost.facing]
        ghost.needs_plan = not is_at_edge(maze, ghost.x)
    advance(maze, ghost)
