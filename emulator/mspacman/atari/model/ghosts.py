"""The cartridge's ghosts. Each makes for a random corner, and then chases her until all scatter again."""

import numpy as np
from numba import njit

from emulator.chance import draw_below
from emulator.mspacman.atari.model.motion import advance, is_at_centre, is_open, patterns
from emulator.mspacman.builtin.motion import DELTA_X, DELTA_Y, is_due_to_step
from emulator.mspacman.builtin.state import LEAVING, RETURNING, ROAMING, WAITING
from emulator.mspacman.maze import NO_NODE, UP, reverse
from emulator.mspacman.observation import BLINKY, GHOSTS
from emulator.records import Record

DOOR_X, DOOR_Y = 155, 68
DOORWAY_Y, HOUSE_Y = 90, 108
CORNER_X, CORNER_Y = np.array([19, 299, 19, 299]), np.array([4, 4, 212, 212])
AT_CORNER = 48  # pixels
LONGEST_CHASE = (
    800  # frames from one scattering to the next; on the cartridge it varies from 400 to over 1,400
)
SHORTEST_WAIT, LONGEST_WAIT = 100, 360  # in the house

BLUE_GAITS = 2  # the patterns are for across and down, and then for the same when blue
BLUE_SPEEDS = 0.73, 0.66
SPEEDS = ((1.31, 1.2), (1.17, 1.1), (1.05, 1.01), (0.91, 0.91))  # by ghost
PATTERNS = np.array([[*patterns(*each), *patterns(*BLUE_SPEEDS), 0] for each in SPEEDS], np.uint32)


@njit
def reset_ghosts(game: Record) -> None:
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        ghost.patterns, ghost.frightened = PATTERNS[who], False
        _send_home(game, ghost)
        ghost.timer -= SHORTEST_WAIT // 2
    _set_out(game, game.ghosts[BLINKY])


@njit(forceinline=True)
def move_ghosts(game: Record) -> None:
    """Give one tick to each ghost that is out in the maze."""
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        if ghost.activity == ROAMING or ghost.activity == RETURNING:
            gait = (ghost.facing & 1) + BLUE_GAITS * ghost.frightened
            is_due = is_due_to_step(ghost, gait) | (ghost.activity == RETURNING)
            if is_due & is_at_centre(ghost):
                _turn(game, ghost)
            if ghost.activity != WAITING:
                advance(game.maze, ghost, is_due)


@njit(forceinline=True)
def run_timers(game: Record) -> None:
    """Give the ghosts one frame of their chases, and of their ways out of the house."""
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        ghost.timer = max(0, ghost.timer - 1)
        if ghost.activity == WAITING and ghost.timer == 0:
            ghost.activity, ghost.y = LEAVING, DOORWAY_Y
        elif ghost.activity == LEAVING:
            ghost.y -= 1
            if ghost.y <= DOOR_Y:
                _set_out(game, ghost)


@njit
def frighten(game: Record) -> None:
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        if ghost.activity != RETURNING:
            ghost.frightened, ghost.timer, ghost.corner = True, 0, draw_below(game.chance, len(CORNER_X))
        if ghost.activity == ROAMING:
            ghost.facing = reverse(ghost.facing)


@njit
def _send_home(game: Record, ghost: Record) -> None:
    ghost.x, ghost.y, ghost.node, ghost.facing = DOOR_X, HOUSE_Y, NO_NODE, UP
    ghost.activity = WAITING
    ghost.timer = SHORTEST_WAIT + draw_below(game.chance, LONGEST_WAIT - SHORTEST_WAIT)


@njit
def _set_out(game: Record, ghost: Record) -> None:
    ghost.x, ghost.y, ghost.node, ghost.facing = DOOR_X, DOOR_Y, game.maze.door, UP
    ghost.activity, ghost.timer, ghost.corner = ROAMING, 0, draw_below(game.chance, len(CORNER_X))


@njit
def _turn(game: Record, ghost: Record) -> None:
    if ghost.activity == RETURNING:
        if ghost.node == game.maze.door:
            _send_home(game, ghost)
            return
        across, down = DOOR_X - ghost.x, DOOR_Y - ghost.y
    elif ghost.timer > 0:
        across, down = game.player.x - ghost.x, game.player.y - ghost.y
    else:
        across, down = CORNER_X[ghost.corner] - ghost.x, CORNER_Y[ghost.corner] - ghost.y
        if abs(across) + abs(down) < AT_CORNER:
            ghost.timer = 0 if ghost.frightened else LONGEST_CHASE - game.frames % LONGEST_CHASE
            ghost.corner = draw_below(game.chance, len(CORNER_X))
    ghost.facing = exit_toward(game.maze, ghost, across, down)


@njit
def exit_toward(maze: Record, mover: Record, across: int, down: int) -> int:
    """Return the exit that points most nearly at an offset. It reverses only at a dead end."""
    best, most = reverse(mover.facing), -np.inf
    for direction in range(4):
        gain = across * DELTA_X[direction] + down * DELTA_Y[direction]
        if gain > most and direction != reverse(mover.facing) and is_open(maze, mover, direction):
            best, most = direction, gain
    return best
