"""Keeps a server's workers at their tasks, and lets idle ones go."""

import asyncio
import time
from collections.abc import Callable, Hashable

from farm.server.manners import Manners
from farm.server.shares import Shares, Task
from farm.server.watch import Watch
from farm.server.worker import Worker
from gp.authoring.catalog import Catalog
from protocol.messages import Done, Failed, Message

IDLE_SECONDS = 60.0


class Pool:
    def __init__(
        self,
        catalog: Catalog,
        manners: Manners,
        reply: Callable[[Task, Message], None],
        starved: Callable[[float], None],
    ) -> None:
        self._workers = [Worker(catalog, manners) for _ in range(manners.workers)]
        self._watch = Watch(self._workers, manners.memory_share, starved)
        self._reply = reply
        self._shares = Shares()
        self._running: dict[Worker, Task] = {}
        self._unwanted: set[Worker] = set()  # whose present task is to go unanswered
        self._idle: dict[Worker, asyncio.Future[bool]] = {}  # each is told whether to stay
        self._has_work = asyncio.Event()

    @property
    def has_processes(self) -> bool:
        return bool(self._watch.living())

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_watch())
            for worker in self._workers:
                group.create_task(self._drive(worker))

    def add(self, task: Task) -> None:
        self._shares.add(task)
        if self._idle and len(self._running) < self._watch.room:
            # The last to rest that has a process is the likeliest to be warm.
            worker = max(reversed(self._idle), key=lambda each: each.family is not None)
            self._idle.pop(worker).set_result(True)

    def waiting(self, owner: Hashable) -> int:
        return self._shares.waiting(owner)

    def cancel(self, owner: Hashable, ticket: int) -> None:
        self._shares.cancel(owner, ticket)
        for worker, task in self._running.items():
            if task.owner == owner and task.has(ticket):
                self._unwanted.add(worker)
                worker.cancel()

    def drop(self, owner: Hashable) -> None:
        """Stop computing for `owner` at once."""
        self._shares.drop(owner)
        for worker, task in self._running.items():
            if task.owner == owner:
                self._unwanted.add(worker)
                worker.kill()

    def release_idle(self) -> None:
        while self._idle:
            self._idle.popitem()[1].set_result(False)

    async def _keep_watch(self) -> None:
        while await self._has_work.wait():
            await self._watch.run()
            if not self._running:
                self._has_work.clear()

    async def _drive(self, worker: Worker) -> None:
        try:
            while True:
                if len(self._running) < self._watch.room and (task := self._shares.take()):
                    await self._play(worker, task)
                elif not await self._rest(worker):
                    await worker.stop()
        finally:
            await worker.stop()

    async def _rest(self, worker: Worker) -> bool:
        """Wait to be called. Say whether the worker's process is still wanted."""
        self._idle[worker] = call = asyncio.get_running_loop().create_future()
        await asyncio.wait([call], timeout=IDLE_SECONDS)
        self._idle.pop(worker, None)
        return call.done() and call.result()

    async def _play(self, worker: Worker, task: Task) -> None:
        self._running[worker] = task
        self._has_work.set()
        self._watch.evicted.pop(worker, None)
        start = time.monotonic()
        reply = await worker.play(task.offer, task.chunk)
        if self._watch.has_grown(worker):
            await worker.stop()
        del self._running[worker]
        self._shares.finish(task, reply.seconds if isinstance(reply, Done) else time.monotonic() - start)
        if task.chunk and worker not in self._unwanted:
            self._answer(worker, task, reply)
        self._unwanted.discard(worker)

    def _answer(self, worker: Worker, task: Task, reply: Message) -> None:
        if not isinstance(reply, Failed) or worker not in self._watch.evicted:
            self._reply(task, reply)
        elif self._watch.evicted[worker]:
            cause = (
                f"the trial needs more than the {self._watch.limit / 1e6:,.0f} MB that workers may take here"
            )
            self._reply(
                task,
                Failed(reply.ticket, reply.position, f"{cause}; look for a leak, or raise --memory-share"),
            )
        else:
            self._shares.add(task)  # there will be room among fewer workers
