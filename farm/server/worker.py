"""The server's handle on one worker process, which it starts on demand and watches for hung trials."""

import asyncio
import re
import signal
import tempfile
from contextlib import AsyncExitStack, suppress

import psutil

from farm.server.channel import LENGTH, STATUS_BYTES, WorkerStatus, frame
from farm.server.children import Child, signal_group, spawn
from farm.server.environment import worker_environment
from farm.server.manners import Manners
from farm.server.usage import Family, Usage
from gp.authoring.catalog import Catalog
from protocol.limits import MAX_TEXT_LENGTH
from protocol.messages import Chunk, Failed, Message, Offer
from protocol.wire import decode

GRACE_SECONDS = 0.25  # in which a trial that is forgiven can end by itself
LAST_WORDS_SECONDS = 1.0
LOAD_SECONDS = 900.0
STACK_LINE = re.compile(r"^(?:Stack |  File ).*\n", re.MULTILINE)


class Worker:
    def __init__(self, catalog: Catalog, manners: Manners) -> None:
        self._catalog, self._manners = catalog, manners
        self._child: Child | None = None
        self._resources = AsyncExitStack()
        self.is_playing = False
        self._forget()

    def _forget(self) -> None:
        self.family: Family | None = None
        self.first_size = 0  # once it had played a trial
        self._child, self._status = None, WorkerStatus.private()
        self._hung_after: float | None = None
        self._doomed = False

    async def play(self, offer: Offer, chunk: Chunk | None) -> Message:
        """Return `Done` or `Failed`, whatever becomes of the process. With no chunk, only load."""
        if self._child and (self._doomed or self._child.process.returncode is not None):
            await self.stop()  # it ended while idle, so by no trial's fault
        ticket = chunk.ticket if chunk else 0
        try:
            child = self._child or await self._start()
        except OSError as error:
            await self.stop()
            return Failed(ticket, 0, f"the worker could not start: {error}")
        status = self._status
        status[WorkerStatus.POSITION] = status[WorkerStatus.WARM] = status[WorkerStatus.CANCELLED] = 0
        self.is_playing, self._chunk, self._position, self._seconds = True, chunk, -1, 0.0
        try:
            child.writer.write(frame(offer) + frame(chunk or offer))
            header = await child.reader.readexactly(LENGTH.size)
            reply = decode(await child.reader.readexactly(*LENGTH.unpack(header)))
        except asyncio.IncompleteReadError, ConnectionError:
            cause = await self._inquest(child)
            reply = Failed(ticket, status[WorkerStatus.POSITION], cause, self._hung_after is not None)
        finally:
            self.is_playing = False
        if self._doomed or isinstance(reply, Failed) or status[WorkerStatus.SPENT]:
            await self.stop()
        return reply

    def cancel(self) -> None:
        """Stop after the trial in play."""
        self._status[WorkerStatus.CANCELLED] = 1

    @property
    def is_paused(self) -> bool:
        """A worker that is paused answers after the trial in play, with the results so far."""
        return bool(self._status[WorkerStatus.PAUSE])

    @is_paused.setter
    def is_paused(self, value: bool) -> None:
        self._status[WorkerStatus.PAUSE] = value

    def kill(self) -> None:
        """Stop at once, even in the middle of a trial."""
        self._doomed, self.family = True, None
        if self._child:
            self._child.dismiss()

    async def stop(self) -> None:
        """End the process, which frees its memory. The next task starts another."""
        self.family = None
        await self._resources.aclose()
        self._forget()

    def look(self, seconds: float) -> Usage:
        """Time is counted in looks, so that a frozen or sleeping host does not come back to a hung trial."""
        assert self.family and self._child
        if not self.family.members and self._status[WorkerStatus.PID]:
            with suppress(psutil.Error):
                self.family.members = [psutil.Process(self._status[WorkerStatus.PID])]
        usage = self.family.look()
        if self._status[WorkerStatus.WARM] and not self.first_size:
            self.first_size = usage.memory
        if self._child.process.returncode is not None:
            self.kill()  # a trial's processes may hold the socket open
        elif self.is_playing:
            # Waiting for a core is no trial's fault. Sleeping is.
            self._charge(min(seconds, usage.cpu_seconds) if usage.wants_cpu else seconds)
        return usage

    def _charge(self, seconds: float) -> None:
        position = self._status[WorkerStatus.POSITION]
        self._seconds = self._seconds + seconds if position == self._position else 0.0
        self._position, self._status[WorkerStatus.CHARGED] = position, round(1000 * self._seconds)
        if self._hung_after is not None:
            if self._seconds > self._hung_after + LAST_WORDS_SECONDS:
                self.kill()
        elif self._seconds > self._deadline() + GRACE_SECONDS:
            self._hung_after, self._doomed = self._seconds, True
            self._signal(signal.SIGABRT)  # makes it write down where it is

    def _deadline(self) -> float:
        if self._chunk is None:
            return LOAD_SECONDS
        return self._chunk.trial_seconds + (
            0 if self._status[WorkerStatus.WARM] else self._chunk.warmup_seconds
        )

    def _signal(self, number: int) -> None:
        if leader := self._status[WorkerStatus.PID]:
            signal_group(leader, number)

    async def _start(self) -> Child:
        status = self._resources.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
        self._last_words = self._resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        status.write(bytes(STATUS_BYTES))
        self._status = WorkerStatus.map(status.fileno())
        files, printed = (status.fileno(), self._last_words.fileno()), self._manners.printed
        arguments = (*files, int(self._manners.is_guest), self._catalog.as_argument())
        output = printed.descriptor if printed else None
        self._child = await spawn("farm.server.worker_main", arguments, worker_environment(), files, output)
        self._resources.push_async_callback(self._end, self._child)
        self.family = Family(self._child.process.pid)
        if self._doomed:  # while it was starting
            self.kill()
        return self._child

    async def _end(self, child: Child) -> int:
        """Return the worker's exit code."""
        if code := await child.end():  # the keeper itself was killed, and cleared nothing up
            self._signal(signal.SIGKILL)
        return code or self._status[WorkerStatus.EXIT]

    async def _inquest(self, child: Child) -> str:
        self.is_playing = False
        code = await self._end(child)
        self._last_words.seek(0)
        stack = "".join(
            STACK_LINE.findall(self._last_words.read(MAX_TEXT_LENGTH // 2).decode(errors="replace"))
        )
        if self._hung_after is not None:
            return f"{stack}the trial hung: it had no result after {self._hung_after:.0f} s"
        cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return f"{stack}the worker crashed: {cause}"
