"""What an agent knows of each edition's rules. The maze's width tells it which edition it is playing."""

from typing import Any

import numpy as np
from numba import njit

from emulator.mspacman.atari.model import game as model
from emulator.mspacman.atari.picture import COLUMNS as CARTRIDGE_COLUMNS
from emulator.mspacman.builtin import levels
from emulator.mspacman.maze import TILE
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record, layout

HER_TILE = 64  # the unit of time: she takes this long to cross an empty tile
LEVELS = levels.LAST_DISTINCT_LEVEL  # later ones are like the last
NO_ELROY = 1000  # pills eaten

RULES = layout(
    her_corner=np.int16,  # the time for a tile in which she turns
    ghost_tile=(np.int16, GHOSTS),
    elroy_tile=(np.int16, 2),  # Blinky's, in each stage
    elroy_pills=(np.int16, 2),  # eaten, from which each stage holds
    eating=(np.int16, 3),  # by kind of pill
    per_frame=np.int16,
    reach=np.int16,  # by which a ghost is nearer than its tile says
    flashing_frames=np.int16,  # the end of a fright
    fright_frames=np.int16,
    own_targets=np.int16,  # whether each ghost has its own way to chase her
)


def _arcade(level: int) -> dict[str, Any]:
    table = levels.LEVELS[level - 1]
    her, ghost, *elroy = (
        int(pattern).bit_count() for pattern in (table["player_patterns"][0], *table["ghost_patterns"][:3])
    )
    tick = (
        HER_TILE * her / (32 * TILE)
    )  # a pattern has a bit for each of 32 ticks, set where it steps a pixel
    return {
        "her_corner": 38,
        "ghost_tile": HER_TILE * her // ghost,
        "elroy_tile": [HER_TILE * her // speed for speed in elroy],
        "elroy_pills": (table["elroy_1_pills"], table["elroy_2_pills"]),
        "eating": (0, round(2 * tick), round(7 * tick)),
        "per_frame": round(2 * tick),
        "reach": 0,
        "flashing_frames": 120,
        "fright_frames": table["fright_ticks"] // 2,
        "own_targets": True,
    }


def _cartridge(level: int) -> dict[str, Any]:
    """Measured. Speeds are the same on every level, and frights are cut by the time to notice one."""
    return {
        "her_corner": HER_TILE,
        "ghost_tile": (68, 76, 80, 88),
        "elroy_tile": 0,
        "elroy_pills": NO_ELROY,
        "eating": (0, 28, 28),
        "per_frame": 12,
        "reach": 32,
        "flashing_frames": model.FLASHING_FRAMES,
        "fright_frames": model.fright_frames.py_func(level) - 16,
        "own_targets": False,
    }


_EDITIONS = np.array(
    [[tuple(edition(level + 1).values()) for level in range(LEVELS)] for edition in (_arcade, _cartridge)],
    RULES,
)


@njit
def is_cartridge(maze: Record) -> bool:
    return maze.columns == CARTRIDGE_COLUMNS


@njit
def rules_for(maze: Record, level: int) -> Record:
    return _EDITIONS[int(is_cartridge(maze)), min(level, LEVELS) - 1]
