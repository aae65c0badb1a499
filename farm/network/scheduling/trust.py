"""Which hosts may play a job's trials: those that play its reference trial like the majority, and fail no more."""

from collections.abc import Hashable, Iterable, Mapping

from farm.network.scheduling.instructions import Differ, GiveUp, Instruction, Outvote, Recall, SetAside
from farm.network.scheduling.state import Batch, Chunk, HostState, Job, Reference, offer_room, requeue
from farm.network.scheduling.tickets import Tickets

MAX_TRIES = 3
MAX_STRIKES = 3
ASIDE_SECONDS = 600.0
# After the first vote, how long to wait for hosts that could overturn it: those not yet heard from, and those loading.
UNHEARD_SECONDS, VOTE_SECONDS = 5.0, 60.0


class Trust:
    def __init__(self, batches: Mapping[Hashable, Batch], tickets: Tickets, out: list[Instruction]) -> None:
        self.expected = 0  # hosts that are listed, and not known to be away
        self._batches, self._tickets, self._out = batches, tickets, out
        self._now = 0.0

    def ticked(self, now: float, jobs: Iterable[Job]) -> None:
        """Give hosts that were set aside another chance."""
        self._now = now
        for job in jobs:
            while job.reference and job.reference.answers and job.aside:
                host, until = next(iter(job.aside.items()))
                if until > now:
                    break
                self._seat_again(host, job)

    def review(self, job: Job) -> None:
        """Judge the hosts that have voted, and send the reference trial to those that have not."""
        if job.untested and not job.reference:
            batch = next((batch for batch in self._batches.values() if batch.job is job), None)
            job.reference = Reference(batch.trials[0], source=batch.key) if batch else None
        if reference := job.reference:
            if job.voted and (not job.is_repeatable or self._elect(job, reference)):
                self._judge(job, reference)
            while job.untested:
                self._ask(job.untested.popitem(last=False)[0], job, reference)

    def answered(self, host: HostState, job: Job, reference: Reference, answer: str | None) -> None:
        """With no answer, the clock has ended the trial, and that tells nothing of the host."""
        earlier = reference.answers.get(host.name)
        if earlier is not None:
            reference.confirmed.add(host.name)
            if answer not in (None, earlier):
                self.give_up_comparing(host.name, job)
        elif answer is None:
            return self._admit(host, job)
        else:
            reference.opened = reference.opened if reference.answers else self._now
            reference.answers[host.name] = answer
            reference.votes[answer] += 1
            # What it reads may have changed since the standard was set, so a trusted host plays again too.
            witnesses = [next(iter(job.trusted))] if job.trusted and answer != reference.standard else []
            for each in [host, *witnesses] if job.is_repeatable else ():
                self._ask(each, job, reference)
        if host not in job.trusted:
            job.voted[host] = None

    def failed(self, host: HostState, job: Job, reference: Reference, traceback: str) -> None:
        if host in job.trusted or host in job.voted:  # on its second play
            reference.confirmed.add(host.name)
            return
        reference.failure = GiveUp(reference.source, reference.trial, host.name, traceback)
        job.faults[host] += 1
        if job.faults[host] < MAX_TRIES:
            job.untested[host] = None
        else:
            self._set_aside(host, job, "it cannot play the reference trial")

    def give_up_comparing(self, name: str, job: Job) -> None:
        """A host has differed from itself, so none can be blamed for differing."""
        if job.is_repeatable:
            job.is_repeatable = False
            job.audits.clear()
            self._out.append(Differ(name, name))
            for host in list(job.aside):
                self._seat_again(host, job)

    def _ask(self, host: HostState, job: Job, reference: Reference) -> None:
        self._tickets.send(host, Chunk(job, None, [], reference), [reference.trial], job.faults[host])

    def _elect(self, job: Job, reference: Reference) -> bool:
        """Say whether there is a standard. In a tie, the answer that came first stands."""
        (leader, votes), *others = reference.votes.most_common(2)
        if reference.standard is None:
            waited = self._now - reference.opened
            loading = (len(job.faults) - len(job.voted) - len(job.trusted)) * (waited < VOTE_SECONDS)
            unheard = max(0, self.expected - len(job.faults)) * (waited < UNHEARD_SECONDS)
            if votes >= (others[0][1] if others else 0) + loading + unheard:
                reference.standard = leader
        elif votes > reference.votes[reference.standard]:
            reference.standard = leader
            self._overturn(
                job, frozenset(name for name, answer in reference.answers.items() if answer != leader)
            )
        return reference.standard is not None

    def _overturn(self, job: Job, outvoted: frozenset[str]) -> None:
        for host in [*job.trusted, *job.aside]:
            self._seat_again(host, job)
        for batch in (batch for batch in self._batches.values() if batch.job is job):
            for name in outvoted & batch.taken.keys():
                batch.unfinished += len(batch.taken[name])
                requeue(batch, batch.taken.pop(name))
        self._out.append(Outvote(job.number, outvoted))

    def _judge(self, job: Job, reference: Reference) -> None:
        for host in list(job.voted):
            if not job.is_repeatable or reference.answers[host.name] == reference.standard:
                self._admit(host, job)
            elif host.name in reference.confirmed:
                witness = next(name for name, each in reference.answers.items() if each == reference.standard)
                self._set_aside(host, job, f"its result for the reference trial differs from {witness}'s")

    def _admit(self, host: HostState, job: Job) -> None:
        job.voted.pop(host, None)
        job.trusted.add(host)
        job.faults[host] = 0
        offer_room(host)

    def forget_reference(self, job: Job) -> None:
        job.reference = None
        for host in [*job.faults, *job.aside]:
            self._seat_again(host, job)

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
        for queue in (job.untested, job.voted, job.idle, job.roomy, job.aside):
            queue.pop(host, None)

    def _seat_again(self, host: HostState, job: Job) -> None:
        self.unseat(host, job)
        self.seat(host, job)

    def strike(self, host: HostState, job: Job) -> None:
        if host in job.trusted:
            job.faults[host] += 1
            if job.faults[host] >= MAX_STRIKES:
                self._set_aside(host, job, "it fails trials that other hosts pass")

    def _set_aside(self, host: HostState, job: Job, reason: str) -> None:
        self.unseat(host, job)
        job.aside[host] = self._now + ASIDE_SECONDS
        if not unplayable(job):  # or else the trial is to blame, and not the host
            self._out.append(SetAside(host.name, reason))


def unplayable(job: Job) -> GiveUp | None:
    """Return the failure of the reference trial, if no host is left that might play it."""
    reference = job.reference
    return reference.failure if reference and not reference.answers and job.aside and not job.faults else None
