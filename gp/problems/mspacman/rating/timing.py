"""How long moves take."""

from numba import njit

from emulator.mspacman.builtin.motion import past_centre
from emulator.mspacman.maze import STEP_X, STEP_Y, TILE
from emulator.records import Record

NEVER = 30_000


@njit
def time_to_leave(actor: Record, direction: int, tile_time: int) -> int:
    """The centre is off the middle of a tile, so the edge is a pixel further to the right and above."""
    to_edge = TILE // 2 + (STEP_X[direction] > 0 or STEP_Y[direction] < 0)
    return (to_edge - past_centre(actor.x, actor.y, direction)) * tile_time // TILE
