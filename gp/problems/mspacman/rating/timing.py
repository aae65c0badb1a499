"""How long moves take."""

from numba import njit

from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, STEP_X, STEP_Y, TILE
from emulator.records import Record

NEVER = 30_000


@njit
def past_centre(actor: Record, direction: int) -> int:
    """Return by how many pixels an actor has passed the centre of its tile, going that way."""
    return (actor.x % TILE - CENTRE_X) * STEP_X[direction] + (actor.y % TILE - CENTRE_Y) * STEP_Y[direction]


@njit
def time_to_leave(actor: Record, direction: int, tile_time: int) -> int:
    """The centre is off the middle of a tile, so the edge is a pixel further to the right and above."""
    to_edge = TILE // 2 + (STEP_X[direction] > 0 or STEP_Y[direction] < 0)
    return (to_edge - past_centre(actor, direction)) * tile_time // TILE
