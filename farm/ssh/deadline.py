"""One deadline for everything done with a host. No SSH timeout covers every wait, but closing does."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

from farm.ssh.errors import HostError


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = self._left = seconds
        self.step = "connecting"  # what is being done, for the progress display and the message
        self._closers: list[Callable[[], object]] = []
        self._closed = False
        self._timer: threading.Timer | None = None

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._stop()
        if isinstance(error, Exception) and self._closed:
            raise HostError(f"not done within {self.seconds:g} s, while {self.step}") from None

    def bound[Value](self, work: Callable[[], Value]) -> Callable[[], Value]:
        """Return `work` under this deadline, for another thread to call."""

        def bounded() -> Value:
            with self:
                return work()

        return bounded

    def will_close(self, closer: Callable[[], object]) -> None:
        self._closers.append(closer)
        if self._closed:
            self.close()

    def close(self) -> None:
        """Give up on the host. Any thread may call this."""
        self._closed = True
        self.hang_up()

    def hang_up(self) -> None:
        """End every connection, which wakes whatever waits on one."""
        with suppress(IndexError):
            while True:
                closer = self._closers.pop()
                with suppress(OSError, EOFError):
                    closer()

    @contextmanager
    def paused(self, step: str) -> Iterator[None]:
        """Waiting for another host's turn is not this host's fault."""
        self._stop()
        self.step = step
        try:
            yield
        finally:
            self._start()

    def _start(self) -> None:
        self._started = time.monotonic()
        self._timer = threading.Timer(self._left, self.close)
        self._timer.daemon = True
        self._timer.start()

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._left -= time.monotonic() - self._started
