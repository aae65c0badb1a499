"""Which hosts may play a job's trials: those that play its reference trial alike, and fail no more than others."""

from collections.abc import Iterable
from typing import Any

from farm.network.scheduling.instructions import GiveUp, Instruction, Recall, SetAside
from farm.network.scheduling.state import Batch, Chunk, HostState, Job, Reference, offer_room
from farm.network.scheduling.tickets import Tickets

MAX_TRIES = 3

MAX_STRIKES = 3

ASIDE_SECONDS = 600.0


class Trust:
    def __init__(self, tickets: Tickets, out: list[Instruction]) -> None:
        self._tickets, self._out = tickets, out
        self._now = 0.0

    def ticked(self, now: float, jobs: Iterable[Job]) -> None:
        """Give hosts that were set aside another chance."""
        self._now = now
        for job in jobs:
            while job.reference and job.reference.witness and job.aside:
                host, until = next(iter(job.aside.items()))
                if until > now:
                    break
                del job.aside[host]
                self.seat(host, job)

    def send_references(self, job: Job, batches: Iterable[Batch]) -> None:
        if job.untested and not job.reference:
            batch = next((batch for batch in batches if batch.job is job), None)
            job.reference = Reference(batch.trials[0], batch.key) if batch else None
        while job.untested and job.reference:
            host, _ = job.untested.popitem(last=False)
            self._tickets.send(host, Chunk(job, None, []), [job.reference.trial], job.faults[host])

    def compare(self, host: HostState, job: Job, result: Any) -> None:
        assert job.reference
        if not job.reference.witness:
            job.reference.result, job.reference.witness = result, host.name
        if repr(result) == repr(job.reference.result):  # NaN equals nothing
            job.trusted.add(host)
            job.faults[host] = 0
            offer_room(host)
        else:
            self._set_aside(
                host, job, f"its result for the reference trial differs from {job.reference.witness}'s"
            )

    def retry_reference(self, host: HostState, job: Job, traceback: str) -> None:
        assert job.reference
        job.reference.failure = GiveUp(job.reference.source, job.reference.trial, host.name, traceback)
        job.faults[host] += 1
        if job.faults[host] < MAX_TRIES:
            job.untested[host] = None
        else:
            self._set_aside(host, job, "it cannot play the reference trial")

    def forget_reference(self, job: Job) -> None:
        job.reference = None
        for host in [*job.faults, *job.aside]:
            self.unseat(host, job)
            self.seat(host, job)

    def seat(self, host: HostState, job: Job) -> None:
        job.faults[host], job.untested[host] = 0, None
        job.workers += host.workers

    def unseat(self, host: HostState, job: Job) -> None:
        for ticket in [ticket for ticket, chunk in host.tickets.items() if chunk.job is job]:
            self._tickets.abandon(host, ticket)
            self._out.append(Recall(host.name, ticket))
        if job.faults.pop(host, None) is not None:
            job.workers -= host.workers
        job.trusted.discard(host)
        for queue in (job.untested, job.idle, job.roomy, job.aside):
            queue.pop(host, None)

    def strike(self, host: HostState, job: Job) -> None:
        if host in job.trusted:
            job.faults[host] += 1
            if job.faults[host] >= MAX_STRIKES:
                self._set_aside(host, job, "it fails trials that other hosts pass")

    def _set_aside(self, host: HostState, job: Job, reason: str) -> None:
        self.unseat(host, job)
        job.aside[host] = self._now + ASIDE_SECONDS
        self._out.append(SetAside(host.name, reason))


def unplayable(job: Job) -> GiveUp | None:
    """Return the failure of the reference trial, if no host is left that might play it."""
    reference = job.reference
    return reference.failure if reference and not reference.witness and job.aside and not job.faults else None
