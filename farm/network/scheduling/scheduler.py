"""Decides which host plays which trials. It has no sockets and no clock.

Each public method but `instructions` and `workers` is an event. An unfinished trial is always in exactly
one place: waiting in its batch, or in one chunk.
"""

import math
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from farm.network.scheduling.audits import Audits
from farm.network.scheduling.instructions import Finish, GiveUp, Instruction, Take
from farm.network.scheduling.state import Batch, Chunk, HostState, Job, Reference, pick, requeue
from farm.network.scheduling.tickets import TICKETS_PER_WORKER, Tickets
from farm.network.scheduling.trust import MAX_TRIES, Trust, unplayable
from protocol.limits import MAX_CHUNK_TRIALS

CHUNKS_PER_WORKER = 16
MAX_COPIES = 3
SHORTEST_OVERDUE_SECONDS = 0.25
LONGEST_TICK_SECONDS = 1.0  # anything longer is a sleep or a clock being set, and no host's fault


class Scheduler:
    def __init__(
        self,
        trial_seconds: float,
        chunk_size: int | None = None,
        answer_of: Callable[[Any], str | None] = repr,
    ) -> None:
        """`answer_of` gives what is compared of a result, or nothing for one that need not repeat."""
        self._answer_of = answer_of
        self._trial_seconds = trial_seconds
        self._chunk_size = chunk_size
        self._hosts: dict[str, HostState] = {}
        self._jobs: dict[int, Job] = {}
        self._batches: OrderedDict[Hashable, Batch] = OrderedDict()
        self._now = 0.0
        self._out: list[Instruction] = []
        self._tickets = Tickets(trial_seconds, self._out)
        self._trust = Trust(self._batches, self._tickets, self._out)
        self._audits = Audits(self._hosts, self._tickets, self._out)

    def instructions(self) -> list[Instruction]:
        """Hand out what work can be, and return everything to do since the last call."""
        for job in self._jobs.values():
            self._trust.review(job)
            self._audits.send(job)
        for send_one in (self._send_fresh, self._send_copy):
            while served := next(filter(send_one, self._batches.values()), None):
                self._batches.move_to_end(served.key)  # batches take turns
        out = self._out.copy()
        self._out.clear()
        return out

    def workers(self, job: int) -> int:
        return self._job(job).workers

    # Events

    def submitted(self, key: Hashable, job: int, trials: Sequence[Any]) -> None:
        """A batch of one or more trials wants results."""
        self._batches[key] = Batch(key, self._job(job), trials, deque(range(len(trials))), len(trials))

    def withdrawn(self, key: Hashable) -> None:
        if batch := self._batches.pop(key, None):
            for chunk in list(batch.chunks):
                self._tickets.end(chunk)
            reference = batch.job.reference
            if reference and reference.source == key and not reference.answers:
                self._trust.forget_reference(batch.job)

    def expecting(self, hosts: int) -> None:
        """So many hosts have joined or are likely to."""
        self._trust.expected = hosts

    def joined(self, name: str, workers: int, job: int) -> None:
        """A host is free and has the job's problem."""
        host, joined = self._hosts.setdefault(name, HostState(name, workers)), self._job(job)
        if joined not in host.jobs:
            host.jobs.append(joined)
            self._trust.seat(host, joined)

    def left(self, name: str) -> None:
        """A host is lost or busy. Its work goes elsewhere, and uses up no tries."""
        if host := self._hosts.pop(name, None):
            for ticket in list(host.tickets):
                self._tickets.abandon(host, ticket)
            for job in host.jobs:
                self._trust.unseat(host, job)
                self._give_up_if_unplayable(job)

    def done(self, name: str, ticket: int, results: Sequence[Any], seconds: float, first: int = 0) -> None:
        """A host has results for one or more trials of a ticket, from the position `first` on."""
        if chunk := self._tickets.redeem(self._hosts.get(name), ticket):
            job, pace = chunk.job, seconds / len(results)
            job.pace += (pace - job.pace) / 4 if job.pace else pace
            if chunk.batch:
                self._take(chunk.batch, chunk.indices[first:] + chunk.indices[:first], name, results, seconds)
            elif isinstance(chunk.replay, Reference):
                self._trust.answered(self._hosts[name], job, chunk.replay, self._answer_of(results[0]))
            elif chunk.replay and not self._audits.answered(
                name, job, chunk.replay, self._answer_of(results[0])
            ):
                self._trust.give_up_comparing(name, job)

    def failed(self, name: str, ticket: int, position: int, traceback: str) -> None:
        """The trial at `position` in a ticket raised, crashed its worker or hung."""
        if chunk := self._tickets.redeem(self._hosts.get(name), ticket):
            if chunk.batch:
                self._retry(chunk.batch, chunk.indices, position, name, traceback)
            elif isinstance(chunk.replay, Reference):
                self._trust.failed(self._hosts[name], chunk.job, chunk.replay, traceback)
                self._give_up_if_unplayable(chunk.job)

    def ticked(self, seconds: float) -> None:
        """Time has passed. That only ever brings more hosts to bear; servers watch for hung trials."""
        self._now += min(max(seconds, 0.0), LONGEST_TICK_SECONDS)
        self._trust.ticked(self._now, self._jobs.values())

    # Handing out work

    def _send_fresh(self, batch: Batch) -> bool:
        job = batch.job
        if batch.retries:  # nothing overtakes a retry, or a broken host could fail the whole batch first
            shunned = self._shunned(batch, batch.retries[0])
            host = pick(job.idle, 1, shunned) or pick(job.roomy, TICKETS_PER_WORKER, shunned)
            queue, size = batch.retries, 1
        elif batch.waiting and job.trusted:
            host = pick(job.idle, 1)
            if not host and len(batch.waiting) > job.workers:  # the last trials wait for a free worker
                host = pick(job.roomy, TICKETS_PER_WORKER)
            queue, size = batch.waiting, self._size(batch)
        else:
            return False
        if host:
            self._send_chunk(host, batch, Chunk(job, batch, [queue.popleft() for _ in range(size)]))
        return host is not None

    def _size(self, batch: Batch) -> int:
        equal = math.ceil(len(batch.trials) / (CHUNKS_PER_WORKER * batch.job.workers))
        # The last chunks shrink, so that all workers finish together.
        closing = math.ceil(len(batch.waiting) / (TICKETS_PER_WORKER * batch.job.workers))
        return min(self._chunk_size or min(equal, closing), len(batch.waiting), MAX_CHUNK_TRIALS)

    def _send_copy(self, batch: Batch) -> bool:
        """Give an overdue chunk to an idle host too, which covers for slow and silent ones alike."""
        if not pick(batch.job.idle, 1):
            return False
        for chunk, sent in batch.chunks.items():
            usual = TICKETS_PER_WORKER * batch.job.pace * len(chunk.indices)
            if self._now - sent < max(usual, SHORTEST_OVERDUE_SECONDS):
                return False
            shunned = {*chunk.tickets.values(), *self._shunned(batch, chunk.indices[0])}
            if len(chunk.tickets) < MAX_COPIES and (host := pick(batch.job.idle, 1, shunned)):
                self._send_chunk(host, batch, chunk)
                return True
        return False

    def _shunned(self, batch: Batch, index: int) -> set[HostState]:
        """Return the hosts on which a trial has failed, unless there is no other."""
        hosts = (self._hosts.get(name) for name in batch.failures.get(index, ()))
        failed = {host for host in hosts if host and host in batch.job.faults}
        return failed if len(failed) < len(batch.job.faults) else set()

    def _send_chunk(self, host: HostState, batch: Batch, chunk: Chunk) -> None:
        batch.chunks[chunk] = self._now
        batch.chunks.move_to_end(chunk)
        tries = len(batch.failures.get(chunk.indices[0], ()))
        self._tickets.send(host, chunk, [batch.trials[index] for index in chunk.indices], tries)

    # Taking it back

    def _take(
        self, batch: Batch, indices: list[int], name: str, results: Sequence[Any], seconds: float
    ) -> None:
        self._out.append(Take(batch.key, name, indices[: len(results)], results, seconds))
        requeue(batch, indices[len(results) :])
        batch.unfinished -= len(results)
        batch.taken[name] += indices[: len(results)]
        for place in self._audits.due(batch.job, len(results)):
            self._audits.add(batch.job, batch.trials[indices[place]], name, self._answer_of(results[place]))
        if seconds < self._trial_seconds:  # or else the others may only have lacked time
            for other in batch.failures.get(indices[0], ()):
                if other != name and other in self._hosts:
                    self._trust.strike(self._hosts[other], batch.job)
        if not batch.unfinished:
            del self._batches[batch.key]
            self._out.append(Finish(batch.key))

    def _retry(self, batch: Batch, indices: list[int], position: int, name: str, traceback: str) -> None:
        failures = batch.failures.setdefault(indices[position], [])
        failures.append(name)
        requeue(batch, indices)
        if len(failures) >= MAX_TRIES:
            self._give_up(GiveUp(batch.key, batch.trials[indices[position]], name, traceback))

    def _give_up(self, verdict: GiveUp) -> None:
        self.withdrawn(verdict.batch)
        self._out.append(verdict)

    def _give_up_if_unplayable(self, job: Job) -> None:
        if failure := unplayable(job):
            self._give_up(failure)

    def _job(self, number: int) -> Job:
        if number not in self._jobs:
            self._jobs[number] = Job(number)
        return self._jobs[number]
