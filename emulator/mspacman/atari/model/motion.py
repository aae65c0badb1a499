"""How actors move on the cartridge: from centre to centre of the tiles, with no cutting of corners."""

import numpy as np
from numba import njit

from emulator.mspacman.atari.picture import COLUMNS
from emulator.mspacman.builtin.motion import DELTA_X, DELTA_Y, TICKS_PER_FRAME, TILE_MASK, past_centre
from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, NO_NODE, TILE, node_at, reverse
from emulator.records import Record

WIDTH = COLUMNS * TILE
PATTERN_BITS = 32


def patterns(across: float, down: float) -> list[int]:
    """Return the speed patterns for going across and for going down, from pixels a frame."""
    counts = (round(speed * PATTERN_BITS / TICKS_PER_FRAME) for speed in (across, down))
    return [
        sum(
            ((bit + 1) * steps // PATTERN_BITS - bit * steps // PATTERN_BITS) << bit
            for bit in range(PATTERN_BITS)
        )
        for steps in counts
    ]


@njit
def is_at_centre(mover: Record) -> bool:
    return (mover.x & TILE_MASK == CENTRE_X) & (mover.y & TILE_MASK == CENTRE_Y)


@njit
def is_open(maze: Record, mover: Record, direction: int) -> bool:
    return maze.neighbour[mover.node, direction] != NO_NODE


@njit
def advance(maze: Record, mover: Record, is_due: bool) -> None:
    """Move a pixel if it is due. A branch on a speed pattern would often be mispredicted."""
    x = mover.x + is_due * DELTA_X[mover.facing]
    mover.x = x + WIDTH * (np.int64(x < 0) - np.int64(x >= WIDTH))
    mover.y += is_due * DELTA_Y[mover.facing]
    mover.node = maze.node[np.uint32(mover.y) // TILE, np.uint32(mover.x) // TILE]


@njit
def gap(one: Record, other: Record) -> int:
    """Return the pixels between two actors, along whichever axis they are further apart."""
    across = abs(one.x - other.x)
    return max(min(across, WIDTH - across), abs(one.y - other.y))


@njit
def put_in_lane(maze: Record, mover: Record, x: int, y: int, facing: int) -> bool:
    """Put a mover as near to a pixel as it could have come that way. Return False if the pixel is in no lane."""
    node = node_at(maze, x % WIDTH, y)
    if node == NO_NODE:
        return False
    past = past_centre(x, y, facing)
    past *= maze.neighbour[node, facing if past > 0 else reverse(facing)] != NO_NODE
    mover.x = maze.column[node] * TILE + CENTRE_X + past * DELTA_X[facing]
    mover.y = maze.row[node] * TILE + CENTRE_Y + past * DELTA_Y[facing]
    mover.node, mover.facing = node, facing
    return True
