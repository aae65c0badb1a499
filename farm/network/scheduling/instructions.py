"""What the scheduler tells its caller to do."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple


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


class Outvote(NamedTuple):
    """Nothing that these hosts have played of the job counts. Unfinished batches have been mended already."""

    job: int
    hosts: frozenset[str]


class Differ(NamedTuple):
    """Two plays of one trial came out unlike. If both were on one host, the trial cannot be repeated."""

    host: str
    other: str


type Instruction = Send | Recall | Take | Finish | GiveUp | SetAside | Outvote | Differ
