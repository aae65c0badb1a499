"""How Ms. Pac-Man and the ghosts, the movers, get from pixel to pixel."""

import numpy as np
from numba import njit

from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, HIDDEN_COLUMNS, STEP_X, STEP_Y, TILE, node_at
from emulator.records import Record

COLUMNS = 28
SCREEN_WIDTH = COLUMNS * TILE
LEAST_X = -HIDDEN_COLUMNS * TILE
X_MASK = 0xFF  # x is a byte, which is what joins the two ends of a tunnel
TILE_SHIFT = 3
TILE_MASK = TILE - 1
BODY_LEFT, BODY_RIGHT = 6, 7  # pixels that a sprite covers on each side of its x
PATTERN_TOP_BIT = 31
TICKS_PER_FRAME = 2

# As arrays, which kernels index without a range check.
DELTA_X, DELTA_Y = np.array(STEP_X), np.array(STEP_Y)


@njit
def put(maze: Record, mover: Record, x: int, y: int, facing: int) -> None:
    """Put a mover down on the screen, as if it had come there the way it faces."""
    mover.x = mover.seen_x = x
    mover.y = y
    mover.node = node_at(maze, x, y)
    mover.facing = mover.heading = mover.seen_heading = facing


@njit
def is_due_to_step(mover: Record, gait: int) -> bool:
    """Rotate the speed pattern of a gait by one tick, and return the bit that came round."""
    pattern = mover.patterns[gait]
    top_bit = pattern >> PATTERN_TOP_BIT
    mover.patterns[gait] = pattern << 1 | top_bit
    return top_bit != 0


@njit
def advance(maze: Record, mover: Record) -> None:
    """Move one pixel ahead."""
    mover.heading = mover.facing
    mover.x = ((mover.x + DELTA_X[mover.facing] - LEAST_X) & X_MASK) + LEAST_X
    mover.y += DELTA_Y[mover.facing]
    mover.node = node_at(maze, mover.x, mover.y)


@njit
def past_centre(x: int, y: int, direction: int) -> int:
    """Return by how many pixels a place is past the centre of its tile, going that way."""
    across, down = (x & TILE_MASK) - CENTRE_X, (y & TILE_MASK) - CENTRE_Y
    return across * DELTA_X[direction] + down * DELTA_Y[direction]


@njit
def is_at_edge(maze: Record, x: int) -> bool:
    """Return whether a pixel is in the first or last column of the screen, or beyond."""
    return not TILE <= x < (maze.columns - 1) * TILE


@njit
def note_sighting(mover: Record) -> None:
    if -BODY_RIGHT <= mover.x < SCREEN_WIDTH + BODY_LEFT:
        mover.seen_x = mover.x
        mover.seen_heading = mover.heading
