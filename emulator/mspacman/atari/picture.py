"""The cartridge's picture, as ale-py gives it in palette indices, and how it maps onto the observation.

A tile is 4 by 6 screen pixels, which she crosses in about six frames either way. Corridors and pills lie on even rows.
"""

import numpy as np
from numba import njit

from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, TILE

WIDTH, HEIGHT = 160, 210
MAZE_TOP, MAZE_BOTTOM = 2, 170  # the lines between the outer walls
TILE_WIDTH, TILE_HEIGHT = 4, 6
COLUMNS, ROWS = 40, 27
MIDDLE_COLUMN = 19
SPRITE_WIDTH, SPRITE_HEIGHT = 8, 10
FIRST_SPRITE_TOP = 3  # in the top corridor
FIRST_PILL_LINE = 7
WALL_SAMPLE = (1, 0)  # a pixel of the outer wall
START_SAMPLE = (106, 81)  # a pixel of hers, while she waits at the start
FRUIT_ICON_TOP, FRUIT_ICON_LEFT = 173, 126
# Pixels by which the observation has her ahead, since the picture and the stick are each a frame late.
LEAD = 3

BACKGROUND = 144
HER_COLOUR = 42
GHOST_COLOURS = (70, 88, 184, 38)  # Blinky, Pinky, Inky, Sue
BLUE_COLOUR = 150
WHITE = 12  # of flashing ghosts, and of the walls when a level ends
FRUIT_COLOURS = (68, 54, 22, 214, 40)


def _observed_x() -> np.ndarray:
    """The middle corridor lies between two columns, so the tiles beside it stretch to put it on one."""
    middles = (2, 74, 80, 86, 162)
    columns = np.array((0, MIDDLE_COLUMN - 1, MIDDLE_COLUMN, MIDDLE_COLUMN + 2, COLUMNS))
    middle = (np.arange(WIDTH) + SPRITE_WIDTH // 2 - middles[0]) % WIDTH + middles[0]
    return np.interp(middle, middles, columns * TILE + CENTRE_X).round().astype(np.int64) % (COLUMNS * TILE)


_OBSERVED_X = _observed_x()


@njit
def observed_x(left: int) -> int:
    return _OBSERVED_X[left % WIDTH]


@njit
def observed_y(top: int) -> int:
    return CENTRE_Y + ((top - FIRST_SPRITE_TOP) * TILE + TILE_HEIGHT // 2) // TILE_HEIGHT


@njit
def pill_pixel(column: int, row: int) -> tuple[int, int]:
    """Return the line and column of a pixel that a pill on this tile would light."""
    return FIRST_PILL_LINE + row * TILE_HEIGHT, column * TILE_WIDTH + 1


@njit
def across(start: int, end: int) -> int:
    """Return the shorter way from one screen column to another, which may be through a tunnel."""
    return (end - start + WIDTH // 2) % WIDTH - WIDTH // 2
