"""Games on the cartridge's stand-in, by the loop of the builtin machine."""

from numba import njit

from emulator.mspacman.atari.model import game as model
from emulator.mspacman.builtin import in_play
from emulator.records import Record
from gp.interpreters.compiled.cache import CachedKernel, specialised
from gp.problems.mspacman.machines.builtin import BuiltinMachine, play_builtin


@njit(inline="always")
def see(state: Record, sight: Record) -> None:
    state.shows_play = in_play(state.game)
    if state.shows_play:
        model.observe(state.game, state.observation)
        sight.seen_at = state.game.clock


class ModelMachine(BuiltinMachine):
    kernels = {  # noqa: RUF012
        "state": CachedKernel(
            specialised(play_builtin, "model", new_game=model.new_game, step=model.step, see=see)
        )
    }


MACHINE = ModelMachine
