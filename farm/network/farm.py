"""The farm as its caller sees it: evaluators, over a thread that does all the networking."""

import asyncio
import resource
import threading
from collections.abc import Callable, Sequence
from concurrent import futures
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from farm.hosts import MAX_HOSTS, Host, read_hosts
from farm.network.dispatcher import Batch, Dispatcher, HostStats, Timeouts
from farm.network.errors import Outvoted
from farm.network.notices import Notices
from farm.network.roster import Roster
from farm.network.routes import EmbeddedServer
from farm.server.capacity import usable_cores
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.errors import UserError
from gp.problem import Evaluator, Result, Trial
from gp.support.garbage import rare_collections
from protocol.keys import Keys, default_folder
from protocol.limits import MAX_WORKERS, MEMORY_SHARE
from protocol.messages import Offer
from protocol.wire import decode, encode

TICK_SECONDS = 0.1
FILES_PER_HOST = 5


class Farm:
    """A context manager. `tell` is called from the farm's own thread."""

    def __init__(
        self,
        catalog: Catalog,
        hosts_file: Path | None = None,
        workers: int | None = None,
        tell: Callable[[str], None] = print,
        *,
        chunk_size: int | None = None,
        patience: Timeouts = Timeouts(),  # noqa: B008
        memory_share: float = MEMORY_SHARE,
    ) -> None:
        if workers is not None and not 1 <= workers <= MAX_WORKERS:
            raise UserError(f"workers must be from 1 to {MAX_WORKERS}, not {workers}")
        self._catalog = catalog
        self._hosts_file = hosts_file
        self._workers = workers or usable_cores()
        self._memory_share = memory_share
        self._notices = Notices(tell)
        self._dispatcher = Dispatcher(self._notices, patience, chunk_size)
        self._jobs: dict[str, int] = {}
        self._jobs_lock = threading.Lock()
        self._closing = asyncio.Event()
        self._closed: futures.Future[Any] = futures.Future()
        self._fault: BaseException | None = None

    def __enter__(self) -> Self:
        hosts = read_hosts(self._hosts_file) if self._hosts_file else []
        keys = Keys(default_folder())
        _allow_open_files(FILES_PER_HOST * MAX_HOSTS)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._run, args=(keys, hosts), name="farm", daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._post(self._closing.set)
        self._closed.result()

    @property
    def trials_done(self) -> int:
        return self._dispatcher.trials_done

    @property
    def workers(self) -> int:
        """How many are taking work now."""
        return self._dispatcher.workers()

    @property
    def tallies(self) -> dict[str, HostStats]:
        """What each host has done and suffered so far."""
        tallies = self._dispatcher.tallies.copy()  # copying is atomic, and looping is not
        return {
            name: HostStats(each.trials, each.seconds, each.troubles.copy()) for name, each in tallies.items()
        }

    def evaluator(self, spec: ProblemSpec) -> Evaluator:
        """Have the workers start loading a problem, and return an evaluator that any thread may call."""
        terms = (spec.name, dict(sorted(spec.options.items())), self._catalog.fingerprint(spec))
        with self._jobs_lock:
            if repr(terms) not in self._jobs:
                offer = Offer(len(self._jobs), *terms)
                decode(encode(offer))  # options that cannot travel should fail here, and not on every host
                self._jobs[repr(terms)] = offer.job
                self._post(self._dispatcher.offer, offer)
            return self._catalog.guarded(spec, partial(self._evaluate, self._jobs[repr(terms)], set()))

    @rare_collections()
    def _evaluate(self, job: int, sources: set[str], trials: Sequence[Trial]) -> list[Result]:
        """`sources` are the hosts whose results this evaluator has returned."""
        batch = Batch(job, list(trials))
        results = self._play(batch) if trials else []
        sources |= batch.hosts
        if outvoted := sources & self._dispatcher.outvoted.get(job, frozenset()):
            sources.clear()
            raise Outvoted(outvoted)
        return results

    def _play(self, batch: Batch) -> list[Result]:
        try:
            self._post(self._dispatcher.submit, batch)
            futures.wait([batch.answer, self._closed], return_when=futures.FIRST_COMPLETED)
        except BaseException:
            self._post(self._dispatcher.withdraw, batch)
            raise
        if not batch.answer.done():
            raise RuntimeError("the farm has closed") from self._fault
        return batch.answer.result()

    def _post(self, action: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the loop has closed, which `_closed` tells whoever waits
            self._loop.call_soon_threadsafe(self._guard, action, *arguments)

    def _guard(self, action: Callable[..., None], *arguments: object) -> None:
        """An error in a callback would only be logged, and leave the evaluators waiting for ever."""
        try:
            action(*arguments)
        except Exception as fault:
            self._fault = fault
            self._closing.set()

    def _run(self, keys: Keys, hosts: Sequence[Host]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._work_until_closing(keys, hosts))
            except BaseException as fault:
                self._fault = fault
            finally:
                self._closed.set_result(None)  # before the runner waits for a slow name look-up

    async def _work_until_closing(self, keys: Keys, hosts: Sequence[Host]) -> None:
        embedded = EmbeddedServer(keys, self._workers, self._memory_share, self._catalog)
        roster = Roster(keys, embedded, self._dispatcher, self._notices)
        async with asyncio.TaskGroup() as group:
            duties = [group.create_task(roster.run(self._hosts_file, hosts)), group.create_task(self._tick())]
            await self._closing.wait()
            for duty in duties:
                duty.cancel()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._notices.ticked(TICK_SECONDS)
            self._dispatcher.ticked(TICK_SECONDS)


def _allow_open_files(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # macOS has a ceiling below the limit that it reports
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(count, hard)), hard))
