"""What the scheduler tells its caller to do."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias


class Send(NamedTuple):
    host: str
    ticket: int
    job: int
    trials: Sequence[Any]
    trial_seconds: float


class Recall(NamedTuple):
    host: str
    ticket: int


class Take(NamedTuple):
    batch: Hashable
    host: str
    indices: Sequence[int]
    results: Sequence[Any]
    seconds: float


class Finish(NamedTuple):
    batch: Hashable


class GiveUp(NamedTuple):
    batch: Hashable
    trial: Any
    host: str
    traceback: str


class SetAside(NamedTuple):
    host: str
    reason: str


Instruction: TypeAlias = Send | Recall | Take | Finish | GiveUp | SetAside
