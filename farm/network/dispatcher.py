"""Turns servers' messages into the scheduler's events, and its instructions into messages and results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from farm.network.errors import TrialFailed, Trouble
from farm.network.notices import Notices
from farm.network.scheduling.instructions import Differ, Finish, GiveUp, Outvote, Recall, Send, SetAside, Take
from farm.network.scheduling.scheduler import Scheduler
from farm.server.flags import packed
from gp import sexp
from gp.evolution.failures import forfeit
from gp.evolution.settings import TRIAL_SECONDS
from gp.problem import HANGS, Outcome, Result, Trial
from protocol.errors import PeerError
from protocol.limits import MAX_WORKERS
from protocol.messages import (
    Answer,
    Cancel,
    Chunk,
    Done,
    Error,
    Failed,
    Message,
    Offer,
    Request,
    Starved,
    Status,
)
from protocol.payload import unpack_results

QUIET_WAIT_SECONDS = 2.0
GONE = (Trouble.LOST, Trouble.UNREACHABLE)  # going from one to the other is no news
UNREPEATABLE = (
    "one trial gave two results there, so it depends on the clock, a device, an earlier trial or a generator that "
    "its seed does not set. All hosts are used, but the same seed will not give the same run"
)


class Timeouts(NamedTuple):
    trial_seconds: float = TRIAL_SECONDS  # before a trial's first try counts as hung
    warmup_seconds: float = 300.0  # more for a worker's first trial, which may have to compile


@dataclass
class HostStats:
    trials: int = 0  # whose results were taken
    seconds: float = 0.0  # that workers spent on them
    troubles: Counter[Trouble] = field(default_factory=Counter)


@dataclass(eq=False)
class Batch:
    job: int
    trials: Sequence[Trial]
    answer: Future[list[Result]] = field(default_factory=Future)
    results: dict[int, Result] = field(default_factory=dict)
    hosts: set[str] = field(default_factory=set)  # that gave them


@dataclass
class _Peer:
    send: Callable[[Request], None]
    status: Status | None = None
    jobs: set[int] = field(default_factory=set)  # that it has agreed to
    tickets: dict[int, Sequence[Trial]] = field(default_factory=dict)


class Dispatcher:
    def __init__(self, notices: Notices, patience: Timeouts, chunk_size: int | None) -> None:
        self.trials_done = 0
        self.tallies: defaultdict[str, HostStats] = defaultdict(HostStats)
        self.outvoted: dict[int, frozenset[str]] = {}  # by job
        self._notices = notices
        self._timeouts = patience
        self._scheduler = Scheduler(patience.trial_seconds, chunk_size, _answer_of)
        self._offers: dict[int, Offer] = {}
        self._refused: dict[int | None, Exception] = {}
        self._batches: set[Batch] = set()
        self._peers: dict[str, _Peer] = {}
        self._listed: set[str] = set()
        self._absent: dict[str, tuple[Trouble, str]] = {}  # why a host is not working
        self._waited = 0.0
        self._waiting_for = ""

    def workers(self) -> int:
        statuses = [peer.status for peer in list(self._peers.values())]  # any thread may ask
        return sum(each.workers for each in statuses if each and not each.refusal)

    # From the evaluators

    def offer(self, offer: Offer) -> None:
        self._offers[offer.job] = offer
        for peer in self._peers.values():
            peer.send(offer)

    def submit(self, batch: Batch) -> None:
        if error := self._refused.get(batch.job) or self._refused.get(None):
            batch.answer.set_exception(error)
        else:
            self._batches.add(batch)
            self._scheduler.submitted(batch, batch.job, batch.trials)
            self._act()

    def withdraw(self, batch: Batch) -> None:
        self._batches.discard(batch)
        self._scheduler.withdrawn(batch)
        self._act()

    # From the hosts

    def connected(self, name: str, send: Callable[[Request], None]) -> None:
        self._peers[name] = _Peer(send)
        for offer in self._offers.values():
            send(offer)

    def disconnected(self, name: str) -> None:
        self._scheduler.left(name)
        self._peers.pop(name, None)
        self._act()

    def refuse(self, job: int | None, error: Exception) -> None:
        """Fail the batches of a job, or of all, now and later."""
        self._refused[job] = error
        for batch in [batch for batch in self._batches if job in (batch.job, None)]:
            self.withdraw(batch)
            batch.answer.set_exception(error)

    def expect(self, name: str) -> None:
        self._listed.add(name)

    def forget(self, name: str) -> None:
        self._listed.discard(name)
        self._absent.pop(name, None)

    def received(self, name: str, message: Message) -> None:
        """Act on a host's message, or raise `PeerError`."""
        peer = self._peers[name]
        if isinstance(message, Done):
            self._on_done(name, peer, message)
        elif isinstance(message, Failed):
            self._on_failed(name, peer, message)
        elif isinstance(message, Status):
            self._on_status(name, peer, message)
        elif isinstance(message, Answer):
            self._on_answer(name, peer, message)
        elif isinstance(message, Starved):
            self._report(
                name, Trouble.STARVED, f"other programs leave each worker {message.share:.0%} of a core"
            )
        elif isinstance(message, Error):
            raise PeerError(f"it says: {message.reason}")
        else:
            raise PeerError(f"a coordinator takes no {type(message).__name__}")
        self._act()

    def note_absence(self, name: str, trouble: Trouble, detail: str) -> None:
        earlier = self._absent.get(name, (None, ""))
        self._absent[name] = (trouble, detail)
        if earlier != (trouble, detail) and not (earlier[0] in GONE and trouble in GONE):
            self._report(name, trouble, detail)

    def ticked(self, seconds: float) -> None:
        self._scheduler.ticked(seconds)
        self._act()
        self._explain_waiting(seconds)

    def _on_done(self, name: str, peer: _Peer, done: Done) -> None:
        if trials := peer.tickets.pop(done.ticket, None):
            self._scheduler.done(name, done.ticket, results_of(done, trials), done.seconds)

    def _on_failed(self, name: str, peer: _Peer, failed: Failed) -> None:
        if trials := peer.tickets.pop(failed.ticket, None):
            if failed.position >= len(trials):
                raise PeerError("Failed.position must be inside the chunk")
            if failed.hung and (trial := trials[failed.position]).terms.forgive:
                self._scheduler.done(name, failed.ticket, [forfeit(trial, HANGS)], 0.0, first=failed.position)
                return
            self._report(name, Trouble.TRIAL_FAILED, failed.traceback.rstrip().rpartition("\n")[2])
            self._scheduler.failed(name, failed.ticket, failed.position, failed.traceback)

    def _on_status(self, name: str, peer: _Peer, status: Status) -> None:
        if not 1 <= status.workers <= MAX_WORKERS:
            raise PeerError(f"Status.workers must be from 1 to {MAX_WORKERS}")
        if status != peer.status:
            peer.status = status
            peer.tickets.clear()
            self._scheduler.left(name)
            if status.refusal:
                self.note_absence(name, Trouble.BUSY, status.refusal)
            for job in peer.jobs:
                self._join(name, peer, job)

    def _on_answer(self, name: str, peer: _Peer, answer: Answer) -> None:
        if answer.job not in self._offers or peer.status is None:
            raise PeerError("Answer.job must be that of an Offer")
        if answer.objection:
            self.note_absence(name, Trouble.OTHER_VERSION, f"deploy again; {answer.objection}")
        else:
            peer.jobs.add(answer.job)
            self._join(name, peer, answer.job)

    def _join(self, name: str, peer: _Peer, job: int) -> None:
        if peer.status and not peer.status.refusal:
            self._scheduler.joined(name, peer.status.workers, job)
            if self._absent.pop(name, None):
                self._notices.mention(f"{name}: back at work")

    # From the scheduler

    def _act(self) -> None:
        self._scheduler.expecting(len(self._listed) - len(self._absent))
        for instruction in self._scheduler.instructions():
            match instruction:
                case Send(host, ticket, job, trials, seconds):
                    self._peers[host].tickets[ticket] = trials
                    chunk = Chunk(ticket, job, seconds, self._timeouts.warmup_seconds, packed(trials))
                    self._peers[host].send(chunk)
                case Recall(host, ticket) if host in self._peers:
                    self._peers[host].tickets.pop(ticket, None)
                    self._peers[host].send(Cancel(ticket))
                case Take(Batch() as batch, host, indices, results, seconds):
                    batch.results.update(zip(indices, results, strict=True))
                    batch.hosts.add(host)
                    self.trials_done += len(indices)
                    self.tallies[host].trials += len(indices)
                    self.tallies[host].seconds += seconds
                case Finish(Batch() as batch):
                    self._batches.remove(batch)
                    batch.answer.set_result([batch.results[index] for index in range(len(batch.trials))])
                case GiveUp(Batch() as batch, trial, host, traceback):
                    self._batches.remove(batch)
                    program = "\n".join(map(sexp.write, trial.programs))
                    batch.answer.set_exception(TrialFailed(program, trial.seed, host, traceback))
                case SetAside(host, reason):
                    self.note_absence(host, Trouble.SET_ASIDE, reason)
                case Outvote(job, hosts):
                    self.outvoted[job] = hosts
                    for batch in (batch for batch in self._batches if batch.job == job):
                        batch.hosts -= hosts
                case Differ(host, other) if host == other:
                    self._report(host, Trouble.UNREPEATABLE, UNREPEATABLE)
                case Differ(host, other):
                    self._tell_of_unlike_hosts(*sorted([host, other]))

    # To the user

    def _report(self, name: str, trouble: Trouble, detail: str) -> None:
        self.tallies[name].troubles[trouble] += 1
        self._notices.mention(f"{name}: {trouble}: {detail}")

    def _tell_of_unlike_hosts(self, host: str, other: str) -> None:
        self.tallies[other].troubles[Trouble.UNLIKE] += 1
        self._report(
            host, Trouble.UNLIKE, f"{other} gave another for the same trial, so this run may not repeat"
        )

    def _explain_waiting(self, seconds: float) -> None:
        if all(self._scheduler.workers(batch.job) for batch in self._batches):
            self._waited, self._waiting_for = 0.0, ""
            return
        self._waited += seconds
        counts = Counter(trouble for trouble, _ in self._absent.values())
        reasons = ", ".join(f"{count:,} {trouble}" for trouble, count in sorted(counts.items()))
        reasons = reasons or "none has answered yet"
        if self._waited >= QUIET_WAIT_SECONDS and reasons != self._waiting_for:
            self._waited, self._waiting_for = 0.0, reasons
            self._notices.say(f"waiting for a host to take work: {reasons}")


def results_of(done: Done, trials: Sequence[Trial]) -> list[Result]:
    return [tuple(map(_outcome, result)) for result in unpack_results(done.results, trials)]


def _answer_of(result: Result) -> str | None:
    """As text, since NaN equals nothing. Whether a trial hangs depends on the host's speed."""
    return None if HANGS in result[0].counters else repr(result)


def _outcome(fields: Sequence[Any]) -> Outcome:
    score, counters, cases, marks = fields
    return Outcome(score, counters, tuple(cases), marks)
