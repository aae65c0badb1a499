"""The builtin machine's own loop, with a benchmark's kernels in it."""

from numba import njit

from emulator.mspacman.builtin import GAME
from emulator.records import blank, layout
from farm.storage.programs import open_program
from gp.interpreters.compiled.cache import specialised
from gp.problems.mspacman.machines.builtin import BuiltinMachine, play_builtin
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.rating.language import AGENT


def instrumented(name, fields, **kernels):
    """Return a function that plays a `rating` program's game of a seed, and that game, with `fields` added."""
    machine = BuiltinMachine(AGENT, MsPacmanOptions())
    machine.kernel = njit(specialised(play_builtin, "_".join(kernels), **kernels))
    machine.game = blank(layout(**{field: GAME[field] for field in GAME.names}, **fields))
    return AGENT.compiled.bound(open_program(name).tree(AGENT.language), machine.play), machine.game
