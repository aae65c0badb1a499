"""What changes from level to level, as tables."""

from collections.abc import Mapping

import numpy as np
from numba import njit

from emulator.mspacman.builtin.state import GHOST_GAITS, PLAYER_GAITS
from emulator.mspacman.maze import MAX_NODES
from emulator.mspacman.mazes import MAZES, PLANS
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record, blank, layout

LAST_DISTINCT_LEVEL = 21
LAST_LEVEL_WITH_SLOW_ZONES = 3
TICKS_PER_SECOND = 120
ELROY_PILL_TOTAL = 244  # Pac-Man's, which the machine uses whatever the maze holds

# Each table is keyed by the level from which an entry applies. Speed patterns are in the order of the gaits.
PLAYER_PATTERNS = {
    1: (0x55555555, 0x6AD56AD5),
    2: (0x6AD56AD5, 0x5AD6B5AD),
    5: (0x6D6D6D6D, 0x6D6D6D6D),
    21: (0x6AD56AD5, 0x6D6D6D6D),
}
GHOST_PATTERNS = {
    1: (0x2AAA5555, 0x55555555, 0x6AAAD555, 0x24922492, 0x22222222),
    2: (0x6AAAD555, 0x6AD56AD5, 0x5AD6B5AD, 0x24924925, 0x24489122),
    5: (0x5AD6B5AD, 0x6D6D6D6D, 0x6DB6DB6D, 0x25252525, 0x24489122),
}
REVERSAL_FRAMES = {1: (420, 1620), 5: (300, 1500)}
FRIGHT_SECONDS = dict(enumerate((6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0), start=1))
ELROY_PILLS_LEFT = {1: 20, 2: 30, 3: 40, 6: 50, 9: 60, 12: 80, 15: 100, 19: 120}
PILL_LIMITS = {1: (0, 0, 30, 60), 2: (0, 0, 0, 50), 3: (0, 0, 0, 0)}  # by ghost
IDLE_LIMITS = {1: 240, 5: 180}

RULES = layout(
    player_patterns=(np.uint32, len(PLAYER_GAITS)),
    ghost_patterns=(np.uint32, len(GHOST_GAITS)),
    scatter_end=np.int64,
    second_reversal=np.int64,
    fright_ticks=np.int64,
    elroy_1_pills=np.int64,  # eaten
    elroy_2_pills=np.int64,
    pill_limits=(np.int64, GHOSTS),
    idle_limit=np.int64,
)


def _look_up[Entry](table: Mapping[int, Entry], level: int) -> Entry:
    return table[max(first for first in table if first <= level)]


def _build_rules(level: int) -> Record:
    rules = blank(RULES)
    rules.player_patterns[:] = _look_up(PLAYER_PATTERNS, level)
    rules.ghost_patterns[:] = _look_up(GHOST_PATTERNS, level)
    rules.scatter_end, rules.second_reversal = _look_up(REVERSAL_FRAMES, level)
    rules.fright_ticks = max(1, _look_up(FRIGHT_SECONDS, level) * TICKS_PER_SECOND)
    rules.elroy_1_pills = ELROY_PILL_TOTAL - _look_up(ELROY_PILLS_LEFT, level)
    rules.elroy_2_pills = ELROY_PILL_TOTAL - _look_up(ELROY_PILLS_LEFT, level) // 2
    rules.pill_limits[:] = _look_up(PILL_LIMITS, level)
    rules.idle_limit = _look_up(IDLE_LIMITS, level)
    return rules


def _find_slow_zones() -> np.ndarray:
    zones = np.zeros((len(PLANS), MAX_NODES), np.bool_)
    for index, (plan, maze) in enumerate(zip(PLANS, MAZES, strict=True)):
        for row, line in enumerate(plan):
            nodes = [maze.node[row, column] for column, symbol in enumerate(line) if symbol == "s"]
            zones[index, nodes] = True
    return zones


LEVELS = np.array([_build_rules(level) for level in range(1, LAST_DISTINCT_LEVEL + 1)], RULES)
SLOW_ZONES = _find_slow_zones()  # by maze and node


@njit
def rules_of(game: Record) -> Record:
    return LEVELS[min(game.level, LAST_DISTINCT_LEVEL) - 1]
