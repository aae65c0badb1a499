"""A worker process. For each task it reads an offer and a chunk, or the offer twice to load it alone."""

import faulthandler
import os
import resource
import socket
import sys
import threading
import time
from contextlib import suppress
from io import BufferedRWPair
from pathlib import Path

from farm.server.channel import LENGTH, WorkerStatus, frame
from farm.server.keeper import fork_kept
from gp.authoring.catalog import Catalog
from gp.support.garbage import rare_collections
from protocol.messages import Chunk, Message, Offer
from protocol.wire import decode

LOWEST_PRIORITY = 19
FIRST_TO_BE_KILLED = 1000


@rare_collections()
def main(channel: str, shared: str, last_words: str, is_guest: str, catalog: str) -> None:
    status = WorkerStatus.map(int(shared))
    fork_kept(status)
    with suppress(OSError):  # Linux alone has it
        Path("/proc/self/oom_score_adj").write_text(str(FIRST_TO_BE_KILLED))
    if int(is_guest):
        _give_way()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable(int(last_words), all_threads=False)
    from farm.server.runner import ChunkRunner  # NumPy and its threads are not for the keeper

    runner = ChunkRunner(Catalog.from_argument(catalog), status)
    stream = socket.socket(fileno=int(channel)).makefile("rwb")
    with suppress(EOFError, ConnectionError):
        while isinstance(offer := _receive(stream), Offer):
            chunk = _receive(stream)
            stream.write(frame(runner.answer(offer, chunk if isinstance(chunk, Chunk) else None)))
            stream.flush()


def _receive(stream: BufferedRWPair) -> Message:
    header = stream.read(LENGTH.size)
    if not header:
        raise EOFError
    return decode(stream.read(*LENGTH.unpack(header)))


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
