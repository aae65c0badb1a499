"""What every machine does with an agent. A trial and a replay run the same loop, so they play the same game."""

from abc import ABC, abstractmethod
from functools import cached_property

from emulator.records import blank
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.program import Program
from gp.problem import Outcome
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.options import MsPacmanOptions
from gp.replay import SAME_GAME, WHOLE_GAME


class Machine(ABC):
    kernel: CachedKernel

    def __init__(self, driver: Driver, options: MsPacmanOptions) -> None:
        self.driver, self.memory = driver, blank(driver.memory)
        self.sight = self.memory["sight"]
        self.budgets = options.max_frames, options.max_idle_frames

    @cached_property
    def decide(self) -> int:
        return self.driver.address()

    @abstractmethod
    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        """Run frames, pauses included, and return how many there were. A seed begins a new game."""

    @abstractmethod
    def outcome(self) -> Outcome: ...

    def play(self, program: Program, seed: int) -> Outcome:
        self.advance(program, WHOLE_GAME, seed)
        return self.outcome()
