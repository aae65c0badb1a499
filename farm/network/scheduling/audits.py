"""Playing a small share of trials again on another host, since hosts may differ on some trials only."""

from typing import Any

from farm.network.scheduling.instructions import Differ, Instruction
from farm.network.scheduling.state import Chunk, HostState, Job, Replay, pick
from farm.network.scheduling.tickets import TICKETS_PER_WORKER, Tickets

TRIALS_AN_AUDIT = 100


class Audits:
    def __init__(self, hosts: dict[str, HostState], tickets: Tickets, out: list[Instruction]) -> None:
        self._hosts, self._tickets, self._out = hosts, tickets, out

    def due(self, job: Job, taken: int) -> range:
        """Return the places, among so many results just taken, of those to audit."""
        first, job.unaudited = TRIALS_AN_AUDIT - 1 - job.unaudited, (job.unaudited + taken) % TRIALS_AN_AUDIT
        return range(first, taken if job.is_repeatable and len(job.trusted) > 1 else 0, TRIALS_AN_AUDIT)

    def add(self, job: Job, trial: Any, name: str, answer: str | None) -> None:
        if answer is not None:
            job.audits.append(Replay(trial, {name: answer}))

    def send(self, job: Job) -> None:
        for _ in range(len(job.audits)):
            audit = job.audits.popleft()
            played = [self._hosts.get(name) for name in audit.answers]
            if host := pick(job.roomy, TICKETS_PER_WORKER, played):
                self._ask(host, job, audit)
            else:
                job.audits.append(audit)

    def answered(self, name: str, job: Job, audit: Replay, answer: str | None) -> bool:
        """Say whether the trial may still be thought repeatable. Before two hosts are blamed, one plays it again."""
        (first, original), *others = audit.answers.items()
        if answer is None or not job.is_repeatable:
            return True
        if others and answer != original:
            return False
        if others:
            self._out.append(Differ(first, others[0][0]))
        elif answer != original and first in self._hosts:
            audit.answers[name] = answer
            self._ask(self._hosts[first], job, audit)
        elif answer != original:
            self._out.append(Differ(first, name))
        return True

    def _ask(self, host: HostState, job: Job, audit: Replay) -> None:
        self._tickets.send(host, Chunk(job, None, [], audit), [audit.trial], tries=0)
