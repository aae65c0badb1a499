"""What every machine does with an agent. A trial and a replay run the same loop, so they play the same game."""

from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np

from emulator.records import Record
from gp.interpreters.compiled.program import Program
from gp.problem import Outcome
from gp.problems.mspacman.agent import Decide
from gp.replay import SAME_GAME, WHOLE_GAME


class Driver(Protocol):
    """An agent, or a person."""

    @property
    def name(self) -> str: ...

    @property
    def memory(self) -> np.dtype: ...

    @property
    def decide(self) -> Decide: ...


class Machine(ABC):
    memory: Record  # the driver's

    @abstractmethod
    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        """Run frames, pauses included, and return how many there were. A seed begins a new game."""

    @abstractmethod
    def outcome(self) -> Outcome: ...

    def play(self, program: Program, seed: int) -> Outcome:
        self.advance(program, WHOLE_GAME, seed)
        return self.outcome()
