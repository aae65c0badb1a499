"""Keeps workers within their share of memory, and notices when other programs leave them no time."""

import asyncio
import itertools
from collections.abc import Callable, Sequence

from farm.server.capacity import usable_memory
from farm.server.usage import Usage, find_members
from farm.server.worker import Worker

LOOK_SECONDS = 0.1
CENSUS_LOOKS = 20  # between searches for the processes that trials have started
MOST_GROWTH = 2**30
CALM_SECONDS = 30.0  # before one more worker is tried, on a host that was short of memory
STARVED_SECONDS, STARVED_SHARE = 5.0, 0.1


class Watch:
    def __init__(
        self, workers: Sequence[Worker], memory_share: float, starved: Callable[[float], None]
    ) -> None:
        self.room = len(workers)  # how many may live at once
        self.limit = int(memory_share * usable_memory())
        self.evicted: dict[Worker, bool] = {}  # for want of memory, and whether it alone was too large
        self._workers, self._starved = workers, starved
        self._growth = min(self.limit // len(workers) // 2, MOST_GROWTH)
        self._counted_twice = 0
        self._calm = self._wanted = self._had = 0.0
        self._is_starved = False

    def living(self) -> list[Worker]:
        return [worker for worker in self._workers if worker.family]

    async def run(self) -> None:
        """Look until no worker is left."""
        for looks in itertools.count(1):
            await asyncio.sleep(LOOK_SECONDS)
            if looks % CENSUS_LOOKS == 0:
                await asyncio.to_thread(find_members, [each.family for each in self._workers if each.family])
                self._counted_twice = 0
            if not (usages := {worker: worker.look(LOOK_SECONDS) for worker in self.living()}):
                return
            self._ration_memory({worker: usage.memory for worker, usage in usages.items()})
            self._judge_time([usage for usage in usages.values() if usage.wants_cpu])

    def has_grown(self, worker: Worker) -> bool:
        """Ask of a worker at rest, when what its last trial needed for a moment has been freed."""
        was_paused, worker.is_paused = worker.is_paused, False
        return was_paused and worker.family is not None and self._is_grown(worker, worker.family.memory())

    def _is_grown(self, worker: Worker, size: int) -> bool:
        return bool(worker.first_size) and size > worker.first_size + self._growth

    def _ration_memory(self, sizes: dict[Worker, int]) -> None:
        for worker, size in sizes.items():
            worker.is_paused |= self._is_grown(worker, size)
        total, self._calm = sum(sizes.values()), self._calm + LOOK_SECONDS
        if total - self._counted_twice > self.limit:
            exact = {worker: worker.family.memory(exactly=True) for worker in sizes if worker.family}
            self._counted_twice = total - sum(exact.values())
            self._evict(exact)
        elif self._calm > CALM_SECONDS and total + max(sizes.values()) < self.limit:
            self.room, self._calm = min(self.room + 1, len(self._workers)), 0.0

    def _evict(self, sizes: dict[Worker, int]) -> None:
        """Idle workers go first, and then the largest."""
        while sum(sizes.values()) > self.limit:
            worker = max(sizes, key=lambda each: (not each.is_playing, sizes[each]))
            self.evicted[worker] = sizes.pop(worker) > self.limit
            self.room, self._calm = max(1, len(sizes)), 0.0
            worker.kill()

    def _judge_time(self, usages: list[Usage]) -> None:
        self._wanted += LOOK_SECONDS * len(usages)
        self._had += sum(usage.cpu_seconds for usage in usages)
        if usages and self._wanted >= STARVED_SECONDS * len(usages):
            share, self._wanted, self._had = self._had / self._wanted, 0.0, 0.0
            if share < STARVED_SHARE and not self._is_starved:
                self._starved(share)
            self._is_starved = share < STARVED_SHARE
