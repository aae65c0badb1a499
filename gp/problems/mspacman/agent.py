"""An agent joins a language to the observation."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from emulator.mspacman.observation import OBSERVATION
from emulator.records import Record, blank
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import PROGRAM
from gp.problem import ExtraPrimitives
from gp.problems.mspacman.options import MsPacmanOptions
from gp.trees.language import Language


@dataclass(frozen=True)
class Driver:
    """What holds the stick: an agent, or a person."""

    memory: np.dtype  # what primitives read; its first field is `sight`, by which a machine hands it over
    decide: CachedKernel  # (program, observation, memory), called on every frame of play, gives the stick
    keeps_shadow: bool = field(default=False, kw_only=True)

    def address(self) -> int:
        return self.decide.address(PROGRAM, OBSERVATION, self.memory)


@dataclass(frozen=True)
class Agent(Driver):
    compiled: CompiledLanguage
    defaults: Callable[[MsPacmanOptions], dict[str, Any]]  # for a run
    extensions: dict[tuple[str, bool], Agent] = field(default_factory=dict, init=False)

    @property
    def language(self) -> Language:
        return self.compiled.language

    def extended(self, extra: ExtraPrimitives) -> Agent:
        key = extra.fingerprint, extra.compiled
        if key not in self.extensions:
            self.extensions[key] = replace(self, compiled=CompiledLanguage(self.language, self.memory, extra))
        return self.extensions[key]

    @cached_property
    def memory_for_trials(self) -> Record:
        """One serves under any settings, so that its tables of the mazes are built once."""
        return blank(self.memory)

    def is_compiled(self) -> bool:
        return self.decide.is_compiled() and self.compiled.interpreter.is_compiled()
