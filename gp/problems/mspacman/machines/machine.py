"""What every machine does with an agent. A trial and a replay run the same loop, so they play the same game."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from emulator.mspacman.joystick import JOYSTICK
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import OBSERVATION
from emulator.records import Record, blank
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.program import Program
from gp.problem import Outcome
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.stepping import step_address
from gp.problems.mspacman.perception.tracking import SETTINGS
from gp.replay import SAME_GAME, WHOLE_GAME

FRAMES_A_SECOND = 60

# What lies between a game and its agent. Every machine's record begins with these.
CONTROLS = {
    "decide": np.int64,  # its address
    "settings": SETTINGS,
    "observation": OBSERVATION,
    "shows_play": np.bool_,
    "wanted": np.int64,  # the agent's last decision
    "joystick": JOYSTICK,
}


def settings_record(options: MsPacmanOptions, driver: Driver) -> Record:
    settings, values = blank(SETTINGS), options.values()
    for name in values.keys() & set(SETTINGS.names or ()):
        settings[name] = values[name]
    settings.last_level, settings.sees_pictures = options.last_level, options.view == "screen"
    settings.step = step_address(options.is_cartridge) if driver.keeps_shadow else 0
    return settings


class Machine(ABC):
    kernel: CachedKernel
    state: Record

    def __init__(self, driver: Driver, options: MsPacmanOptions, memory: Record) -> None:
        self.driver, self.options = driver, options
        self.memory, self.sight = memory, memory["sight"]

    @cached_property
    def decide(self) -> int:
        return self.driver.address()

    @cached_property
    def settings(self) -> Record:
        return settings_record(self.options, self.driver)

    def blank_state(self, state_type: np.dtype) -> Record:
        state = blank(state_type)
        state.decide, state.settings = self.decide, self.settings
        state.wanted = NO_DIRECTION
        return state

    @abstractmethod
    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        """Run frames, pauses included, and return how many there were. A seed begins a new game."""

    @abstractmethod
    def counters(self) -> dict[str, int]:
        """Return the score so far, and whatever else this machine can count."""

    def play(self, program: Program, seed: int) -> Outcome:
        self.advance(program, WHOLE_GAME, seed)
        counters, options = self.counters(), self.options
        fitness = counters[options.fitness] - options.life_cost * (counters["deaths"] + counters["idle"])
        fitness -= options.second_cost * counters["frames"] / FRAMES_A_SECOND
        del counters["score"]
        return Outcome(float(fitness), counters)
