"""The server's handle on one worker process, which it starts on demand and watches for hung trials."""

import asyncio
import os
import signal
import tempfile
from contextlib import AsyncExitStack, suppress

from farm.server.channel import LENGTH, STATUS_BYTES, WorkerStatus, frame
from farm.server.children import Child, spawn
from gp.authoring.catalog import Catalog
from protocol.limits import MAX_TEXT_LENGTH
from protocol.messages import Chunk, Failed, Message, Offer
from protocol.wire import decode

WATCH_SECONDS = 0.25
LAST_WORDS_SECONDS = 1.0
LOAD_SECONDS = 900.0
ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "NUMEXPR", "NUMBA")
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",  # workers end by a signal, which would lose what a problem printed
    "VECLIB_MAXIMUM_THREADS": "1",
    **{f"{library}_NUM_THREADS": "1" for library in ONE_THREAD},
}


class Worker:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._child: Child | None = None
        self._resources = AsyncExitStack()
        self._status = WorkerStatus.private()  # until a process shares one
        self._hung_after: float | None = None
        self._doomed = False

    async def play(self, offer: Offer, chunk: Chunk | None) -> Message:
        """Return `Done` or `Failed`, whatever becomes of the process. With no chunk, only load."""
        if self._child and self._child.process.returncode is not None:  # while idle, so by no trial's fault
            await self.stop()
        self._status[WorkerStatus.POSITION] = self._status[WorkerStatus.WARM] = self._status[
            WorkerStatus.CANCELLED
        ] = 0
        ticket = chunk.ticket if chunk else 0
        try:
            child = self._child or await self._start()
        except OSError as error:
            await self.stop()
            return Failed(ticket, 0, f"the worker could not start: {error}")
        self._watch(chunk, position=0, seconds=0.0)
        try:
            child.writer.write(frame(offer) + frame(chunk or offer))
            header = await child.reader.readexactly(LENGTH.size)
            return decode(await child.reader.readexactly(*LENGTH.unpack(header)))
        except (asyncio.IncompleteReadError, ConnectionError):
            self._doomed = True
            position, has_hung = self._status[WorkerStatus.POSITION], self._hung_after is not None
            return Failed(ticket, position, await self._inquest(child), has_hung)
        finally:
            self._timer.cancel()
            if self._doomed:
                await self.stop()

    def cancel(self) -> None:
        """Stop after the trial in play."""
        self._status[WorkerStatus.CANCELLED] = 1

    def kill(self) -> None:
        """Stop at once, even in the middle of a trial."""
        self._doomed = True
        if self._child:
            self._child.signal(signal.SIGKILL)

    async def stop(self) -> None:
        """End the process, which frees its memory. The next task starts another."""
        await self._resources.aclose()
        self._child, self._hung_after, self._doomed = None, None, False

    async def _start(self) -> Child:
        status = self._resources.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
        self._last_words = self._resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        status.write(bytes(STATUS_BYTES))
        self._status = WorkerStatus.map(status.fileno())
        files = (status.fileno(), self._last_words.fileno())
        arguments = (os.getpid(), *files, self._catalog.as_argument())
        self._child = await spawn("farm.server.worker_main", arguments, ENVIRONMENT, files)
        self._resources.push_async_callback(self._child.kill)
        if self._doomed:  # while it was starting
            self.kill()
        return self._child

    def _watch(self, chunk: Chunk | None, position: int, seconds: float) -> None:
        # Time is counted in looks, so that a frozen or sleeping host does not come back to a hung trial.
        if position != self._status[WorkerStatus.POSITION]:
            position, seconds = self._status[WorkerStatus.POSITION], 0.0
        if self._hung_after is None and seconds > self._deadline(chunk) and self._child:
            self._hung_after, self._doomed = seconds, True
            self._child.signal(signal.SIGABRT)  # makes it write down where it is
        elif self._hung_after is not None and seconds > self._hung_after + LAST_WORDS_SECONDS:
            self.kill()
        later = asyncio.get_running_loop().call_later
        self._timer: asyncio.Handle = later(
            WATCH_SECONDS, self._watch, chunk, position, seconds + WATCH_SECONDS
        )

    def _deadline(self, chunk: Chunk | None) -> float:
        if chunk is None:
            return LOAD_SECONDS
        return chunk.trial_seconds + (0 if self._status[WorkerStatus.WARM] else chunk.warmup_seconds)

    async def _inquest(self, child: Child) -> str:
        with suppress(TimeoutError):  # its own exit status says more than our signal
            await asyncio.wait_for(child.process.wait(), LAST_WORDS_SECONDS)
        status = await child.kill()
        self._last_words.seek(0)
        stack = self._last_words.read(MAX_TEXT_LENGTH // 2).decode(errors="replace")
        if self._hung_after is not None:
            return f"{stack}the trial hung: it had no result after {self._hung_after:.0f} s"
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return f"{stack}the worker crashed: {cause}"
