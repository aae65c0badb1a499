"""An agent joins a language to the observation."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from emulator.mspacman.observation import OBSERVATION
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import PROGRAM
from gp.problem import ExtraPrimitives
from gp.trees.language import Language


@dataclass(frozen=True)
class Driver:
    """What holds the stick: an agent, or a person."""

    memory: np.dtype  # what primitives read; its first field is `sight`, by which a machine hands it over
    decide: CachedKernel  # (program, observation, memory), called on every frame of play, gives the stick

    def address(self) -> int:
        return self.decide.address(PROGRAM, OBSERVATION, self.memory)


@dataclass(frozen=True)
class Agent(Driver):
    compiled: CompiledLanguage
    defaults: dict[str, Any]

    @property
    def language(self) -> Language:
        return self.compiled.language

    def extended(self, extra: ExtraPrimitives) -> "Agent":
        return replace(self, compiled=CompiledLanguage(self.language, self.memory, extra))

    def is_compiled(self) -> bool:
        return self.decide.is_compiled() and self.compiled.interpreter.is_compiled()
