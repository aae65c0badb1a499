"""A worker's parent, whose one job is that nothing a trial starts outlives the worker or the server."""

import ctypes
import os
import select
import signal
import sys
import time
from contextlib import suppress

import psutil

from farm.server.channel import WorkerStatus
from farm.server.children import signal_group

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
SWEEP_SECONDS = 1.5  # a process that has become another account's cannot be killed


def fork_kept(status: memoryview) -> None:
    """Return in a new process, the worker. This one waits for its end or the server's, and clears up."""
    _ask_linux(PR_SET_CHILD_SUBREAPER, 1)  # orphans come to us, even those that have left the session
    if worker := os.fork():
        try:
            status[WorkerStatus.PID] = worker
            status[WorkerStatus.EXIT] = _outlive(worker)
        finally:
            signal_group(worker, signal.SIGKILL)
            _end_descendants()
        os._exit(0)
    _ask_linux(PR_SET_PDEATHSIG, signal.SIGKILL)
    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


def _ask_linux(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value)


def _outlive(worker: int) -> int:
    """Return the worker's exit code, or that of a kill once the server has closed our standard input."""
    signals, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    while worker not in (ended := _reap()):
        if signals not in select.select([0, signals], [], [])[0]:
            os.kill(worker, signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        os.read(signals, 2**16)
    return ended[worker]


def _reap() -> dict[int, int]:
    codes = {}
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            codes[ended[0]] = os.waitstatus_to_exitcode(ended[1])
    return codes


def _end_descendants() -> None:
    deadline = time.monotonic() + SWEEP_SECONDS
    with suppress(ChildProcessError):  # none is left
        while time.monotonic() < deadline:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for process in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        process.kill()
                time.sleep(0.005)
