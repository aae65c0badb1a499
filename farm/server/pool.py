"""Keeps a server's workers at their tasks, and lets idle ones go."""

import asyncio
import time
from collections.abc import Callable, Hashable

from farm.server.shares import Shares, Task
from farm.server.worker import Worker
from gp.authoring.catalog import Catalog
from protocol.messages import Done, Message

IDLE_SECONDS = 60.0


class Pool:
    def __init__(self, size: int, catalog: Catalog, reply: Callable[[Task, Message], None]) -> None:
        self._workers = [Worker(catalog) for _ in range(size)]
        self._reply = reply
        self._shares = Shares()
        self._running: dict[Worker, Task] = {}
        self._unwanted: set[Worker] = set()  # whose present task is to go unanswered
        self._idle: dict[Worker, asyncio.Future[bool]] = {}  # each is told whether to stay

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for worker in self._workers:
                group.create_task(self._drive(worker))

    def add(self, task: Task) -> None:
        self._shares.add(task)
        if self._idle:
            self._idle.popitem()[1].set_result(True)  # the last to rest is the likeliest to be warm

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

    async def _drive(self, worker: Worker) -> None:
        try:
            while True:
                if task := self._shares.take():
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
        start = time.monotonic()
        reply = await worker.play(task.offer, task.chunk)
        del self._running[worker]
        self._shares.finish(task, reply.seconds if isinstance(reply, Done) else time.monotonic() - start)
        if task.chunk and worker not in self._unwanted:
            self._reply(task, reply)
        self._unwanted.discard(worker)
