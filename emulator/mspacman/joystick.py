"""The way from a decision to the game: a delay, and then a stick that may stay as it was."""

import numpy as np
from numba import njit

from emulator.chance import CHANCE, draw_below, seed_chance
from emulator.mspacman.maze import NO_DIRECTION
from emulator.records import Record, layout

DELAY_LINE = 32  # more than any lag
ODDS = 2**32

JOYSTICK = layout(
    lag=np.int64,
    sticky=np.int64,  # out of ODDS
    chance=CHANCE,
    pushes=np.int64,
    on_the_way=(np.int8, DELAY_LINE),
    stick=np.int64,
)


@njit
def reset_joystick(joystick: Record, seed: int, lag: int, sticky: float) -> None:
    seed_chance(joystick.chance, seed)
    joystick.lag, joystick.sticky = lag, int(sticky * ODDS)
    joystick.pushes, joystick.stick = 0, NO_DIRECTION
    for place in range(DELAY_LINE):
        joystick.on_the_way[place] = NO_DIRECTION


@njit
def push(joystick: Record, wanted: int) -> int:
    """Take this frame's decision, and return where the stick is."""
    joystick.on_the_way[(joystick.pushes + joystick.lag) % DELAY_LINE] = wanted
    if joystick.sticky == 0 or draw_below(joystick.chance, ODDS) >= joystick.sticky:
        joystick.stick = joystick.on_the_way[joystick.pushes % DELAY_LINE]
    joystick.pushes += 1
    return joystick.stick
