"""Which chunks are out on which hosts.

A chunk may be out on several hosts, under a ticket each. The first reply ends the chunk and voids its other tickets,
so no result can be taken twice.
"""

import itertools
from collections.abc import Sequence
from typing import Any

from farm.network.scheduling.instructions import Instruction, Recall, Send
from farm.network.scheduling.state import Chunk, HostState, offer_room, requeue

TICKETS_PER_WORKER = 2  # one to play, and one waiting on the host to hide the network's delay
DEADLINE_GROWTH = 3
DEADLINE_IN_TRIALS = 20  # a problem with long trials is allowed this many of its usual ones


class Tickets:
    def __init__(self, trial_seconds: float, out: list[Instruction]) -> None:
        self._trial_seconds, self._out = trial_seconds, out
        self._numbers = itertools.count()

    def send(self, host: HostState, chunk: Chunk, trials: Sequence[Any], tries: int) -> None:
        ticket = next(self._numbers)
        host.tickets[ticket], chunk.tickets[ticket] = chunk, host
        deadline = max(self._trial_seconds, DEADLINE_IN_TRIALS * chunk.job.pace) * DEADLINE_GROWTH**tries
        self._out.append(Send(host.name, ticket, chunk.job.number, trials, deadline))

    def redeem(self, host: HostState | None, ticket: int) -> Chunk | None:
        """End the chunk that a reply is for. A late or repeated reply has none."""
        if host is None or ticket not in host.tickets:
            return None
        chunk = _release(host, ticket)
        self.end(chunk)
        return chunk

    def end(self, chunk: Chunk) -> None:
        for ticket, host in list(chunk.tickets.items()):
            _release(host, ticket)
            self._out.append(Recall(host.name, ticket))
        if chunk.batch:
            del chunk.batch.chunks[chunk]

    def abandon(self, host: HostState, ticket: int) -> None:
        chunk = _release(host, ticket)
        if chunk.batch and not chunk.tickets:
            self.end(chunk)
            requeue(chunk.batch, chunk.indices)


def _release(host: HostState, ticket: int) -> Chunk:
    chunk = host.tickets.pop(ticket)
    del chunk.tickets[ticket]
    offer_room(host)
    return chunk
