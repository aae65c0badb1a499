"""Whole games on the builtin machine, without a return to Python."""

from numba import njit

from emulator.mspacman.builtin import GAME, in_play, new_game, observe, step
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import OBSERVATION
from emulator.records import Record, blank
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.linking import call_for_int
from gp.interpreters.compiled.program import Program
from gp.problem import Outcome
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.machines.machine import Machine
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.tracking import forget
from gp.replay import SAME_GAME


@njit(inline="always")
def see(game: Record, observation: Record) -> bool:
    """Fill in the observation, and say whether there is play to decide on."""
    if in_play(game):
        observe(game, observation)
        return True
    return False


def play_builtin(
    decide: int,
    program: Program,
    game: Record,
    observation: Record,
    sight: Record,
    steps: int,
    seed: int,
    frames: int,
    idle: int,
) -> int:
    if seed != SAME_GAME:
        new_game(game, seed)
        forget(sight)
        observation.maze.key = 0
    first, last = game.clock, game.clock + steps
    while not game.over and game.clock < last and game.frames < frames and game.frames_since_pill < idle:
        step(
            game,
            call_for_int(decide, (program, observation, sight)) if see(game, observation) else NO_DIRECTION,
        )
    return game.clock - first


class BuiltinMachine(Machine):
    kernel = CachedKernel(play_builtin)

    def __init__(self, driver: Driver, options: MsPacmanOptions) -> None:
        super().__init__(driver, options)
        self.game, self.observation = blank(GAME), blank(OBSERVATION)

    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        return self.kernel(
            self.decide, program, self.game, self.observation, self.sight, steps, seed, *self.budgets
        )

    def outcome(self) -> Outcome:
        game = self.game
        counters = {"frames": int(game.frames), "levels": int(game.level) - 1, "stopped": int(not game.over)}
        return Outcome(float(game.score), counters)


MACHINE = BuiltinMachine
