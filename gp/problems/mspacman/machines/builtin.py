"""Whole games on the builtin machine, without a return to Python."""

from collections.abc import Callable
from typing import Any

from numba import njit

from emulator.mspacman.builtin import GAME, in_play, new_game, observe, step
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import OBSERVATION
from emulator.records import Record, blank
from gp.interpreters.compiled.cache import CachedKernel, named
from gp.interpreters.compiled.program import Program
from gp.problem import Outcome
from gp.problems.mspacman.machines.machine import Driver, Machine
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.tracking import forget
from gp.replay import SAME_GAME


class BuiltinMachine(Machine):
    def __init__(self, agent: Driver, options: MsPacmanOptions) -> None:
        self.kernel = CachedKernel(game_loop(agent))
        self.budgets = options.max_frames, options.max_idle_frames
        self.game, self.observation, self.memory = blank(GAME), blank(OBSERVATION), blank(agent.memory)

    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        return self.kernel(program, self.game, self.observation, self.memory, steps, seed, *self.budgets)

    def outcome(self) -> Outcome:
        game = self.game
        counters = {"frames": int(game.frames), "levels": int(game.level) - 1, "stopped": int(not game.over)}
        return Outcome(float(game.score), counters)


@njit(inline="always")
def see_state(game: Record, observation: Record, memory: Record) -> bool:
    """Fill in the observation, and say whether there is play to decide on."""
    if in_play(game):
        observe(game, observation)
        return True
    return False


@njit(inline="always")
def move_at_once(game: Record, stick: int, memory: Record) -> None:
    step(game, stick)


def game_loop(driver: Driver, see: Any = see_state, move: Any = move_at_once) -> Callable[..., int]:
    """Return the one loop that plays this machine. Kernels in place of `see` and `move` can handicap or observe."""
    decide = driver.decide

    def play_builtin(
        program: Program,
        game: Record,
        observation: Record,
        memory: Record,
        steps: int,
        seed: int,
        frames: int,
        idle: int,
    ) -> int:
        if seed != SAME_GAME:
            new_game(game, seed)
            forget(memory.sight)
            observation.maze.key = 0
        first, last = game.clock, game.clock + steps
        while not game.over and game.clock < last and game.frames < frames and game.frames_since_pill < idle:
            stick = decide(program, observation, memory) if see(game, observation, memory) else NO_DIRECTION
            move(game, stick, memory)
        return game.clock - first

    return njit(named(play_builtin, driver.name))


MACHINE = BuiltinMachine
