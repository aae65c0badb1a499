"""The scheduler's records of hosts, jobs, batches and chunks, and the queues that hold them."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from farm.network.scheduling.instructions import GiveUp

MAX_AUDITS = 8  # waiting for a host


@dataclass(eq=False)
class HostState:
    name: str
    workers: int
    tickets: dict[int, Chunk] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)


@dataclass(eq=False)
class Job:
    """One problem, and how each host stands with it. Ordered dictionaries serve as queues."""

    number: int
    faults: dict[HostState, int] = field(default_factory=dict)  # has every host that is not set aside
    workers: int = 0  # of those hosts
    untested: OrderedDict[HostState, None] = field(default_factory=OrderedDict)  # due the reference trial
    voted: dict[HostState, None] = field(default_factory=dict)  # and are not yet judged
    trusted: set[HostState] = field(default_factory=set)
    aside: OrderedDict[HostState, float] = field(default_factory=OrderedDict)  # until when
    # Trusted hosts that had a free worker, and room for a ticket, when they last gave one back.
    idle: OrderedDict[HostState, None] = field(default_factory=OrderedDict)
    roomy: OrderedDict[HostState, None] = field(default_factory=OrderedDict)
    reference: Reference | None = None
    is_repeatable: bool = True
    unaudited: int = 0  # trials taken since the last audit
    audits: deque[Replay] = field(default_factory=lambda: deque(maxlen=MAX_AUDITS))
    pace: float = 0.0  # seconds a trial, of late


@dataclass(eq=False)
class Replay:
    """A trial that is played more than once, to compare the answers."""

    trial: Any
    answers: dict[str, str] = field(default_factory=dict)  # each host's first


@dataclass(eq=False, kw_only=True)
class Reference(Replay):
    """The trial that a host must play like the majority before it gets any other."""

    source: Hashable  # the batch that it came from
    votes: Counter[str] = field(default_factory=Counter)
    opened: float = 0.0  # when the first vote came
    confirmed: set[str] = field(default_factory=set)  # hosts that have played it twice
    standard: str | None = None
    failure: GiveUp | None = None


@dataclass(eq=False)
class Batch:
    key: Hashable
    job: Job
    trials: Sequence[Any]
    waiting: deque[int]
    unfinished: int
    retries: deque[int] = field(default_factory=deque)
    failures: dict[int, list[str]] = field(default_factory=dict)  # the hosts on which a trial failed
    chunks: OrderedDict[Chunk, float] = field(default_factory=OrderedDict)  # and when each was last sent
    taken: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # by host


@dataclass(eq=False)
class Chunk:
    job: Job
    batch: Batch | None
    indices: list[int]
    replay: Replay | None = None  # in place of a batch
    tickets: dict[int, HostState] = field(default_factory=dict)


def pick(
    queue: OrderedDict[HostState, None], per_worker: int, shunned: Container[HostState | None] = ()
) -> HostState | None:
    """Return the next host with fewer than `per_worker` tickets a worker, and drop full ones on the way."""
    while host := next((host for host in queue if host not in shunned), None):
        if len(host.tickets) < per_worker * host.workers:
            queue.move_to_end(host)
            return host
        del queue[host]
    return None


def offer_room(host: HostState) -> None:
    for job in host.jobs:
        if host in job.trusted:
            job.idle[host] = job.roomy[host] = None


def requeue(batch: Batch, indices: Sequence[int]) -> None:
    for index in reversed(indices):
        (batch.retries if index in batch.failures else batch.waiting).appendleft(index)
