"""A worker process. For each task it reads an offer and a chunk, or the offer twice to load it alone."""

import ctypes
import faulthandler
import os
import resource
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from io import BufferedRWPair
from pathlib import Path

from farm.server.channel import LENGTH, WorkerStatus, frame
from farm.server.runner import ChunkRunner
from gp.authoring.catalog import Catalog
from gp.support.garbage import rare_collections
from protocol.messages import Chunk, Message, Offer
from protocol.wire import decode

LOWEST_PRIORITY = 19
PR_SET_PDEATHSIG = 1


def main(channel: str, server: str, status: str, last_words: str, catalog: str) -> None:
    _die_with(int(server))
    _give_way()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable(int(last_words), all_threads=False)
    runner = ChunkRunner(Catalog.from_argument(catalog), WorkerStatus.map(int(status)))
    stream = socket.socket(fileno=int(channel)).makefile("rwb")
    with rare_collections(), suppress(EOFError, ConnectionError):
        while isinstance(offer := _receive(stream), Offer):
            chunk = _receive(stream)
            stream.write(frame(runner.answer(offer, chunk if isinstance(chunk, Chunk) else None)))
            stream.flush()
            if runner.has_compiled:  # which leaves half a gigabyte behind; start afresh on the same socket
                os.execv(sys.executable, sys.orig_argv)


def _receive(stream: BufferedRWPair) -> Message:
    header = stream.read(LENGTH.size)
    if not header:
        raise EOFError
    return decode(stream.read(*LENGTH.unpack(header)))


def _die_with(server: int) -> None:
    if sys.platform == "linux":  # the kernel can end us even inside compiled code, which a thread cannot
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != server:
            sys.exit()
    else:
        threading.Thread(target=_exit_when_orphaned, args=(server,), daemon=True).start()


def _exit_when_orphaned(server: int) -> None:
    while os.getppid() == server:
        time.sleep(0.5)
    os._exit(0)


def _give_way() -> None:
    os.setpriority(os.PRIO_PROCESS, 0, LOWEST_PRIORITY)
    threading.Thread(target=_lower_autogroup, daemon=True).start()


def _lower_autogroup() -> None:
    """Linux ranks a process only within its session's group, so lower the group too."""
    while True:
        try:
            Path("/proc/self/autogroup").write_text(str(LOWEST_PRIORITY))
        except BlockingIOError:  # the kernel takes ten such changes a second
            time.sleep(0.1)
            continue
        except OSError:  # no autogroups here
            pass
        return


if __name__ == "__main__":
    main(*sys.argv[1:])
