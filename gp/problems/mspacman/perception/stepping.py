"""The emulators' `step`, as agents call it: by address, since it is long to compile and they use it in many places."""

from typing import Any

import numpy as np
from numba import njit

from emulator.mspacman.atari.model import game as model
from emulator.mspacman.builtin import GAME, step
from emulator.records import Record
from gp.interpreters.compiled.cache import CachedKernel, specialised
from gp.interpreters.compiled.linking import call_for_int


def _hold(game: Record, stick: int, frames: int) -> int:
    for _ in range(frames):
        step(game, stick)
    return frames


_ARCADE, _CARTRIDGE = CachedKernel(_hold), CachedKernel(specialised(_hold, "model", step=model.step))


def step_address(is_cartridge: bool) -> int:
    return (_CARTRIDGE if is_cartridge else _ARCADE).address(GAME, np.dtype(np.int64), np.dtype(np.int64))


@njit(inline="always")
def hold(shadow: Record, game: Record, stick: Any, frames: Any) -> None:
    """Run some frames with the stick in one position."""
    call_for_int(shadow.step, (game, np.int64(stick), np.int64(frames)))
