"""An agent joins a language to the observation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit

from emulator.records import Record
from gp.interpreters.compiled.cache import named
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.perception.tracking import commit, decision_is_due, look
from gp.trees.language import Language

Decide = Callable[[Program, Record, Record], int]


@dataclass(frozen=True)
class Agent:
    compiled: CompiledLanguage
    memory: np.dtype  # what primitives read; has a field `sight`
    decide: Decide  # (program, observation, memory), called on every frame of play, gives the stick
    defaults: dict[str, Any]

    @property
    def language(self) -> Language:
        return self.compiled.language

    @property
    def name(self) -> str:
        """Differs whenever the compiled code does."""
        return self.compiled.name


def tile_by_tile(chooser: Callable[[Program, Record], int], name: str) -> Decide:
    """Return a `decide` that asks `chooser` at each new tile, and holds the stick in between."""
    choose = njit(named(chooser, name))

    def decide(program: Program, observation: Record, memory: Record) -> int:
        if decision_is_due(memory.sight, observation):
            look(memory.sight, observation)
            commit(memory.sight, choose(program, memory))
        return memory.sight.direction

    return njit(named(decide, name), forceinline=True)
